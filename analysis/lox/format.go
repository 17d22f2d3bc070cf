package lox

import (
	"slices"

	"lectern/analysis/lang"
	"lectern/analysis/layout"
	"lectern/analysis/syntax"
)

const (
	// continued indents the rest of a long expression, to set it apart from a nested statement.
	continued = 2 * layout.Step
	// A chain with this many calls of methods, if too long, has one on each line.
	manyCalls = 3
	// A chain with this many links may break at any dot.
	manyLinks = 6
)

type formatter struct {
	*layout.Printer
	tree *syntax.Tree
}

// fillers are for [lang.Language.Fillers].
var fillers = []string{";", "x", "{", "(", "."}

func fillersWith(enabled lang.ExtensionSet) []string {
	if enabled.Has(ternaryExtension | switchExtension | constExtension) {
		return slices.Concat(fillers, []string{":", "="})
	}
	return fillers
}

func format(tree *syntax.Tree, p *layout.Printer) {
	formatter{p, tree}.statements(tree.Children(tree.Root))
}

func (f formatter) statements(list []syntax.NodeID) {
	for _, n := range list {
		f.Break()
		f.statement(n)
	}
}

func (f formatter) statement(n syntax.NodeID) {
	t := f.tree
	switch t.Kind(n) {
	case syntax.Block:
		f.braces(t.Children(n))
	case syntax.Class:
		f.class(n)
	case syntax.Function:
		f.Word()
		f.function(n)
	case syntax.Method:
		f.function(n)
	case syntax.If:
		f.Nest(func() { f.ifChain(n) })
	case syntax.While:
		f.governed(t.Child(n, 1), func() { f.condition(t.Child(n, 0)) })
	case syntax.For:
		f.governed(t.Child(n, 3), func() { f.forClauses(n) })
	case syntax.Var:
		f.Word()
		f.Token()
		if t.Child(n, 1) != syntax.None {
			f.assigned(t.Child(n, 1))
		}
		f.Token()
	case syntax.Print, syntax.Return:
		f.Token()
		if t.Child(n, 0) != syntax.None {
			f.Space()
			f.expression(t.Child(n, 0))
		}
		f.Token()
	default:
		f.expression(t.Child(n, 0))
		f.Token()
	}
}

func (f formatter) braces(items []syntax.NodeID) {
	f.Token()
	if len(items) > 0 || f.AtComment() {
		f.Indent(layout.Step, func() {
			f.statements(items)
			f.Comments()
		})
		f.Break()
	}
	f.Token()
}

func (f formatter) class(n syntax.NodeID) {
	_, superclass, methods := f.tree.Class(n)
	f.Word()
	f.Token()
	if superclass != syntax.None {
		f.Infix()
		f.Infix()
	}
	f.Join()
	f.braces(methods)
}

func (f formatter) function(n syntax.NodeID) {
	_, parameters, body := f.tree.Function(n)
	f.Token()
	f.Arguments(f.tree, parameters, f.expression)
	f.Join()
	f.statement(body)
}

func (f formatter) ifChain(n syntax.NodeID) {
	for {
		condition, then, otherwise := f.tree.If(n)
		f.governed(then, func() { f.condition(condition) })
		switch {
		case otherwise == syntax.None:
			return
		case f.tree.Kind(then) == syntax.Block:
			f.Join()
		default:
			f.Break()
		}
		if f.tree.Kind(otherwise) != syntax.If {
			f.governed(otherwise, f.Token)
			return
		}
		f.Token()
		f.Chain()
		n = otherwise
	}
}

// governed writes the head of an `if`, an `else` or a loop, and its body.
func (f formatter) governed(body syntax.NodeID, head func()) {
	line := f.Line
	switch f.tree.Kind(body) {
	case syntax.Block:
		head()
		f.Join()
		f.statement(body)
		return
	case syntax.If, syntax.While, syntax.For:
		line = f.Break
	}
	f.Group(func() {
		head()
		f.Indent(layout.Step, func() {
			line()
			f.statement(body)
		})
	})
}

func (f formatter) condition(n syntax.NodeID) {
	f.Word()
	f.Token()
	f.expression(n)
	f.Token()
}

func (f formatter) forClauses(n syntax.NodeID) {
	initializer, condition, step, _ := f.tree.Loop(n)
	clause := func(n syntax.NodeID) {
		if n != syntax.None {
			f.Line()
			f.expression(n)
		}
		f.Token()
	}
	f.Word()
	f.Token()
	f.Group(func() {
		f.Align(func() {
			if initializer == syntax.None {
				f.Token()
			} else {
				f.statement(initializer)
			}
			clause(condition)
			clause(step)
		})
	})
}

