package lox

import (
	"slices"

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
		if t.Has(n, syntax.Static) {
			f.Word()
		}
		f.function(n)
	case syntax.Switch:
		f.switchStatement(n)
	case syntax.Case:
		f.switchCase(n)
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
	case syntax.Print, syntax.Return, syntax.Break, syntax.Continue:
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
	if f.tree.Op(n) != syntax.Getter {
		f.Arguments(f.tree, parameters, f.expression)
	}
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
	case syntax.If, syntax.While, syntax.For, syntax.Switch:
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
		if inner := t.Child(n, 0); t.Kind(inner) == syntax.Lambda {
			f.lambda(inner)
		} else {
			f.Align(func() { f.operation(inner, 0) })
		}
		f.Token()
	case syntax.Unary:
		f.Token()
		if t.Op(n) == syntax.Negate && t.Op(t.Child(n, 0)) == syntax.Negate {
			f.Space() // `--x` would look like a decrement
		}
		f.expression(t.Child(n, 0))
	case syntax.Binary, syntax.And, syntax.Or, syntax.If, syntax.Sequence:
		f.operation(n, continued)
	case syntax.Assign:
		f.expression(t.Child(n, 0))
		if value := t.Child(n, 1); t.Has(value, syntax.Generated) {
			f.Token() // `++` or `--`
		} else {
			f.assigned(value)
		}
	case syntax.Call, syntax.Get, syntax.Index:
		f.chain(n)
	case syntax.Lambda:
		f.lambda(n)
	case syntax.Array:
		f.Arguments(t, t.Children(n), f.nested)
	case syntax.Interpolation:
		f.Unbroken(func() { // a line break would look like part of the string
			for _, part := range t.Children(n) {
				f.nested(part)
			}
		})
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
	switch kind := f.tree.Kind(n); kind {
	case syntax.Binary, syntax.And, syntax.Or:
		f.Operands(f.operands(n), indent, kind == syntax.Binary, f.nested)
	case syntax.If:
		f.conditional(n, max(indent, layout.Step))
	case syntax.Sequence:
		f.Commas(f.tree.Children(n), indent, f.nested)
	default:
		f.expression(n)
	}
}

// nested writes an operand or an argument.
func (f formatter) nested(n syntax.NodeID) { f.operation(n, layout.Step) }

func (f formatter) operands(n syntax.NodeID) (operands []syntax.NodeID) {
	t := f.tree
	switch t.Kind(n) {
	case syntax.And, syntax.Or:
		return t.Children(n)
	case syntax.Binary:
		for level := precedenceOf(t, n); precedenceOf(t, n) == level; n = t.Child(n, 0) {
			operands = append(operands, t.Child(n, 1))
		}
		operands = append(operands, n)
		slices.Reverse(operands)
	}
	return operands
}

// chain writes a run of calls and properties, such as `a.b(c).d`.
func (f formatter) chain(n syntax.NodeID) {
	t := f.tree
	links, calls := make([]syntax.NodeID, 0, manyLinks), 0
	for ; t.Kind(n) == syntax.Call || t.Kind(n) == syntax.Get || t.Kind(n) == syntax.Index; n = t.Child(n, 0) {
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
				case t.Kind(link) != syntax.Get || i == 0 && t.Span(n).Len() <= continued: // a break would save no room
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
	switch _, arguments := f.tree.Call(n); {
	case f.tree.Kind(n) == syntax.Get:
		f.Token()
		f.Token()
	case f.tree.Kind(n) == syntax.Index:
		f.index(n)
	case f.hasLambda(arguments):
		f.aroundLambda(arguments)
	default:
		f.Arguments(f.tree, arguments, f.nested)
	}
}
