//go:build ((linux || darwin) && (amd64 || arm64)) || (windows && amd64)

package cpu

// Supported reports whether generated code can run on this system.
const Supported = true

// Enter jumps to generated code, with the context's address in its pinned
// register. It returns when that code does. The context must not be on a Go stack.
func Enter(code uintptr, context *Context)
