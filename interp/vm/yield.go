//go:build !js

package vm

// yield has nothing to do where Go preempts goroutines. See yield_js.go.
func yield() {}
