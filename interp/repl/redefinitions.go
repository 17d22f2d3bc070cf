package repl

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// withLastDefinitions makes a session's text fit for a file, which may define a
// function only once. Each definition that was replaced becomes a declaration.
//
// Only its definition makes a binary operator usable, so the first one has to
// stay. It passes its operands on to the last, which becomes a plain function:
//
//	def binary| 5 (a b) a + b;        extern operator1(a b); def binary| 5 (a b) operator1(a, b);
//	1 | 2;                       ->   1 | 2;
//	def binary| 5 (a b) a * b;        def operator1(a b) a * b;
func withLastDefinitions(language *lang.Language, text string) string {
	file := analysis.Analyze(language, source.NewFile("", text), lang.ParseOptions{Interactive: true})
	r := redefinitions{File: file, regrouped: map[string]bool{}}
	var names []string
	definitions := map[string][]syntax.NodeID{}
	for _, item := range file.Tree.Children(file.Tree.Root) {
		if file.Tree.Kind(item) == syntax.Function {
			name := file.Tree.Name(file.Tree.Child(item, 0))
			if definitions[name] == nil {
				names = append(names, name)
			}
			definitions[name] = append(definitions[name], item)
		}
	}

	replaced := map[syntax.NodeID]bool{}
	for _, name := range names {
		all := definitions[name]
		if len(all) > 1 && file.Head(all[0]).Precedence > 0 {
			r.forwardOperator(all)
		} else {
			r.declareAll(all[:len(all)-1], name)
		}
		for _, item := range all[:len(all)-1] {
			replaced[item] = true
		}
	}
	for _, item := range file.Tree.Children(file.Tree.Root) {
		if !replaced[item] {
			r.keepGrouping(item)
		}
	}
	slices.SortStableFunc(r.edits, func(a, b source.Edit) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return source.Apply(text, r.edits)
}

type redefinitions struct {
	*analysis.File
	edits []source.Edit
	// operators counts the functions that have been made of operators.
	operators int
	// regrouped holds the operators whose precedence has changed.
	regrouped map[string]bool
}

// head writes that of a definition, under another name.
func (r *redefinitions) head(definition syntax.NodeID, name string, extern bool) string {
	function := r.Head(definition)
	function.Name, function.Extern, function.Precedence = name, extern, 0
	return r.Language.Signature(function)
}

func (r *redefinitions) declareAll(definitions []syntax.NodeID, name string) {
	for _, item := range definitions {
		r.edits = append(r.edits, source.Edit{Span: r.Tree.Span(item), Text: r.head(item, name, true)})
	}
}

func (r *redefinitions) forwardOperator(definitions []syntax.NodeID) {
	t, name := r.Tree, r.unusedName()
	first, last := definitions[0], definitions[len(definitions)-1]
	operator := r.Head(last)
	for _, item := range definitions {
		r.regrouped[operator.Name] = r.regrouped[operator.Name] || r.Head(item).Precedence != operator.Precedence
	}
	forwarder := fmt.Sprintf("%s%s\n%s %s(%s)", r.head(last, name, true), r.Language.Terminator,
		r.Language.Signature(operator), name, strings.Join(operator.Parameters, ", "))
	r.edits = append(r.edits, source.Edit{Span: t.Span(first), Text: forwarder})
	r.declareAll(definitions[1:len(definitions)-1], name)
	head := source.Span{Start: t.Span(last).Start, End: t.Span(t.Child(last, 1)).End}
	r.edits = append(r.edits, source.Edit{Span: head, Text: r.head(last, name, false)})
}

func (r *redefinitions) unusedName() string {
	for {
		r.operators++
		if name := "operator" + strconv.Itoa(r.operators); !slices.Contains(r.Tree.Names, name) {
			return name
		}
	}
}

// keepGrouping puts parentheses where an operator's last precedence might group an item otherwise.
func (r *redefinitions) keepGrouping(item syntax.NodeID) {
	t := r.Tree
	t.Walk(item, func(n syntax.NodeID) bool {
		outer, isInfix := r.infixOperator(n)
		for _, operand := range t.Children(n) {
			inner, isNested := r.infixOperator(operand)
			if isInfix && isNested && (r.regrouped[outer] || r.regrouped[inner]) {
				r.edits = append(r.edits, source.Insert(t.Span(operand).Start, "("), source.Insert(t.Span(operand).End, ")"))
			}
		}
		return true
	})
}

// infixOperator returns the name that a definition of a node's operator would have,
// if the node is an operator between two operands.
func (r *redefinitions) infixOperator(n syntax.NodeID) (name string, isInfix bool) {
	switch t := r.Tree; t.Kind(n) {
	case syntax.Binary, syntax.Assign:
		left, right := t.Pair(n)
		between, _ := firstToken(r.Language, t.File.Text[t.Span(left).End:t.Span(right).Start])
		return "binary" + t.File.Text[t.Span(left).End:][between.Span.Start:between.Span.End], true
	case syntax.Call:
		callee, arguments := t.Call(n)
		return t.Name(callee), len(arguments) == 2 && t.Span(arguments[0]).Start < t.Span(callee).Start
	default:
		return "", false
	}
}
