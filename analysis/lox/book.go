package lox

import (
	"fmt"

	"lectern/analysis/diag"
	"lectern/analysis/syntax"
)

// recovering reads one declaration and, if it fails, skips to the next as the book does.
func (p *parser) recovering(item func(*parser)) {
	item(p)
	f := p.failure
	if f.want == nil || p.TooDeep() {
		return
	}
	p.failure, p.token = failure{}, f.found
	p.Unfinished = f.found.kind == endOfFile && (p.Unfinished || len(p.Diagnostics) == 0)
	p.Report(f.found.span(), diag.Diagnostic{
		Code: diag.Syntax, Message: "expected " + f.want.what, Book: p.bookMessage(f.found, f.want.book),
	})
	for p.advance(); p.token.kind != endOfFile && p.previous.kind != semicolon && !p.token.kind.startsStatement(); {
		p.advance()
	}
}

func (p *parser) bookMessage(at token, message string) string {
	if at.kind == endOfFile {
		return "Error at end: " + message
	}
	return fmt.Sprintf("Error at '%s': %s", p.File.Slice(at.span()), message)
}

func (p *parser) reportBadToken(t token) {
	d := diag.Diagnostic{Code: diag.Syntax, Message: "this character means nothing in Lox", Book: "Error: Unexpected character."}
	if t.kind == openString {
		d.Message, d.Book = "this string is never closed", "Error: Unterminated string."
		p.Unfinished = len(p.Diagnostics) == 0
	}
	p.Report(t.span(), d)
}

func (p *parser) reportBadTarget(syntax.NodeID) {
	p.Report(p.token.span(), diag.Diagnostic{
		Code:    diag.BadAssignment,
		Message: "only a variable or a property can be assigned to",
		Book:    p.bookMessage(p.token, wantTarget.book),
	})
}

func (p *parser) reportTooMany(noun string) {
	p.Report(p.token.span(), diag.Diagnostic{
		Code:    diag.Syntax,
		Message: fmt.Sprintf("there are more than %d %s here", maxArguments, noun),
		Book:    p.bookMessage(p.token, fmt.Sprintf("Can't have more than %d %s.", maxArguments, noun)),
	})
}
