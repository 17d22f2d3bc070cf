package lint

import (
	"fmt"
	"iter"

	"lectern/analysis/diag"
	"lectern/analysis/infer"
	"lectern/analysis/lang"
	"lectern/analysis/syntax"
)

// requireInstance reports whether the object of a Get may be an instance, and warns if not.
func (c *checker) requireInstance(get syntax.NodeID, what string) bool {
	object := c.Tree.Child(get, 0)
	if c.allows(object, c.Language.WithMembers()) {
		return true
	}
	d := diag.Diagnostic{
		Code:    diag.Type,
		Message: fmt.Sprintf("only instances have %s, but %s", what, c.describe(object)),
		Labels:  c.sourceOf(object),
	}
	if c.Types.Of(object).Kinds == lang.ClassType {
		d.Help = "a class has no " + what + " of its own: call it to make an instance"
	}
	c.reportWillFail(object, d, object)
	return false
}

// checkProperty checks a Get that is read, or a Super.
func (c *checker) checkProperty(n syntax.NodeID) {
	t := c.Tree
	isSuper := t.Kind(n) == syntax.Super
	mayBeInstance := isSuper || c.requireInstance(n, "properties")
	if c.Types.MayRunGetter(n) {
		c.checkGetter(n)
	}
	if !mayBeInstance || !c.Types.IsMissing(n) {
		return
	}
	object, name := t.Pair(n)
	if c.hasFailed(object) || isSuper && c.Names.Of[n] == 0 {
		return
	}
	class := c.Types.Receiver(n)
	if class != nil && t.Has(class.Node, syntax.Damaged) {
		return // the broken text may be this very member
	}
	d := diag.Diagnostic{
		Code:    diag.UndefinedProperty,
		Message: fmt.Sprintf("no class has a method `%s`, and nothing assigns such a field", t.Name(name)),
	}
	if class != nil {
		d.Message = fmt.Sprintf("an instance of `%s` has no property `%s`", c.nameOf(class.Node), t.Name(name))
		d.Help = "declare a method of this name, or assign the field, best in `init`"
		if class.IsMeta {
			d.Message = fmt.Sprintf("the class `%s` itself has no property `%s`", c.nameOf(class.Node), t.Name(name))
			d.Help = "declare a static method of this name, or call the class to make an instance"
		} else if class.Meta != nil && c.Types.Lookup(class.Meta, t.Symbol(name)) != nil {
			d.Help = fmt.Sprintf("it belongs to the class, not to its instances: write `%s.%s`", c.nameOf(class.Node), t.Name(name))
		}
		if isSuper {
			d.Message = fmt.Sprintf("the superclass `%s` has no method `%s`", c.nameOf(class.Node), t.Name(name))
			d.Help = "`super` finds only methods; fields belong to `this`"
		}
	}
	if near := c.nearest(t.Name(name), c.propertyNames(class, isSuper)); near != "" {
		d.Help, d.Fixes = didYouMean(near), []diag.Fix{diag.Respell(t.Span(name), near)}
	}
	c.reportWillFail(name, d, n)
}

// hasFailed reports whether the latest warning says that an expression, or a part of it, will fail.
func (c *checker) hasFailed(n syntax.NodeID) bool {
	if len(c.found) == 0 {
		return false
	}
	latest := &c.found[len(c.found)-1]
	return latest.Severity == diag.Warning && c.Tree.Span(n).Covers(latest.Span)
}

// propertyNames yields the properties of a class, or those of all classes if it is nil.
// For each name that it passes over it yields "", which a search counts against its budget.
func (c *checker) propertyNames(class *infer.Class, methodsOnly bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for symbol := range c.Types.PropertyNames() {
			name := c.Tree.Names[symbol]
			members := c.Types.Named(symbol)
			c.searched += len(members)
			switch {
			case class == nil: // any name will do
			case methodsOnly && c.Types.Method(class, symbol) == nil:
				name = ""
			case members[0].Class != nil && c.Types.Lookup(class, symbol) == nil:
				name = ""
			}
			if !yield(name) {
				return
			}
		}
	}
}

func (c *checker) checkDuplicateMethods() {
	// The methods of one class and name are in order, with at most that class's fields between.
	var previous *infer.Member
	for i := range c.Types.Members {
		m := &c.Types.Members[i]
		if !m.IsMethod {
			continue
		}
		if t := c.Tree; previous != nil && previous.Class == m.Class && t.Symbol(previous.Name) == t.Symbol(m.Name) &&
			!t.Has(m.Class.Node, syntax.Damaged) {
			c.warn(t.Span(m.Name), diag.Diagnostic{
				Code:    codeDuplicateMethod,
				Message: fmt.Sprintf("`%s` has a second method named `%s`", c.nameOf(m.Class.Node), t.Name(m.Name)),
				Hint:    "this one replaces the other",
				Labels:  c.label(previous.Name, "this one can never be called"),
				Help:    "methods are told apart by name alone: rename or remove one",
				Fixes:   []diag.Fix{c.removal("Remove the earlier method", t.Span(previous.Definition))},
			})
		}
		previous = m
	}
}
