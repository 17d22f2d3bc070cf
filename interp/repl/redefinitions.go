package repl

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// withoutRedefinitions makes a session's text fit for a file, which may define a
// function only once. Each definition that was replaced becomes a declaration, and
// the expressions that reached it call a version of it instead (versions.go).
//
// Only its definition makes a binary operator usable, so the first one has to
// stay. It passes its operands on to the last, which becomes a plain function:
//
//	def binary| 5 (a b) a + b;        extern operator1(a b); def binary| 5 (a b) operator1(a, b);
//	def f(x) x | 2;              ->   def f(x) x | 2;
//	def binary| 5 (a b) a * b;        def operator1(a b) a * b;
func withoutRedefinitions(language *lang.Language, text string, hoisted []source.Span) string {
	r := newRedefinitions(analysis.Analyze(language, source.NewFile("", text), lang.ParseOptions{Interactive: true}))
	r.findVersions(hoisted)
	var edits []source.Edit
	for _, item := range r.Tree.Children(r.Tree.Root) {
		r.written = r.written[:0]
		if r.Tree.Kind(item) == syntax.Function {
			r.writeDefinition(item)
		} else {
			r.write(item, "", r.calleesOf[item])
		}
		edits = append(edits, source.Edit{Span: r.Tree.Span(item), Text: strings.Join(r.written, language.Terminator+"\n")})
	}
	return source.Apply(text, edits)
}

type redefinitions struct {
	*analysis.File
	// definitions holds those of each function, in the order of the text.
	definitions map[string][]syntax.NodeID
	// regrouped holds the operators whose precedence has changed.
	regrouped map[string]bool

	// versionsOf holds the versions of each definition, and calleesOf those that each expression calls.
	versionsOf map[syntax.NodeID][]*version
	calleesOf  map[syntax.NodeID]map[string]*version
	// renamed holds the last definitions that leave their names to the library.
	renamed map[string]*version
	// forwarded holds the function that has the last body of each replaced binary operator.
	forwarded map[string]string

	// taken holds the text's own names, and numbers the last number given to each stem of a new one.
	taken   map[string]bool
	numbers map[string]int
	// written holds the items that take the place of the current one.
	written []string
}

func newRedefinitions(file *analysis.File) *redefinitions {
	r := &redefinitions{
		File:        file,
		definitions: map[string][]syntax.NodeID{},
		regrouped:   map[string]bool{},
		versionsOf:  map[syntax.NodeID][]*version{},
		calleesOf:   map[syntax.NodeID]map[string]*version{},
		renamed:     map[string]*version{},
		forwarded:   map[string]string{},
		taken:       map[string]bool{},
		numbers:     map[string]int{},
	}
	for _, name := range file.Tree.Names {
		r.taken[name] = true
	}
	for _, item := range file.Tree.Children(file.Tree.Root) {
		if file.Tree.Kind(item) == syntax.Function {
			name := r.nameOf(item)
			r.definitions[name] = append(r.definitions[name], item)
			r.regrouped[name] = r.regrouped[name] || lang.Declared(r.Tree, item).Precedence != lang.Declared(r.Tree, r.definitions[name][0]).Precedence
		}
	}
	return r
}

// nameOf returns the name that a definition defines, or that a call calls.
func (r *redefinitions) nameOf(n syntax.NodeID) string { return r.Tree.Name(r.Tree.Child(n, 0)) }

func (r *redefinitions) unusedName(stem string) string {
	for {
		r.numbers[stem]++
		if name := stem + strconv.Itoa(r.numbers[stem]); !r.taken[name] {
			return name
		}
	}
}

// head returns that of a definition, under another name.
func (r *redefinitions) head(definition syntax.NodeID, name string, extern bool) string {
	function := lang.Declared(r.Tree, definition)
	function.Name, function.Extern, function.Precedence = name, extern, 0
	return r.Language.Signature(function)
}

