package resolve

import (
	"fmt"
	"iter"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

const (
	codeOwnInitializer diag.Code = "own-initializer"
	codeBadReturn      diag.Code = "bad-return"
	codeBadThis        diag.Code = "bad-this"
	codeBadSuper       diag.Code = "bad-super"
	codeInheritsItself diag.Code = "inherits-itself"
)

// report records an error, unless broken text may be its cause. The book's
// wording, if any, is what follows the place.
func (r *resolver) report(n syntax.NodeID, span source.Span, d diag.Diagnostic) {
	if r.inError > 0 || r.tree.Has(n, syntax.Damaged) {
		return
	}
	d.Location = r.tree.File.At(span)
	if d.Book != "" {
		d.Book = fmt.Sprintf("Error at '%s': %s", r.tree.File.Slice(span), d.Book)
	}
	r.Diagnostics = append(r.Diagnostics, d)
}

// keyword returns the span of the word that starts a node.
func (r *resolver) keyword(n syntax.NodeID, word string) source.Span {
	span := r.tree.Span(n)
	return source.Span{Start: span.Start, End: min(span.End, span.Start+int32(len(word)))}
}

func (r *resolver) reportDuplicate(code diag.Code, name syntax.NodeID, earlier BindingID) {
	first := r.Bindings[earlier].Decl
	if r.tree.Has(first, syntax.Damaged) {
		return
	}
	r.report(name, r.tree.Span(name), diag.Diagnostic{
		Code:    code,
		Message: fmt.Sprintf("`%s` is declared twice in the same scope", r.tree.Name(name)),
		Hint:    "declared again here",
		Labels:  []diag.Label{{Location: r.tree.Location(first), Message: "first declared here"}},
		Help:    "give one of them another name",
		Book:    "Already a variable with this name in this scope.",
	})
}

func (r *resolver) reportOwnInitializer(name syntax.NodeID) {
	r.report(name, r.tree.Span(name), diag.Diagnostic{
		Code:    codeOwnInitializer,
		Message: fmt.Sprintf("the local variable `%s` is read in its own initializer", r.tree.Name(name)),
		Hint:    "it has no value yet",
		Help:    "to use an outer variable of this name, give the new one another name",
		Book:    "Can't read local variable in its own initializer.",
	})
}

func (r *resolver) checkReturn(n syntax.NodeID) {
	switch {
	case r.function == syntax.None:
		r.report(n, r.keyword(n, "return"), diag.Diagnostic{
			Code:    codeBadReturn,
			Message: "this `return` is not inside a function",
			Help:    "to end the program here, call `exit(0)`",
			Book:    "Can't return from top-level code.",
		})
	case r.tree.Op(r.function) == syntax.Initializer && r.tree.Child(n, 0) != syntax.None:
		r.report(n, r.keyword(n, "return"), diag.Diagnostic{
			Code:    codeBadReturn,
			Message: "`init` cannot return a value",
			Help:    "`init` always yields the new instance; a bare `return;` leaves it early",
			Book:    "Can't return a value from an initializer.",
		})
	}
}

func (r *resolver) useThis(n syntax.NodeID) {
	r.read(n, r.this)
	if r.this == 0 {
		r.report(n, r.tree.Span(n), diag.Diagnostic{
			Code:    codeBadThis,
			Message: "`this` is used outside a class",
			Help:    "only a method has a `this`; a plain function can take the object as a parameter",
			Book:    "Can't use 'this' outside of a class.",
		})
	}
}

func (r *resolver) useSuper(n syntax.NodeID) {
	r.read(n, r.super)
	if this := r.tree.Child(n, 0); this != syntax.None {
		r.read(this, r.this)
	}
	switch {
	case r.this == 0:
		r.report(n, r.keyword(n, "super"), diag.Diagnostic{
			Code:    codeBadSuper,
			Message: "`super` is used outside a class",
			Help:    "only a method of a class with a superclass has a `super`",
			Book:    "Can't use 'super' outside of a class.",
		})
	case r.super == 0:
		r.report(n, r.keyword(n, "super"), diag.Diagnostic{
			Code:    codeBadSuper,
			Message: "`super` is used in a class that has no superclass",
			Help:    "name a superclass, as in `class Child < Parent`, or use `this`",
			Book:    "Can't use 'super' in a class with no superclass.",
		})
	}
}

func (r *resolver) checkSuperclass(class syntax.NodeID) {
	name, superclass, _ := r.tree.Class(class)
	if r.Of[name] != 0 && r.Of[name] == r.Of[superclass] {
		r.report(superclass, r.tree.Span(superclass), diag.Diagnostic{
			Code:    codeInheritsItself,
			Message: fmt.Sprintf("the class `%s` inherits from itself", r.tree.Name(name)),
			Help:    "name another class after `<`, or leave the superclass out",
			Book:    "A class can't inherit from itself.",
		})
	}
}

// suggest adds the fix that respells a name as the nearest of the bindings that fit.
func (r *resolver) suggest(d *diag.Diagnostic, name syntax.NodeID, among []BindingID, fits func(*Binding) bool) {
	r.suggestions++
	if r.suggestions > diag.MaxShown {
		return
	}
	if near := diag.Nearest(r.tree.Name(name), r.declaredNames(among, fits)); near != "" {
		d.Help = fmt.Sprintf("did you mean `%s`?", near)
		d.Fixes = []diag.Fix{diag.Respell(r.tree.Span(name), near)}
	}
}

func (r *resolver) declaredNames(ids []BindingID, fits func(*Binding) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, id := range ids {
			if b := &r.Bindings[id]; b.Decl != syntax.None && fits(b) && !yield(r.tree.Names[b.Name]) {
				return
			}
		}
	}
}
