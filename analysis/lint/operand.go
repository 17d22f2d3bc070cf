package lint

import (
	"fmt"

	"lectern/analysis/diag"
	"lectern/analysis/infer"
	"lectern/analysis/lang"
	"lectern/analysis/syntax"
)

// allows reports whether an operand may have one of the kinds that it must have.
// If the operand is a parameter, it also notes that its function needs such an argument.
func (c *checker) allows(operand syntax.NodeID, kinds lang.Types) bool {
	t := c.Types.Of(operand)
	if c.unconditional && t.Kinds&^kinds != 0 {
		c.noteNeed(operand, kinds)
	}
	return t.Kinds == 0 || t.CanBe(kinds)
}

func (c *checker) checkOperator(n syntax.NodeID) {
	t := c.Tree
	switch op := t.Op(n); op {
	case syntax.Concat:
		c.checkConcatenation(n)
	case syntax.Not, syntax.NonZero, syntax.Equal, syntax.NotEqual:
	case syntax.Add:
		c.checkAddition(n)
	default:
		for _, operand := range t.Children(n) {
			if c.allows(operand, lang.FloatType) {
				continue
			}
			d := diag.Diagnostic{
				Code:    diag.Type,
				Message: fmt.Sprintf("`%s` works only on numbers, but %s", op, c.describe(operand)),
				Labels:  c.sourceOf(operand),
			}
			if inner := t.Op(operand); isOrdering(op) && isOrdering(inner) {
				d.Help = "comparisons do not chain: write `a < b and b < c`"
			}
			c.reportWillFail(operand, d, operand)
			return
		}
	}
}

func isOrdering(op syntax.Op) bool { return syntax.Less <= op && op <= syntax.GreaterEqual }

func (c *checker) checkAddition(n syntax.NodeID) {
	left, right := c.Tree.Pair(n)
	a, b := c.Types.Of(left), c.Types.Of(right)
	if c.allows(left, b.Kinds&infer.Addable) && c.allows(right, a.Kinds&infer.Addable) {
		return
	}
	d := diag.Diagnostic{Code: diag.Type, Message: "`+` needs two numbers or two strings, but "}
	at, causes := n, []syntax.NodeID{left, right}
	if a.CanBe(infer.Addable) && b.CanBe(infer.Addable) {
		d.Message += fmt.Sprintf("these are %s and %s", c.noun(a), c.noun(b))
	} else {
		at = left
		if a.CanBe(infer.Addable) {
			at = right
		}
		d.Message, d.Labels, causes = d.Message+c.describe(at), c.sourceOf(at), []syntax.NodeID{at}
	}
	if extension := c.Language.Help.Concatenation; extension != "" && (a.Kinds == lang.StringType || b.Kinds == lang.StringType) {
		d.File, d.Help = c.Tree.File, "print each value by itself"
		d.Message += fmt.Sprintf(", and the `%s` extension is off", extension)
		c.Language.AskFor(extension, &d)
	}
	c.reportWillFail(at, d, causes...)
}

func (c *checker) checkSplice(n syntax.NodeID) {
	if list := c.Tree.Child(n, 0); !c.allows(list, lang.ListType) {
		c.reportWillFail(list, diag.Diagnostic{Code: diag.Type, Message: "only a list can be spliced, but " + c.describe(list)}, list)
	}
}

func (c *checker) checkSuperclass(name syntax.NodeID) {
	if name == syntax.None {
		return
	}
	c.checkName(name, asSuperclass)
	if !c.allows(name, lang.ClassType) {
		c.reportWillFail(name, diag.Diagnostic{
			Code:    diag.Type,
			Message: "a superclass must be a class, but " + c.describe(name),
			Labels:  c.sourceOf(name),
		}, name)
	}
}
