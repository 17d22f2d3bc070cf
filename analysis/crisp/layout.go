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
	// indented means that some line is right of the first.
	indented bool
}

// An openList is what is known of a list while its items are read.
type openList struct {
	line, column int
	head         string
	items        int
	// second is the column of its second item, and aligned that of the last item
	// to start a line. Zero means none.
	second, aligned int
	hasBlankLine    bool
}

// fitOf measures the fit of tokens. One with an empty span was put in by a repair.
func fitOf(layout repair.Layout, tokens []token) (f fit) {
	if len(tokens) == 0 {
		return f
	}
	text := layout.File.Text
	margin := layout.Indentation(tokens[0].span.Start)
	open := make([]openList, 0, 32)
	line, column, end := 0, margin, tokens[0].span.Start
	tall := false // whether the last datum was a list of several lines, which usually ends its last one
	for i, t := range tokens {
		startsLine := i > 0 && layout.BreaksLine(end, t.span.Start) && end < t.span.Start
		blank := startsLine && layout.BlankLines(end, t.span.Start) > 0
		column = repair.ColumnAfter(column, text[end:t.span.Start])
		if startsLine {
			line++
			f.indented = f.indented || column > margin
		}
		switch {
		case t.kind == tokenClose && len(open) == 0:
		case t.kind == tokenClose:
			list := &open[len(open)-1]
			if startsLine && column != list.column {
				f.indentation += odd
			}
			open, tall = open[:len(open)-1], list.line < line
		case i == 0 || tokens[i-1].kind == tokenMark:
		case len(open) == 0:
			f.breaks += topLevelBreak(startsLine, blank, tall)
			if startsLine && column != margin {
				f.indentation += veryWrong
			}
		default:
			list := &open[len(open)-1]
			f.breaks += list.breakBefore(startsLine, blank, tall)
			if startsLine && column != margin+2*len(open) { // as an editor that only counts would indent
				f.indentation += list.misalignment(column)
			}
			list.add(text[t.span.Start:t.span.End], column, startsLine)
			list.hasBlankLine = list.hasBlankLine || blank
		}
		if t.kind == tokenOpen {
			open = append(open, openList{line: line, column: column})
		}
		tall = tall && t.kind == tokenClose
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

// breakBefore is the cost of what stands between a list's last item and its next.
func (l *openList) breakBefore(startsLine, blank, afterTall bool) int {
	hasLongHead := l.head == "defun" || l.head == "defmacro" || l.head == "let"
	switch {
	case blank && l.hasBlankLine:
		return slight
	case blank:
		return 2 * odd
	case !startsLine && afterTall:
		return 2 * odd
	case startsLine && l.aligned == 0 && l.items > 2 && !hasLongHead:
		return odd // a list that takes several lines seldom has two arguments on its first
	case startsLine:
		return 1 // all else being equal, a list ends sooner
	}
	return 0
}

// topLevelBreak is the cost of what stands between two top-level forms.
func topLevelBreak(startsLine, blank, afterTall bool) int {
	switch {
	case !startsLine:
		return unlikely
	case afterTall && !blank:
		return odd
	}
	return 0
}
