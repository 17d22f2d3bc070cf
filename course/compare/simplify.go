package compare

import (
	"slices"

	"lectern/analysis"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A simplification is some edits that make a program smaller. It need not keep the
// program's meaning, nor even its syntax: the shrinker runs the result to find out.
type simplification []source.Edit

// fewTokens is the size up to which single tokens are dropped too, for text that has no good tree.
const fewTokens = 80

// simplifications returns those of a file, with the largest steps first.
func simplifications(file *analysis.File) []simplification {
	s := simplifier{tree: file.Tree}
	for _, step := range []func(syntax.NodeID){s.dropItems, s.hoist, s.dropParameters, s.inline, s.isolate, s.toLiteral} {
		for level := []syntax.NodeID{s.tree.Root}; len(level) > 0; {
			var below []syntax.NodeID
			for _, n := range level {
				step(n)
				below = append(below, s.written(n)...)
			}
			level = below
		}
	}
	tokens := slices.Collect(file.Language.Scan(file.Source.Text))
	for count := 1; count <= 3 && len(tokens) <= fewTokens; count++ {
		for i := range len(tokens) - count + 1 {
			s.replace(tokens[i].Span.To(tokens[i+count-1].Span), " ")
		}
	}
	return s.list
}

type simplifier struct {
	tree *syntax.Tree
	list []simplification
}

// written returns the children of a node that have text of their own.
func (s *simplifier) written(n syntax.NodeID) []syntax.NodeID {
	return slices.DeleteFunc(slices.Clone(s.tree.Children(n)), func(child syntax.NodeID) bool {
		return child == syntax.None || s.tree.Has(child, syntax.Generated)
	})
}

func (s *simplifier) text(n syntax.NodeID) string { return s.tree.File.Slice(s.tree.Span(n)) }

func (s *simplifier) replace(span source.Span, text string) {
	s.list = append(s.list, simplification{{Span: span, Text: text}})
}

// dropItems drops runs of statements or methods: halves, then quarters, down to
// single ones, as delta debugging does. The last go first, since nothing needs them.
func (s *simplifier) dropItems(n syntax.NodeID) {
	t := s.tree
	var items []syntax.NodeID
	switch t.Kind(n) {
	case syntax.Program, syntax.Block, syntax.Body, syntax.Error:
		items = s.written(n)
	case syntax.Class:
		_, _, items = t.Class(n)
	}
	for length := len(items); length > 0; length /= 2 {
		for end := len(items); end > 0; end -= length {
			s.replace(t.Span(items[max(end-length, 0)]).To(t.Span(items[end-1])), "")
		}
	}
}

// hoist puts a part of a node in its place, or drops a part that it can do without.
func (s *simplifier) hoist(n syntax.NodeID) {
	t, span, parts := s.tree, s.tree.Span(n), s.written(n)
	isStatement := t.Kind(n).IsStatement() || t.Kind(n) == syntax.If && t.Kind(t.Child(n, 1)).IsStatement()
	switch t.Kind(n) {
	case syntax.Program, syntax.List, syntax.Method:
		return
	case syntax.Block:
		s.replace(span, s.inside(n))
		return
	case syntax.Class:
		if name, superclass, _ := t.Class(n); superclass != syntax.None {
			s.replace(source.Span{Start: t.Span(name).End, End: t.Span(superclass).End}, "")
		}
		for _, method := range parts[1:] {
			s.replace(span, s.text(t.Child(method, 2)))
		}
		return
	case syntax.Var, syntax.If:
		if last := len(parts) - 1; last > 0 { // the initializer, or the `else`
			s.replace(source.Span{Start: t.Span(parts[last-1]).End, End: t.Span(parts[last]).End}, "")
		}
	}
	for _, part := range parts {
		switch kind := t.Kind(part); {
		case kind == syntax.Decl || kind == syntax.Property || kind == syntax.List:
		case isStatement && !kind.IsStatement() && kind != syntax.If:
			s.replace(span, s.text(part)+";")
			s.replace(span, "print "+s.text(part)+";")
		default:
			s.replace(span, s.text(part))
		}
	}
}

// inside returns the text between a block's braces.
func (s *simplifier) inside(block syntax.NodeID) string {
	items := s.written(block)
	if len(items) == 0 {
		return ""
	}
	return s.tree.File.Slice(s.tree.Span(items[0]).To(s.tree.Span(items[len(items)-1])))
}

// dropParameters drops a function's parameters, together with the arguments of
// the calls of its name. At the root it drops those of all functions, for calls
// that go through variables.
func (s *simplifier) dropParameters(n syntax.NodeID) {
	t := s.tree
	if n != t.Root && t.Kind(n) != syntax.Function && t.Kind(n) != syntax.Method {
		return
	}
	isAffected := func(name syntax.NodeID) bool {
		name = t.Unwrap(name)
		if t.Kind(name) == syntax.Get || t.Kind(name) == syntax.Super {
			name = t.Child(name, 1)
		}
		return n == t.Root || t.Name(name) == t.Name(t.Child(n, 0))
	}
	var edits simplification
	t.Walk(t.Root, func(other syntax.NodeID) bool {
		var dropped []syntax.NodeID
		switch t.Kind(other) {
		case syntax.Function, syntax.Method:
			_, dropped, _ = t.Function(other)
		case syntax.Call:
			_, dropped = t.Call(other)
		}
		if len(dropped) > 0 && isAffected(t.Child(other, 0)) {
			edits = append(edits, source.Edit{Span: t.Span(dropped[0]).To(t.Span(dropped[len(dropped)-1]))})
		}
		return true
	})
	s.addOutermost(edits)
}

// addOutermost adds edits, but for those that lie within others.
func (s *simplifier) addOutermost(edits simplification) {
	slices.SortStableFunc(edits, func(a, b source.Edit) int { return int(a.Span.Start - b.Span.Start) })
	var kept simplification
	for _, edit := range edits {
		if len(kept) == 0 || edit.Span.Start >= kept[len(kept)-1].Span.End {
			kept = append(kept, edit)
		}
	}
	if len(kept) > 0 {
		s.list = append(s.list, kept)
	}
}

// inline drops the declaration of a variable, and puts its initializer wherever
// it is named. For a function, its body takes the place of the statements that call it.
func (s *simplifier) inline(n syntax.NodeID) {
	t := s.tree
	if t.Kind(n) != syntax.Function && (t.Kind(n) != syntax.Var || t.Child(n, 1) == syntax.None) {
		return
	}
	isUse := func(use syntax.NodeID) bool {
		return t.Kind(use) == syntax.Name && t.Symbol(use) == t.Symbol(t.Child(n, 0))
	}
	edits := simplification{{Span: t.Span(n)}}
	t.Walk(t.Root, func(other syntax.NodeID) bool {
		call := t.Child(other, 0)
		switch {
		case t.Kind(n) == syntax.Var && isUse(other):
			edits = append(edits, source.Edit{Span: t.Span(other), Text: s.text(t.Child(n, 1))})
		case t.Kind(n) == syntax.Function && t.Kind(other).IsStatement() && t.Kind(call) == syntax.Call && isUse(t.Child(call, 0)):
			edits = append(edits, source.Edit{Span: t.Span(other), Text: s.text(t.Child(n, 2))})
		}
		return true
	})
	s.addOutermost(edits)
}

// isolate makes an operation or a statement the whole program.
func (s *simplifier) isolate(n syntax.NodeID) {
	all := source.SpanOf(0, len(s.tree.File.Text))
	switch kind := s.tree.Kind(n); {
	case kind.IsStatement():
		s.replace(all, s.text(n))
	case kind == syntax.Unary || kind == syntax.Binary || kind == syntax.And || kind == syntax.Or:
		s.replace(all, "print "+s.text(n)+";")
	}
}

// toLiteral puts a literal in place of an expression, or of both operands of one.
func (s *simplifier) toLiteral(n syntax.NodeID) {
	if left, right := s.tree.Pair(n); s.tree.Kind(n) == syntax.Binary {
		for _, pair := range [][2]string{{"1", "1"}, {"1", "2"}, {"2", "1"}} {
			s.list = append(s.list, simplification{{Span: s.tree.Span(left), Text: pair[0]}, {Span: s.tree.Span(right), Text: pair[1]}})
		}
	}
	switch s.tree.Kind(n) {
	case syntax.Number, syntax.String, syntax.Name, syntax.This, syntax.Group, syntax.Unary, syntax.Binary,
		syntax.And, syntax.Or, syntax.Assign, syntax.Call, syntax.Get:
		for _, literal := range []string{"1", "2", `"a"`, "nil", "true", "false"} {
			s.replace(s.tree.Span(n), literal)
		}
	}
}