// writeDefinition writes a definition's versions, and then what stays of the definition itself.
func (r *redefinitions) writeDefinition(item syntax.NodeID) {
	for _, v := range r.versionsOf[item] {
		v.declared = true
		r.write(item, v.name, v.callees)
	}
	name := r.nameOf(item)
	all := r.definitions[name]
	last := all[len(all)-1]
	switch {
	case item == last && r.renamed[name] != nil:
		r.renamed[name].declared = true
		r.write(item, r.renamed[name].name, nil)
	case item == last:
		r.write(item, r.forwarded[name], nil)
	case item == all[0] && lang.Declared(r.Tree, item).Precedence > 0:
		operator, function := lang.Declared(r.Tree, last), r.unusedName("operator")
		r.forwarded[name] = function
		r.written = append(r.written, r.head(last, function, true),
			fmt.Sprintf("%s %s(%s)", r.Language.Signature(operator), function, strings.Join(operator.Parameters, ", ")))
	default:
		r.written = append(r.written, r.head(item, cmp.Or(r.forwarded[name], name), true))
	}
}

// write writes an item so that it calls some versions, after the declarations that those need.
// Unless newName is empty, the item is a definition and gets that name.
func (r *redefinitions) write(item syntax.NodeID, newName string, callees map[string]*version) {
	t := r.Tree
	whole := t.Span(item)
	var edits []source.Edit
	if newName != "" {
		head := source.Span{Start: whole.Start, End: t.Span(t.Child(item, 1)).End}
		edits = append(edits, source.Edit{Span: head, Text: r.head(item, newName, false)})
	}
	t.Walk(item, func(n syntax.NodeID) bool {
		if t.Kind(n) == syntax.Call {
			if v := cmp.Or(callees[r.nameOf(n)], r.renamed[r.nameOf(n)]); v != nil {
				r.declare(v)
				edits = append(edits, r.redirect(n, v.name)...)
			}
		}
		edits = append(edits, r.keepGrouping(n)...)
		return true
	})
	for i, edit := range edits {
		edits[i].Span = source.Span{Start: edit.Span.Start - whole.Start, End: edit.Span.End - whole.Start}
	}
	r.written = append(r.written, source.Apply(t.File.Slice(whole), edits))
}

func (r *redefinitions) declare(v *version) {
	if !v.declared {
		v.declared = true
		r.written = append(r.written, r.head(v.definition, v.name, true))
	}
}

// redirect makes a call, or the use of an operator, call another function.
func (r *redefinitions) redirect(call syntax.NodeID, function string) []source.Edit {
	t := r.Tree
	callee, whole := t.Span(t.Child(call, 0)), t.Span(call)
	opening, closing := function+"(", source.Insert(whole.End, ")")
	if before := t.File.Text[:whole.Start]; strings.TrimRight(before, " \t\n(") == before && before != "" {
		opening = " " + opening // or `then!a` would become one name
	}
	switch {
	case t.File.Slice(callee) == r.nameOf(call): // f(a)
		return []source.Edit{{Span: callee, Text: function}}
	case callee.Start == whole.Start: // !a
		return []source.Edit{{Span: callee, Text: opening}, closing}
	default: // a | b
		return []source.Edit{source.Insert(whole.Start, opening), {Span: callee, Text: ","}, closing}
	}
}

// keepGrouping puts a node's operands in parentheses where an operator's last precedence might group them otherwise.
func (r *redefinitions) keepGrouping(n syntax.NodeID) (edits []source.Edit) {
	t := r.Tree
	outer, isInfix := r.infixOperator(n)
	for _, operand := range t.Children(n) {
		inner, isNested := r.infixOperator(operand)
		if isInfix && isNested && (r.regrouped[outer] || r.regrouped[inner]) {
			edits = append(edits, source.Insert(t.Span(operand).Start, "("), source.Insert(t.Span(operand).End, ")"))
		}
	}
	return edits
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
