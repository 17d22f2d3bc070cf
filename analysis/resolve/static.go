package resolve

import (
	"fmt"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file holds the rules of [lang.Rules.StaticFunctions].

type staticState struct {
	// defined says, by Symbol, whether the file has a top-level Function. It is made on demand.
	defined []bool
	// lostName means that a declaration above is too broken to say what it declares.
	lostName bool
	// reported holds the diagnostic for each missing name, whose other uses are the same slip.
	reported map[missingName]int
	// doubtful holds the declarations whose parameters may be at fault in a wrong count.
	doubtful map[syntax.NodeID]bool
}

// A missingName is a variable that a function lacks, or a function that the file lacks.
type missingName struct {
	function syntax.NodeID
	name     syntax.Symbol
}

// declareStatic declares a Function or an Extern.
func (r *resolver) declareStatic(n syntax.NodeID) {
	t := r.tree
	name, parameters, _ := t.Function(n)
	r.static.lostName = r.static.lostName || t.Has(name, syntax.Damaged)
	if t.Symbol(name) == 0 {
		return
	}
	id := r.global(t.Symbol(name))
	r.Of[name] = id
	b := &r.Bindings[id]
	defines := t.Kind(n) == syntax.Function

	if defines && t.Kind(b.Owner) == syntax.Function {
		r.report(name, t.Span(name), diag.Diagnostic{
			Code:    diag.DuplicateDefinition,
			Message: fmt.Sprintf("`%s` is defined twice", t.Name(name)),
			Hint:    "defined again here",
			Labels:  []diag.Label{{Location: t.Location(b.Decl), Message: "first defined here"}},
			Help:    "remove one of them, or give it another name",
		})
		return
	}
	// A program's own function may differ from the library's of the same name.
	if r.isDeclared(id) || !defines && !r.isDefinedInFile(b.Name) {
		if !r.checkCount(t.Child(n, 1), name, id, len(parameters), "this declaration has") {
			r.doubt(n)
		}
	}
	if defines || b.Decl == syntax.None {
		b.Decl, b.Owner, b.Kind = name, n, lang.Function
	}
}

func (r *resolver) doubt(declaration syntax.NodeID) {
	if r.static.doubtful == nil {
		r.static.doubtful = map[syntax.NodeID]bool{}
	}
	r.static.doubtful[declaration] = true
}

func (r *resolver) isDefinedInFile(symbol syntax.Symbol) bool {
	if r.static.defined == nil {
		r.static.defined = make([]bool, len(r.tree.Names))
		r.tree.Definitions(r.tree.Root, func(n syntax.NodeID) {
			if r.tree.Kind(n) == syntax.Function {
				r.static.defined[r.tree.Symbol(r.tree.Child(n, 0))] = true
			}
		})
	}
	return r.static.defined[symbol]
}

// isDeclared reports whether the text so far, or an earlier entry, declares a function.
func (r *resolver) isDeclared(id BindingID) bool {
	outside := r.Outside[id]
	return r.Bindings[id].Decl != syntax.None || outside != nil && outside.Declared.File != nil
}

func (r *resolver) staticCall(n syntax.NodeID) {
	callee, arguments := r.tree.Call(n)
	if r.tree.Kind(callee) == syntax.Name {
		id := r.global(r.tree.Symbol(callee))
		r.read(callee, id)
		if r.isDeclared(id) {
			r.checkCount(n, callee, id, len(arguments), "this call gives")
		} else {
			r.reportUndeclared(n, id)
		}
	}
	for _, argument := range arguments {
		r.node(argument)
	}
}

// checkCount reports whether the count in a call or a parameter list may be right for a function.
func (r *resolver) checkCount(list, name syntax.NodeID, id BindingID, count int, subject string) bool {
	t := r.tree
	var want int
	var labels []diag.Label
	switch b, outside := &r.Bindings[id], r.Outside[id]; {
	case b.Decl != syntax.None:
		parameters := t.Child(b.Owner, 1)
		if t.Has(parameters, syntax.Damaged) || r.static.doubtful[b.Owner] {
			return true
		}
		want = len(t.Children(parameters))
		labels = []diag.Label{{Location: t.Location(b.Decl), Message: "declared here"}}
	case outside != nil:
		want = len(outside.Parameters)
	default:
		return true
	}
	if count != want {
		r.report(list, t.Span(name), diag.Diagnostic{
			Code:    diag.ArgumentCount,
			Message: fmt.Sprintf("`%s` takes %s, but %s %d", t.Name(name), diag.Plural(want, "argument"), subject, count),
			Labels:  labels,
		})
	}
	return count == want
}

func (r *resolver) reportUndeclared(call syntax.NodeID, id BindingID) {
	t := r.tree
	callee, arguments := t.Call(call)
	if r.static.lostName {
		return
	}
	d := diag.Diagnostic{
		Code:    diag.UnknownFunction,
		Message: fmt.Sprintf("no function `%s` is declared above this call", t.Name(callee)),
		Help:    "put a `def` or an `extern` for it above",
	}
	switch outside := r.Outside[id]; {
	case r.isDefinedInFile(t.Symbol(callee)):
		d.Help = "it is defined further down: move its `def` up, or declare it above with `extern`"
	case outside != nil:
		extern := fmt.Sprintf("extern %s(%s);", outside.Name, strings.Join(outside.Parameters, " "))
		d.Help = fmt.Sprintf("the library has it: declare it above with `%s`", extern)
		if outside.Accepts(len(arguments)) {
			d.Fixes = []diag.Fix{{Title: fmt.Sprintf("Add `%s`", extern), Edits: []source.Edit{r.atTop(extern)}, Safe: true}}
		}
	default:
		r.suggest(&d, callee, r.globals, func(b *Binding) bool { return len(t.Children(t.Child(b.Owner, 1))) == len(arguments) })
	}
	r.reportMissing(syntax.None, callee, d)
}

// atTop returns the edit that adds a line to the Externs that start the file.
// If there are none it goes first, so that no comment loses its item.
func (r *resolver) atTop(line string) source.Edit {
	t, text := r.tree, r.tree.File.Text
	lineBreak := source.LineBreak(text)
	if first := t.Child(t.Root, 0); t.Kind(first) == syntax.Extern {
		return source.Insert(t.Span(first).Start, line+lineBreak)
	}
	start := source.CodeStart(text)
	if start > len(source.ByteOrderMark) || strings.HasPrefix(text, "#!") {
		return source.Insert(int32(start), lineBreak+line)
	}
	return source.Insert(int32(start), line+lineBreak)
}

func (r *resolver) reportUnknownVariable(name syntax.NodeID) {
	d := diag.Diagnostic{
		Code:    diag.UnknownVariable,
		Message: fmt.Sprintf("there is no variable `%s` here", r.tree.Name(name)),
		Help:    "a variable is a parameter, or is bound by `var` or `for` around its use",
	}
	if id := r.globals[r.tree.Symbol(name)]; id != 0 && r.isDeclared(id) {
		d.Help = fmt.Sprintf("a function is not a value; to call it, write `%s(...)`", r.tree.Name(name))
	} else {
		r.suggest(&d, name, r.open, func(*Binding) bool { return true })
	}
	if r.function == syntax.None {
		r.report(name, r.tree.Span(name), d)
		return
	}
	if r.reportMissing(r.function, name, d); d.Fixes == nil && r.inError == 0 {
		r.doubt(r.function)
	}
}

// reportMissing reports the first use of a missing name, and points from there
// at the others. A name that may be misspelt is reported at each use, with its fix.
func (r *resolver) reportMissing(function, name syntax.NodeID, d diag.Diagnostic) {
	const mostLabels = 3
	key := missingName{function, r.tree.Symbol(name)}
	if index, seen := r.static.reported[key]; seen {
		if first := &r.Diagnostics[index]; len(first.Labels) < mostLabels {
			first.Labels = append(first.Labels, diag.Label{Location: r.tree.Location(name), Message: "also used here"})
		}
		return
	}
	index := len(r.Diagnostics)
	r.report(name, r.tree.Span(name), d)
	if len(r.Diagnostics) > index && (d.Fixes == nil || d.Fixes[0].Safe) {
		if r.static.reported == nil {
			r.static.reported = map[missingName]int{}
		}
		r.static.reported[key] = index
	}
}
