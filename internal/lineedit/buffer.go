package lineedit

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"
)

// A buffer is a text with a cursor. Positions are byte offsets, and lines end in LF.
type buffer struct {
	text   []byte
	cursor int
	edits  []edit
}

// An edit is what undoes a change: the bytes from start to end were old.
type edit struct {
	start, end int
	old        string
}

// replace changes a range, and puts the cursor after the new text.
func (b *buffer) replace(start, end int, text string) {
	if start == end && text == "" {
		return
	}
	// Typing a word is undone at once.
	if last := len(b.edits) - 1; last >= 0 && start == end && b.edits[last].end == start && b.edits[last].old == "" && isWord(rune(text[0])) {
		b.edits[last].end += len(text)
	} else {
		b.edits = append(b.edits, edit{start, start + len(text), string(b.text[start:end])})
	}
	b.text, b.cursor = slices.Replace(b.text, start, end, []byte(text)...), start+len(text)
}

func (b *buffer) insert(text string) { b.replace(b.cursor, b.cursor, text) }

func (b *buffer) undo() {
	if last := len(b.edits) - 1; last >= 0 {
		e := b.edits[last]
		b.text, b.cursor, b.edits = slices.Replace(b.text, e.start, e.end, []byte(e.old)...), e.start+len(e.old), b.edits[:last]
	}
}

func (b *buffer) lineStart(at int) int { return bytes.LastIndexByte(b.text[:at], '\n') + 1 }

func (b *buffer) lineEnd(at int) int {
	if i := bytes.IndexByte(b.text[at:], '\n'); i >= 0 {
		return at + i
	}
	return len(b.text)
}

// inMargin reports whether only blanks stand before the cursor on its line.
func (b *buffer) inMargin() bool { return isBlank(b.text[b.lineStart(b.cursor):b.cursor]) }

func isBlank(text []byte) bool { return len(bytes.TrimLeft(text, " \t\n")) == 0 }

// after returns the end of the character at a position, with its accents and joined emoji.
func (b *buffer) after(at int) int {
	if characters := displaywidth.BytesGraphemes(b.text[at:]); characters.Next() {
		return at + len(characters.Value())
	}
	return at
}

// before returns the start of the character that ends at a position.
func (b *buffer) before(at int) int {
	// Characters can only be found forward, from a sure boundary: one is between any two ASCII bytes.
	start := max(0, at-1)
	for start > 0 && (b.text[start] >= utf8.RuneSelf || b.text[start-1] >= utf8.RuneSelf) {
		start--
	}
	for next := b.after(start); next < at; next = b.after(start) {
		start = next
	}
	return start
}

func isWord(r rune) bool {
	return r == '_' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

func isVisible(r rune) bool { return !unicode.IsSpace(r) }

func not(is func(rune) bool) func(rune) bool { return func(r rune) bool { return !is(r) } }

// wordBefore returns the start of the word before the cursor.
func (b *buffer) wordBefore(inWord func(rune) bool) int {
	return len(bytes.TrimRightFunc(bytes.TrimRightFunc(b.text[:b.cursor], not(inWord)), inWord))
}

// wordAfter returns the end of the word after the cursor.
func (b *buffer) wordAfter() int {
	return len(b.text) - len(bytes.TrimLeftFunc(bytes.TrimLeftFunc(b.text[b.cursor:], not(isWord)), isWord))
}

// transpose swaps the characters around the cursor, or the last two of a line.
func (b *buffer) transpose() {
	middle := b.cursor
	if middle == b.lineEnd(middle) && middle > b.lineStart(middle) {
		middle = b.before(middle)
	}
	if middle > b.lineStart(middle) {
		start, end := b.before(middle), b.after(middle)
		b.replace(start, end, string(b.text[middle:end])+string(b.text[start:middle]))
	}
}
