package worksheet

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"sync"
	"unicode"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// longestHint is how many bytes of a text or value are shown beside a line.
const longestHint = 160

// A recorder gathers what each piece of code prints. Another goroutine may
// read it meanwhile.
type recorder struct {
	mu     sync.Mutex
	sites  map[source.Location]*site
	latest *site
	lines  int // how many pieces have ended a line
}

// A site is a piece of code that prints.
type site struct {
	at source.Location
	// text is the start of what it wrote last. Pieces on one line of output count
	// as one text, for programs that print a word or a character at a time.
	text  []byte
	line  int
	count int
}

func (r *recorder) record(at source.Location, text []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.continuesLatest(at, text) {
		if r.sites == nil {
			r.sites = map[source.Location]*site{}
		}
		r.latest = r.sites[at]
		if r.latest == nil {
			r.latest = &site{at: at, line: -1}
			r.sites[at] = r.latest
		}
	}
	s := r.latest
	if s.line != r.lines {
		s.text, s.line = s.text[:0], r.lines
		s.count++
	}
	const room = longestHint + len("\r\n") + 1 // enough to tell that it is too long
	s.text = append(s.text, text[:min(len(text), room-len(s.text))]...)
	if bytes.HasSuffix(text, []byte("\n")) {
		r.lines++
	}
}

// continuesLatest reports whether a piece belongs to the site that wrote last. One
// that has begun a line of output also gets its end, and whatever its neighbours
// in the same line of code add to it.
func (r *recorder) continuesLatest(at source.Location, text []byte) bool {
	switch s := r.latest; {
	case s == nil:
		return false
	case s.at == at:
		return true
	case s.line != r.lines:
		return false
	default:
		return string(text) == "\n" ||
			at.File != nil && at.File == s.at.File && lastLine(at) == lastLine(s.at)
	}
}

// A printed is what a site shows.
type printed struct {
	at    source.Location
	label string
}

func (r *recorder) printed() []printed {
	r.mu.Lock()
	defer r.mu.Unlock()
	all := make([]printed, 0, len(r.sites))
	for _, s := range r.sites {
		label := oneLine(strings.TrimSuffix(string(s.text), "\n"))
		if s.count > 1 {
			label += fmt.Sprintf(" (×%d)", s.count)
		}
		all = append(all, printed{s.at, label})
	}
	return all
}

// oneLine makes a text fit beside a line of code. It is never empty.
func oneLine(text string) string {
	text = cmp.Or(diag.Truncate(text, longestHint), "\n")
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
			return '⏎'
		case r == '\t':
			return ' '
		case unicode.IsControl(r):
			return unicode.ReplacementChar
		default:
			return r
		}
	}, text)
}
