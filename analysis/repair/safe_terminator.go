package repair

import (
	"slices"
	"strings"

	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file holds the second check of a safe fix: it ends a statement only where the
// author surely did. A `;` makes the error go away in each of these, and yet is wrong:
//
//	var c = a // b;     the comment is a division, as in Python
//
//	var c = a           an operator is missing, since the next line is indented
//	    f(b);
//
//	var c = a           an operator is missing, since `b;` does nothing
//	b;
//
//	print a             the second line is a comment, as in Lua, and no subtraction
//	-- done

// endsStatementsSurely reports whether each terminator that a fix adds is in a sure place.
func (c *fixCheck) endsStatementsSurely(claim safeClaim) bool {
	return !slices.ContainsFunc(claim.edits, func(edit source.Edit) bool {
		at := edit.Span.End
		return c.addsTerminator(edit) && (c.precedesCodeInComment(at) || c.precedesIndentedLine(at) || c.lineStartsWithOperator(at))
	})
}

func (c *fixCheck) addsTerminator(edit source.Edit) bool {
	return edit.Text != "" && edit.Text == c.language.Terminator
}

// precedesCodeInComment reports whether the rest of an offset's line is a comment that
// reads as code: it ends in a terminator, or each of its names is known or is called.
func (c *fixCheck) precedesCodeInComment(offset int32) bool {
	next := c.tokenAfter(offset)
	if next == len(c.tokens) || c.tokens[next].Class != syntax.CommentToken || c.File.StartsLine(c.tokens[next].Span.Start) {
		return false
	}
	text := strings.TrimPrefix(c.File.Slice(c.tokens[next].Span), c.language.LineComment)
	last, hasProse := "", false
	for token := range c.language.Scan(text) {
		if token.Class == syntax.CommentToken || token.Span.Len() == 0 {
			continue
		}
		last = text[token.Span.Start:token.Span.End]
		isCalled := strings.HasPrefix(text[token.Span.End:], "(")
		if token.Class == syntax.InvalidToken || token.Class == syntax.NameToken && !c.isKnown(last) && !isCalled {
			hasProse = true
		}
	}
	return last != "" && (!hasProse || last == c.language.Terminator)
}

// precedesIndentedLine reports whether the code after an offset is on a line that is
// indented further, and could go on with an expression.
func (c *fixCheck) precedesIndentedLine(offset int32) bool {
	next, found := c.codeAfter(offset)
	if !found || next.Class == syntax.KeywordToken || next.Class == syntax.CloseToken {
		return false
	}
	return c.Indentation(next.Span.Start) > c.Indentation(offset)
}

func (c *fixCheck) lineStartsWithOperator(offset int32) bool {
	first, _ := c.codeAfter(c.LineSpan(offset).Start)
	return first.Class == syntax.OperatorToken
}

// codeAfter returns the first token after an offset that is not a comment.
func (c *fixCheck) codeAfter(offset int32) (token syntax.Token, found bool) {
	for _, token := range c.tokens[c.tokenAfter(offset):] {
		if token.Class != syntax.CommentToken {
			return token, true
		}
	}
	return syntax.Token{}, false
}

// splitStatements finds, in a trial, useless code directly after an added terminator.
func (c *fixCheck) splitStatements(trial Program, edits []source.Edit) (offsets []int32) {
	followers := map[int32]bool{} // where the code after each terminator starts in the trial's text
	var growth int32
	for _, edit := range edits {
		growth += int32(len(edit.Text) - edit.Span.Len())
		if next, found := c.codeAfter(edit.Span.End); found && c.addsTerminator(edit) {
			followers[next.Span.Start+growth] = true
		}
	}
	for _, d := range trial.Diagnostics {
		if d.Unnecessary && followers[d.Span.Start] {
			offsets = append(offsets, d.Span.Start)
		}
	}
	return offsets
}
