package view

import (
	"fmt"
	"iter"
	"strings"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
	"lectern/interp/engine"
)

// A Row is one item of a view, for a client that draws it and links it to the
// text. Rows are in pre-order: one belongs to the nearest before it of less depth.
//
// The tree of `print -x;` is
//
//	Depth  Kind  Label    Detail
//	0      node  Program
//	1      node  Print
//	2      node  Unary    -
//	3      node  Name     x
type Row struct {
	Kind          RowKind
	Depth         int
	Label, Detail string
	// Span is nil for an item that is nowhere in the text.
	Span *source.Span
}

// A RowKind says what a row stands for.
type RowKind string

// The kinds, with what their label and their detail hold.
const (
	TokenRow       RowKind = "token"       // its kind; its text
	NodeRow        RowKind = "node"        // its kind; its name, literal or op
	ScopeRow       RowKind = "scope"       // its kind; its name
	BindingRow     RowKind = "binding"     // its name; what is known of it
	UseRow         RowKind = "use"         // its place; how many scopes up its binding is
	FunctionRow    RowKind = "function"    // the title of its code
	SourceRow      RowKind = "source"      // a line of the text, above its instructions
	InstructionRow RowKind = "instruction" // a line of a listing
)

// longestDetail keeps a long string from filling a view.
const longestDetail = 60

// Rows returns a view as data. It refuses what [Write] does. Only bytecode has
// rows in the book's format too.
func Rows(file *analysis.File, v View) (iter.Seq[Row], error) {
	if err := v.check(file); err != nil {
		return nil, err
	}
	switch {
	case v.Stage == Bytecode && v.Format == diag.Book:
		return v.bookBytecodeRows(file)
	case v.Format != diag.Pretty:
		return nil, UnavailableError(fmt.Sprintf("the %s view of %s has no rows", v.Format, v.Stage))
	case v.Stage == Tokens:
		return tokenRows(file), nil
	case v.Stage == AST:
		return treeRows(file.Tree), nil
	case v.Stage == Scopes:
		return scopeRows(file), nil
	case v.Stage == Bytecode:
		return bytecodeRows(file)
	default:
		return textRows(file, v)
	}
}

func tokenRows(file *analysis.File) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for token := range file.Language.Scan(file.Source.Text) {
			text := diag.Harmless(diag.Abridge(file.Source.Slice(token.Span), longestDetail))
			if !yield(Row{Kind: TokenRow, Label: token.Kind, Detail: text, Span: &token.Span}) {
				return
			}
		}
	}
}

func treeRows(t *syntax.Tree) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		var visit func(n syntax.NodeID, depth int) bool
		visit = func(n syntax.NodeID, depth int) bool {
			if n == syntax.None {
				return yield(Row{Kind: NodeRow, Depth: depth, Label: absentNode})
			}
			row := Row{NodeRow, depth, t.Kind(n).String(), diag.Abridge(shownDetail(t, n), longestDetail), new(t.Span(n))}
			more := yield(row)
			for _, child := range parts(t, n) {
				more = more && visit(child, depth+1)
			}
			return more
		}
		visit(t.Root, 0)
	}
}

func scopeRows(file *analysis.File) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for _, s := range scopesOf(file) {
			if !yield(Row{ScopeRow, s.depth, s.Kind, diag.Harmless(s.Name), &s.span}) {
				return
			}
			for _, b := range s.Bindings {
				if !yield(Row{BindingRow, s.depth + 1, diag.Harmless(b.Name), b.facts(), b.span}) {
					return
				}
				for _, u := range b.Uses {
					if !yield(Row{UseRow, s.depth + 2, u.Start(), u.scopesUp(), &u.span}) {
						return
					}
				}
			}
		}
	}
}

func bytecodeRows(file *analysis.File) (iter.Seq[Row], error) {
	lines, err := engine.Listing(file)
	return func(yield func(Row) bool) {
		for line := range lines {
			row := Row{Kind: InstructionRow, Depth: 1, Label: line.Text, Span: &line.Span}
			switch line.Kind {
			case bytecode.TitleLine:
				row.Kind, row.Depth = FunctionRow, 0
			case bytecode.SourceLine:
				row.Kind = SourceRow
			default:
			}
			if !yield(row) {
				return
			}
		}
	}, err
}

func (v View) bookBytecodeRows(file *analysis.File) (iter.Seq[Row], error) {
	chunks, err := v.bookChunks(file)
	return func(yield func(Row) bool) {
		for _, chunk := range chunks {
			if !yield(Row{Kind: FunctionRow, Label: chunk.Header()}) {
				return
			}
			for i, in := range chunk.Instructions {
				if !yield(Row{Kind: InstructionRow, Depth: 1, Label: diag.HarmlessLines(chunk.Entry(i)), Span: &in.Span}) {
					return
				}
			}
		}
	}, err
}

// textRows returns the lines of a listing that knows no places.
func textRows(file *analysis.File, v View) (iter.Seq[Row], error) {
	var text strings.Builder
	err := Write(&text, file, v)
	return func(yield func(Row) bool) {
		for line := range strings.Lines(text.String()) {
			if !yield(Row{Kind: InstructionRow, Label: strings.TrimSuffix(line, "\n")}) {
				return
			}
		}
	}, err
}
