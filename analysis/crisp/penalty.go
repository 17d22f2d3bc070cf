package crisp

import (
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/repair"
	"lectern/analysis/resolve"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// try expands repaired tokens into a tree of their own. It returns how unlike a
// program that is, and whether the forms that touch an extent have no error.
func (p *parser) try(tokens []token, extent source.Span, functions map[string]arity) (penalty int, works bool) {
	trial := newParser(p.layout.File, tokens, lang.ParseOptions{Environment: p.x.env, Hasty: true}, p.x.macros)
	trial.reader = p.reader // for its memory
	trial.x.budget = 0      // a macro that never ends is given up at once
	trial.read(tokens, nil)
	t := trial.x.finish(trial.items)
	s := scorer{t, resolve.Resolve(t, p.x.env), functions}

	for _, item := range trial.items {
		if span := t.Span(item); span.Start <= extent.End && extent.Start <= span.End {
			extent = source.Span{Start: min(extent.Start, span.Start), End: max(extent.End, span.End)}
		}
	}
	works = true
	for _, d := range slices.Concat(t.Diagnostics, s.names.Diagnostics) {
		if d.Severity == diag.Error {
			penalty += s.errorPenalty(d.Span)
			works = works && !extent.Touches(int(d.Span.Start))
		}
	}
	evidence := repair.Examine(t, s.names)
	penalty += (evidence.OutOfScope + evidence.EndlessRecursions) * veryWrong
	t.Walk(t.Root, func(n syntax.NodeID) bool {
		penalty += s.penalty(n)
		return true
	})
	return penalty, works
}

// A scorer finds what is allowed in a tree, but seldom meant.
type scorer struct {
	*syntax.Tree
	names *resolve.Result
	// functions holds those of the whole file.
	functions map[string]arity
}

func (s scorer) penalty(n syntax.NodeID) (penalty int) {
	children := s.Children(n)
	switch s.Kind(n) {
	case syntax.Program:
		for _, item := range children {
			if s.Kind(item).IsLeaf() {
				penalty += unlikely
			}
		}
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
		if _, isFunction := s.arityOf(child); isFunction {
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

// onlyYields reports whether an expression seems to be there for its value.
func (s scorer) onlyYields(n syntax.NodeID) bool {
	children := s.Children(n)
	switch kind := s.Kind(n); kind {
	case syntax.Call:
		builtin := s.builtin(children[0])
		return builtin != nil && !slices.Contains(effects, builtin.Name)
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
	builtin := s.builtin(callee)
	switch takes, isFunction := s.arityOf(callee); {
	case builtin != nil && (builtin.Kind != lang.Function || !builtin.Accepts(len(arguments))):
		return s.wrongCount(arguments)
	case builtin != nil && builtin.Variadic && (len(arguments) == 0 || len(arguments) == 1 && !slices.Contains(effects, builtin.Name)):
		return 2 * odd // such as (+ a)
	case builtin != nil:
		return 0
	case isFunction && (len(arguments) < takes.required || len(arguments) > takes.required && !takes.variadic):
		return s.wrongCount(arguments)
	case isFunction:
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

// wrongCount is the penalty for a call that has too many or too few arguments.
func (s scorer) wrongCount(arguments []syntax.NodeID) int {
	if len(arguments) > 0 && s.isCutShort(s.Span(arguments[len(arguments)-1])) {
		return unlikely
	}
	return veryWrong
}

// errorPenalty is high because a malformed form is not expanded, which hides all its other penalties.
func (s scorer) errorPenalty(at source.Span) int {
	if s.isCutShort(at) {
		return veryWrong
	}
	return 20 * veryWrong
}

// isCutShort reports whether a list is closed only by the repair, at the end of
// its line. The rest of that line may not be typed yet.
func (s scorer) isCutShort(span source.Span) bool {
	text, rest := s.File.Slice(span), s.File.Text[span.End:]
	endsLine := rest == "" || rest[0] == '\n' || rest[0] == '\r'
	return endsLine && strings.HasPrefix(text, "(") && !strings.HasSuffix(text, ")")
}

// builtin returns what the library says of a Name, unless the file has its own.
func (s scorer) builtin(n syntax.NodeID) *lang.Global {
	if s.Kind(n) != syntax.Name || s.names.Bindings[s.names.Of[n]].Decl != syntax.None {
		return nil
	}
	if _, redefined := s.functions[s.Name(n)]; redefined {
		return nil
	}
	return s.names.Outside[s.names.Of[n]]
}

// An arity says how many arguments a function takes.
type arity struct {
	required int
	variadic bool
}

// arityOf returns that of a Name which is known to be a function.
func (s scorer) arityOf(n syntax.NodeID) (takes arity, isFunction bool) {
	if s.Kind(n) != syntax.Name {
		return takes, false
	}
	switch b := s.names.Bindings[s.names.Of[n]]; {
	case b.Decl == syntax.None:
		takes, isFunction = s.functions[s.Name(n)]
		builtin := s.builtin(n)
		return takes, isFunction || builtin != nil && builtin.Kind == lang.Function
	case b.Kind != lang.Function:
		return takes, false
	case s.IsVariadic(b.Owner):
		return arity{len(s.Children(s.Child(b.Owner, 1))) - 1, true}, true
	default:
		return arity{required: len(s.Children(s.Child(b.Owner, 1)))}, true
	}
}

// functionsIn finds the heads of functions among tokens that need not balance.
func functionsIn(file *source.File, tokens []token) map[string]arity {
	functions := map[string]arity{}
	for i := 0; i+4 < len(tokens); i++ {
		if tokens[i].kind != tokenOpen {
			continue
		}
		var name token
		switch keyword := file.Slice(tokens[i+1].span); {
		case keyword == "define" && tokens[i+2].kind == tokenOpen:
			name = tokens[i+3]
		case keyword == "defun" && tokens[i+3].kind == tokenOpen:
			name = tokens[i+2]
		default:
			continue
		}
		var takes arity
		for _, t := range tokens[i+4:] {
			if t.kind == tokenClose {
				functions[file.Slice(name.span)] = takes
			}
			if t.kind != tokenSymbol && t.kind != tokenDot {
				break
			}
			takes.variadic = takes.variadic || t.kind == tokenDot || file.Slice(t.span) == restMarker
			if !takes.variadic {
				takes.required++
			}
		}
	}
	return functions
}
