// Package transcript passes a run's output on to an editor, which could not
// show it all. The start goes out as it comes, in whole characters. Of the rest
// only the end is kept, and that follows when the run stops.
package transcript

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"lectern/internal/coalesce"
)

// kept is how many bytes are kept of the start of the output, and of its end.
const kept = 512 << 10

// delay is how long output waits for more to share its message.
const delay = 40 * time.Millisecond

// A Transcript holds the start and the end of some output. Any goroutine may use it.
type Transcript struct {
	buffer *coalesce.Buffer
	// onFull, if not nil, is called when the start is complete and more arrives.
	onFull func()

	mu         sync.Mutex
	head, tail []byte
	total      int64
	// sent is how much of head has been passed on, last of all to latest.
	sent   int
	latest io.Writer
}

// New returns an empty transcript. Unless it is nil, onFull is told when output
// begins to be held back.
func New(onFull func()) *Transcript { return &Transcript{buffer: coalesce.New(delay), onFull: onFull} }

// Writer returns a stream whose text is given to send. It never fails.
func (t *Transcript) Writer(send func(text string)) io.Writer {
	return &stream{t, t.buffer.Writer(sender(send))}
}

type sender func(text string)

func (send sender) Write(text []byte) (int, error) {
	send(string(text))
	return len(text), nil
}

type stream struct {
	transcript *Transcript
	to         io.Writer
}

func (s *stream) Write(text []byte) (int, error) {
	t := s.transcript
	t.mu.Lock()
	defer t.mu.Unlock()
	t.total += int64(len(text))
	if len(t.tail) > 0 {
		t.addToTail(text)
		return len(text), nil
	}

	room := min(kept-len(t.head), len(text))
	t.head = append(t.head, text[:room]...)
	ready := wholeRunes(t.head[t.sent:])
	t.sent, t.latest = t.sent+len(ready), s.to
	_, _ = s.to.Write(ready) // a sender cannot fail

	t.addToTail(text[room:])
	if len(t.tail) > 0 && t.onFull != nil {
		_ = t.buffer.Flush()
		t.onFull()
	}
	return len(text), nil
}

// addToTail lets the tail grow to twice its size, so that it is seldom moved.
func (t *Transcript) addToTail(text []byte) {
	t.tail = append(t.tail, text[max(len(text)-kept, 0):]...)
	if len(t.tail) > 2*kept {
		t.tail = append(t.tail[:0], t.tail[len(t.tail)-kept:]...)
	}
}

// Finish sends what has not been sent, and returns all that was kept. The
// transcript is then empty again.
func (t *Transcript) Finish() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	all := t.text()
	if rest := all[t.sent:]; rest != "" {
		_, _ = io.WriteString(t.latest, rest)
	}
	_ = t.buffer.Flush()
	t.head, t.tail, t.total, t.sent = nil, nil, 0, 0
	return all
}

// text returns the start and the end, with a note of any cut between them.
func (t *Transcript) text() string {
	if t.total <= 2*kept {
		return string(t.head) + string(t.tail)
	}
	head, tail := string(wholeRunes(t.head)), t.tail[len(t.tail)-kept:]
	for range utf8.UTFMax - 1 {
		if !utf8.RuneStart(tail[0]) {
			tail = tail[1:]
		}
	}
	note := fmt.Sprintf("[… %d bytes of output were cut here …]\n", t.total-int64(len(head)+len(tail)))
	if !strings.HasSuffix(head, "\n") {
		note = "\n" + note
	}
	return head + note + string(tail)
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
