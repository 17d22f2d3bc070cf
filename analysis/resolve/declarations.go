package resolve

import (
	"fmt"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file holds the static errors of a language in which a name must be declared
// before it is used: [lang.Rules.DeclareBeforeCall] and [lang.Rules.NoGlobalVariables].

type declarationState struct {
	// defined says, by Symbol, whether the file has a top-level Function. It is made on demand.
	defined []bool
	// lostName means that a declaration above is too broken to say what it declares.
	lostName bool
	// reported holds the index of the diagnostic for each missing name. Its other
	// uses are the same mistake, and become labels.
	reported map[missingName]int
	// suspectParameters holds the declarations whose parameter list may be the mistake.
	// Calls are not counted against these, so that one mistake gives one error.
	suspectParameters map[syntax.NodeID]bool
}

// A missingName is a variable that a function lacks, or a function that the file lacks.
type missingName struct {
	function syntax.NodeID
	name     syntax.Symbol
}

// declareFunction declares a Function or an Extern.
func (r *resolver) declareFunction(n syntax.NodeID) {
	t := r.tree
	name, parameters, _ := t.Function(n)
	r.declarations.lostName = r.declarations.lostName || t.Has(name, syntax.Damaged)
	if t.Symbol(name) == 0 {
		return
	}
	id := r.global(r.functionSpace, t.Symbol(name))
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
		agrees := r.checkCount(t.Child(n, 1), name, id, len(parameters), "this declaration has")
		if !agrees {
			r.suspectParametersOf(n)
		}
	}
	if b.Decl == syntax.None {
		b.visibleFrom = t.Span(name).End
	}
	if defines || b.Decl == syntax.None {
		b.Decl, b.Owner, b.Kind = name, n, lang.Function
	}
}

func (r *resolver) suspectParametersOf(declaration syntax.NodeID) {
	if r.declarations.suspectParameters == nil {
		r.declarations.suspectParameters = map[syntax.NodeID]bool{}
	}
	r.declarations.suspectParameters[declaration] = true
}

func (r *resolver) isDefinedInFile(symbol syntax.Symbol) bool {
	if r.declarations.defined == nil {
		r.declarations.defined = make([]bool, len(r.tree.Names))
		r.tree.Definitions(r.tree.Root, func(n syntax.NodeID) {
			if r.tree.Kind(n) == syntax.Function {
				r.declarations.defined[r.tree.Symbol(r.tree.Child(n, 0))] = true
			}
		})
	}
	return r.declarations.defined[symbol]
}

// isDeclared reports whether the text so far, or an earlier entry, declares a function.
func (r *resolver) isDeclared(id BindingID) bool {
	if r.Bindings[id].Decl != syntax.None {
		return true
	}
	outside := r.Outside[id]
	return outside != nil && outside.Origin == lang.FromProgram
}

// checkDeclared checks that a call stands below a declaration, and agrees with it.
func (r *resolver) checkDeclared(call syntax.NodeID, id BindingID) {
	if !r.isDeclared(id) {
		r.reportUndeclared(call, id)
		return
	}
	callee, arguments := r.tree.Call(call)
	r.checkCount(call, callee, id, len(arguments), "this call gives")
}

// checkCount compares the count in a call or a parameter list with a function's
// declaration. If they differ, it reports an error and returns false.
func (r *resolver) checkCount(list, name syntax.NodeID, id BindingID, count int, subject string) bool {
	t := r.tree
	var want int
	b := &r.Bindings[id]
	switch {
	case b.Decl != syntax.None:
		parameters := t.Child(b.Owner, 1)
		if t.Has(parameters, syntax.Damaged) || r.declarations.suspectParameters[b.Owner] {
			return true
		}
		want = len(t.Children(parameters))
	case r.Outside[id] != nil:
		want = len(r.Outside[id].Parameters)
	default:
		return true
	}
	if count == want {
		return true
	}
	d := diag.Diagnostic{
		Code:    diag.ArgumentCount,
		Message: fmt.Sprintf("`%s` takes %s, but %s %d", t.Name(name), diag.Plural(want, "argument"), subject, count),
	}
	if b.Decl != syntax.None {
		d.Labels = []diag.Label{{Location: t.Location(b.Decl), Message: "declared here"}}
	}
	r.report(list, t.Span(name), d)
	return false
}

