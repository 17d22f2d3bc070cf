package kaleidoscope

import (
	"sync"

	"lectern/analysis/ahead"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file is Kaleidoscope's side of package ahead. A part is a run of paragraphs.

// A part is the helper's parser after its last paragraph.
type part struct {
	*parser
	// first is the part's first token, and next the one after its last.
	first, next token
	// assumed are the operators that it was read with.
	assumed *operators
	// isWhole means that the helper read all of it, and was not misled by the end of its own text.
	isWhole bool
}

func startHelper(file *source.File, options lang.ParseOptions, predefined *operators) *ahead.Helper[part] {
	if options.Hasty {
		return nil
	}
	read := func(span source.Span, assumed *operators) *part {
		p := &parser{tree: syntax.NewPartBuilder(file, span), env: options.Environment, operators: assumed, isHelper: true}
		text := ahead.TextFor(file.Text, span)
		first := p.firstToken(scanner{text: text, offset: int(span.Start), place: place{startsLine: true}})
		p.tree.Comments = nil // the parser will have passed these
		next := p.paragraphs(text, first, span.End)
		// The grammar looks past a token only if that does not start its line.
		isSure := len(text) == len(file.Text) || next.startsLine && int(next.span.End) < len(text)
		return &part{parser: p, first: first, next: next, assumed: assumed, isWhole: isSure && next.span.Start >= span.End}
	}
	usual := sync.OnceValue(func() *operators { return read(ahead.FirstPart(file.Text), predefined).operators })
	return ahead.Start(file.Text, func(span source.Span) *part {
		if part := read(span, usual()); part.isWhole && len(part.tree.Diagnostics) == 0 {
			return part
		}
		return nil
	})
}

func (p *parser) canAdopt(part *part, first token) bool {
	return first == part.first && *p.operators == *part.assumed
}

// adopt adds a part's items, and returns the token after them.
func (p *parser) adopt(part *part) (next token) {
	items, _ := p.tree.Adopt(part.tree, part.items)
	p.items, p.operators = append(p.items, items...), part.operators
	return part.next
}
