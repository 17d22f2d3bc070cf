package lox

import (
	"slices"
	"sort"
)

// In code that is not indented, only the grammar can say where a missing brace belongs.

// A bareHead is a line that may lack the `{` at its end.
type bareHead struct {
	end int32
	// declares means that it begins a function or a class, which cannot do without one.
	declares bool
}

// noteBareHead looks at a line, given the kind of its first token, its last token and the one after it.
func (b *bracePairer) noteBareHead(leader kind, last, next token) {
	declares := leader == funWord || leader == classWord
	controls := leader == forWord || leader == ifWord || leader == whileWord || last.kind == elseWord
	if next.kind == leftBrace || last.kind.endsStatement() || !declares && !controls && last.kind != rightParen {
		return
	}
	if b.indentation(next.start) == 0 {
		b.bareHeads = append(b.bareHeads, bareHead{last.end, declares})
	}
}

// takeBareHead returns where the `{` of an unpaired `}` belongs. Each head serves once.
func (b *bracePairer) takeBareHead(end brace) int32 {
	count := sort.Search(len(b.bareHeads), func(i int) bool { return b.bareHeads[i].end > end.start })
	if count == 0 {
		return end.partner
	}
	head := b.bareHeads[count-1]
	if i := slices.IndexFunc(b.bareHeads[:count], func(h bareHead) bool { return h.declares }); i >= 0 {
		head = b.bareHeads[i]
	}
	b.bareHeads = b.bareHeads[count:]
	return head.end
}

// flatBlockEnd guesses the end of a block whose statements are not indented: it
// runs until a function or a class begins, or for a class until any statement does.
// A `return` in it confirms the guess.
func (b *bracePairer) flatBlockEnd(open brace) (end int32, returns bool) {
	last, isClass := open.token, open.previous.kind == identifier
	for depth := 0; b.budget > 0; {
		t := b.scanLoosely(last.end)
		b.budget -= int(t.end - last.end)
		if t.kind == endOfFile || depth == 0 && (t.kind == funWord || t.kind == classWord || t.kind == rightBrace || isClass && t.kind.startsStatement()) {
			break
		}
		depth += nestingChange(t.kind, leftBrace, rightBrace)
		last, returns = t, returns || t.kind == returnWord
	}
	return last.end, returns
}
