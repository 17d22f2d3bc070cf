package lint

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// directive, in a comment and followed by a code, silences the warnings of that
// code on the comment's line. A comment that is alone on its line speaks for the next.
const directive = "lectern:ignore"

type silenced struct {
	line int
	code diag.Code
}

func (c *checker) silence() {
	file := c.Tree.File
	if !slices.ContainsFunc(c.Tree.Comments, func(s source.Span) bool { return strings.Contains(file.Slice(s), directive) }) {
		return
	}
	set, codes := map[silenced]bool{}, diag.Codes()
	for _, comment := range c.Tree.Comments {
		_, rest, found := strings.Cut(file.Slice(comment), directive)
		if !found {
			continue
		}
		rest = strings.TrimLeft(rest, " \t")
		code := rest[:len(rest)-len(strings.TrimLeftFunc(rest, isCodeCharacter))]
		if !slices.Contains(codes, diag.Code(code)) {
			start := int(comment.End) - len(rest)
			c.reportUnknownCode(source.SpanOf(start, start+len(code)), codes)
		}
		line := file.Line(int(comment.Start))
		if file.StartsLine(comment.Start) {
			line++
		}
		set[silenced{line, diag.Code(code)}] = true
	}
	c.found = slices.DeleteFunc(c.found, func(d diag.Diagnostic) bool {
		return d.Severity == diag.Warning && set[silenced{file.Line(int(d.Span.Start)), d.Code}]
	})
}

func isCodeCharacter(r rune) bool { return unicode.IsLetter(r) || r == '-' || r == '_' }

func (c *checker) reportUnknownCode(span source.Span, codes []diag.Code) {
	word := c.Tree.File.Slice(span)
	d := diag.Diagnostic{
		Code:    codeUnknownCode,
		Message: fmt.Sprintf("`%s` is not the code of a warning", word),
		Help:    fmt.Sprintf("name the warning to silence, as in `%s %s`", directive, codeUnusedVariable),
	}
	if word == "" {
		d.Message = fmt.Sprintf("`%s` needs the code of a warning after it", directive)
	}
	if c.maySearch(len(codes)) {
		if near := diag.NearestCode(word); near != "" {
			d.Help, d.Fixes = didYouMean(near), []diag.Fix{diag.Respell(span, near)}
		}
	}
	c.warn(span, d)
}
