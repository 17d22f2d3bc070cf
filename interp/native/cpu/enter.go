//go:build ((linux || darwin) && (amd64 || arm64)) || (windows && amd64)

package cpu

// Supported reports whether generated code can run on this system.
const Supported = true

// Enter runs generated code, with the context's address in its pinned register.
// The context must not be on a Go stack. It is this loop:
//
//	for code != 0 {
//		run the code until it stops
//		code = serve()
//	}
//
// But only its first round is a call, and the code comes back from most stops by a
// jump. The processor predicts a return by pairing it with the latest call. A loop
// in Go would upset those pairs at each stop inside a compiled function, which costs 15 ns.
func Enter(code uintptr, context *Context, serve func() (next uintptr))

// callGo is for the assembly, which can call only a function that has a name.
func callGo(serve func() uintptr) uintptr { return serve() } //nolint:unused // see above
