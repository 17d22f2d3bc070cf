//go:build !linux

package main

import "os"

// withoutBlocking has work to do only on Linux. Elsewhere Go's poller cannot wait for every kind of pipe.
func withoutBlocking(in *os.File, _ ...*os.File) (polled *os.File, restore func()) {
	return in, func() {}
}
