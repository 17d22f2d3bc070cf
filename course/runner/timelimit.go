package runner

import (
	"errors"
	"sync"
	"time"
)

// A timeLimit keeps an interpreter that hangs from costing the full limit on each
// of hundreds of tests, and yet lets it pass those that it can.
//
// With a limit of 10 s, a test has 5 s after one hang, 3.3 s after two, and 1 s
// after nine. It always has several times as long as the slowest run that ended.
type timeLimit struct {
	full time.Duration

	mutex        sync.Mutex
	hangs, ended int
	slowest      time.Duration // of the runs that ended
	lost         time.Duration // to hangs and floods
}

const (
	shortestLimit = 250 * time.Millisecond
	// The runner gives up after this many hangs if no run has ended at all,
	hopelessHangs = 6
	// or when it has lost this many times the full limit.
	mostLimitsLost = 10
)

// next returns the limit for the next test, or else why that is not to be run.
func (l *timeLimit) next() (time.Duration, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	switch {
	case l.ended == 0 && l.hangs >= hopelessHangs:
		return 0, errors.New("it was not run, since the interpreter hung on every test before it")
	case l.full > 0 && l.lost > mostLimitsLost*l.full:
		return 0, errors.New("it was not run, since the interpreter hung or flooded on so many tests before it")
	}
	limit := max(l.full/time.Duration(l.hangs+1), 4*l.slowest, shortestLimit)
	return min(limit.Round(tick), l.full), nil
}

func (l *timeLimit) record(ending Ending, elapsed time.Duration) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	switch ending {
	case Hung:
		l.hangs, l.lost = l.hangs+1, l.lost+elapsed
	case Flooded:
		l.lost += elapsed
	default:
		l.ended, l.slowest = l.ended+1, max(l.slowest, elapsed)
	}
}
