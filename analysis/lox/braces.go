package lox

import (
	"slices"
	"strings"

	"lectern/analysis/foreign"
	"lectern/analysis/lang"
	"lectern/analysis/repair"
	"lectern/analysis/source"
)

// A missing brace shows far from its place, so braces are repaired before the parse. This
// file counts them, and finds the region around each that has no partner. It goes over the
// whole text, so it reads bytes, which is quicker than tokens. braces_search.go does the rest.

const (
	// braceReach is how many bytes from an unpaired brace the mistake is looked for.
	braceReach = 16 << 10
	// maxBraceRepairs is how many braces get a search. The parser meets the rest as it goes.
	maxBraceRepairs = 50
)

// programWithBraces reads the program, after repairing its braces if they need it.
func (p *parser) programWithBraces() {
	maySearch := !p.options.Hasty && !p.options.Book
	if maySearch && strings.Count(p.text, "{") != strings.Count(p.text, "}") {
		p.repairBraces()
		return
	}
	p.program()
	// The counts also agree if two mistakes cancel out, or if a string holds a brace.
	if maySearch && slices.ContainsFunc(p.mistakes, func(m mistake) bool { return m.Code == codeUnmatchedBrace }) {
		*p = *newParser(p.Tree.File, p.options)
		p.repairBraces()
	}
}

// repairBraces repairs them, and then reads the program.
func (p *parser) repairBraces() {
	counter := &braceCounter{parser: p}
	code := source.Span{Start: p.beforeCode().end, End: int32(len(p.text))}
	counter.repairWithin(code, counter.bracesIn(code))
	p.program()
	if len(p.braceMistakes) > 0 {
		// Only a parse without repairs can tell, and only an interactive caller asks.
		p.Unfinished = p.options.Interactive && parse(p.Tree.File, p.hastyOptions()).Unfinished
	}
}

func (p *parser) hastyOptions() lang.ParseOptions {
	options := p.options
	options.Hasty = true
	return options
}

// A braceCounter reads a text that may have other mistakes too.
type braceCounter struct {
	*parser
	// lacksQuote means that a string is never closed. No string then runs past its line.
	lacksQuote bool
}

// repairWithin repairs the braces of a span, which are given.
func (b *braceCounter) repairWithin(bounds source.Span, braces []int32) {
	unpaired := repair.Unpaired(b.text, braces)
	if len(unpaired) == 0 {
		return
	}
	// The count blames the outermost block. If that is very long, its inside is counted by itself.
	if inside := b.insideByIndentation(braces, unpaired[0]); inside.Len() > braceReach {
		first, _ := slices.BinarySearch(braces, inside.Start)
		end, _ := slices.BinarySearch(braces, inside.End)
		b.repairWithin(inside, braces[first:end])
		return
	}
	outline := repair.Outline{Layout: b.Layout, Brackets: braces, Bounds: bounds, StartsForm: b.startsForm, Reach: braceReach}
	regions := outline.Regions(unpaired)
	for _, brace := range unpaired[:min(len(unpaired), maxBraceRepairs)] {
		for regions[0].End <= brace {
			regions = regions[1:]
		}
		b.repairBrace(regions[0], brace)
	}
}

// insideByIndentation returns the text between a brace and the partner that lines up with it, if one does.
func (b *braceCounter) insideByIndentation(braces []int32, brace int32) source.Span {
	direction, margin := repair.Nesting(b.text[brace]), b.Indentation(brace)
	for i := slices.Index(braces, brace) + direction; 0 <= i && i < len(braces); i += direction {
		if other := braces[i]; b.Indentation(other) <= margin {
			if b.text[other] == b.text[brace] {
				break
			}
			return source.Span{Start: min(brace, other) + 1, End: max(brace, other)}
		}
	}
	return source.Span{}
}

// startsForm reports whether the code at an offset could start a statement or a method.
func (p *parser) startsForm(offset int32) bool {
	k := p.scan(offset).kind
	return k.startsStatement() && k != caseWord && k != defaultWord || k == identifier || k == thisWord
}

// bracesIn returns the offsets of those in a span that are not in a string or a comment.
func (b *braceCounter) bracesIn(span source.Span) (braces []int32) {
	text := b.text[:span.End]
	for i := nextToCount(text, int(span.Start)); i < len(text); i = nextToCount(text, i+1) {
		if text[i] == '{' || text[i] == '}' {
			braces = append(braces, int32(i))
			continue
		}
		length := b.hiddenLength(int32(i))
		if length == 0 && text[i] == '"' && !b.lacksQuote {
			b.lacksQuote = true
			return b.bracesIn(span)
		}
		i += max(int(length)-1, 0)
	}
	return braces
}

// mattersToCount says which bytes are braces, or may start what hides them.
var mattersToCount = [256]bool{'{': true, '}': true, '"': true, '\'': true, '/': true}

// nextToCount skips the bytes that do not matter. A loop of its own takes half the time.
func nextToCount(text string, at int) int {
	for at < len(text) && !mattersToCount[text[at]] {
		at++
	}
	return at
}

// hiddenLength returns the length of the string or the comment at an offset, whose
// braces do not count, or 0 if there is none. It knows those of other languages too.
func (b *braceCounter) hiddenLength(offset int32) int32 {
	text := b.text[offset:]
	switch {
	case strings.HasPrefix(text, "//"):
		return int32(source.LineEnd(text, 0))
	case strings.HasPrefix(text, "/*"):
		return int32(foreign.BlockComment(text))
	case strings.HasPrefix(text, "'"):
		return int32(foreign.Quoted(text))
	case strings.HasPrefix(text, `"`):
		t := b.wholeString(offset)
		if t.kind == stringLiteral && (!b.lacksQuote || !b.spansLines(t.span())) {
			return t.end - t.start
		}
	}
	return 0
}

// tokensIn returns those of a span, by the rules of hiddenLength, and then the one after it.
func (b *braceCounter) tokensIn(span source.Span) (tokens []token) {
	for t := b.scan(span.Start); t.start < span.End; t = b.scan(t.end) {
		if length := b.hiddenLength(t.start); length > 0 || b.text[t.start] == '"' {
			t.kind, t.end = stringLiteral, t.start+max(length, 1)
		}
		if t.kind != stringLiteral || b.text[t.start] != '/' {
			tokens = append(tokens, t)
		}
	}
	return append(tokens, b.scan(span.End))
}
