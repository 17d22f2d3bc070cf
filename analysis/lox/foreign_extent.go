package lox

import (
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/repair"
	"lectern/analysis/source"
)

// These serve the rows in foreign.go whose brackets nest, which no Pattern can follow.

// longestHead bounds the search for the end of a part that has no block in it.
const longestHead = 1024

// restOfGroup takes the text up to the `)` that closes the group around it, in the same statement.
func restOfGroup(text string) int {
	statement, _, _ := strings.Cut(text[:min(len(text), longestHead)], ";")
	end := foreign.Bracketed("("+statement) - len("()")
	if end < 0 || statement[end] != ')' {
		return 0
	}
	return end
}

// throughBlock takes the text up to the end of the statement's first block.
func throughBlock(text string) int {
	open := strings.IndexAny(text[:min(len(text), longestHead)], "{};")
	if open < 0 || text[open] != '{' || foreign.Bracketed(text[open:]) == 0 {
		return 0
	}
	return open + foreign.Bracketed(text[open:])
}

func doLoop(text string) int {
	end := throughBlock(text)
	if after := scanCode(text, int32(end)); end > 0 && after.kind == whileWord {
		return source.LineEnd(text, int(after.end))
	}
	return end
}

// interpolatedString takes a string that Lox ends at a quote inside a `${ }`.
func interpolatedString(text string) int {
	s := scanner{text: text[:min(len(text), longestHead)], enabled: interpolationExtension}
	if whole := s.wholeString(0); whole.kind == stringLiteral && whole.end > scan(s.text, 0).end {
		return int(whole.end)
	}
	return 0
}

// lineCommentFix rewrites a block comment. One that is never closed has no sure end, and so no fix.
func lineCommentFix(at source.Location) []diag.Fix {
	layout, span, whole := repair.Layout{File: at.File}, at.Span, at.File.Text
	inner, isClosed := strings.CutSuffix(whole[span.Start+2:span.End], "*/")
	if !isClosed {
		return nil
	}
	var lines []string
	for line := range strings.Lines(source.NormalizeNewlines(strings.TrimSpace(strings.Trim(inner, "*")))) {
		lines = append(lines, strings.TrimSpace("// "+strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(line), "* "))))
	}
	if !layout.BreaksLine(span.End, scan(whole, span.End).start) {
		lines = append(lines, "") // the code after it goes on a new line
	}
	text := strings.Join(lines, source.LineBreak(whole)+layout.Margin(span.Start))
	if span.Start > 0 && !isSpace(whole[span.Start-1]) {
		text = " " + text
	}
	return fix("Change to `//` comments", source.Edit{Span: span, Text: text})
}
