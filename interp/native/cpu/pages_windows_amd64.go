package cpu

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func mapPages(size int) ([]byte, error) {
	address, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_COMMIT|windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return nil, err
	}
	return unsafe.Slice((*byte)(unsafe.Add(nil, address)), size), nil
}

func makeExecutable(memory []byte) error {
	var old uint32
	return windows.VirtualProtect(AddressOf(&memory[0]), uintptr(len(memory)), windows.PAGE_EXECUTE_READ, &old)
}

// unmapPages can fail only by leaving the pages mapped, which does no harm.
func unmapPages(memory []byte) {
	_ = windows.VirtualFree(AddressOf(&memory[0]), 0, windows.MEM_RELEASE)
}
