package crisp

import (
	"iter"
	"strings"
	"unicode/utf8"

	"lectern/analysis/source"
)

// This file reads indentation, which is only ever used to place an error.

// A placed token knows where it stands in its line.
type placed struct {
	token
	column     int32
	startsLine bool
}

func placeTokens(text string, tokens []token) []placed {
	const tabWidth = 8
	result := make([]placed, len(tokens))
	at, column, previousEnd := source.CodeStart(text), int32(0), 0
	for i, t := range tokens {
		startsLine := i == 0
		for ; at < int(t.span.Start); at++ {
			switch c := text[at]; {
			case c == '\n' || c == '\r':
				column, startsLine = 0, startsLine || at >= previousEnd
			case c == '\t':
				column += tabWidth - column%tabWidth
			case utf8.RuneStart(c):
				column++
			}
		}
		result[i], previousEnd = placed{t, column, startsLine}, int(t.span.End)
	}
	return result
}

// paragraphs splits tokens where the indentation starts a new top-level form.
// Between two parentheses that pair up, that takes more evidence, since code
// may simply be indented badly.
func paragraphs(text string, tokens []placed) iter.Seq[[]placed] {
	return func(yield func([]placed) bool) {
		unclosed, _ := unpaired(tokens)
		start, depth, indented := 0, 0, false
		for i, t := range tokens {
			switch {
			case i == start || !t.startsLine || t.kind == tokenClose || tokens[i-1].kind == tokenMark:
			case t.column > tokens[start].column:
				indented = true
			case depth == 0 || indented && startsParagraph(text, tokens[i-1].span.End, t.span.Start):
				if !yield(tokens[start:i]) {
					return
				}
				start, depth, indented = i, 0, false
			}
			if len(unclosed) > 0 && unclosed[0] == i {
				unclosed = unclosed[1:]
			} else {
				depth = max(depth+t.nesting(), 0)
			}
		}
		yield(tokens[start:])
	}
}

// startsParagraph reports whether a token starts a definition, or is more than a line below the last.
func startsParagraph(text string, previousEnd, start int32) bool {
	return strings.HasPrefix(strings.TrimPrefix(text[start:], "("), "def") ||
		strings.Count(source.NormalizeNewlines(text[previousEnd:start]), "\n") > 1
}

// unpaired returns the indexes of the parentheses that have no partner.
func unpaired(tokens []placed) (unclosed, unopened []int) {
	for i, t := range tokens {
		switch {
		case t.kind == tokenOpen:
			unclosed = append(unclosed, i)
		case t.kind != tokenClose:
		case len(unclosed) > 0:
			unclosed = unclosed[:len(unclosed)-1]
		default:
			unopened = append(unopened, i)
		}
	}
	return unclosed, unopened
}

// An openList is what the lines inside a list may be aligned with.
type openList struct {
	column int32
	items  int
	// second is the column of its second item, and lines that of the last item
	// to start a line. Zero means none.
	second, lines int32
}

// The costs of what is unusual about a repair, on one scale.
const (
	odd       = 1
	unlikely  = 3
	veryWrong = 6
)

// misalignment is the cost of a line that starts at a column inside the list.
func (l *openList) misalignment(column int32) int {
	switch indent := column - l.column; {
	case indent <= 0:
		return veryWrong
	case column == l.lines:
		return 0
	case l.lines != 0:
		return unlikely
	case indent <= 2 || column == l.second:
		return 0
	case indent == 4:
		return odd
	default:
		return unlikely
	}
}

// layoutCost says how badly the indentation of tokens fits their nesting, and
// gives the index of the first line that is far off, or of their end. The cost
// is negative if a parenthesis closes nothing.
func layoutCost(tokens []placed, open []openList) (cost, firstFault int) {
	firstFault = len(tokens)
	for i, t := range tokens {
		lineCost := 0
		switch {
		case len(open) == 0 && t.kind == tokenClose:
			return -1, min(firstFault, i)
		case len(open) == 0:
			if i > 0 && tokens[i-1].kind != tokenMark {
				if cost += odd; t.startsLine && t.column != tokens[0].column {
					lineCost = veryWrong
				}
			}
		case t.kind == tokenClose:
			if t.startsLine && t.column != open[len(open)-1].column {
				cost += odd
			}
			open = open[:len(open)-1]
		case tokens[i-1].kind != tokenMark:
			list := &open[len(open)-1]
			if list.items++; list.items == 2 {
				list.second = t.column
			}
			if t.startsLine {
				lineCost = list.misalignment(t.column)
				list.lines = t.column
			}
		}
		if cost += lineCost; lineCost >= unlikely {
			firstFault = min(firstFault, i)
		}
		if t.kind == tokenOpen {
			open = append(open, openList{column: t.column})
		}
	}
	return cost, firstFault
}
