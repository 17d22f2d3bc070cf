//go:build !(((linux || darwin) && (amd64 || arm64)) || (windows && amd64))

package cpu

import "errors"

// Supported reports whether generated code can run on this system.
const Supported = false

// Enter is never called, as no code can be installed.
func Enter(uintptr, *Context, func() uintptr) { panic(errors.ErrUnsupported) }

func mapPages(int) ([]byte, error) { return nil, errors.ErrUnsupported }
func makeExecutable([]byte) error  { return errors.ErrUnsupported }
func unmapPages([]byte)            {}
