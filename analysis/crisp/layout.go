package crisp

import "lectern/analysis/repair"

// The costs of what is unusual about a repair, and the penalties of its result, on one scale.
const (
	slight    = 5
	odd       = 10
	unlikely  = 30
	veryWrong = 60
)

// A fit says how badly the lines of a text agree with the nesting of some tokens. In
//
//	(if (= n 0
//	    1
//
// the `1` is inside `(= n 0`, but not indented under it. A `)` after the `0` fits better.
type fit struct {
	// indentation is for the columns at which lines start. An editor may have chosen those.
	indentation int
	// breaks is for the places where lines end and are left blank, which the author chose.
	breaks int
}

// An openList is what is known of a list while its items are read.
type openList struct {
	column, items int
	head          string
	// second is the column of its second item, and aligned that of the last item
	// to start a line. Zero means none.
	second, aligned int
	hasBlankLine    bool
}

// fitOf measures the fit of tokens from an offset on. One with an empty span was put in by a repair.
func fitOf(layout repair.Layout, tokens []token, start int32) (f fit) {
	text, margin := layout.File.Text, layout.Indentation(start)
	open, column, end := make([]openList, 0, 32), margin, start
	for i, t := range tokens {
		startsLine := false
		if gap := text[end:t.span.Start]; gap == "" || gap == " " { // as nearly all are
			column += len(gap)
		} else {
			startsLine, column = layout.BreaksLine(end, t.span.Start), repair.ColumnAfter(column, gap)
		}
		switch {
		case t.kind == tokenClose:
			open = open[:max(len(open)-1, 0)]
		case i == 0 || tokens[i-1].kind == tokenMark:
		case len(open) > 0:
			list := &open[len(open)-1]
			if startsLine {
				f.breaks += list.lineBreak(layout.BlankLines(end, t.span.Start) > 0)
			}
			if startsLine && column != margin+2*len(open) { // as an editor that only counts would indent
				f.indentation += list.misalignment(column)
			}
			list.add(text[t.span.Start:t.span.End], column, startsLine)
		case !startsLine: // of a top-level form
			f.breaks += unlikely
		case column != margin:
			f.indentation += veryWrong
		}
		if t.kind == tokenOpen {
			open = append(open, openList{column: column})
		}
		column, end = max(repair.ColumnAfter(column, text[t.span.Start:t.span.End]), column+1), t.span.End
	}
	return f
}

func (l *openList) add(item string, column int, startsLine bool) {
	l.items++
	switch l.items {
	case 1:
		l.head = item
	case 2:
		l.second = column
	}
	if startsLine {
		l.aligned = column
	}
}

// misalignment is the cost of an item that starts a line at a column.
func (l *openList) misalignment(column int) int {
	switch indent := column - l.column; {
	case indent <= 0:
		return veryWrong
	case column == l.aligned:
		return 0
	case l.aligned != 0:
		return unlikely
	case indent <= 2 || column == l.second:
		return 0
	case indent == 4:
		return odd
	default:
		return unlikely
	}
}

// lineBreak is the cost of one between a list's last item and its next.
func (l *openList) lineBreak(isBlankLine bool) int {
	hasLongHead := l.head == "defun" || l.head == "defmacro" || l.head == "let"
	switch {
	case isBlankLine && l.hasBlankLine:
		return slight
	case isBlankLine:
		l.hasBlankLine = true
		return 2 * odd
	case l.aligned == 0 && l.items > 2 && !hasLongHead:
		return odd // a list that takes several lines seldom has two arguments on its first
	default:
		return 1 // all else being equal, a list ends sooner
	}
}
