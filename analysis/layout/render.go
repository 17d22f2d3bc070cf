package layout

import (
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"

	"lectern/analysis/source"
)

// deepestIndent keeps the output of deeply nested code in proportion to its input.
const deepestIndent = 2 * Width

type stepKind uint8

const (
	stepText stepKind = iota
	stepComment
	stepSpace
	stepJoin
	stepLine
	stepBreak
	stepBlank // a break that leaves a blank line
	stepEndGroup
	stepEndIndent
	stepGroup
	stepIndent
	stepAlign
)

func (k stepKind) opens() bool { return k >= stepGroup }

type step struct {
	kind stepKind
	// unbroken marks a group whose Lines never break.
	unbroken bool
	// size is the columns of a text, a space, an unbroken line or an indent. A
	// group's is the columns that it needs to stay on one line.
	size int32
	// room is what a line needs after it to stay unbroken, or 0 if it breaks with its group.
	room int32
	span source.Span
	// pinnedBreaks, if above 0, is the exact number of line breaks before a text.
	pinnedBreaks int32
}

// A page is the output so far. White space is held back until text follows it,
// so that no line ends in a space and breaks do not pile up.
type page struct {
	source, lineBreak string
	out               strings.Builder
	hasText           bool

	column  int
	breaks  int // held back; the column is then the next line's indentation
	spaced  bool
	indents []int

	// open and closed are scratch space for measure.
	open, closed []int
}

func newPage(text, lineBreak string) *page {
	g := &page{source: text, lineBreak: lineBreak, indents: []int{0}}
	g.out.Grow(len(text) + len(text)/8)
	prologue := text[:source.CodeStart(text)]
	g.out.WriteString(prologue)
	g.hasText, g.breaks = strings.TrimPrefix(prologue, source.ByteOrderMark) != "", 1
	return g
}

func (g *page) end() string {
	if g.hasText {
		g.out.WriteString(g.lineBreak)
	}
	return g.out.String()
}

// measure sets the sizes of texts and groups.
func (g *page) measure(steps []step) {
	const tooWide = Width + 1
	var position int32 // as if all were on one line
	unbroken := 0      // the groups in open from this index on hold no break
	endClosed := func() {
		for _, group := range g.closed {
			steps[group].size = position - steps[group].size
		}
		g.closed = g.closed[:0]
	}
	for i := range steps {
		switch s := &steps[i]; s.kind {
		case stepText:
			text := g.source[s.span.Start:s.span.End]
			s.size = int32(Columns(text))
			position += s.size
		case stepSpace, stepJoin:
			position++
		case stepLine:
			endClosed()
			position += s.size
		case stepComment, stepBreak, stepBlank:
			endClosed()
			unbroken = len(g.open)
		case stepGroup:
			s.size, g.open = position, append(g.open, i)
		case stepEndGroup:
			last := len(g.open) - 1
			if last < unbroken {
				steps[g.open[last]].size, unbroken = tooWide, last
			} else {
				g.closed = append(g.closed, g.open[last])
			}
			g.open = g.open[:last]
		}
	}
	endClosed()
}

// Columns returns the width on a terminal of a token's first line.
func Columns(text string) int {
	for i := range len(text) {
		if text[i] < ' ' || text[i] >= utf8.RuneSelf {
			return displaywidth.String(text[:source.LineEnd(text, 0)])
		}
	}
	return len(text)
}

// render writes steps in which every group is closed.
func (g *page) render(steps []step) {
	g.measure(steps)
	flat := 0 // how many of the open groups are on one line
	for _, s := range steps {
		switch s.kind {
		case stepText, stepComment:
			if s.pinnedBreaks > 0 {
				g.breaks, g.hasText = int(s.pinnedBreaks), true
			}
			g.write(g.source[s.span.Start:s.span.End], int(s.size))
		case stepSpace, stepJoin:
			g.space()
		case stepLine:
			if flat == 0 && (s.room == 0 || g.column+1+int(s.room) > Width && g.column >= g.indent()) {
				g.newLine(1)
			} else if s.size > 0 {
				g.space()
			}
		case stepBreak:
			g.newLine(1)
		case stepBlank:
			g.newLine(2)
		case stepGroup:
			if flat > 0 || s.unbroken || g.column+int(s.size) <= Width {
				flat++
			}
		case stepEndGroup:
			flat = max(flat-1, 0)
		case stepIndent:
			g.indents = append(g.indents, g.indent()+int(s.size))
		case stepAlign:
			g.indents = append(g.indents, g.column)
		case stepEndIndent:
			g.indents = g.indents[:len(g.indents)-1]
		}
	}
}

func (g *page) indent() int { return g.indents[len(g.indents)-1] }

func (g *page) space() {
	if g.breaks == 0 && !g.spaced {
		g.spaced = true
		g.column++
	}
}

func (g *page) newLine(breaks int) {
	g.breaks, g.spaced, g.column = max(g.breaks, breaks), false, min(g.indent(), deepestIndent)
}

func (g *page) write(text string, columns int) {
	switch {
	case !g.hasText:
		if source.CodeStart(text) > 0 {
			g.out.WriteByte(' ') // at the very start it would not be read as a token
		}
	case g.breaks > 0:
		for range g.breaks {
			g.out.WriteString(g.lineBreak)
		}
		for range g.column {
			g.out.WriteByte(' ')
		}
	case g.spaced:
		g.out.WriteByte(' ')
	}
	g.out.WriteString(text)
	g.hasText, g.breaks, g.spaced = true, 0, false
	g.column += columns
	if columns != len(text) {
		if last := strings.LastIndexAny(text, "\r\n"); last >= 0 {
			g.column = Columns(text[last+1:])
		}
	}
}
