package view

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/syntax"
)

// detail returns what a node holds besides its children: a name, a literal or an op.
func detail(t *syntax.Tree, n syntax.NodeID) string {
	switch t.Kind(n) {
	case syntax.Number:
		return strconv.FormatFloat(t.Number(n), 'f', -1, 64)
	case syntax.Integer:
		return t.Integer(n).String()
	case syntax.String:
		return t.Text(n)
	case syntax.Assign:
		if t.Op(n) == syntax.NoOp {
			return ""
		}
		if value := t.Child(n, 1); t.Has(value, syntax.Generated) && t.Kind(value) == syntax.Number {
			return t.File.Slice(t.Span(value)) // `++` or `--`
		}
		return t.Op(n).String() + "="
	case syntax.Method:
		if t.Has(n, syntax.Static) {
			return strings.TrimSpace("static " + t.Op(n).String())
		}
		return t.Op(n).String()
	default:
		return t.Name(n) + t.Op(n).String()
	}
}

// shownDetail returns a node's detail on one line, with a string in quotes.
func shownDetail(t *syntax.Tree, n syntax.NodeID) string {
	if t.Kind(n) == syntax.String {
		return strconv.Quote(t.Text(n))
	}
	return diag.Harmless(detail(t, n))
}

// label describes a node in a few words, on one line.
func label(t *syntax.Tree, n syntax.NodeID) string {
	return strings.TrimSpace(t.Kind(n).String() + " " + shownDetail(t, n))
}

// absentNode is the label of a child that is left out, such as a clause of a `for`.
const absentNode = "(none)"

// parts returns a node's children without the absent ones at the end. One that
// is absent before others stays, so that they keep their places.
func parts(t *syntax.Tree, n syntax.NodeID) []syntax.NodeID {
	children := t.Children(n)
	for len(children) > 0 && children[len(children)-1] == syntax.None {
		children = children[:len(children)-1]
	}
	return children
}

// deepestIndent bounds indentation, which would make the text of a long chain quadratic.
const deepestIndent = 40

func prettyTree(out *bufio.Writer, file *analysis.File) error {
	t := file.Tree
	var draw func(n syntax.NodeID, depth int, indent, branch, rail string)
	draw = func(n syntax.NodeID, depth int, indent, branch, rail string) {
		if depth > deepestIndent {
			branch, rail = fmt.Sprintf("[depth %d] ", depth), ""
		}
		if n == syntax.None {
			fmt.Fprintf(out, "%-8s %s%s%s\n", "", indent, branch, absentNode)
			return
		}
		fmt.Fprintf(out, "%-8s %s%s%s\n", extentOf(file, t.Span(n)).Start(), indent, branch, label(t, n))
		children, indent := parts(t, n), indent+rail
		for i, child := range children {
			if i < len(children)-1 {
				draw(child, depth+1, indent, "├─ ", "│  ")
			} else {
				draw(child, depth+1, indent, "└─ ", "   ")
			}
		}
	}
	draw(t.Root, 0, "", "", "")
	return nil
}

func jsonTree(out *bufio.Writer, file *analysis.File) error {
	type record struct {
		Kind  string  `json:"kind"`
		Value *string `json:"value,omitempty"`
		diag.Extent
		Children []*record `json:"children,omitempty"`
	}
	t := file.Tree
	var convert func(n syntax.NodeID) *record
	convert = func(n syntax.NodeID) *record {
		if n == syntax.None {
			return nil
		}
		r := &record{Kind: t.Kind(n).String(), Extent: extentOf(file, t.Span(n))}
		if value := detail(t, n); value != "" || t.Kind(n) == syntax.String {
			r.Value = &value
		}
		for _, child := range t.Children(n) {
			r.Children = append(r.Children, convert(child))
		}
		return r
	}
	out.WriteString(diag.JSONLine(convert(t.Root)))
	return nil
}

func dotTree(out *bufio.Writer, file *analysis.File) error {
	const longestLabel = 60
	t := file.Tree
	// Graphviz reads escapes and HTML entities in a label.
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
	out.WriteString("digraph ast {\n  ordering=out;\n  node [shape=box, fontname=monospace];\n")
	t.Walk(t.Root, func(n syntax.NodeID) bool {
		fmt.Fprintf(out, "  n%d [label=\"%s\"];\n", n, quote.Replace(diag.Abridge(label(t, n), longestLabel)))
		for _, child := range t.Children(n) {
			if child != syntax.None {
				fmt.Fprintf(out, "  n%d -> n%d;\n", n, child)
			}
		}
		return true
	})
	out.WriteString("}\n")
	return nil
}
