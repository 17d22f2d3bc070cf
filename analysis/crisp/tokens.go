package crisp

import (
	"slices"
	"strings"

	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// tokenize returns the tokens of a file, and records its comments.
//
// A string may span lines, so one missing quote turns the rest of a file inside
// out. In text that does not balance, a string that looks like the result is
// taken to be unclosed, and to end on its own line.
func tokenize(b *syntax.Builder) ([]token, balance) {
	text := b.File.Text
	tokens := scanAll(b, make([]token, 0, len(text)/bytesPerToken), func(token) bool { return false })
	state := balanceOf(tokens)
	if !state.whole && !state.tooDeep {
		lacksQuote := tokens[len(tokens)-1].kind == tokenUnclosedString
		tokens = scanAll(b, tokens[:0], func(t token) bool { return overruns(text, t, lacksQuote) })
	}
	return tokens, state
}

func scanAll(b *syntax.Builder, tokens []token, overruns func(token) bool) []token {
	text := b.File.Text
	b.Comments = b.Comments[:0]
	for t := tokenAt(text, source.CodeStart(text)); t.kind != tokenEnd; t = tokenAt(text, int(t.span.End)) {
		if t.kind == tokenComment {
			b.Comments = append(b.Comments, t.span)
			continue
		}
		if t.kind >= tokenString && overruns(t) {
			line := text[t.span.Start:source.LineEnd(text, int(t.span.Start))]
			line, _, _ = strings.Cut(line, " ;")
			t.kind, t.span.End = tokenUnclosedString, t.span.Start+int32(len(strings.TrimRight(line, ") \t")))
		}
		if len(tokens) == cap(tokens) {
			// The rest is likely to be as dense, and append would copy a large file's tokens many times.
			tokens = slices.Grow(tokens, 1+int(int64(len(tokens))*int64(len(text)-int(t.span.Start))/int64(t.span.End)))
		}
		tokens = append(tokens, t)
	}
	return tokens
}

// overruns reports whether a string seems to have run on to a quote that was
// meant to open another.
func overruns(text string, t token, lacksQuote bool) bool {
	if t.kind == tokenUnclosedString {
		return true
	}
	inside := text[t.span.Start+1 : t.span.End-1]
	if !strings.ContainsAny(inside, "\r\n") {
		return false
	}
	if !endsAtom(text, int(t.span.End)) || strings.HasPrefix(text[t.span.End:], `"`) {
		return true
	}
	endsLikeCode := strings.HasSuffix(inside, " ") || strings.HasSuffix(inside, "(")
	return endsLikeCode && (lacksQuote || strings.Contains(inside, "\n(") || strings.Contains(inside, "\r("))
}

// A balance says whether parentheses and quotes pair up.
type balance struct {
	whole bool
	// tooDeep means that the reader will give up before it meets any fault of balance.
	tooDeep bool
	// unfinished means that more text could finish the form that starts at lastForm.
	unfinished bool
	lastForm   int32
	// data counts the tokens that start a datum.
	data int
}

func balanceOf(tokens []token) (state balance) {
	depth := 0
	for _, t := range tokens {
		if depth == 0 {
			state.lastForm = t.span.Start
		}
		if t.kind != tokenClose {
			state.data++
		}
		if depth += t.nesting(); depth < 0 || depth > syntax.MaxNesting {
			state.tooDeep = depth > 0
			return state
		}
	}
	if last := len(tokens) - 1; last >= 0 {
		state.unfinished = depth > 0 || tokens[last].kind == tokenUnclosedString || tokens[last].kind == tokenMark
	}
	state.whole = !state.unfinished
	return state
}

// nesting returns what a token adds to the depth.
func (t token) nesting() int {
	switch t.kind {
	case tokenOpen:
		return 1
	case tokenClose:
		return -1
	default:
		return 0
	}
}
