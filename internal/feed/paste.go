package feed

import (
	"time"
)

// A terminal that does not bracket a paste sends it as keys, in pieces. This is
// the one place that guesses from their timing whether a person typed them.

const (
	// pasteGap is the longest pause inside a paste.
	pasteGap = 100 * time.Millisecond
	// bulk is more bytes than anybody types between two reads.
	bulk = 1000
)

// NoteLineBreak is for when a line break has been taken from a terminal. It is
// part of a paste if more has come with it.
func (f *Feed) NoteLineBreak() {
	moreWaits := len(f.data) > 0 && string(f.data) != "\n" // which may be the rest of a CR LF
	f.inPaste = f.inPaste || moreWaits || f.lastSize >= bulk
}

// InPaste reports whether a paste seems to be under way.
func (f *Feed) InPaste() bool { return f.inPaste }

// FillPaste reports whether the next piece of a paste has been buffered. If none
// comes, the paste is over. Outside a paste it does not wait, unless one is
// suspected for some reason of the caller's.
func (f *Feed) FillPaste(suspected bool) bool {
	if f.inPaste || suspected {
		f.inPaste = f.FillWithin(pasteGap)
	}
	return f.inPaste
}
