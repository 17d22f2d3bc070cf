package ide

import (
	"slices"
	"strings"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A Signature describes the call that a cursor is in.
type Signature struct {
	Label string
	Doc   string
	// Parameters are spans of Label.
	Parameters []source.Span
	// Active is the index of the parameter at the cursor. It is past the last if
	// the call has too many arguments.
	Active int
}

// SignatureHelp describes the innermost call of a known function, class or macro
// that has an offset among its arguments.
func SignatureHelp(f *analysis.File, offset int) (Signature, bool) {
	d := open(f)
	for _, n := range slices.Backward(d.cursorAt(int32(offset)).around) {
		if d.tree.Kind(n) == syntax.Block || d.tree.Kind(n) == syntax.Lambda && d.isWritten(n) {
			break // the cursor is in a body, not in an argument
		}
		if !d.isWrittenCall(n) {
			continue
		}
		function, _ := d.called(n)
		if function == nil {
			continue
		}
		if active, inside := d.argumentAt(n, int32(offset)); inside {
			return d.signatureOf(function, active), true
		}
	}
	return Signature{}, false
}

func (d document) isWrittenCall(n syntax.NodeID) bool {
	kind := d.tree.Kind(n)
	return (kind == syntax.Call || kind == syntax.MacroUse) && d.tree.Op(n) == syntax.NoOp &&
		d.isWritten(n) && d.isWritten(d.tree.Child(n, 0))
}

// called returns what a Call or a MacroUse runs, or nil. It is not sure if it is
// only one of several methods of that name.
func (d document) called(call syntax.NodeID) (function *lang.Global, sure bool) {
	types, callee := d.Types(), d.tree.Unwrap(d.tree.Child(call, 0))
	id, declaration := d.Names.Of[callee], types.Of(callee).Decl
	b := &d.Names.Bindings[id]
	if kind := d.tree.Kind(callee); kind == syntax.Get || kind == syntax.Super {
		if method, sure := d.calledMethod(callee); method != nil {
			return method, sure
		}
	} else if outside := d.Names.Outside[id]; outside != nil && b.Decl == syntax.None {
		if outside.Kind != lang.Function && outside.Kind != lang.Macro {
			return nil, false
		}
		return outside, true
	} else if b.Kind == lang.Class {
		return d.constructor(b.Owner), true
	} else if d.functionOf(b) != syntax.None {
		function = d.Describe(d.functionOf(b))
		function.Name, function.Doc = d.tree.Name(callee), d.describeBinding(id).Doc
		return function, true
	}
	switch t := types.Of(callee); {
	case types.Native(t) != nil:
		return types.Native(t), true
	case declaration == syntax.None:
		return nil, false
	case t.CanBe(lang.ClassType):
		return d.constructor(declaration), true
	case t.CanBe(lang.FunctionType):
		return d.Describe(declaration), true
	default:
		return nil, false
	}
}

func (d document) calledMethod(callee syntax.NodeID) (function *lang.Global, sure bool) {
	types, name := d.Types(), d.tree.Symbol(d.tree.Child(callee, 1))
	named := types.Named(name)
	if len(named) == 0 {
		return nil, false
	}
	member, sure := &named[len(named)-1], len(named) == 1
	if class := types.Receiver(callee); class != nil && types.Method(class, name) != nil {
		member, sure = types.Method(class, name), true
	}
	if !member.IsMethod {
		return nil, false
	}
	function = d.Describe(member.Definition)
	function.Name = d.qualifiedName(member)
	return function, sure
}

// constructor describes a class as a function.
func (d document) constructor(class syntax.NodeID) *lang.Global {
	function := d.Describe(class)
	if initializer := d.initializer(d.Types().Class(class)); initializer != syntax.None {
		method := d.Describe(initializer)
		function.Parameters = method.Parameters
		if method.Doc != "" {
			function.Doc = method.Doc
		}
	}
	return function
}

// argumentAt counts the arguments of a call that are over at an offset. It reads
// tokens, since the tree has neither a macro's arguments nor all of a broken call's.
func (d document) argumentAt(call syntax.NodeID, offset int32) (index int, inside bool) {
	callee := d.tree.Span(d.tree.Child(call, 0))
	// In `(f a b)` blanks part the arguments, and in `f(a, b)` commas do.
	bracketFirst := d.tree.Span(call).Start < callee.Start
	depth := 0
	if bracketFirst {
		depth = 1
	}
	for token := range d.tokensFrom(callee.End) {
		if token.Span.Start >= offset {
			break
		}
		switch token.Class {
		case syntax.OpenToken:
			depth++
		case syntax.CloseToken:
			if depth--; depth == 0 {
				return 0, false
			}
		}
		if depth == 1 && (bracketFirst && endsForm(token) && token.Span.End < offset ||
			!bracketFirst && d.isArgumentSeparator(call, token)) {
			index++
		}
	}
	return index, depth > 0 && offset > callee.End
}

func endsForm(token syntax.Token) bool {
	return isWord(token) || token.Class == syntax.NumberToken || token.Class == syntax.StringToken ||
		token.Class == syntax.CloseToken
}

// isArgumentSeparator tells a call's own commas from those of a `for` or `var` among its arguments.
func (d document) isArgumentSeparator(call syntax.NodeID, token syntax.Token) bool {
	if d.Source.Slice(token.Span) != "," {
		return false
	}
	_, arguments := d.tree.Call(call)
	next := d.countEndingBefore(arguments, token.Span.End)
	return next == len(arguments) || !d.tree.Span(arguments[next]).Covers(token.Span)
}

func (d document) signatureOf(function *lang.Global, active int) Signature {
	s := Signature{Label: d.Language.Signature(function), Doc: function.Doc, Active: active}
	if function.Variadic {
		s.Active = min(active, len(function.Parameters)-1)
	}
	// Going backward, a parameter is never taken for a like word in the function's name.
	rest := s.Label
	s.Parameters = make([]source.Span, len(function.Parameters))
	for i, parameter := range slices.Backward(function.Parameters) {
		at := strings.LastIndex(rest, parameter)
		for at > 0 && !strings.Contains(" ([", rest[at-1:at]) {
			at = strings.LastIndex(rest[:at-1+len(parameter)], parameter)
		}
		if at >= 0 {
			s.Parameters[i], rest = source.SpanOf(at, at+len(parameter)), rest[:at]
		}
	}
	return s
}
