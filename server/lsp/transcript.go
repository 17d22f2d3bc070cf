package lsp

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// keptOutput is how many bytes are kept of the start of a run's output, and of its end.
const keptOutput = 512 << 10

// A transcript holds the start and the end of a run's output.
type transcript struct {
	head, tail []byte
	total      int64
	taken      int // how much of head has been passed on
}

func (t *transcript) write(text []byte) {
	t.total += int64(len(text))
	room := min(keptOutput-len(t.head), len(text))
	t.head, text = append(t.head, text[:room]...), text[room:]
	t.tail = append(t.tail, text[max(len(text)-keptOutput, 0):]...)
	if len(t.tail) > 2*keptOutput {
		t.tail = append(t.tail[:0], t.tail[len(t.tail)-keptOutput:]...)
	}
}

// take returns what can be passed on while the run lasts: the new part of the head.
func (t *transcript) take() string {
	chunk := wholeRunes(t.head[t.taken:])
	t.taken += len(chunk)
	return string(chunk)
}

// finish returns all that is kept, and the part of it that has not been taken.
func (t *transcript) finish() (all, rest string) {
	if t.total <= 2*keptOutput {
		all = string(t.head) + string(t.tail)
		return all, all[t.taken:]
	}
	head, tail := string(wholeRunes(t.head)), t.tail[len(t.tail)-keptOutput:]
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

// wholeRunes drops a last character that lacks some of its bytes.
func wholeRunes(text []byte) []byte {
	for start := len(text) - 1; start >= max(len(text)-utf8.UTFMax, 0); start-- {
		if utf8.RuneStart(text[start]) && !utf8.FullRune(text[start:]) {
			return text[:start]
		}
	}
	return text
}
