package lint

import (
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// checkEffect checks an expression whose value is thrown away.
func (c *checker) checkEffect(n syntax.NodeID) {
	t := c.Tree
	if c.dead > 0 || c.inMacro > 0 || t.Has(n, syntax.Generated) || !c.isIdle(n) || c.isUnreliable(n) {
		return
	}
	d := diag.Diagnostic{Code: codeNoEffect, Message: "the value of this expression is never used", Unnecessary: true}
	left, right := t.Pair(n)
	switch {
	case t.Kind(n) == syntax.Assign:
		d.Message = "assigning " + c.subject(left) + " to itself changes nothing"
		if c.method != syntax.None {
			d.Help = "to store it in a field, assign to `this." + t.Name(left) + "`"
			d.Fixes = []diag.Fix{diag.Respell(t.Span(left), "this."+t.Name(left))}
		}
	case t.Op(n) == syntax.Equal && (t.Kind(left) == syntax.Name || t.Kind(left) == syntax.Get || t.Kind(left) == syntax.Index):
		d.Help = "`" + c.Language.Equality + "` compares; to assign, write `=`"
		if t.Kind(right) != syntax.Name || t.Symbol(left) != t.Symbol(right) {
			operator := int(t.Nodes[n].Value)
			d.Fixes = []diag.Fix{diag.Respell(source.SpanOf(operator, operator+len(c.Language.Equality)), "=")}
		}
	case c.Types.Of(n).Kinds == lang.FunctionType && t.Kind(n) != syntax.Lambda:
		c.adviseCall(&d, n)
	default:
		d.Help = "print it or keep it in a variable, or else remove it"
	}
	c.warn(t.Span(n), d)
}

// adviseCall explains a function that is named where it should be called.
func (c *checker) adviseCall(d *diag.Diagnostic, n syntax.NodeID) {
	t, span := c.Tree, c.Tree.Span(n)
	d.Message = c.subject(n) + " is named here, but not called"
	d.Help = "a call needs parentheses"
	function := c.Types.Of(n).Decl
	takesNothing := t.Kind(function).IsDeclaration() && len(t.Children(t.Child(function, 1))) == 0
	switch {
	case c.Language.Calls == lang.CalleeInside && strings.HasPrefix(t.File.Text[span.End:], "("):
		d.Help = "the function's name goes inside the parentheses: `(" + t.File.Slice(span) + " ...)`"
		d.Fixes = []diag.Fix{{Title: "Move the `(`", Edits: []source.Edit{
			source.Insert(span.Start, "("), {Span: source.Span{Start: span.End, End: span.End + 1}, Text: " "},
		}}}
	case n == c.statement && takesNothing:
		d.Fixes = diag.Offer("Call it", source.Insert(span.End, "()"))
	}
}

// isIdle reports whether an expression's last operation has no effect, as in `a + f()`.
func (c *checker) isIdle(n syntax.NodeID) bool {
	t := c.Tree
	switch kind := t.Kind(n); kind {
	case syntax.Group, syntax.And, syntax.Or:
		return c.isIdle(t.LastChild(n))
	case syntax.Assign:
		target, value := t.Pair(n)
		return t.Op(n) == syntax.NoOp && t.Kind(target) == syntax.Name && t.Kind(value) == syntax.Name && c.Names.Of[target] == c.Names.Of[value]
	case syntax.Get, syntax.Super:
		return !c.Types.MayRunGetter(n)
	case syntax.Unary, syntax.Binary, syntax.Lambda, syntax.Index, syntax.Array, syntax.Interpolation:
		return true
	case syntax.ListOf:
		return t.Has(n, syntax.Literal)
	default:
		return kind.IsLeaf() && kind != syntax.Missing
	}
}
