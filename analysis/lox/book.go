package lox

import (
	"fmt"
	"strings"

	"lectern/analysis/diag"
)

// This file is the recovery policy of jlox, the book's first interpreter.

// recoverAsBook reports the failure and skips to what looks like the next statement.
func (p *parser) recoverAsBook(r rule) {
	if r != declarationRule {
		return // the declaration around it gives up too
	}
	f := p.failure
	p.noteFailure(f)
	p.reportAsBook(f.found, diag.Syntax, f.want.book)
	p.failure = failure{}
	if len(p.Diagnostics) >= maxErrors {
		return
	}
	p.token = f.found
	p.advance()
	for p.token.kind != endOfFile && p.previous.kind != semicolon && !p.token.kind.startsStatement() {
		p.advance()
	}
}

func (p *parser) reportAsBook(at token, code diag.Code, message string) {
	plain := strings.ToLower(message[:1]) + strings.TrimSuffix(message[1:], ".")
	p.Report(at.span(), diag.Diagnostic{Code: code, Message: plain, Book: p.bookMessage(at, message)})
}

func (p *parser) reportBadTokenAsBook(t token) {
	d := diag.Diagnostic{Code: codeUnexpectedCharacter, Message: "unexpected character", Book: p.bookMessage(t, "")}
	if t.kind == openString {
		d.Code, d.Message = codeUnterminatedString, "unterminated string"
		p.noteFailure(failure{want: wantExpression, found: t})
	}
	if len(p.Diagnostics) < maxErrors {
		p.Report(t.span(), d)
	}
}

// bookMessage returns the book's words for an error at a token.
func (p *parser) bookMessage(at token, message string) string {
	switch at.kind {
	case endOfFile:
		return "Error at end: " + message
	case badCharacter:
		return "Error: Unexpected character."
	case openString:
		return "Error: Unterminated string."
	default:
		return fmt.Sprintf("Error at '%s': %s", p.spelling(at), message)
	}
}
