//go:build !linux

package vm

// hugePages can be asked for only on Linux.
type hugePages struct{}

func (hugePages) askFor([]Value) {}
