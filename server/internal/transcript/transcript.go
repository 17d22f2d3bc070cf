// Package transcript bounds the output that a server passes on from a run.
package transcript

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// keptOutput is how many bytes are kept of the start of a run's output, and of its end.
const keptOutput = 512 << 10

// A Transcript holds the start and the end of a run's output.
type Transcript struct {
	head, tail []byte
	total      int64
	taken      int // how much of head has been passed on
}

// Add takes the next piece of output.
func (t *Transcript) Add(text []byte) {
	t.total += int64(len(text))
	room := min(keptOutput-len(t.head), len(text))
	t.head, text = append(t.head, text[:room]...), text[room:]
	t.tail = append(t.tail, text[max(len(text)-keptOutput, 0):]...)
	if len(t.tail) > 2*keptOutput {
		t.tail = append(t.tail[:0], t.tail[len(t.tail)-keptOutput:]...)
	}
}

// Take returns what can be passed on while the run lasts: the new part of the head.
func (t *Transcript) Take() string {
	chunk := WholeRunes(t.head[t.taken:])
	t.taken += len(chunk)
	return string(chunk)
}

// Finish returns all that is kept, and the part of it that has not been taken.
func (t *Transcript) Finish() (all, rest string) {
	if t.total <= 2*keptOutput {
		all = string(t.head) + string(t.tail)
		return all, all[t.taken:]
	}
	head, tail := string(WholeRunes(t.head)), t.tail[len(t.tail)-keptOutput:]
	for range utf8.UTFMax - 1 {
		if !utf8.RuneStart(tail[0]) {
			tail = tail[1:]
		}
	}
	note := fmt.Sprintf("[… %d bytes of output were cut here …]\n", t.total-int64(len(head)+len(tail)))
	if !strings.HasSuffix(head, "\n") {
		note = "\n" + note
	}
	all = head + note + string(tail)
	return all, all[t.taken:]
}

// WholeRunes drops a last character that lacks some of its bytes.
func WholeRunes(text []byte) []byte {
	for start := len(text) - 1; start >= max(len(text)-utf8.UTFMax, 0); start-- {
		if utf8.RuneStart(text[start]) && !utf8.FullRune(text[start:]) {
			return text[:start]
		}
	}
	return text
}

// HoldsBack reports whether there is output that only Finish will return.
func (t *Transcript) HoldsBack() bool { return len(t.tail) > 0 }
