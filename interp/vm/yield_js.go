package vm

import "time"

// timeSlice is how long a run may keep the browser's one thread.
const timeSlice = 15 * time.Millisecond

// sliceStart needs no lock, since there is only that thread.
var sliceStart time.Time

// yield does by hand what Go's preemption does elsewhere. Without it no timer
// would fire during a run, and no message would arrive to stop it. The loop
// needs no count for this: it returns whenever that of a jump or a call runs out.
func yield() {
	if time.Since(sliceStart) >= timeSlice {
		time.Sleep(time.Millisecond) // Go returns to JavaScript only when all goroutines wait
		sliceStart = time.Now()
	}
}
