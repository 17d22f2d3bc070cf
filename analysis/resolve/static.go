package resolve

import (
	"fmt"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/syntax"
)

// This file holds the rules of [lang.Rules.StaticFunctions].

// declareStatic declares a Function or an Extern.
func (r *resolver) declareStatic(n syntax.NodeID) {
	t := r.tree
	name, parameters, _ := t.Function(n)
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
		r.checkCount(t.Child(n, 1), name, id, len(parameters), "this declaration has")
	}
	if defines || b.Decl == syntax.None {
		b.Decl, b.Owner, b.Kind = name, n, lang.Function
	}
}

func (r *resolver) isDefinedInFile(symbol syntax.Symbol) bool {
	if r.defined == nil {
		r.defined = make([]bool, len(r.tree.Names))
		r.tree.Definitions(r.tree.Root, func(n syntax.NodeID) {
			if r.tree.Kind(n) == syntax.Function {
				r.defined[r.tree.Symbol(r.tree.Child(n, 0))] = true
			}
		})
	}
	return r.defined[symbol]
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

// checkCount compares the count in a call or a parameter list with what is known of a function.
func (r *resolver) checkCount(list, name syntax.NodeID, id BindingID, count int, subject string) {
	t := r.tree
	var want int
	var labels []diag.Label
	switch b, outside := &r.Bindings[id], r.Outside[id]; {
	case b.Decl != syntax.None:
		parameters := t.Child(b.Owner, 1)
		if t.Has(parameters, syntax.Damaged) {
			return
		}
		want = len(t.Children(parameters))
		labels = []diag.Label{{Location: t.Location(b.Decl), Message: "declared here"}}
	case outside != nil:
		want = len(outside.Parameters)
	default:
		return
	}
	if count != want {
		r.report(list, t.Span(name), diag.Diagnostic{
			Code:    diag.ArgumentCount,
			Message: fmt.Sprintf("`%s` takes %s, but %s %d", t.Name(name), diag.Plural(want, "argument"), subject, count),
			Labels:  labels,
		})
	}
}

func (r *resolver) reportUndeclared(call syntax.NodeID, id BindingID) {
	t := r.tree
	callee := t.Child(call, 0)
	written := t.File.Slice(t.Span(callee))
	d := diag.Diagnostic{
		Code:    codeUnknownFunction,
		Message: fmt.Sprintf("no function `%s` is declared above this call", written),
		Help:    "put a `def` or an `extern` for it above",
	}
	switch {
	case t.Op(call) != syntax.NoOp:
		d.Code = codeUnknownOperator
		d.Message = fmt.Sprintf("`%s` is not a known operator here", written)
		d.Help = fmt.Sprintf("define it above, with `def unary%s(x)` or `def binary%[1]s(a b)`", written)
	case r.Outside[id] != nil:
		d.Help = fmt.Sprintf("the library has `%s`: declare it above with `extern`", written)
	case !r.isDefinedInFile(t.Symbol(callee)):
		r.suggest(&d, callee, r.globals)
	}
	r.report(callee, t.Span(callee), d)
}
