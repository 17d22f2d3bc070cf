package analysis

import (
	"fmt"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// Refusal returns the one error of a text that is not worth parsing, or nil.
func Refusal(language *lang.Language, file *source.File) *diag.Diagnostic {
	if len(file.Text) > source.MaxSize {
		return diag.FileTooLarge(file)
	}
	if !strings.Contains(file.Text, "\x00") {
		return nil
	}
	for token := range language.Scan(file.Text) {
		at := strings.IndexByte(file.Slice(token.Span), 0)
		if at < 0 || token.Class == syntax.CommentToken || token.Class == syntax.StringToken {
			continue
		}
		at += int(token.Span.Start)
		return &diag.Diagnostic{
			Code:     diag.Syntax,
			Location: file.At(source.SpanOf(at, at+1)),
			Message:  fmt.Sprintf("this looks like a binary file, not %s text: it has a NUL byte", language.Title),
			Help:     "if it is a program, save it as UTF-8",
			Book:     "Error: Unexpected character.",
		}
	}
	return nil
}

// refused returns a tree that holds nothing but the error.
func refused(d *diag.Diagnostic) *syntax.Tree {
	b := syntax.NewBuilder(d.File, 1)
	b.Report(d.Span, *d)
	return b.Finish([]syntax.NodeID{b.Add(syntax.Node{Kind: syntax.Error})})
}
