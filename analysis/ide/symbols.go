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
	o := outliner{document: open(f), seen: map[field]bool{}}
	return o.appendSymbols(nil, f.Tree.Root)
}

type outliner struct {
	document
	// fields holds those of the current class that are not yet in its outline.
	fields []Symbol
	seen   map[field]bool
	class  syntax.NodeID
}

type field struct {
	class syntax.NodeID
	name  syntax.Symbol
}

func (o *outliner) appendSymbols(symbols []Symbol, parent syntax.NodeID) []Symbol {
	for _, n := range o.tree.Children(parent) {
		if o.tree.Kind(n).IsLeaf() {
			continue
		}
		symbol, listed := o.symbolOf(n)
		if !listed {
			o.noteField(n)
			symbols = o.appendSymbols(symbols, n)
			continue
		}
		outerClass, outerFields := o.class, o.fields
		if symbol.Kind == Class {
			o.class, o.fields = n, nil
		}
		symbol.Children = o.appendSymbols(nil, n)
		symbols = append(symbols, symbol)
		if symbol.Kind == Class {
			o.class, o.fields = outerClass, outerFields
		} else if o.tree.Kind(n) == syntax.Method {
			symbols, o.fields = append(symbols, o.fields...), o.fields[:0]
		}
	}
	return symbols
}

// symbolOf returns a node as a symbol with no children, and whether the outline lists it.
func (d document) symbolOf(n syntax.NodeID) (Symbol, bool) {
	kind := d.tree.Kind(n)
	if !kind.IsDeclaration() {
		return Symbol{}, false
	}
	name := d.tree.Child(n, 0)
	if !d.isWritten(name) || d.tree.Symbol(name) == 0 {
		return Symbol{}, false
	}
	symbol := Symbol{Name: d.tree.Name(name), Span: d.tree.Span(n), NameSpan: d.tree.Span(name)}
	function := n
	switch kind {
	case syntax.Class:
		symbol.Kind, symbol.Detail = Class, d.classHead(n)
		return symbol, true
	case syntax.Var:
		function = d.tree.Child(n, 1)
		if d.tree.Kind(function) != syntax.Lambda {
			symbol.Kind = Variable
			return symbol, d.Names.Bindings[d.Names.Of[name]].IsGlobal()
		}
	case syntax.Method:
		symbol.Kind = d.kindOfMethod(n)
	case syntax.Macro:
		symbol.Kind = Macro
	default:
		if d.isOperator(name) {
			symbol.Kind = Operator
		}
	}
	symbol.Detail = d.signature(symbol.Name, function)
	return symbol, true
}

// noteField notes a node that is a class's first assignment to a field of `this`.
func (o *outliner) noteField(n syntax.NodeID) {
	target := o.assigned(n)
	object, property := o.tree.Pair(target)
	name := o.tree.Symbol(property)
	if o.class == syntax.None || o.tree.Kind(object) != syntax.This || name == 0 || o.seen[field{o.class, name}] {
		return
	}
	o.seen[field{o.class, name}] = true
	o.fields = append(o.fields, Symbol{Name: o.tree.Names[name], Kind: Field, Span: o.tree.Span(n), NameSpan: o.tree.Span(property)})
}
