package repair

import (
	"slices"
	"sort"
	"strings"

	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file holds the first check of a safe fix. It scans the text around the fix
// as it is and as it would be, and compares the tokens.

// declaredNames returns the spelling of each name that the program declares,
// assigns or uses as a property, in any scope.
func (c *fixCheck) declaredNames() map[string]bool {
	t, declared := c.Tree, map[string]bool{}
	t.Walk(t.Root, func(n syntax.NodeID) bool {
		kind := t.Kind(n)
		isAssigned := kind == syntax.Name && c.Names.Bindings[c.Names.Of[n]].Is(resolve.Assigned)
		if (kind == syntax.Decl || kind == syntax.Property || isAssigned) && t.Symbol(n) != 0 {
			declared[t.Name(n)] = true
			// An operator such as "binary|" is written as its last character alone.
			if written := c.File.Slice(t.Span(n)); strings.HasSuffix(t.Name(n), written) {
				declared[written] = true
			}
		}
		return true
	})
	return declared
}

// isKnown reports whether the program or its environment declares a word.
func (c *fixCheck) isKnown(word string) bool {
	return c.declared[word] || c.Environment.Lookup(word) != nil
}

// keepsTokens reports whether a fix leaves the strings, the comments and the known names as they are.
func (c *fixCheck) keepsTokens(claim safeClaim) bool {
	if slices.ContainsFunc(claim.edits, c.editsCallee) {
		return false
	}
	around := c.tokensAround(claim.extent)
	proseBefore, wordsBefore := c.proseAndWords(c.File.Slice(around))
	proseAfter, wordsAfter := c.proseAndWords(Excerpt(c.File, around, claim.edits))
	if !slices.Equal(proseBefore, proseAfter) {
		return false
	}
	dropped := c.wordsMissing(wordsBefore, wordsAfter)
	if slices.ContainsFunc(dropped, c.isKnown) {
		return false
	}
	// `mapcar` stands for the library's `map`, and not for the program's own.
	added := c.wordsMissing(wordsAfter, wordsBefore)
	return !slices.ContainsFunc(dropped, c.isName) || !slices.ContainsFunc(added, func(word string) bool { return c.declared[word] })
}

// editsCallee reports whether an edit replaces a name that is written as a call. In
// Kaleidoscope, `min(y)` is a function that is not declared yet, and no misspelt `in`.
func (c *fixCheck) editsCallee(edit source.Edit) bool {
	return c.language.Calls == lang.CalleeOutside && c.isName(c.File.Slice(edit.Span)) && strings.HasPrefix(c.File.Text[edit.Span.End:], "(")
}

// tokenAfter returns the index of the first token that ends after an offset.
func (c *fixCheck) tokenAfter(offset int32) int {
	return sort.Search(len(c.tokens), func(i int) bool { return c.tokens[i].Span.End > offset })
}

// tokensAround widens a span by a whole token on each side, since new text may join up with these.
func (c *fixCheck) tokensAround(span source.Span) source.Span {
	around := source.SpanOf(0, len(c.File.Text))
	if before := c.tokenAfter(span.Start) - 1; before >= 0 {
		around.Start = c.tokens[before].Span.Start
	}
	if after := c.tokenAfter(span.End); after < len(c.tokens) {
		around.End = c.tokens[after].Span.End
	}
	return around
}

// proseAndWords returns a text's strings and comments, and its names and operators.
func (c *fixCheck) proseAndWords(text string) (prose, words []string) {
	for token := range c.language.Scan(text) {
		switch spelling := text[token.Span.Start:token.Span.End]; token.Class {
		case syntax.StringToken, syntax.CommentToken:
			prose = append(prose, spelling)
		case syntax.NameToken, syntax.OperatorToken:
			words = append(words, spelling)
		default:
		}
	}
	return prose, words
}

// wordsMissing returns the words that the others have fewer of.
func (*fixCheck) wordsMissing(words, others []string) (missing []string) {
	left := map[string]int{}
	for _, word := range others {
		left[word]++
	}
	for _, word := range words {
		left[word]--
		if left[word] < 0 {
			missing = append(missing, word)
		}
	}
	return missing
}

func (c *fixCheck) isName(word string) bool { return c.language.ClassOf(word) == syntax.NameToken }
