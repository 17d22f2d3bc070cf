//go:build !(linux && (amd64 || arm64))

package cpu

// An Interrupter finds out which instruction a thread is at. Only Linux has one.
type Interrupter struct{}

// NewInterrupter returns nil.
func NewInterrupter() *Interrupter { return nil }

// Interrupt is never called.
func (*Interrupter) Interrupt() {}

// Address is never called.
func (*Interrupter) Address() uintptr { return 0 }

// Release is never called.
func (*Interrupter) Release() {}
