package layout

import (
	"strings"

	"lectern/analysis/source"
)

// Widths say how a text that is being typed measures its indentation.
type Widths struct {
	Tab  int // the columns between tab stops
	Step int // what the text has in place of [Step]
}

// Columns returns the width of some text that starts a line.
func (w Widths) Columns(text string) (columns int) {
	for {
		before, after, hasTab := strings.Cut(text, "\t")
		columns += Columns(before)
		if !hasTab {
			return columns
		}
		columns, text = columns+w.Tab-columns%w.Tab, after
	}
}

// An Indent is the column at which a line should start.
type Indent struct {
	Columns int
	// Planned means that the formatter may start a line at that token too.
	Planned bool
}

// IndentAt returns where a formatter would start a line with the token at an
// offset, if the lines above it stayed as they are.
func (p *Printer) IndentAt(offset int, widths Widths, formatter func()) Indent {
	r := ruler{text: p.text, widths: widths, target: int32(offset), indents: []int{0}}
	p.run(formatter, r.follow)
	return r.found
}

// A ruler follows a formatter's steps as a page does, but writes nothing: the
// text keeps its own line breaks and columns. Each level of indentation takes on
// the column of its last line, so a new line agrees with those beside it.
type ruler struct {
	text   string
	widths Widths
	target int32
	found  Indent

	indents []int
	end     int32 // of the last token
	// offered is the indentation of the Line since the last token, if there was one.
	offered Indent
	// lastPlanned is the column of the last line that the formatter could have started.
	lastPlanned int
}

func (r *ruler) follow(steps []step) {
	for _, s := range steps {
		switch s.kind {
		case stepText, stepComment:
			r.pass(s.span)
		case stepJoin, stepLine, stepBreak, stepBlank:
			r.offered = Indent{r.indent(), true}
		case stepIndent:
			r.indents = append(r.indents, r.indent()+r.scaled(int(s.size)))
		case stepAlign:
			r.indents = append(r.indents, r.nextColumn())
		case stepEndIndent:
			r.indents = r.indents[:len(r.indents)-1]
		}
	}
}

func (r *ruler) indent() int { return r.indents[len(r.indents)-1] }

func (r *ruler) scaled(columns int) int {
	return columns/Step*r.widths.Step + columns%Step
}

func (r *ruler) pass(token source.Span) {
	startsLine := r.end == 0 || strings.ContainsAny(r.text[r.end:token.Start], "\r\n")
	switch {
	case token.Start == r.target && r.offered.Planned:
		r.found = r.offered
	case token.Start == r.target:
		r.found.Columns = max(r.indent(), r.lastPlanned+continuation)
	case startsLine && r.offered.Planned:
		r.lastPlanned = r.columnOf(token.Start)
		if level := len(r.indents) - 1; level > 0 {
			r.indents[level] = r.lastPlanned
		}
	}
	r.end, r.offered = token.End, Indent{}
}

// nextColumn returns the column of the next token. If that starts a line, its
// column is not to be trusted, and the formatter's is returned.
func (r *ruler) nextColumn() int {
	rest := strings.TrimLeft(r.text[r.end:], " \t")
	switch {
	case r.end > 0 && source.LineEnd(rest, 0) > 0:
		return r.columnOf(int32(len(r.text) - len(rest)))
	case r.offered.Planned:
		return r.offered.Columns
	default:
		return r.columnOf(r.end)
	}
}

func (r *ruler) columnOf(offset int32) int {
	// Looking no further back keeps the time linear on a very long line.
	before := r.text[max(offset-deepestIndent, 0):offset]
	return r.widths.Columns(before[strings.LastIndexAny(before, "\r\n")+1:])
}