func (r *resolver) reportUndeclared(call syntax.NodeID, id BindingID) {
	t, language := r.tree, r.env.Language
	callee, arguments := t.Call(call)
	if r.declarations.lostName {
		return
	}
	d := diag.Diagnostic{
		Code:    diag.UnknownFunction,
		Message: fmt.Sprintf("no function `%s` is declared above this call", t.Name(callee)),
		Help:    language.Help.UndeclaredFunction,
	}
	switch outside := r.Outside[id]; {
	case r.isDefinedInFile(t.Symbol(callee)):
		d.Help = language.Help.FunctionBelow
	case outside != nil:
		extern := language.Signature(outside) + language.Terminator
		d.Help = fmt.Sprintf("the library has it: declare it above with `%s`", extern)
		if outside.Accepts(len(arguments)) {
			d.Fixes = []diag.Fix{{Title: fmt.Sprintf("Add `%s`", extern), Edits: []source.Edit{r.atTop(extern)}, Safe: true}}
		}
	default:
		r.adviseForeign(&d, callee)
		r.suggest(&d, callee, r.globals[r.functionSpace], func(b *Binding) bool { return len(t.Children(t.Child(b.Owner, 1))) == len(arguments) })
	}
	r.reportMissing(syntax.None, callee, d)
}

// adviseForeign explains a missing name that is a word of another language.
func (r *resolver) adviseForeign(d *diag.Diagnostic, name syntax.NodeID) {
	if row := r.env.Language.Foreign.Name(r.tree.Name(name)); row != nil {
		d.Help = row.Advice(r.env.Language.Title)
	}
}

// atTop returns the edit that adds a line to the Externs that start the file.
// If there are none it goes first, so that no comment loses its item.
func (r *resolver) atTop(line string) source.Edit {
	t, text := r.tree, r.tree.File.Text
	lineBreak := source.LineBreak(text)
	if first := t.Child(t.Root, 0); t.Kind(first) == syntax.Extern {
		return source.Insert(t.Span(first).Start, line+lineBreak)
	}
	return source.InsertFirstLine(text, line)
}

func (r *resolver) reportUnknownVariable(name syntax.NodeID) {
	d := diag.Diagnostic{
		Code:    diag.UnknownVariable,
		Message: fmt.Sprintf("there is no variable `%s` here", r.tree.Name(name)),
		Help:    r.env.Language.Help.UnknownVariable,
	}
	if id := r.globals[r.functionSpace][r.tree.Symbol(name)]; id != 0 && r.isDeclared(id) {
		d.Help = fmt.Sprintf("a function is not a value; to call it, write `%s(...)`", r.tree.Name(name))
	} else {
		r.adviseForeign(&d, name)
		r.suggest(&d, name, r.open, func(*Binding) bool { return true })
	}
	if r.function == syntax.None {
		r.report(name, r.tree.Span(name), d)
		return
	}
	r.reportMissing(r.function, name, d)
	if d.Fixes == nil && r.inError == 0 {
		// The name may be a parameter that was left out.
		r.suspectParametersOf(r.function)
	}
}

// reportMissing reports the first use of a missing name, and points from there
// at the others. A name that may be misspelt is reported at each use, with its fix.
func (r *resolver) reportMissing(function, name syntax.NodeID, d diag.Diagnostic) {
	const mostLabels = 3
	key := missingName{function, r.tree.Symbol(name)}
	if index, seen := r.declarations.reported[key]; seen {
		if first := &r.Diagnostics[index]; len(first.Labels) < mostLabels {
			first.Labels = append(first.Labels, diag.Label{Location: r.tree.Location(name), Message: "also used here"})
		}
		return
	}
	index := len(r.Diagnostics)
	r.report(name, r.tree.Span(name), d)
	if len(r.Diagnostics) > index && (d.Fixes == nil || d.Fixes[0].Safe) {
		if r.declarations.reported == nil {
			r.declarations.reported = map[missingName]int{}
		}
		r.declarations.reported[key] = index
	}
}