func (f formatter) expression(n syntax.NodeID) {
	t := f.tree
	switch t.Kind(n) {
	case syntax.Group:
		f.Token()
		f.Align(func() { f.operation(t.Child(n, 0), 0) })
		f.Token()
	case syntax.Unary:
		f.Token()
		if t.Op(n) == syntax.Negate && t.Op(t.Child(n, 0)) == syntax.Negate {
			f.Space() // `--x` would look like a decrement
		}
		f.expression(t.Child(n, 0))
	case syntax.Binary, syntax.And, syntax.Or:
		f.operation(n, continued)
	case syntax.Assign:
		f.expression(t.Child(n, 0))
		f.assigned(t.Child(n, 1))
	case syntax.Call, syntax.Get:
		f.chain(n)
	case syntax.Super:
		f.Token()
		f.Token()
		f.Token()
	default:
		f.Token()
	}
}

// assigned writes an `=` and what follows it.
func (f formatter) assigned(value syntax.NodeID) {
	f.Infix()
	for ; f.tree.Kind(value) == syntax.Assign; value = f.tree.Child(value, 1) {
		f.Hang(continued, func() {
			f.expression(f.tree.Child(value, 0))
			f.Infix()
		})
	}
	switch f.tree.Kind(value) {
	case syntax.Binary, syntax.And, syntax.Or:
		f.Hang(continued, func() { f.operation(value, 0) })
	default:
		if f.AtComment() {
			f.Hang(continued, func() { f.expression(value) })
			return
		}
		f.Hang(continued, func() {}) // it breaks only if not even the value's start fits
		f.expression(value)
	}
}

// operation writes operands joined by operators of one precedence, with any
// further lines indented by this much. Conditions get a line each; sums fill their lines.
func (f formatter) operation(n syntax.NodeID, indent int) {
	operands := f.operands(n)
	if operands == nil {
		f.expression(n)
		return
	}
	f.Operands(operands, indent, f.tree.Kind(n) == syntax.Binary, f.nested)
}

// nested writes an operand or an argument.
func (f formatter) nested(n syntax.NodeID) { f.operation(n, layout.Step) }

func (f formatter) operands(n syntax.NodeID) (operands []syntax.NodeID) {
	t := f.tree
	switch t.Kind(n) {
	case syntax.And, syntax.Or:
		return t.Children(n)
	case syntax.Binary:
		for level := f.precedence(n); f.precedence(n) == level; n = t.Child(n, 0) {
			operands = append(operands, t.Child(n, 1))
		}
		operands = append(operands, n)
		slices.Reverse(operands)
	}
	return operands
}

func (f formatter) precedence(n syntax.NodeID) precedence {
	if f.tree.Kind(n) != syntax.Binary {
		return 0
	}
	return infix[scan(f.tree.File.Text, int32(f.tree.Nodes[n].Value)).kind].precedence
}

// chain writes a run of calls and properties, such as `a.b(c).d`.
func (f formatter) chain(n syntax.NodeID) {
	t := f.tree
	links, calls := make([]syntax.NodeID, 0, manyLinks), 0
	for ; t.Kind(n) == syntax.Call || t.Kind(n) == syntax.Get; n = t.Child(n, 0) {
		links = append(links, n)
		if t.Kind(n) == syntax.Call && t.Kind(t.Child(n, 0)) == syntax.Get {
			calls++
		}
	}
	slices.Reverse(links)
	if calls < manyCalls && len(links) < manyLinks {
		f.expression(n)
		for _, link := range links {
			f.link(link)
		}
		return
	}
	f.Group(func() {
		f.expression(n)
		f.Indent(continued, func() {
			for i, link := range links {
				switch {
				case t.Kind(link) == syntax.Call || i == 0 && t.Span(n).Len() <= continued: // a break would save no room
				case calls >= manyCalls && (i+1 < len(links) && t.Kind(links[i+1]) == syntax.Call || i > 0 && t.Kind(links[i-1]) == syntax.Call):
					f.SoftLine()
				default:
					f.Group(func() {
						f.SoftLine()
						f.link(link)
					})
					continue
				}
				f.link(link)
			}
		})
	})
}

func (f formatter) link(n syntax.NodeID) {
	if f.tree.Kind(n) == syntax.Call {
		_, arguments := f.tree.Call(n)
		f.Arguments(f.tree, arguments, f.nested)
		return
	}
	f.Token()
	f.Token()
}
