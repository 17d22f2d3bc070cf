package runner

import (
	"testing"
	"time"
)

func TestHangsDoNotAddUp(t *testing.T) {
	const full, tests = 10 * time.Second, 500
	for _, c := range []struct {
		name      string
		hangs     func(test int) bool
		takes     time.Duration
		mostLost  time.Duration
		leastEnds int
	}{
		{"always", func(int) bool { return true }, 0, 25 * time.Second, 0},
		{"on all but the first", func(i int) bool { return i > 0 }, time.Millisecond, 11 * full, 1},
		{"on a run of a hundred", func(i int) bool { return 100 <= i && i < 200 }, time.Millisecond, 6 * full, 400},
		{"now and then, and slow", func(i int) bool { return i%50 == 1 }, 2 * time.Second, 9 * full, 490},
	} {
		limit, ends := &timeLimit{full: full}, 0
		for i := range tests {
			switch timeout, err := limit.next(); {
			case err != nil:
			case c.hangs(i) || c.takes > timeout:
				limit.record(Hung, timeout)
			default:
				limit.record(Exited, c.takes)
				ends++
			}
		}
		if limit.lost > c.mostLost || ends < c.leastEnds {
			t.Errorf("an interpreter that hangs %s cost %v, and ended %d tests", c.name, limit.lost, ends)
		}
	}
}
