package view

import (
	"bufio"
	"strings"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/syntax"
)

// bookTree writes each top-level item on a line, in the parenthesised form of
// chapter 6. Like that chapter, it shows no tree of a text with syntax errors.
func bookTree(out *bufio.Writer, file *analysis.File) error {
	t := file.Tree
	if diag.HasErrors(t.Diagnostics) {
		return nil
	}
	for _, item := range t.Children(t.Root) {
		if t.Kind(item) == syntax.Statement {
			item = t.Child(item, 0)
		}
		writeForm(out, t, item)
		out.WriteByte('\n')
	}
	return nil
}

func writeForm(out *bufio.Writer, t *syntax.Tree, n syntax.NodeID) {
	switch t.Kind(n) {
	case syntax.Missing:
		out.WriteString("()")
	case syntax.Nil, syntax.True, syntax.False, syntax.This:
		out.WriteString(strings.ToLower(t.Kind(n).String()))
	case syntax.Number:
		out.WriteString(javaNumber(t.Number(n)))
	case syntax.Integer, syntax.String, syntax.Quoted, syntax.Name, syntax.Decl, syntax.Property:
		out.WriteString(diag.HarmlessLines(detail(t, n)))
	default:
		head, children := formHead(t, n), parts(t, n)
		if t.Kind(n) == syntax.Super {
			children = children[1:]
		}
		out.WriteString("(" + head)
		for i, child := range children {
			if i > 0 || head != "" {
				out.WriteByte(' ')
			}
			writeForm(out, t, child)
		}
		out.WriteByte(')')
	}
}

// formHead returns the word after a form's parenthesis. The book prints only
// expressions; the other nodes follow the same pattern.
func formHead(t *syntax.Tree, n syntax.NodeID) string {
	switch t.Kind(n) {
	case syntax.Unary, syntax.Binary:
		return t.Op(n).String()
	case syntax.Assign:
		return "="
	case syntax.Get:
		return "."
	case syntax.Statement:
		return ";"
	case syntax.Function:
		return "fun"
	case syntax.List:
		return ""
	default:
		return strings.ToLower(t.Kind(n).String())
	}
}
