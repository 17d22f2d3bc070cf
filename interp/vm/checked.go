//go:build checked

package vm

const checked = true
