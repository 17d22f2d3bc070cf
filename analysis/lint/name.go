package lint

import (
	"cmp"
	"fmt"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// A role is what a Name stands as, which limits what may replace it.
type role uint8

const (
	asValue role = iota
	asTarget
	asSuperclass
)

func (c *checker) checkName(n syntax.NodeID, as role) {
	id := c.Names.Of[n]
	b := &c.Names.Bindings[id]
	switch {
	case id == 0 || b.Space == resolve.Functions: // the resolver has checked it
	case !b.IsGlobal() && !b.Is(resolve.UsedEarly):
		if b.Is(resolve.Captured) && b.Is(resolve.Assigned) {
			c.noteCapture(n, b)
		}
	case c.isUndefined(n):
		c.reportUndefined(n, as)
	case b.Decl == syntax.None: // the environment has it
	case c.Types.IsEarly(n):
		c.reportWillFail(n, diag.Diagnostic{
			Code:    diag.UnboundName,
			Message: fmt.Sprintf("`%s` is used before its definition has run", c.Tree.Name(n)),
			Labels:  c.label(b.Decl, "it is defined here"),
			Help:    "move the definition above this use",
		}, n)
	case b.IsGlobal() && c.function != syntax.None && c.Tree.EndsBefore(c.function, b.Owner) && !b.Is(resolve.InEnvironment):
		c.noteStep(n, syntax.None)
	}
}

func (c *checker) isUndefined(name syntax.NodeID) bool {
	return c.Names.IsUndefined(c.Names.Of[name]) && !c.Types.Evaluates && !c.Language.Rules.DeclareBeforeCall
}

func (c *checker) undefined(name syntax.NodeID) diag.Diagnostic {
	return diag.Diagnostic{Code: diag.UnboundName, Message: fmt.Sprintf("`%s` is not defined", c.Tree.Name(name))}
}

func (c *checker) reportUndefined(n syntax.NodeID, as role) {
	if c.dead > 0 || c.isInBrokenText(n) || c.nameIsLost {
		return
	}
	d := c.undefined(n)
	if as == asTarget {
		d.Help = "an assignment does not declare a variable: declare it first"
	}
	// The first explanation that fits is the one to give.
	for _, advise := range []func(*diag.Diagnostic, syntax.NodeID, role) bool{c.adviseExtension, c.adviseForeign, c.adviseMember, c.adviseScope, c.adviseInfix} {
		explained := advise(&d, n, as)
		if explained {
			break
		}
	}
	c.reportWillFail(n, d)
}

// adviseMember explains a bare name in a method that is one of the class's properties.
func (c *checker) adviseMember(d *diag.Diagnostic, n syntax.NodeID, as role) bool {
	if c.method == syntax.None || as == asSuperclass {
		return false
	}
	t := c.Tree
	class := c.Types.ClassOf(c.Types.OfBinding(c.Names.Of[c.method]))
	if class == nil || !c.maySearch(len(c.Types.Named(t.Symbol(n)))) {
		return false
	}
	member := c.Types.Lookup(class, t.Symbol(n))
	if member == nil {
		return false
	}
	d.Help = fmt.Sprintf("a property is always reached through an object: write `this.%s`", t.Name(n))
	d.Labels = c.label(member.Name, "the property of this name")
	d.Fixes = []diag.Fix{diag.Respell(t.Span(n), "this."+t.Name(n))}
	return true
}

// adviseScope looks for a local of the name that is out of scope, and for a near name that is in it.
func (c *checker) adviseScope(d *diag.Diagnostic, n syntax.NodeID, as role) bool {
	t := c.Tree
	if !c.maySearch(len(c.Names.Bindings)) {
		return false
	}
	if namesake := c.namesake(n); namesake != nil {
		d.Labels = c.label(namesake.Decl, "this `%s` is local to another scope", t.Name(n))
		d.Help = "a local is known only in its own scope: declare it in one that holds both places"
		if c.scopeHolds(namesake, n) {
			d.Labels = c.label(namesake.Decl, "this `%s` comes too late", t.Name(n))
			d.Help = "a local is known only below its declaration: move that up, or declare a variable above and assign it later"
			if t.Kind(c.Names.Scopes[namesake.Scope].Node) == syntax.Let {
				d.Help = cmp.Or(c.Language.Help.SiblingInLet, d.Help)
			}
		}
	}
	near := c.nearest(t.Name(n), c.visibleNames(n, as))
	if near != "" {
		d.Help, d.Fixes = didYouMean(near), []diag.Fix{diag.Respell(t.Span(n), near)}
	}
	return near != ""
}

// adviseInfix explains a name such as `n-1`, in a language whose names may hold operators.
func (c *checker) adviseInfix(d *diag.Diagnostic, n syntax.NodeID, _ role) bool {
	name := c.Tree.Name(n)
	head := strings.TrimRight(name, "0123456789")
	last := len(head) - 1
	if head == name || last < 1 || !strings.Contains("+-*/", head[last:]) {
		return false
	}
	d.Help = fmt.Sprintf("this is read as one name; for arithmetic, write `(%s %s %s)`", head[last:], head[:last], name[len(head):])
	return true
}

// namesake returns the local of a Name's spelling that is nearest to it, or nil.
func (c *checker) namesake(n syntax.NodeID) (nearest *resolve.Binding) {
	t := c.Tree
	distance := func(b *resolve.Binding) int32 {
		gap := t.Span(b.Decl).Start - t.Span(n).Start
		return max(gap, -gap)
	}
	bindings, symbol := c.Names.Bindings, t.Symbol(n)
	for i := range bindings {
		if b := &bindings[i]; b.Name == symbol && !b.IsGlobal() && b.Decl != syntax.None && (nearest == nil || distance(b) < distance(nearest)) {
			nearest = b
		}
	}
	return nearest
}

func (c *checker) scopeHolds(b *resolve.Binding, n syntax.NodeID) bool {
	return c.Tree.Span(c.Names.Scopes[b.Scope].Node).Covers(c.Tree.Span(n))
}

func (c *checker) isInScope(local *resolve.Binding, n syntax.NodeID) bool {
	return local.IsVisibleAt(c.Tree.Span(n).Start) && c.scopeHolds(local, n)
}

// canReplace reports whether a binding is in scope and has a value at a Name, so that it can be suggested there.
func (c *checker) canReplace(b *resolve.Binding, n syntax.NodeID) bool {
	t := c.Tree
	use := t.Span(n)
	switch {
	case b.Decl == syntax.None || b.Kind == lang.Macro || t.Has(b.Decl, syntax.Generated):
		return false
	case !b.IsGlobal() && !c.isInScope(b, n):
		return false
	case t.Kind(b.Owner) == syntax.Class && t.Child(b.Owner, 1) == n:
		return false // a class cannot be its own superclass
	case b.Kind == lang.Parameter || c.Names.Scopes[b.Scope].Function != c.function:
		return true // it may get its value before this function is called
	default:
		return t.Span(b.Owner).End <= use.Start
	}
}
