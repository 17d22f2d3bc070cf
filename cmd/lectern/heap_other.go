//go:build !linux

package main

// prepareHeap has work to do only on Linux.
func prepareHeap(string) {}
