// Package lint finds what is wrong with a program that may still run.
//
// A will-fail warning says that code is sure to fail if a run reaches it, and has
// the code of that run-time error. The other warnings, the lints, point at code
// that seldom does what its author meant. Silence is better than a false alarm:
// nothing is said of broken text, and code that cannot run gets no will-fail warning.
package lint

import (
	"fmt"
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/infer"
	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// The codes of the lints.
const (
	codeUnusedVariable      diag.Code = "unused-variable"
	codeUnusedParameter     diag.Code = "unused-parameter"
	codeUnreachableCode     diag.Code = "unreachable-code"
	codeNoEffect            diag.Code = "no-effect"
	codeAssignmentCondition diag.Code = "assignment-as-condition"
	codeDuplicateMethod     diag.Code = "duplicate-method"
	codeLoopCapture         diag.Code = "loop-variable-capture"
	codeUnknownCode         diag.Code = "unknown-code"
)

// Facts are what the earlier passes found out about one text.
type Facts struct {
	Language    *lang.Language
	Environment *lang.Environment
	Tree        *syntax.Tree
	Names       *resolve.Result
	Types       *infer.Result
}

type checker struct {
	Facts
	found []diag.Diagnostic

	// inBrokenText holds the names that broken text mentions, and so may define or assign.
	inBrokenText map[string]bool
	// nameIsLost means that a broken declaration may be that of any name.
	nameIsLost bool
	// prose is the latest text that was meant as a comment or a string, in another language's syntax.
	prose source.Span
	// testedArguments holds the arguments of macro uses that a condition passes to a function: see [usage.tested].
	testedArguments map[source.Span]bool
	// usages is indexed by BindingID.
	usages []usage
	// canEnd means that the text names a function that never returns.
	canEnd bool

	frame
	// dead is above zero in code that no run reaches.
	dead int
	// inMacro counts the MacroUses around it, whose templates decide what runs.
	inMacro int
	// item is the current top-level item, and statement the expression of the latest Statement.
	item, statement syntax.NodeID

	captures []capture
	// lambdas holds, for the lambdas in loops, the variable that each is the value of.
	// That is 0 for one that is only called, or given to a function of the program.
	lambdas map[syntax.NodeID]resolve.BindingID
	// steps holds, for each function in turn, the globals and functions that it is sure to reach.
	steps []step
	// searched counts the names that were read in looking for near ones.
	searched int
	// scopeSpans holds the span of each binding's scope, once [checker.bindingsAround] needs it. Around is that one's result.
	scopeSpans []source.Span
	around     []*resolve.Binding
	// underscored holds the names that start with `_`. It is made on demand.
	underscored map[string]bool
}

// A frame is the state of the walk within one function.
type frame struct {
	function syntax.NodeID
	// method is the innermost Method that is or holds the function.
	method syntax.NodeID
	// unconditional means that no branch is around this point, and no jump before it.
	unconditional bool
	// loops counts those around this point.
	loops int
	// called means that the function has a call before this point.
	called bool
}

// A usage is what the walk has seen of a binding.
type usage struct {
	// calls counts the reads that are a callee.
	calls uint32
	// tested means that a condition has passed it to a function, which may be a
	// test of its type that keeps a run away from what would fail.
	tested bool
	// hasNamesake says whether some local has the same name. It is valid once compared is set.
	compared, hasNamesake bool
	// needs is what a parameter must be for its function not to fail, at neededBy.
	needs    lang.Types
	neededBy syntax.NodeID
}

// Check returns all the diagnostics of a text in order: those of the earlier
// passes and its own, less the warnings that comments silence.
func Check(facts Facts) []diag.Diagnostic {
	c := &checker{
		Facts:           facts,
		found:           slices.Concat(facts.Tree.Diagnostics, facts.Names.Diagnostics),
		usages:          make([]usage, len(facts.Names.Bindings)),
		lambdas:         map[syntax.NodeID]resolve.BindingID{},
		inBrokenText:    map[string]bool{},
		testedArguments: map[source.Span]bool{},
		frame:           frame{unconditional: true},
	}
	for _, outside := range c.Names.Outside {
		c.canEnd = c.canEnd || outside.Ends
	}
	c.findNamesInBrokenText()
	c.node(c.Tree.Root)
	c.Types.Wait() // only the walk may run beside the inference: a later check reads Members
	c.checkEarlyCalls()
	c.checkUnused()
	c.checkCaptures()
	c.checkDuplicateMethods()
	c.silence()
	c.countRepeatedRequests()
	diag.Sort(c.found)
	return withoutRepeats(c.found)
}

// withoutRepeats keeps one warning for a place. A macro may use its argument
// twice, and a parser may have warned of the mistake behind a failure.
func withoutRepeats(list []diag.Diagnostic) []diag.Diagnostic {
	return slices.CompactFunc(list, func(a, b diag.Diagnostic) bool {
		return a.Severity == diag.Warning && b.Severity == diag.Warning && a.Span == b.Span
	})
}

func (c *checker) warn(span source.Span, d diag.Diagnostic) {
	if c.prose.End > 0 && c.prose.Covers(span) {
		return
	}
	d.Severity, d.Location = diag.Warning, c.Tree.File.At(span)
	c.found = append(c.found, d)
}

// reportWillFail reports that a node will fail because of what the causes can be.
func (c *checker) reportWillFail(n syntax.NodeID, d diag.Diagnostic, causes ...syntax.NodeID) {
	if c.dead > 0 || slices.ContainsFunc(causes, c.isUnreliable) {
		return
	}
	if c.Tree.Has(n, syntax.Generated) {
		d.Fixes = nil // the span is that of the macro use
		if origin, known := c.Tree.Origin(n); known {
			d.Labels = append(d.Labels, diag.Label{Location: origin, Message: "the macro has it here"})
		}
	}
	c.warn(c.Tree.Span(n), d)
}

func (c *checker) label(n syntax.NodeID, format string, arguments ...any) []diag.Label {
	return []diag.Label{{Location: c.Tree.Location(n), Message: fmt.Sprintf(format, arguments...)}}
}

// WillFail reports whether a diagnostic is a will-fail warning.
func WillFail(d diag.Diagnostic) bool {
	switch d.Code {
	case diag.UnboundName, diag.UndefinedProperty, diag.NotCallable, diag.ArgumentCount, diag.Type,
		diag.UnresolvedExtern, diag.StackOverflow, foreign.Code:
		return d.Severity == diag.Warning
	default:
		return false
	}
}
