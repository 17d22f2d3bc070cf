//go:build !linux

package vm

func (*heap) askForHugePages([]Value) {}
