package kaleidoscope

import (
	"slices"
	"strings"

	"lectern/analysis/layout"
	"lectern/analysis/syntax"
)

type formatter struct {
	*layout.Printer
	tree      *syntax.Tree
	operators operators
}

// fillers are for [lang.Language.Fillers].
var fillers = []string{"then", "else", "in", "x", "(", ",", "="}

func format(tree *syntax.Tree, p *layout.Printer) {
	f := &formatter{p, tree, builtinOperators()}
	f.semicolons()
	for _, n := range tree.Children(tree.Root) {
		f.Break()
		f.item(n)
		f.semicolons()
	}
}

func (f *formatter) semicolons() {
	for f.Peek() == ";" {
		if f.AtComment() {
			f.Break()
		}
		f.Token()
	}
}

func (f *formatter) item(n syntax.NodeID) {
	t := f.tree
	if t.Kind(n) == syntax.Print {
		f.expression(t.Child(n, 0))
		return
	}
	name, parameters, body := t.Function(n)
	f.Group(func() {
		f.head(parameters)
		if body != syntax.None {
			f.body(body, t.Kind(body) == syntax.Let || t.Kind(body) == syntax.Repeat)
		}
	})
	if precedence := int(t.Nodes[n].Value); precedence > 0 {
		f.operators.define(strings.TrimPrefix(t.Name(name), binaryWord)[0], precedence)
	}
}

func (f *formatter) head(parameters []syntax.NodeID) {
	f.Word()
	switch f.Peek() {
	case prefixWord:
		f.Token()
		f.Token()
	case binaryWord:
		f.Token()
		f.Word()
		if f.Peek() != "(" {
			f.Word()
		}
	default:
		f.Token()
	}
	f.Token()
	f.Align(func() {
		for i := range parameters {
			if i == 0 {
				f.Token()
			} else {
				f.Fill(f.Token)
			}
		}
	})
	f.Token()
}

// body writes an expression after the head that governs it, or under it if their group is too long.
func (f *formatter) body(n syntax.NodeID, ownLine bool) {
	f.Indent(layout.Step, func() {
		if ownLine {
			f.Break()
		} else {
			f.Line()
		}
		if !f.isSequence(n) {
			f.operation(n, 0)
			return
		}
		for i, operand := range f.operands(n) {
			if i > 0 {
				f.Infix()
				f.Break()
			}
			f.expression(operand)
		}
	})
}

// isSequence reports whether an operator binds as loosely as `=`, so that its operands are like statements.
func (f *formatter) isSequence(n syntax.NodeID) bool {
	return f.tree.Op(n) == syntax.OperatorCall && f.precedence(n) <= assignmentPrecedence
}

func (f *formatter) expression(n syntax.NodeID) { f.operation(n, layout.Step) }

// operation writes an expression, and indents its further lines by this much if
// it is a run of operators. Those that bind more loosely than a comparison get a
// line for each operand, and the others fill their lines.
func (f *formatter) operation(n syntax.NodeID, indent int) {
	switch level := f.precedence(n); {
	case level == 0:
		f.operand(n)
	case f.tree.Kind(n) == syntax.Assign:
		f.Operands(f.operands(n), layout.Step, false, func(side syntax.NodeID) { f.operation(side, 0) })
	case f.isSequence(n):
		f.Operands(f.operands(n), 0, false, f.expression)
	default:
		f.Operands(f.operands(n), indent, level >= comparisonPrecedence, f.expression)
	}
}

// precedence returns that of a binary operation, and 0 for any other node.
func (f *formatter) precedence(n syntax.NodeID) uint8 {
	t := f.tree
	switch {
	case t.Kind(n) == syntax.Assign:
		return f.operators.precedence['=']
	case t.Kind(n) == syntax.Binary:
		return f.operators.precedence[t.File.Text[t.Nodes[n].Value]]
	case t.Op(n) == syntax.OperatorCall:
		return f.operators.precedence[t.File.Text[t.Span(t.Child(n, 0)).Start]]
	}
	return 0
}

func (f *formatter) operands(n syntax.NodeID) (operands []syntax.NodeID) {
	for level := f.precedence(n); f.precedence(n) == level; {
		sides := f.tree.Children(n)
		operands, n = append(operands, sides[len(sides)-1]), sides[len(sides)-2]
	}
	operands = append(operands, n)
	slices.Reverse(operands)
	return operands
}

func (f *formatter) operand(n syntax.NodeID) {
	t := f.tree
	switch t.Kind(n) {
	case syntax.Group:
		f.Token()
		f.Align(func() { f.operation(t.Child(n, 0), 0) })
		f.Token()
	case syntax.Call:
		_, arguments := t.Call(n)
		f.Token()
		if t.Op(n) == syntax.PrefixCall {
			f.operand(arguments[0])
		} else {
			f.Arguments(t, arguments, f.expression)
		}
	case syntax.If:
		f.Group(func() { f.Nest(func() { f.conditional(n) }) })
	case syntax.Repeat:
		f.Group(func() { f.loop(n) })
	case syntax.Let:
		f.Group(func() { f.variables(n) })
	default:
		f.Token()
	}
}

// conditional writes an `if` on one line, or else each branch on a line of its own or under its keyword.
func (f *formatter) conditional(n syntax.NodeID) {
	t := f.tree
	for t.Kind(n) == syntax.If {
		condition, then, otherwise := t.If(n)
		f.Group(func() {
			f.Word()
			f.Align(func() { f.operation(t.Child(condition, 0), 0) })
			f.Join()
			f.Token()
			f.body(then, t.Kind(then) == syntax.If)
		})
		n = otherwise
		if t.Kind(n) == syntax.If {
			f.Break()
			f.Token()
			f.Chain()
		}
	}
	f.Line()
	f.Group(func() {
		f.Token()
		f.body(n, false)
	})
}

func (f *formatter) loop(n syntax.NodeID) {
	t := f.tree
	counter, test, step, body := t.Loop(n)
	f.clauses(func() {
		f.variable(counter)
		for _, clause := range []syntax.NodeID{t.Child(test, 0), step} {
			if clause != syntax.None {
				f.Token()
				f.Line()
				f.expression(clause)
			}
		}
	})
	f.body(body, t.Kind(body) == syntax.Repeat)
}

func (f *formatter) variables(n syntax.NodeID) {
	_, vars, body := f.tree.Let(n)
	f.clauses(func() {
		f.variable(vars[0])
		for _, v := range vars[1:] {
			f.Token()
			f.Line()
			f.variable(v)
		}
	})
	f.body(body, false)
}

// clauses writes a `for` or a `var` up to its `in`.
func (f *formatter) clauses(content func()) {
	f.Word()
	f.Group(func() { f.Align(content) })
	f.Join()
	f.Token()
}

func (f *formatter) variable(n syntax.NodeID) {
	f.Token()
	if f.Peek() == "=" {
		f.Infix()
		f.Hang(layout.Step, func() { f.operation(f.tree.Child(n, 1), 0) })
	}
}
