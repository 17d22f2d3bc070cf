package crisp

import (
	"slices"
	"strings"

	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// sampleTokens is how many tell enough of a text to guess how many follow.
const sampleTokens = 4096

// tokenize returns the tokens and the comments of a text.
//
// A string may span lines, so one missing quote turns the rest of a file inside
// out. In text that does not balance, a string that looks like the result is
// taken to be unclosed, and to end on its own line.
func tokenize(text string) (tokens []token, comments []source.Span, state balance) {
	tokens, comments = scanAll(text, make([]token, 0, min(len(text)/2, sampleTokens)), neverOverruns)
	state = balanceOf(tokens)
	if state.whole || state.tooDeep {
		return tokens, comments, state
	}
	lacksQuote := tokens[len(tokens)-1].kind == tokenUnclosedString
	isUnclosed := func(t token) bool { return t.kind >= tokenString && overruns(text, t, lacksQuote) }
	if slices.ContainsFunc(tokens, isUnclosed) {
		tokens, comments = scanAll(text, tokens[:0], isUnclosed)
		state.balancedUpTo = 0
	}
	return tokens, comments, state
}

func neverOverruns(token) bool { return false }

func scanAll(text string, tokens []token, isUnclosed func(token) bool) (all []token, comments []source.Span) {
	atoms := 0 // in a row, in a list
	for t, depth := tokenAt(text, source.CodeStart(text)), 0; t.kind != tokenEnd; t = tokenAt(text, int(t.span.End)) {
		if t.kind == tokenComment {
			comments = append(comments, t.span)
			continue
		}
		if t.kind >= tokenString && isUnclosed(t) {
			t = cutShort(text, t)
		}
		depth += t.nesting()
		atoms++
		isAtom := t.kind >= tokenInt && (t.kind < tokenString || isPlainString(text, t))
		if depth <= 0 || !isAtom {
			atoms = 0
		}
		if atoms > runLength {
			t.kind = tokenRun
			if atoms%runLength != 1 {
				tokens[len(tokens)-1].span.End = t.span.End
				continue
			}
		}
		if len(tokens) == cap(tokens) {
			// The rest is likely to be as dense, and append would copy a large file's tokens many times.
			rest := int(int64(len(tokens)) * int64(len(text)-int(t.span.Start)) / int64(t.span.End))
			tokens = slices.Grow(tokens, rest+rest/16+len(tokens)/4+1)
		}
		tokens = append(tokens, t)
	}
	return tokens, comments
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

// cutShort ends an unclosed string on its line, before the `)`s and the comment there.
func cutShort(text string, t token) token {
	line := text[t.span.Start:source.LineEnd(text, int(t.span.Start))]
	line, _, _ = strings.Cut(line, " ;")
	end := t.span.Start + int32(len(strings.TrimRight(line, ") \t")))
	return token{tokenUnclosedString, source.Span{Start: t.span.Start, End: end}}
}

// A balance says whether parentheses and quotes pair up.
type balance struct {
	whole bool
	// tooDeep means that the reader will give up before it meets a parenthesis with no partner.
	tooDeep bool
	// unfinished means that more text could finish the form that starts at lastForm.
	unfinished bool
	lastForm   int32
	// balancedUpTo is an offset before which there is no need to look for a mistake.
	balancedUpTo int32
}

func balanceOf(tokens []token) (state balance) {
	depth := 0
	for _, t := range tokens {
		if depth == 0 {
			state.lastForm, state.balancedUpTo = t.span.Start, t.span.Start
		}
		depth += t.nesting()
		if depth < 0 || depth > syntax.MaxNesting {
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

// expectedNodes returns about how many nodes tokens will make: one for each datum.
func expectedNodes(tokens []token) (count int) {
	for _, t := range tokens {
		if t.kind == tokenRun {
			count += runLength
		} else if t.kind != tokenClose {
			count++
		}
	}
	return count + count/64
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
