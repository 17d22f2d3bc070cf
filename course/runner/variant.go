package runner

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// Some things that the book leaves open show only as a program runs: what `clock`
// yields, how NaN compares, and in which order the parts of a call or an assignment
// are checked. A variant is the same program with the other choice made at each of
// them. Whatever the variant prints differently depends on that choice. So
//
//	print a.f(x) == y;
//
// becomes
//
//	print lectern_sure(lectern_call_f_1(a, x)) == lectern_sure(y);
//
// where lectern_sure ends the run at a NaN, and lectern_call_f_1 looks `f` up last, as clox does.

// variantsOf returns the variants of a program that has no static error.
func variantsOf(t *Test, tested interpreter) []*source.File {
	file := t.asProgram()
	v := &variant{tree: file.Tree, tested: tested, helpers: map[string]bool{}}
	file.Tree.Walk(file.Tree.Root, v.rewrite)
	text := source.Apply(file.Source.Text, slices.Concat(v.closings(), v.openings))

	clocks := []string{""}
	if strings.Contains(text, "clock") {
		clocks = []string{
			"fun clock() { return 0.000001; }",
			"var lectern_time = 1234567890; fun clock() { return lectern_time = lectern_time + 1.5; }",
		}
	}
	// The helpers go before the first token, so that lines and leading comments stay as they are.
	start := int32(len(text))
	if items := file.Tree.Children(file.Tree.Root); len(items) > 0 {
		start = file.Tree.Span(items[0]).Start
	}
	var variants []*source.File
	for _, clock := range clocks {
		prelude := "var lectern_exit = exit; " + clock + strings.Join(slices.Sorted(maps.Keys(v.helpers)), " ")
		variants = append(variants, source.NewFile(file.Source.Name, source.Apply(text, []source.Edit{source.Insert(start, prelude)})))
	}
	return variants
}

type variant struct {
	tree    *syntax.Tree
	tested  interpreter
	helpers map[string]bool // their declarations
	// The edits are made outermost first. At one offset the closing ones must come innermost first.
	openings, closingEdits []source.Edit
}

func (v *variant) closings() []source.Edit {
	slices.Reverse(v.closingEdits)
	return v.closingEdits
}

func (v *variant) rewrite(n syntax.NodeID) bool {
	t := v.tree
	switch first := t.Child(n, 0); {
	case slices.Contains([]syntax.Op{syntax.Equal, syntax.NotEqual, syntax.LessEqual, syntax.GreaterEqual}, t.Op(n)):
		unsure := "x != x"
		if v.tested != cInterpreter {
			unsure += " or x == 0 and 1 / x < 0" // in jlox, -0 does not equal 0
		}
		for _, operand := range t.Children(n) {
			v.wrap(operand, "lectern_sure", fmt.Sprintf("(x) { if (%s) lectern_exit(99); return x; }", unsure))
		}
	case t.Kind(n) == syntax.Assign && t.Kind(first) == syntax.Get && v.tested != cInterpreter:
		// jlox checks the object before it evaluates the value.
		v.wrap(t.Child(first, 0), "lectern_instance", "(x) { x.lectern_field = nil; return x; }")
	case t.Kind(n) == syntax.Call && t.Kind(first) == syntax.Get && v.tested != javaInterpreter:
		v.lookUpLast(n)
	}
	return true
}

// wrap passes an expression's value through a helper.
func (v *variant) wrap(n syntax.NodeID, helper, definition string) {
	v.helpers["fun "+helper+definition] = true
	v.openings = append(v.openings, source.Insert(v.tree.Span(n).Start, " "+helper+"("))
	v.closingEdits = append(v.closingEdits, source.Insert(v.tree.Span(n).End, ")"))
}

func (v *variant) lookUpLast(call syntax.NodeID) {
	t := v.tree
	callee, arguments := t.Call(call)
	if len(arguments) == 0 {
		return
	}
	object, method := t.Pair(callee)
	parameters := make([]string, len(arguments))
	for i := range parameters {
		parameters[i] = fmt.Sprint("x", i)
	}
	helper, list := fmt.Sprintf("lectern_call_%s_%d", t.Name(method), len(arguments)), strings.Join(parameters, ", ")
	v.helpers[fmt.Sprintf("fun %s(object, %s) { return object.%s(%[2]s); }", helper, list, t.Name(method))] = true
	between := source.Span{Start: t.Span(object).End, End: t.Span(arguments[0]).Start}
	v.openings = append(v.openings, source.Insert(t.Span(call).Start, " "+helper+"("), source.Edit{Span: between, Text: ", "})
}
