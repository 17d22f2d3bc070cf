package diag

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/clipperhouse/displaywidth"
	"github.com/fatih/color"

	"lectern/analysis/source"
)

// An excerpt is the lines of one file that hold some marks.
type excerpt struct {
	file *source.File
	// linesBefore is added to line numbers, for a file that is a part of another.
	linesBefore int
	marks       []mark
}

// A mark underlines a span with a sign, and says something of it.
type mark struct {
	span source.Span
	sign string
	tint color.Attribute
	text string
}

// lastLine returns the highest line number that the excerpt shows.
func (e excerpt) lastLine() int {
	last := 0
	for _, m := range e.marksByLine() {
		last = e.file.Line(int(m.span.Start))
	}
	return e.linesBefore + last + 1
}

// marksByLine returns the marks in order, each within one line. One that spans
// lines becomes two, on its first and its last.
func (e excerpt) marksByLine() []mark {
	var marks []mark
	for _, m := range e.marks {
		end := min(max(int(m.span.End), 0), len(e.file.Text))
		start := min(max(int(m.span.Start), 0), end)
		first := e.file.LineSpan(e.file.Line(start))
		start = min(start, int(first.End))
		if end > int(first.End) {
			end = max(start+len(strings.TrimRight(e.file.Text[start:end], " \t\r\n")), int(first.End))
		}
		if end > int(first.End) {
			marks = append(marks, mark{span: source.SpanOf(start, int(first.End)), sign: m.sign, tint: m.tint})
			last := e.file.LineSpan(e.file.Line(end))
			start = end - len(strings.TrimLeft(e.file.Text[last.Start:end], " \t"))
		}
		m.span = source.SpanOf(start, end)
		marks = append(marks, m)
	}
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(a.span.Start, b.span.Start) })
	return marks
}

// excerpt draws each marked line with its marks below it. Marks without words share a row.
func (p *page) excerpt(e excerpt) {
	var shown window
	previous := -1
	row, rowWidth := "", 0
	endRow := func() {
		if row != "" {
			p.row("", row)
		}
		row, rowWidth = "", 0
	}
	show := func(line int, focus int32) {
		endRow()
		shown = newWindow(e.file, line, focus)
		p.row(strconv.Itoa(e.linesBefore+line+1), shown.text())
		previous = line
	}
	for _, m := range e.marksByLine() {
		line := e.file.Line(int(m.span.Start))
		switch {
		case previous >= 0 && line == previous+2: // one line takes no more room than an ellipsis
			show(line-1, e.file.LineSpan(line-1).Start)
		case previous >= 0 && line > previous+2:
			endRow()
			p.WriteString(p.frame(ellipsis) + "\n")
		}
		if line != previous || !shown.shows(m.span.Start) {
			show(line, m.span.Start)
		}
		from, to := shown.column(m.span.Start), shown.column(m.span.End)
		if m.text != "" || from < rowWidth {
			endRow()
		}
		to = max(to, from+1)
		underline := strings.TrimSpace(strings.Repeat(m.sign, to-from) + " " + prose(m.text))
		row, rowWidth = row+strings.Repeat(" ", from-rowWidth)+p.colors.Paint(underline, m.tint, color.Bold), to
		if m.text != "" {
			endRow()
		}
	}
	endRow()
}

// A window is the part of a line that is shown: all of it, unless it is long.
type window struct {
	file       *source.File
	line, part source.Span
}

func newWindow(file *source.File, line int, focus int32) window {
	const (
		widest = 120 // cells of a line that is shown whole
		length = 100 // bytes that are shown of a wider one
	)
	whole := file.LineSpan(line)
	w := window{file, whole, whole}
	// The test of bytes comes first, so that a huge line is never measured.
	if whole.Len() > 4*widest || w.column(whole.End) > widest {
		start := max(min(focus-length/2, whole.End-length), whole.Start)
		w.part = source.SpanOf(source.RuneStart(file.Text, int(start)), source.RuneStart(file.Text, int(min(start+length, whole.End))))
		w.part.Start = max(w.part.Start, whole.Start)
	}
	return w
}

func (w window) shows(offset int32) bool { return offset < w.part.End || w.part.End == w.line.End }

// upTo returns what is drawn before an offset.
func (w window) upTo(offset int32) string {
	text := w.file.Text[w.part.Start:max(min(offset, w.part.End), w.part.Start)]
	text = Harmless(strings.ReplaceAll(text, "\t", "    "))
	if w.part.Start > w.line.Start {
		return ellipsis + text
	}
	return text
}

func (w window) text() string {
	if w.part.End < w.line.End {
		return w.upTo(w.part.End) + ellipsis
	}
	return w.upTo(w.part.End)
}

// column returns the terminal cell, from 0, at which an offset is drawn.
func (w window) column(offset int32) int { return displaywidth.String(w.upTo(offset)) }
