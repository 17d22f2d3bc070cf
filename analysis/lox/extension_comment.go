package lox

import (
	"slices"

	"lectern/analysis/diag"
)

const codeUnterminatedComment diag.Code = "unterminated-comment"

// blockComment reads a comment with those that it holds.
func (s *scanner) blockComment(start int32) token {
	depth := 0
	for i := int(start); i+1 < len(s.text); i++ {
		switch s.text[i : i+2] {
		case "/*":
			depth, i = depth+1, i+1
		case "*/":
			depth, i = depth-1, i+1
		}
		if depth == 0 {
			return token{kind: comment, start: start, end: int32(i + 1)}
		}
	}
	return token{kind: openComment, start: start, end: int32(len(s.text))}
}

// reportOpenComment reports a `/*` that is never closed, in place of what the text then lacks at its end.
func (p *parser) reportOpenComment() {
	if p.openComment.Len() == 0 {
		return
	}
	p.Unfinished = p.Unfinished || p.failures == 0 && len(p.Diagnostics) == 0
	p.braceMistakes = nil
	p.mistakes = slices.DeleteFunc(p.mistakes, func(m mistake) bool { return m.found.kind == endOfFile })
	if p.isAssumed(blockCommentsExtension) {
		return // one error is enough
	}
	p.Report(p.openComment, diag.Diagnostic{
		Code: codeUnterminatedComment, Message: "this comment needs a `*/` at its end",
		Help: "comments nest, so each `/*` inside it needs a `*/` too", Book: "Error: Unterminated comment.",
	})
}
