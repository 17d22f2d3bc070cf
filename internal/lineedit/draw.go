package lineedit

import (
	"fmt"
	"sort"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/clipperhouse/displaywidth"

	"lectern/analysis/diag"
)

// A drawing is what is on the screen of an entry.
type drawing struct {
	// top is the first row that is shown of an entry that is taller than the terminal.
	top int
	// above holds the width of each row above the cursor, and column is the cursor's own.
	above  []int
	column int
}

// rewind moves the cursor to the start of the drawing. If the terminal has become
// narrower, it has wrapped the rows that no longer fit.
func (d drawing) rewind(out *strings.Builder, width int) {
	up := d.column / width
	for _, cells := range d.above {
		up += max(1, (cells+width-1)/width)
	}
	out.WriteByte('\r')
	if up > 0 {
		out.WriteString(ansi.CursorUp(up))
	}
}

// draw shows the rows around the cursor, and under them the search or the completions.
func (n *entry) draw() {
	width, height := n.size()
	l, colors := n.layOut(width), n.Syntax.Highlight(string(n.text))
	footer := n.footer(width, height/2)
	row, column := l.place(n.cursor)
	room := height - len(footer)
	top := max(min(n.drawn.top, row, len(l.rows)-room), row-room+1, 0)
	bottom := min(len(l.rows), top+room)

	var out strings.Builder
	n.drawn.rewind(&out, width)
	n.drawn = drawing{top: top, column: column}
	for i := top; i < bottom; i++ {
		if i > top {
			out.WriteString("\r\n")
		}
		out.WriteString(ansi.EraseLineRight)
		l.paint(&out, l.rows[i], colors)
		if i < row {
			n.drawn.above = append(n.drawn.above, l.width(i, l.rows[i].end))
		}
	}
	for _, line := range footer {
		out.WriteString("\r\n" + ansi.EraseLineRight + line)
	}
	if bottom == len(l.rows) {
		out.WriteString(ansi.EraseScreenBelow)
	}
	if up := bottom - 1 - row + len(footer); up > 0 || n.cursor < l.rows[row].end {
		drawing{above: make([]int, up)}.rewind(&out, width)
		if column > 0 {
			out.WriteString(ansi.CursorForward(column))
		}
	}
	n.write(out.String())
}

// drawLast leaves the whole entry on the screen, and the cursor under it. The
// terminal wraps its lines, so that they can be copied and resized as lines.
func (n *entry) drawLast(discarded bool) {
	const unbounded = 1 << 30
	width, _ := n.size()
	l, colors := n.layOut(unbounded), n.Syntax.Highlight(string(n.text))
	var out strings.Builder
	n.drawn.rewind(&out, width)
	n.drawn = drawing{}
	// Erasing from the top left corner would make tmux keep a copy of the screen.
	out.WriteString(ansi.EraseLineRight + " " + ansi.EraseScreenBelow + "\r")
	for i, r := range l.rows {
		last := i == len(l.rows)-1
		if last && i > 0 && r.start == r.end && !discarded {
			break
		}
		l.paint(&out, r, colors)
		if last && discarded {
			out.WriteString("^C")
		}
		out.WriteString("\r\n")
	}
	n.write(out.String())
}

func (l layout) paint(out *strings.Builder, r row, colors []Colored) {
	out.WriteString(r.prompt)
	colors = colors[sort.Search(len(colors), func(i int) bool { return colors[i].End > r.start }):]
	current := 0
	switchTo := func(code int) {
		if code != current {
			fmt.Fprintf(out, "\x1b[%dm", code)
			current = code
		}
	}
	for g := range glyphs(l.text, r.start, r.end) {
		for len(colors) > 0 && colors[0].End <= g.offset {
			colors = colors[1:]
		}
		if len(colors) > 0 && colors[0].Start <= g.offset {
			switchTo(colors[0].Code)
		} else {
			switchTo(0)
		}
		out.WriteString(g.shown)
	}
	switchTo(0)
}

// footer returns the rows under the entry, each narrower than the terminal.
func (n *entry) footer(width, room int) (lines []string) {
	if n.search != nil {
		lines = []string{n.search.status()}
	} else if len(n.menu) > 0 && room > 0 {
		lines = columns(n.menu, width, room)
	}
	for i, line := range lines {
		lines[i] = displaywidth.TruncateString(diag.Harmless(line), width-1, "")
	}
	return lines[:min(len(lines), room)]
}

// columns sets words in a table, and counts those that have no room.
func columns(words []string, width, room int) (lines []string) {
	const gap = 2
	widest := 0
	for _, word := range words {
		widest = max(widest, displaywidth.String(word)+gap)
	}
	for across := max(1, width/widest); len(words) > 0; words = words[min(across, len(words)):] {
		if len(lines) == room-1 && len(words) > across {
			return append(lines, fmt.Sprintf("and %d more", len(words)))
		}
		var line strings.Builder
		for _, word := range words[:min(across, len(words))] {
			line.WriteString(word + strings.Repeat(" ", widest-displaywidth.String(word)))
		}
		lines = append(lines, strings.TrimRight(line.String(), " "))
	}
	return lines
}
