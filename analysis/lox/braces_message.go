package lox

import (
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// braceSlip returns the patch for an unpaired brace, and its diagnostic.
func (p *parser) braceSlip(b brace) slip {
	var s slip
	switch {
	case b.stray:
		s.patch = patch{span: b.span(), kind: nothing}
		s.Diagnostic = p.problem(codeUnmatchedBrace, b.span(), "this `{` is never closed")
		s.Fixes = fix("Remove `{`", p.removal(b.span()))
	case b.kind == leftBrace:
		s.patch = insertion(b.partner, rightBrace)
		s.Diagnostic, s.distinct = p.unclosedBlock(b), p.line(b.start) != p.line(b.partner)
	case b.partner != nowhere:
		s.patch = insertion(b.partner, leftBrace)
		s.Diagnostic = p.unopenedBlock(b)
	default:
		// The search will remove it, or find its `{` a place on the same line.
		s.patch = patch{span: b.span(), kind: strayBrace}
	}
	s.patch.origin, s.line = fromBraces, p.line(s.patch.span.Start)
	s.Book = p.bookMessage(b.token, wantExpression.book)
	if b.kind == leftBrace {
		s.Book = p.bookMessage(token{}, wantBlockEnd.book)
	}
	return s
}

func (p *parser) unclosedBlock(open brace) diag.Diagnostic {
	at, text := open.partner, " }"
	if p.line(at) != p.line(open.start) || at == open.end {
		// Comments at the block's end belong inside it.
		depth := p.indentation(open.start)
		for t := scan(p.text, at); t.kind == comment && (p.line(t.start) == p.line(at) || p.indentation(t.start) > depth); t = scan(p.text, at) {
			at = t.end
		}
		text = p.lineBreak() + p.margin(open.start) + "}"
	}
	d := p.problem(codeUnmatchedBrace, point(at), "this block needs a `}` at its end")
	d.Hint = "the indentation says that it ends here"
	d.Labels = []diag.Label{{Location: p.File.At(open.span()), Message: "the block starts here"}}
	d.Fixes = fix("Add `}`", source.Insert(at, text))
	return d
}

func (p *parser) unopenedBlock(end brace) diag.Diagnostic {
	d := p.problem(codeUnmatchedBrace, point(end.partner), "this block needs a `{` at its start")
	d.Hint = "the indentation says that it starts here"
	d.Labels = []diag.Label{{Location: p.File.At(end.span()), Message: "this `}` has no `{`"}}
	d.Fixes = fix("Add `{`", source.Insert(end.partner, " {"))
	if int(end.partner) == source.CodeStart(p.text) || strings.ContainsRune(";{}", rune(p.text[end.partner-1])) {
		// A bare block starts on the line above its first statement or comment.
		first := scan(p.text, end.partner)
		for first.kind == comment && p.indentation(first.start) <= end.indentation {
			first = scan(p.text, first.end)
		}
		d.Span = point(first.start)
		d.Fixes = fix("Add `{`", source.Insert(p.lineSpan(first.start).Start, p.margin(end.start)+"{"+p.lineBreak()))
	}
	return d
}
