package resolve

import (
	"fmt"
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/syntax"
)

// This file holds the static errors of `break`, `continue` and `switch`.

const (
	codeBadJump diag.Code = "bad-jump"
	codeBadCase diag.Code = "bad-case"
)

// surroundings are the statements around the current node, within its function.
type surroundings struct {
	inLoop bool
	// inOuterLoop means that a loop is around the function itself.
	inOuterLoop bool
	// caseBody is the Block of the innermost Case.
	caseBody syntax.NodeID
}

func (r *resolver) loop(n syntax.NodeID) {
	outer := r.around
	r.around.inLoop = true // its clauses are expressions, which hold a jump only inside a function
	r.children(n)
	r.around = outer
}

func (r *resolver) switchStatement(n syntax.NodeID) {
	t, outer := r.tree, r.around
	value, cases := t.Switch(n)
	r.node(value)
	for _, c := range cases {
		r.around.caseBody = t.Child(c, 1)
		r.node(c)
	}
	r.around = outer

	first := slices.IndexFunc(cases, t.IsDefault)
	if first < 0 || first == len(cases)-1 {
		return
	}
	d := diag.Diagnostic{
		Code: codeBadCase, Message: "`default` must be the last case of its `switch`", Help: "move it below the others",
		Book: "Can't have another case after the default case.",
	}
	at := cases[first]
	if second := slices.IndexFunc(cases[first+1:], t.IsDefault); second >= 0 {
		d.Message, d.Help = "this `switch` has a second `default`", "remove one of them"
		d.Labels = []diag.Label{{Location: t.File.At(r.keyword(at, "default")), Message: "the first is here"}}
		at = cases[first+1+second]
	}
	r.report(n, r.keyword(at, "default"), d)
}

func (r *resolver) checkJump(n syntax.NodeID, word string) {
	if r.around.inLoop {
		return
	}
	d := diag.Diagnostic{
		Code:    codeBadJump,
		Message: fmt.Sprintf("this `%s` is not inside a loop", word),
		Help:    "to leave a function, use `return`",
		Book:    fmt.Sprintf("Can't use '%s' outside of a loop.", word),
	}
	switch body := r.around.caseBody; {
	case body != syntax.None && r.tree.Kind(n) == syntax.Break:
		d.Help = "no case falls through to the next, so none needs a `break`"
		if r.tree.LastStatement(body) == n {
			d.Fixes = []diag.Fix{diag.Removal("Remove the `break`", r.tree.Location(n))}
		}
	case r.around.inOuterLoop:
		d.Help = "it cannot reach the loop outside its function"
	}
	r.report(n, r.keyword(n, word), d)
}
