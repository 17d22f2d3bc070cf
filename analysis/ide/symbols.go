package ide

import (
	"lectern/analysis"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A Symbol is an entry of a file's outline.
type Symbol struct {
	Name string // never empty
	Kind Kind
	// Detail is the signature of a function, class or macro.
	Detail string
	// Span is the whole declaration, and covers NameSpan.
	Span, NameSpan source.Span
	Children       []Symbol
}

// Symbols returns the outline: global variables, and functions, macros, classes
// and their members at any depth.
func Symbols(f *analysis.File) []Symbol {
	return open(f).appendSymbols(nil, f.Tree.Root)
}

func (d document) appendSymbols(symbols []Symbol, parent syntax.NodeID) []Symbol {
	for _, n := range d.tree.Children(parent) {
		kind, listed := d.symbolKind(n)
		name := d.tree.Child(n, 0)
		if !listed || !d.isWritten(name) || d.tree.Symbol(name) == 0 {
			symbols = d.appendSymbols(symbols, n)
			continue
		}
		symbol := Symbol{Name: d.tree.Name(name), Kind: kind, Span: d.tree.Span(n), NameSpan: d.tree.Span(name)}
		if kind != Variable && kind != Class {
			symbol.Detail = d.Language.Signature(d.Describe(n))
		}
		symbol.Children = d.appendSymbols(nil, n)
		symbols = append(symbols, symbol)
	}
	return symbols
}

func (d document) symbolKind(n syntax.NodeID) (kind Kind, listed bool) {
	switch d.tree.Kind(n) {
	case syntax.Function, syntax.Extern:
		return Function, true
	case syntax.Macro:
		return Macro, true
	case syntax.Class:
		return Class, true
	case syntax.Method:
		return d.kindOfMethod(n), true
	case syntax.Var:
		b := d.Names.Binding(d.tree.Child(n, 0))
		return Variable, b != nil && b.IsGlobal()
	default:
		return 0, false
	}
}
