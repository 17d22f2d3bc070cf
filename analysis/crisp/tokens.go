package crisp

import (
	"slices"
	"strings"
	"sync/atomic"

	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// sampleTokens is how many tell enough of a text to guess how many follow.
const sampleTokens = 4096

// spare holds the token slice of a finished parse. To use it again saves a twentieth of a keystroke's
// time. A sync.Pool would lose it whenever the next parse runs on another processor.
var spare atomic.Pointer[[]token]

// spareTokens returns an empty slice for the tokens of a text of this size.
func spareTokens(size int) []token {
	if size < sampleTokens {
		return make([]token, 0, size/2)
	}
	if tokens := spare.Swap(nil); tokens != nil {
		return (*tokens)[:0]
	}
	return make([]token, 0, sampleTokens)
}

// recycle takes back tokens that nothing uses any more. Very many are better freed for the later passes.
func recycle(tokens []token) {
	if sampleTokens <= cap(tokens) && cap(tokens) <= 1<<19 {
		spare.Store(&tokens)
	}
}

// tokenize returns the tokens and the comments of a text.
//
// A string may span lines, so one missing quote turns the rest of a file inside
// out. In text that does not balance, a string that looks like the result is
// taken to be unclosed, and to end on its own line.
func tokenize(text string) (tokens []token, comments []source.Span, state balance) {
	var doubtful []token // the strings that may have overrun
	tokens, comments = scanAll(text, spareTokens(len(text)), func(t token) bool {
		if mayOverrun(text, t) {
			doubtful = append(doubtful, t)
		}
		return false
	})
	data := measure(text, tokens)
	state = balanceOf(tokens)
	state.data = data
	if state.whole || state.tooDeep {
		return tokens, comments, state
	}
	lacksQuote := tokens[len(tokens)-1].kind == tokenUnclosedString
	isUnclosed := func(t token) bool { return overruns(text, t, lacksQuote) }
	if slices.ContainsFunc(doubtful, isUnclosed) {
		tokens, comments = scanAll(text, tokens[:0], isUnclosed)
		state.data = measure(text, tokens)
	}
	return tokens, comments, state
}

func neverOverruns(token) bool { return false }

func scanAll(text string, tokens []token, isUnclosed func(token) bool) (all []token, comments []source.Span) {
	return scanFrom(text, source.CodeStart(text), tokens, isUnclosed)
}

// scanFrom appends the tokens from an offset on, with long rows of atoms as runs.
func scanFrom(text string, at int, tokens []token, isUnclosed func(token) bool) (all []token, comments []source.Span) {
	var packer atomPacker
	for at < len(text) {
		if len(tokens) == packer.looked+runLength {
			tokens = packer.pack(text, tokens)
		}
		if len(tokens) == cap(tokens) {
			tokens = growForRest(tokens, at, len(text))
		}
		// Take as many common tokens as there is room for before the next packing, and then one of any kind.
		room := tokens[len(tokens) : min(cap(tokens), packer.looked+runLength)-1]
		var count int
		at, count = scanCommon(text, at, room)
		tokens = tokens[:len(tokens)+count]

		t := tokenAt(text, at)
		if t.kind >= tokenString && isUnclosed(t) {
			t = cutShort(text, t)
		}
		at = int(t.span.End)
		if t.kind == tokenComment {
			comments = append(comments, t.span)
		} else if t.kind != tokenEnd {
			tokens = append(tokens, t)
		}
	}
	return tokens, comments
}

// growForRest makes room for the text from an offset on, if it is as dense as that
// before. Append would copy a large file's tokens many times.
func growForRest(tokens []token, at, end int) []token {
	rest := 0
	if len(tokens) >= sampleTokens {
		rest = int(int64(len(tokens)) * int64(end-at) / int64(at-int(tokens[0].span.Start)))
	}
	return slices.Grow(tokens, rest+rest/16+len(tokens)/8+16)
}

// mayOverrun reports whether a string is never closed, or spans lines.
func mayOverrun(text string, t token) bool {
	return t.kind == tokenUnclosedString || strings.ContainsAny(text[t.span.Start:t.span.End], "\r\n")
}

// overruns reports whether a string seems to have run on to a quote that was
// meant to open another.
func overruns(text string, t token, lacksQuote bool) bool {
	if t.kind == tokenUnclosedString {
		return true
	}
	if !mayOverrun(text, t) {
		return false
	}
	if !endsAtom(text, int(t.span.End)) || strings.HasPrefix(text[t.span.End:], `"`) {
		return true
	}
	inside := text[t.span.Start+1 : t.span.End-1]
	endsLikeCode := strings.HasSuffix(inside, " ") || strings.HasSuffix(inside, "(")
	return endsLikeCode && (lacksQuote || strings.Contains(inside, "\n(") || strings.Contains(inside, "\r("))
}

// cutShort ends an unclosed string on its line, before the `)`s and the comment there.
func cutShort(text string, t token) token {
	line := text[t.span.Start:source.LineEnd(text, int(t.span.Start))]
	line, _, _ = strings.Cut(line, " ;")
	end := t.span.Start + int32(len(strings.TrimRight(line, ") \t")))
	return token{kind: tokenUnclosedString, span: source.Span{Start: t.span.Start, End: end}}
}

// A balance says whether parentheses and quotes pair up.
type balance struct {
	whole bool
	// tooDeep means that the reader will give up before it meets a parenthesis with no partner.
	tooDeep bool
	// unfinished means that more text could finish the form that starts at lastForm.
	unfinished bool
	lastForm   int32
	// data counts the atoms and the lists.
	data int
}

// balanceOf returns the balance of tokens that have been measured.
func balanceOf(tokens []token) (state balance) {
	depth := 0
	for i := 0; i < len(tokens); i++ {
		if depth == 0 {
			state.lastForm = tokens[i].span.Start
		}
		if length := unreadLength(tokens[i:], depth); length > 0 {
			i += length - 1
		} else if depth += tokens[i].nesting(); depth < 0 || depth > syntax.MaxNesting {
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

// expectedNodes returns about how many nodes tokens will make: one for each datum, and
// in quoted data one more for each list's tail. A huge text is most likely such data.
func expectedNodes(tokens []token, state balance) int {
	const huge = 1 << 18
	count := state.data
	if len(tokens) > huge {
		count = max(count, len(tokens))
	}
	return count + count/64
}

// nesting returns what a token adds to the depth.
func (t token) nesting() int { return int(tokenNesting[t.kind]) }

var tokenNesting = [256]int8{tokenOpen: 1, tokenClose: -1}
