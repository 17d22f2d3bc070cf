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
	code := source.Span{Start: p.beforeCode().end, End: int32(len(p.text))}
	p.repairWithin(code, p.bracesIn(code, false))
	p.program()
	if len(p.braceMistakes) > 0 {
		// Only a parse without repairs can tell, and only an interactive caller asks.
		p.Unfinished = p.options.Interactive && parse(p.Tree.File, lang.ParseOptions{Environment: p.options.Environment, Interactive: true, Hasty: true}).Unfinished
	}
}

func (p *parser) repairWithin(bounds source.Span, braces []int32) {
	unpaired := repair.Unpaired(p.text, braces)
	if len(unpaired) == 0 || p.budget.IsSpent() {
		return
	}
	// The count blames the outermost block. If that is very long, its inside is counted by itself, and then the rest.
	if inside := p.insideByIndentation(braces, unpaired[0]); inside.Len() > braceReach {
		first, end := slices.Index(braces, inside.Start-1)+1, slices.Index(braces, inside.End)
		p.budget.Spend(len(braces))
		p.repairWithin(inside, braces[first:end:end])
		p.repairWithin(bounds, slices.Delete(braces, first, end))
		return
	}
	outline := repair.Outline{Layout: p.Layout, Brackets: braces, Bounds: bounds, StartsForm: p.startsForm, Reach: braceReach}
	regions := outline.Regions(unpaired)
	for _, brace := range unpaired[:min(len(unpaired), maxBraceRepairs)] {
		for regions[0].End <= brace {
			regions = regions[1:]
		}
		p.repairBrace(regions[0], brace)
	}
}

// insideByIndentation returns the text between a brace and the partner that lines up with it, if one does.
func (p *parser) insideByIndentation(braces []int32, brace int32) source.Span {
	direction, margin := repair.Nesting(p.text[brace]), p.Indentation(brace)
	for i := slices.Index(braces, brace) + direction; 0 <= i && i < len(braces); i += direction {
		if other := braces[i]; p.Indentation(other) <= margin {
			if p.text[other] == p.text[brace] {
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
// If a quote is missing, no string runs past its line.
func (p *parser) bracesIn(span source.Span, lacksQuote bool) (braces []int32) {
	matters := source.NewByteSet(`{}"'/`)
	text := p.text[:span.End]
	for i := matters.Index(text, int(span.Start)); i < len(text); i = matters.Index(text, i+1) {
		if text[i] == '{' || text[i] == '}' {
			braces = append(braces, int32(i))
			continue
		}
		length := p.hiddenLength(int32(i), lacksQuote)
		if length == 0 && text[i] == '"' && !lacksQuote {
			return p.bracesIn(span, true)
		}
		i += max(int(length)-1, 0)
	}
	return braces
}

// hiddenLength returns the length of the string or the comment at an offset, whose
// braces do not count, or 0 if there is none. It knows those of other languages too.
func (p *parser) hiddenLength(offset int32, lacksQuote bool) int32 {
	text := p.text[offset:]
	switch {
	case strings.HasPrefix(text, "//"):
		return int32(source.LineEnd(text, 0))
	case strings.HasPrefix(text, "/*"):
		return int32(foreign.BlockComment(text))
	case strings.HasPrefix(text, "'"):
		return int32(foreign.Quoted(text))
	case strings.HasPrefix(text, `"`):
		t := p.wholeString(offset)
		if t.kind == stringLiteral && (!lacksQuote || !p.spansLines(t.span())) {
			return t.end - t.start
		}
	}
	return 0
}
