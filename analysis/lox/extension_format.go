package lox

import (
	"slices"
	"strings"

	"lectern/analysis/lang"
	"lectern/analysis/layout"
	"lectern/analysis/syntax"
)

// This file lays out what extensions add.

// fillersWith returns the [lang.Language.Fillers] of a dialect.
func fillersWith(enabled lang.ExtensionSet) []string {
	if enabled.Has(ternaryExtension | switchExtension) {
		return slices.Insert(slices.Clone(fillers), 1, ":")
	}
	return fillers
}

func (f formatter) switchStatement(n syntax.NodeID) {
	value, cases := f.tree.Switch(n)
	f.condition(value)
	f.Join()
	f.braces(cases)
}

func (f formatter) switchCase(n syntax.NodeID) {
	value, body := f.tree.Pair(n)
	head := func() {
		f.Token()
		if value != syntax.None {
			f.Space()
			f.expression(value)
		}
		f.Token()
	}
	statements := f.tree.Children(body)
	if len(statements) == 1 && (f.tree.Kind(statements[0]) == syntax.Block || f.isOneLiner(n, statements)) {
		f.governed(statements[0], head)
		return
	}
	head()
	f.Indent(layout.Step, func() { f.statements(statements) })
}

// isOneLiner reports whether a lambda or a case is written on one line, with one simple statement.
// It then stays so if it fits.
func (f formatter) isOneLiner(n syntax.NodeID, statements []syntax.NodeID) bool {
	if len(statements) != 1 {
		return false
	}
	switch span := f.tree.Span(n); f.tree.Kind(statements[0]) {
	case syntax.Statement, syntax.Print, syntax.Return, syntax.Break, syntax.Continue:
		return span.Len() <= 2*layout.Width && !strings.ContainsAny(f.tree.File.Slice(span), "\r\n")
	default:
		return false
	}
}

func (f formatter) lambda(n syntax.NodeID) {
	_, parameters, body := f.tree.Function(n)
	f.Word()
	f.Arguments(f.tree, parameters, f.expression)
	f.Join()
	statements := f.tree.Children(body)
	if !f.isOneLiner(n, statements) {
		f.braces(statements)
		return
	}
	f.Group(func() {
		f.Token()
		f.Indent(layout.Step, func() {
			f.Line()
			f.statement(statements[0])
		})
		f.Line()
		f.Token()
	})
}

// hasLambda reports whether some arguments are to be written by [formatter.aroundLambda].
func (f formatter) hasLambda(arguments []syntax.NodeID) bool {
	return slices.ContainsFunc(arguments, func(n syntax.NodeID) bool { return f.tree.Kind(n) == syntax.Lambda })
}

// aroundLambda writes arguments so that a lambda's body is indented as any block is:
//
//	each(list, fun (x) {
//	  print x;
//	});
func (f formatter) aroundLambda(arguments []syntax.NodeID) {
	f.Token()
	for i, n := range arguments {
		if i > 0 {
			f.Token()
		}
		switch {
		case i == 0:
			f.nested(n)
		case f.tree.Kind(n) == syntax.Lambda:
			f.Hang(continued, func() {}) // it breaks only if not even the lambda's head fits
			f.lambda(n)
		default:
			f.Hang(continued, func() { f.nested(n) })
		}
	}
	f.Token()
}

// conditional writes a chain of `? :` on one line, or else with a line for each `?` and `:`.
// In a longer chain, each condition shares a line with its value.
func (f formatter) conditional(n syntax.NodeID, indent int) {
	t := f.tree
	isChain := t.Kind(t.Child(n, 2)) == syntax.If
	f.Group(func() {
		f.Indent(indent, func() {
			for ; t.Kind(n) == syntax.If; n = t.Child(n, 2) {
				condition, then, _ := t.If(n)
				f.nested(condition)
				value := func() {
					f.Word()
					f.nested(then)
				}
				if isChain {
					f.Hang(layout.Step, value)
				} else {
					f.Line()
					value()
				}
				f.Line()
				f.Word()
			}
			f.nested(n)
		})
	})
}

func (f formatter) index(n syntax.NodeID) {
	f.Token()
	f.nested(f.tree.Child(n, 1))
	f.Token()
}
