//go:build !checked

package vm

const checked = false
