package lox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

const (
	codeMissingSemicolon    diag.Code = "missing-semicolon"
	codeUnmatchedBrace      diag.Code = "unmatched-brace"
	codeUnterminatedString  diag.Code = "unterminated-string"
	codeUnexpectedCharacter diag.Code = "unexpected-character"
	codeForeignSyntax       diag.Code = "foreign-syntax"
	codeTooManyArguments    diag.Code = "too-many-arguments"
)

// A slip is one mistake, which may have taken several repairs.
type slip struct {
	diag.Diagnostic
	line  int   // of its last repair
	patch patch // of an unpaired brace
	// distinct means that it is understood well enough to stand beside another on its line.
	distinct bool
	// settled means that its repair got to the horizon, so no later error follows from it.
	settled bool
}

func (p *parser) problem(code diag.Code, span source.Span, message string) diag.Diagnostic {
	return diag.Diagnostic{Code: code, Location: p.File.At(span), Message: message}
}

func fix(title string, edits ...source.Edit) []diag.Fix {
	return []diag.Fix{{Title: title, Edits: edits}}
}

func safeFix(title string, edits ...source.Edit) []diag.Fix {
	return []diag.Fix{{Title: title, Edits: edits, Safe: true}}
}

// record adds a slip, or joins it to the last one if they are in one unit or on one line.
func (p *parser) record(s slip, sameUnit bool) {
	if n := len(p.slips); n > 0 {
		if last := &p.slips[n-1]; (sameUnit || last.line == s.line && !last.settled) && !s.distinct && !last.distinct {
			last.absorb(s)
			return
		}
	}
	p.slips = append(p.slips, s)
}

// absorb makes s stand for another slip too. Its fix must then mend both.
func (s *slip) absorb(other slip) {
	s.line, s.settled = other.line, other.settled
	if len(s.Fixes) == 0 || len(other.Fixes) == 0 {
		s.Fixes = nil
		return
	}
	first, second := s.Fixes[0], other.Fixes[0]
	edits := slices.Concat(first.Edits, second.Edits)
	slices.SortStableFunc(edits, func(a, b source.Edit) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
	})
	s.Fixes = fix(first.Title+", and "+strings.ToLower(second.Title[:1])+second.Title[1:], edits...)
	for i := range edits[1:] {
		if i > 2 || edits[i].Span.End > edits[i+1].Span.Start {
			s.Fixes = nil // too much guessing
		}
	}
}

// reportSlips turns the slips into diagnostics. An unpaired brace on a line with
// another slip is taken to be part of it, as when a line is half typed.
func (p *parser) reportSlips() {
	if p.TooDeep() {
		p.Unfinished = false
		return
	}
	if len(p.braceSlips) > 0 {
		byLine := map[int]int{}
		for i, s := range p.slips {
			if !s.distinct {
				byLine[s.line] = i
			}
		}
		for _, s := range p.braceSlips {
			switch i, shared := byLine[s.line]; {
			case s.patch.kind == strayBrace:
			case shared && !s.distinct:
				p.slips[i].absorb(s)
			default:
				byLine[s.line], p.slips = len(p.slips), append(p.slips, s)
			}
		}
	}
	p.Diagnostics = slices.Grow(p.Diagnostics, len(p.slips))
	for _, s := range p.slips {
		p.Diagnostics = append(p.Diagnostics, s.Diagnostic)
	}
	if len(p.oddSpaces) > 0 {
		p.reportOddSpaces()
	}
}

// reportOddSpaces gives one error for all of them, since one paste brought them.
func (p *parser) reportOddSpaces() {
	first := p.oddSpaces[0]
	r, _ := utf8.DecodeRuneInString(p.File.Slice(first))
	d := p.problem(codeUnexpectedCharacter, first, fmt.Sprintf("this looks blank, but is the character %U", r))
	if r == '\u00A0' {
		d.Message = "this is a non-breaking space (U+00A0), not a plain one"
	}
	d.Help = "text pasted from a web page often has such characters: replace them with plain spaces"
	if more := len(p.oddSpaces) - 1; more > 0 {
		d.Hint = "and in " + diag.Plural(more, "more place")
	}
	var edits []source.Edit
	for _, span := range p.oddSpaces {
		edits = append(edits, p.replacement(span, strings.Map(plainSpace, p.File.Slice(span))))
	}
	d.Fixes = safeFix("Replace with plain spaces", edits...)
	d.Book = p.bookMessage(token{kind: badCharacter}, "")
	p.Diagnostics = append(p.Diagnostics, d)
}

func plainSpace(r rune) rune {
	if unicode.IsSpace(r) {
		return ' '
	}
	return -1
}
