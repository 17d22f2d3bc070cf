// Package affinity keeps a goroutine on the same processor as another, so that it
// interrupts that one whenever it runs. Where the system cannot, it does nothing.
package affinity

import "runtime"

// Unknown is the number of no processor.
const Unknown = -1

// A Pin ties one goroutine to a processor. Only that goroutine may use it.
type Pin struct {
	processor int
	restore   func()
}

// NewPin returns a pin that leaves the goroutine free for now.
func NewPin() *Pin {
	runtime.LockOSThread()
	return &Pin{Unknown, saveThread()}
}

// MoveTo moves the goroutine to a processor, by its number from [Current].
func (p *Pin) MoveTo(processor int) {
	if processor != p.processor && processor != Unknown {
		p.processor = processor
		moveThread(processor)
	}
}

// Release lets the goroutine and its thread run anywhere again.
func (p *Pin) Release() {
	p.restore()
	runtime.UnlockOSThread()
}
