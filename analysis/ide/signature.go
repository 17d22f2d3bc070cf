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
	// Brackets say which calls are open. The tree may not: where one is not closed
	// yet, the parser has had to guess its end.
	start := d.statementStart(d.cursorAt(int32(offset)))
	for _, bracket := range slices.Backward(d.openBrackets(start, int32(offset))) {
		holder := d.pathTo(bracket).up(0)
		if d.tree.Kind(holder) == syntax.Lambda {
			break // the cursor is in a body, not in an argument
		}
		callee := d.calleeAt(bracket, holder)
		if callee == syntax.None || offset <= int(d.tree.Span(callee).End) {
			continue
		}
		if function, _ := d.called(callee); function != nil {
			return d.signatureOf(function, d.argumentAt(holder, callee, bracket, int32(offset))), true
		}
	}
	return Signature{}, false
}

// calleeAt returns what is called with the arguments in a bracket of a node, or None.
func (d document) calleeAt(bracket source.Span, holder syntax.NodeID) syntax.NodeID {
	if d.isWrittenCall(holder) {
		return d.tree.Child(holder, 0)
	}
	if d.tree.Has(holder, syntax.Damaged) && d.Language.Calls == lang.CalleeInside {
		if head := d.pathTo(d.tokenFrom(bracket.End).Span).up(0); d.tree.Kind(head) == syntax.Name {
			return head
		}
	}
	return syntax.None
}

func (d document) isWrittenCall(n syntax.NodeID) bool {
	kind := d.tree.Kind(n)
	return (kind == syntax.Call || kind == syntax.MacroUse) && d.tree.Op(n) == syntax.NoOp &&
		d.isWritten(n) && d.isWritten(d.tree.Child(n, 0))
}

// argumentAt counts the arguments of a call that are over at an offset. It reads
// tokens, since the tree has neither a macro's arguments nor all of a broken call's.
func (d document) argumentAt(call, callee syntax.NodeID, bracket source.Span, offset int32) (index int) {
	depth := 0
	for token := range d.tokensFrom(max(bracket.End, d.tree.Span(callee).End)) {
		if token.Span.Start >= offset {
			break
		}
		switch token.Class {
		case syntax.OpenToken:
			depth++
		case syntax.CloseToken:
			depth--
		}
		if depth == 0 && d.endsArgument(call, token, offset) {
			index++
		}
	}
	return index
}

// endsArgument reports whether a token, outside any inner brackets, ends an argument before the cursor.
func (d document) endsArgument(call syntax.NodeID, token syntax.Token, cursor int32) bool {
	if d.Language.Calls == lang.CalleeInside {
		return endsForm(token) && token.Span.End < cursor
	}
	return d.isArgumentSeparator(call, token)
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
	// The search goes from the end, so that in `fun add(a)` it finds the parameter a, and not the a of add.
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
