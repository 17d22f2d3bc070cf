package lineedit

import (
	"iter"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"

	"lectern/analysis/diag"
)

const tabWidth = 4

// A layout is a text cut into the rows of a terminal.
type layout struct {
	text string
	rows []row
}

// A row is a range of bytes without a line break. It starts at a column after the prompt, if it has one.
type row struct {
	start, end int
	prompt     string
	// wraps means that the line goes on in the next row.
	wraps bool
}

// A glyph is a character as it is drawn.
type glyph struct {
	offset int
	shown  string
	width  int
}

// glyphs yields the characters of a range. Those that could drive the terminal are shown as escapes.
func glyphs(text string, start, end int) iter.Seq[glyph] {
	return func(yield func(glyph) bool) {
		for at := start; at < end; {
			g, size := glyph{at, text[at : at+1], 1}, 1
			if b := text[at]; b == '\t' {
				g.shown, g.width = strings.Repeat(" ", tabWidth), tabWidth
			} else if isControl(b) || b >= utf8.RuneSelf || at+1 < end && text[at+1] >= utf8.RuneSelf {
				characters := displaywidth.StringGraphemes(text[at:end])
				characters.Next()
				size, g.shown = len(characters.Value()), diag.Harmless(characters.Value())
				g.width = displaywidth.String(g.shown)
			}
			at += size
			if !yield(g) {
				return
			}
		}
	}
}

func (n *entry) layOut(width int) layout {
	l := layout{text: string(n.text)}
	prompt, start := n.First, 0
	for line := range strings.SplitSeq(l.text, "\n") {
		end := start + len(line)
		r, column := row{start: start, prompt: prompt}, len(prompt)
		wrap := func(at int) {
			r.end, r.wraps = at, true
			l.rows = append(l.rows, r)
			r, column = row{start: at}, 0
		}
		for g := range glyphs(l.text, start, end) {
			if column > 0 && column+g.width > width {
				wrap(g.offset)
			}
			column += g.width
		}
		if column >= width { // the cursor needs a cell after the last character
			wrap(end)
		}
		r.end = end
		l.rows = append(l.rows, r)
		prompt, start = n.Further, end+1
	}
	return l
}

// place returns the row and the column of an offset.
func (l layout) place(offset int) (row, column int) {
	row = sort.Search(len(l.rows), func(i int) bool { return l.rows[i].start > offset }) - 1
	return row, l.width(row, offset)
}

// width returns the cells that a row takes up to an offset.
func (l layout) width(row, offset int) int {
	r := l.rows[row]
	cells := len(r.prompt)
	for g := range glyphs(l.text, r.start, offset) {
		cells += g.width
	}
	return cells
}

// offset returns that of the character at a column of a row, or of the nearest.
func (l layout) offset(row, column int) int {
	r := l.rows[row]
	cells, last := len(r.prompt), r.start
	for g := range glyphs(l.text, r.start, r.end) {
		cells, last = cells+g.width, g.offset
		if cells > column {
			return last
		}
	}
	if r.wraps {
		return last
	}
	return r.end
}
