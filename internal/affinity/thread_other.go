//go:build !linux && !windows

package affinity

import "time"

// Current returns [Unknown], as this system does not let a thread choose its processor.
func Current() int { return Unknown }

func saveThread() (restore func()) { return func() {} }

func moveThread(int) {}

// Sleep is [time.Sleep].
func Sleep(d time.Duration) { time.Sleep(d) }
