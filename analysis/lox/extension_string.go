package lox

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file gives the value of a string that may have escapes or expressions in it.

const codeBadEscape diag.Code = "bad-escape"

// escaped holds the characters that may follow a `\`, and meant what each stands for.
const escaped, meant = `ntr0"\$`, "\n\t\r\x00\"\\$"

// stringPart reads a string, or a part of one before, between or after its expressions.
func (p *parser) stringPart() syntax.NodeID {
	t := p.token
	p.advance()
	content := source.Span{Start: min(t.start+1, t.end), End: t.end}
	switch {
	case t.kind == stringHead || t.kind == stringMiddle:
		content.End -= int32(len("${"))
	case strings.HasSuffix(p.Tree.File.Slice(content), `"`): // a repaired one may lack it
		content.End--
	}
	return p.Mark(p.AddString(t.span(), p.stringValue(content)), p.damage)
}

func (p *parser) stringValue(content source.Span) string {
	text := p.Tree.File.Slice(content)
	if !p.enabled.Has(escapesExtension|interpolationExtension) || !strings.ContainsAny(text, `\$`) {
		return source.NormalizeNewlines(text)
	}
	var value strings.Builder
	plainFrom := 0
	for i := 0; i+1 < len(text); i++ {
		at := int(content.Start) + i
		switch {
		case text[i] == '\\' && p.enabled.Has(escapesExtension):
			if which := strings.IndexByte(escaped, text[i+1]); which >= 0 {
				value.WriteString(source.NormalizeNewlines(text[plainFrom:i]) + meant[which:which+1])
				plainFrom = i + 2
			} else if !p.isAssumed(escapesExtension) {
				p.reportBadEscape(at)
			}
			i++
		case text[i:i+2] == "${" && p.enabled.Has(interpolationExtension) && !p.isAssumed(interpolationExtension):
			p.reportOpenInterpolation(source.SpanOf(at, at+2), content.End)
			return text
		}
	}
	return value.String() + source.NormalizeNewlines(text[plainFrom:])
}

func (p *parser) reportBadEscape(backslash int) {
	r, size := utf8.DecodeRuneInString(p.text[backslash+1:])
	span, message := source.SpanOf(backslash, backslash+1+size), fmt.Sprintf("`\\%c` is not an escape", r)
	if r == '`' || r == utf8.RuneError || !unicode.IsGraphic(r) {
		span.End, message = span.Start+1, "this `\\` does not start an escape"
	}
	p.Report(span, diag.Diagnostic{
		Code: codeBadEscape, Message: message,
		Help:  "the escapes are `\\n`, `\\t`, `\\r`, `\\0`, `\\\"`, `\\\\` and `\\$`",
		Fixes: diag.Offer("Write the backslash as `\\\\`", source.Insert(span.Start, `\`)),
		Book:  "Error: Invalid escape sequence.",
	})
}

func (p *parser) reportOpenInterpolation(opening source.Span, stringEnd int32) {
	d := diag.Diagnostic{Code: diag.Syntax, Message: "this `${` needs a `}` after its expression", Book: "Error: Unterminated interpolation."}
	if stringEnd > opening.End {
		d.Fixes = diag.Offer("Add `}`", source.Insert(stringEnd, "}"))
	}
	if p.enabled.Has(escapesExtension) {
		d.Help = "for the characters themselves, write `\\${`"
	}
	p.Report(opening, d)
}
