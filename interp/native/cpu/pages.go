package cpu

import (
	"os"
	"runtime"
	"unsafe"
)

// Pages hold one piece of machine code. They are written once and then made
// executable, so that they are never both, and no processor has cached older code.
type Pages struct {
	// Start is the address of the code.
	Start uintptr

	memory  []byte
	cleanup runtime.Cleanup
}

// Install copies code to executable memory. The error means that the system refuses.
//
// Pieces with different serial numbers start at different offsets in their pages.
// At one offset they would all compete for the same lines of the processor's caches.
func Install(code []byte, serial int) (*Pages, error) {
	const line = 64
	page := os.Getpagesize()
	size := (len(code) + page - 1) / page * page
	offset := serial * 11 % ((size-len(code))/line + 1) * line

	memory, err := mapPages(size)
	if err != nil {
		return nil, err
	}
	copy(memory[offset:], code)
	if err := makeExecutable(memory); err != nil {
		unmapPages(memory)
		return nil, err
	}
	p := &Pages{Start: AddressOf(&memory[offset]), memory: memory}
	p.cleanup = runtime.AddCleanup(p, unmapPages, memory)
	return p, nil
}

// Size returns how many bytes the pages take.
func (p *Pages) Size() int { return len(p.memory) }

// Free returns the pages to the system at once. Otherwise Go's collector does.
func (p *Pages) Free() {
	p.cleanup.Stop()
	unmapPages(p.memory)
}

// AddressOf returns an address for machine code to use. The caller keeps what is
// there alive, and off the Go stack, which moves.
func AddressOf[T any](p *T) uintptr { return uintptr(unsafe.Pointer(p)) }
