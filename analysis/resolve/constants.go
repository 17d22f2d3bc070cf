package resolve

import (
	"fmt"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file holds the static errors of constants.

const codeBadConstant diag.Code = "bad-constant"

func (r *resolver) declareConstant(n syntax.NodeID, id BindingID) {
	r.hasConstants = true
	if id != 0 {
		r.Bindings[id].Flags |= Constant
	}
	if name, value := r.tree.Pair(n); value == syntax.None {
		r.report(n, r.tree.Span(name), diag.Diagnostic{
			Code:    codeBadConstant,
			Message: fmt.Sprintf("the constant `%s` needs a value", r.tree.Name(name)),
			Help:    "give it one after `=`; a variable that gets its value later is declared with `var`",
			Fixes:   r.toVariable(n),
			Book:    "Constant must be initialized.",
		})
	}
}

func (r *resolver) toVariable(constant syntax.NodeID) []diag.Fix {
	return diag.Offer("Declare it with `var`", source.Edit{Span: r.keyword(constant, "const"), Text: "var"})
}

// checkConstants finds the assignments to constants. It runs last, since a function
// may assign a global that is declared further down.
func (r *resolver) checkConstants() {
	t := r.tree
	t.Walk(t.Root, func(n syntax.NodeID) bool {
		target := t.Child(n, 0)
		if t.Kind(n) != syntax.Assign || t.Kind(target) != syntax.Name {
			return t.Kind(n) != syntax.Error
		}
		d := diag.Diagnostic{
			Code:    codeBadConstant,
			Message: fmt.Sprintf("`%s` is a constant, so it cannot be assigned", t.Name(target)),
			Help:    "declare it with `var` if it is to change",
			Book:    "Can't assign to a constant.",
		}
		b, outside := &r.Bindings[r.Of[target]], r.Outside[r.Of[target]]
		if b.Is(Constant) && t.Op(b.Owner) == syntax.Const {
			d.Labels, d.Fixes = []diag.Label{{Location: t.Location(b.Decl), Message: "declared here"}}, r.toVariable(b.Owner)
		}
		if b.Is(Constant) || b.Decl == syntax.None && outside != nil && outside.Constant {
			r.report(target, t.Span(target), d)
		}
		return true
	})
}
