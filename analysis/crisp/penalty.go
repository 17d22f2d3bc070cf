package crisp

import (
	"slices"
	"strings"

	"lectern/analysis/lang"
	"lectern/analysis/repair"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// try is the trial of a candidate: it expands the repaired tokens into a tree of their own, and says how unlike a program that is.
func (s *search) try(c *repair.Candidate) (penalty int) {
	s.budget.Spend(s.Region().Len())
	tokens := applied(nil, s.tokens, c.Edits)
	trial := newParser(syntax.NewBuilder(s.File, len(tokens)), lang.ParseOptions{Environment: s.x.env, Hasty: true}, s.x.macros)
	trial.x.budget = 0 // a macro that never ends is given up at once
	trial.read(tokens, nil)
	t := trial.x.finish(trial.items)
	evidence := repair.Examine(t, s.Environment)
	c.LeavesErrors = len(evidence.Errors) > 0
	// An error counts for much, since a malformed form is not expanded, which hides all its other penalties.
	penalty = (20*len(evidence.Errors) + evidence.OutOfScope + evidence.EndlessRecursions) * veryWrong
	t.Walk(t.Root, func(n syntax.NodeID) bool {
		penalty += scorer{t, evidence.Names}.penalty(n)
		return true
	})
	return penalty
}

// A scorer finds what is allowed in a tree, but seldom meant.
type scorer struct {
	*syntax.Tree
	names *resolve.Result
}

func (s scorer) penalty(n syntax.NodeID) (penalty int) {
	children := s.Children(n)
	switch s.Kind(n) {
	case syntax.Body, syntax.Sequence:
		penalty += s.bodyPenalty(children)
	case syntax.Call:
		penalty += s.callPenalty(n)
		children = children[1:]
	case syntax.And, syntax.Or:
		if len(children) == 1 || s.Kind(n) == syntax.Or && !strings.HasPrefix(s.File.Slice(s.Span(n)), "(or") {
			penalty += unlikely // it has one operand, or is a clause of `cond` with no body
		}
	case syntax.If:
		if s.Has(children[2], syntax.Generated) && !strings.HasPrefix(s.File.Slice(s.Span(n)), "(when") {
			penalty += odd
		}
	}
	for _, child := range children {
		if s.function(child) != nil {
			penalty += odd + slight // it is named, but not called
		}
	}
	return penalty
}

// bodyPenalty is for a body that ends with a definition, or that has a result before its end.
func (s scorer) bodyPenalty(items []syntax.NodeID) (penalty int) {
	for i, item := range items {
		last := i == len(items)-1
		if last && s.Has(item, syntax.YieldsName) {
			penalty += veryWrong
		}
		if !last && s.onlyYields(item) {
			penalty += unlikely + odd
		}
	}
	return penalty
}

// effects are the builtins that may be called for their effect.
var effects = []string{
	"print", "display", "write", "newline", "for-each", "error", "exit", "breakpoint",
	"set-car!", "set-cdr!", "map", "apply", "eval", "force", "stream-cdr",
}

func isPure(function *lang.Global) bool {
	return function != nil && function.IsPredefined() && !slices.Contains(effects, function.Name)
}

// onlyYields reports whether an expression seems to be there for its value.
func (s scorer) onlyYields(n syntax.NodeID) bool {
	children := s.Children(n)
	switch kind := s.Kind(n); kind {
	case syntax.Call:
		return isPure(s.function(children[0]))
	case syntax.If:
		return s.onlyYields(children[1]) || s.onlyYields(children[2])
	case syntax.Let, syntax.NamedLet, syntax.Body, syntax.Sequence, syntax.And, syntax.Or:
		return s.onlyYields(children[len(children)-1])
	default:
		return kind == syntax.Lambda || kind == syntax.ListOf || kind.IsLeaf() && !s.Has(n, syntax.Generated)
	}
}

func (s scorer) callPenalty(call syntax.NodeID) int {
	callee, arguments := s.Call(call)
	switch function := s.function(callee); {
	case function != nil && !function.Accepts(len(arguments)):
		return veryWrong
	case function != nil && function.Variadic && (len(arguments) == 0 || len(arguments) == 1 && isPure(function)):
		return 2 * odd // such as (+ a)
	case function != nil:
		return 0
	case s.Kind(callee) == syntax.Name && len(arguments) == 0:
		return 2 * odd
	case s.Kind(callee) == syntax.Name:
		return odd
	case s.Kind(callee) == syntax.Lambda || s.Kind(callee) == syntax.Call && !s.onlyYields(callee):
		return unlikely
	}
	return veryWrong
}

// function returns what is known of a Name that is surely a function, or else nil.
func (s scorer) function(n syntax.NodeID) *lang.Global {
	if s.Kind(n) != syntax.Name {
		return nil
	}
	b, outside := s.names.Binding(n), s.names.Outside[s.names.Of[n]]
	switch {
	case b.Decl != syntax.None && b.Kind == lang.Function:
		return lang.Declared(s.Tree, b.Owner)
	case b.Decl == syntax.None && outside != nil && outside.Kind == lang.Function:
		return outside
	}
	return nil
}
