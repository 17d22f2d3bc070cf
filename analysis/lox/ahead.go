package lox

import (
	"lectern/analysis/ahead"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file is Lox's side of package ahead. A part is a run of statements, in any block.

// partNesting is how deep a part may stand. The helper counts its own nesting from there.
const partNesting = syntax.MaxNesting / 2

// A part is the helper's parser after its last statement, and the part's first token.
type part struct {
	*parser
	first token
}

func startHelper(file *source.File, options lang.ParseOptions) *ahead.Helper[part] {
	// With interpolation, a token can depend on those that the scanner has seen before.
	if options.Hasty || options.Environment.Language.Enabled.Has(interpolationExtension) {
		return nil
	}
	return ahead.Start(file.Text, func(span source.Span) *part {
		p := parserOn(syntax.NewPartBuilder(file, span), options)
		p.text, p.nesting, p.isHelper = ahead.TextFor(p.text, span), partNesting, true
		p.resumeAfter(token{start: span.Start, end: span.Start})
		first := p.token
		p.Comments = nil // the parser will have passed these
		for p.token.start < span.End && !p.token.kind.endsItems() {
			p.recoverable(declarationRule)
		}
		isCutShort := int(p.token.end) == len(p.text) && len(p.text) < len(file.Text)
		if len(p.stack) == 0 || isCutShort || p.token.kind == halt || len(p.Diagnostics) > 0 || p.openComment.End > 0 {
			return nil
		}
		return &part{p, first}
	})
}

// item pushes the nodes of one rule, or of all the statements of a part that starts here.
func (p *parser) item(r rule) {
	canAdopt := func(part *part) bool { return r == declarationRule && p.canAdopt(part) }
	if part := p.helper.Reach(p.token.start, canAdopt); part != nil {
		p.adopt(part)
	} else {
		p.recoverable(r)
	}
}

func (p *parser) canAdopt(part *part) bool {
	hasRepair := p.token.nextEdit != p.previous.nextEdit || int(p.nextEdit) < len(p.edits) && p.edits[p.nextEdit].Span.Start <= part.token.end
	return p.token.span() == part.first.span() && p.enabled == part.enabled && p.nesting <= partNesting && !hasRepair && !p.trial.active
}

func (p *parser) adopt(part *part) {
	statements, _ := p.Adopt(part.Builder, part.stack)
	p.stack = append(p.stack, statements...)
	last := part.previous
	last.nextEdit = p.nextEdit
	p.resumeAfter(last)
}
