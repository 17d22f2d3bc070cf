package lint

import (
	"sort"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file says which inferred types are too unreliable to warn about. There are two causes:
//
//   - Broken text mentions the name, and may be meant to declare or assign it.
//   - A condition has tested the variable, as in `(if (pair? x) (car x))`. The inference
//     does not narrow a type in a branch, so it cannot see that the test protects the use.

// findNamesInBrokenText collects the names in Errors, and on the lines that have an error.
func (c *checker) findNamesInBrokenText() {
	t, file := c.Tree, c.Tree.File
	diag.Sort(c.found)
	var errorLines []source.Span
	done := int32(-1) // many errors may share one long line
	for i := range c.found {
		if d := &c.found[i]; d.Code == diag.TooDeep {
			c.nameIsLost = true // the rest of the text was not read
		} else if d.Severity == diag.Error && d.File == file && d.Span.Start > done && d.Code != diag.TooLarge && d.Extension == "" {
			line := file.LineSpan(file.Line(int(d.Span.Start)))
			c.addNamesInBrokenText(line)
			errorLines, done = append(errorLines, line), line.End
		}
	}
	t.Walk(t.Root, func(n syntax.NodeID) bool {
		if t.Kind(n) == syntax.Error {
			c.addNamesInBrokenText(t.Span(n))
			return false
		}
		if !t.Has(n, syntax.Damaged) {
			return false
		}
		c.nameIsLost = c.nameIsLost || c.lacksName(n, errorLines)
		return true
	})
}

// lacksName reports whether a node is a declaration whose name, or a parameter, may be missing.
func (c *checker) lacksName(n syntax.NodeID, errorLines []source.Span) bool {
	t := c.Tree
	// A parser may mark a whole item as damaged, for a mistake that is far from its head.
	isBroken := func(parameters syntax.NodeID) bool {
		head := t.Span(n).To(t.Span(parameters))
		next := sort.Search(len(errorLines), func(i int) bool { return errorLines[i].End >= head.Start })
		return t.Has(parameters, syntax.Damaged) && next < len(errorLines) && errorLines[next].Start <= head.End
	}
	switch t.Kind(n) {
	case syntax.Var, syntax.Class:
		return t.Symbol(t.Child(n, 0)) == 0
	case syntax.Function:
		return t.Symbol(t.Child(n, 0)) == 0 || isBroken(t.Child(n, 1))
	case syntax.Method, syntax.Lambda:
		return isBroken(t.Child(n, 1))
	default:
		return false
	}
}

func (c *checker) addNamesInBrokenText(span source.Span) {
	text := c.Tree.File.Slice(span)
	for token := range c.Language.Scan(text) {
		if token.Class == syntax.NameToken || token.Class == syntax.OperatorToken {
			c.inBrokenText[text[token.Span.Start:token.Span.End]] = true
		}
	}
}

func (c *checker) isInBrokenText(name syntax.NodeID) bool { return c.inBrokenText[c.Tree.Name(name)] }

// isUnreliable reports whether an expression's type rests on a name that is in broken text, or tested.
func (c *checker) isUnreliable(n syntax.NodeID) bool {
	const mostLinks = 8 // of a chain such as a.b().c, so that long ones stay linear
	t := c.Tree
	if c.testedArguments[t.Span(n)] {
		return true
	}
	for range mostLinks {
		n = t.Unwrap(n)
		switch t.Kind(n) {
		case syntax.Name:
			return c.isInBrokenText(n) || c.usages[c.Names.Of[n]].tested
		case syntax.Get, syntax.Super:
			if c.isInBrokenText(t.Child(n, 1)) {
				return true
			}
		case syntax.Call, syntax.Index:
		default:
			return false
		}
		n = t.Child(n, 0)
	}
	return len(c.inBrokenText) > 0
}

// noteTests marks the variables that a condition passes to what may be a test of their type.
func (c *checker) noteTests(condition syntax.NodeID) {
	t := c.Tree
	condition = t.Unwrap(condition)
	switch t.Kind(condition) {
	case syntax.Unary:
		c.noteTests(t.Child(condition, 0))
	case syntax.Binary:
		// As in `type(x) == "list"`.
		if left := t.Child(condition, 0); t.Kind(left) == syntax.Call && t.Kind(t.Child(condition, 1)) == syntax.String {
			c.noteTests(left)
		}
	case syntax.Call:
		callee, arguments := t.Call(condition)
		c.noteTestedArguments(c.Types.Native(c.Types.Of(callee)), arguments)
	case syntax.And, syntax.Or:
		// The walk treats all operands but the last as conditions already.
		c.noteTests(t.LastChild(condition))
	default:
	}
}

// noteTestedArguments is noteTests for a call of a native, or with nil of any other function.
func (c *checker) noteTestedArguments(native *lang.Global, arguments []syntax.NodeID) {
	t := c.Tree
	for i, argument := range arguments {
		if native != nil && native.TakesAt(i) != 0 {
			continue
		}
		argument = t.Unwrap(argument)
		if t.Kind(argument) == syntax.Name {
			c.usages[c.Names.Of[argument]].tested = true
			continue
		}
		if c.inMacro > 0 && !t.Has(argument, syntax.Generated) {
			c.testedArguments[t.Span(argument)] = true
		}
		if len(arguments) == 1 && native != nil {
			c.noteTests(argument) // as in (not (pair? x))
		}
	}
}
