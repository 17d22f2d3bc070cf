package kaleidoscope

import (
	"cmp"
	"fmt"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// operator translates the unknown operator at which a reading fails. A binary
// one is read as `+`, and a prefix is skipped.
func (r *recovery) operator(g *grammar) (t *translation) {
	f := g.failure
	// An expression ends at an unknown operator, which is a syntax error unless an operand may start there.
	mayBePrefix := f.wanted == tokenNumber || f.wanted == tokenEnd
	switch {
	case r.isPair(g, f.index-1):
		t = r.pair(g, f.index-1)
	case f.followsOperand() && r.isPair(g, f.index):
		t = r.pair(g, f.index)
	case f.followsOperand():
		t = r.infix(g, f.found)
	case mayBePrefix:
		t = r.prefix(g, f)
	default:
		return nil
	}
	t.Code = diag.Syntax
	if mayBePrefix {
		t.Code = diag.UnknownOperator
	}
	return t
}

// isPair reports whether the tokens at an index follow an operand, and are written as one operator.
func (r *recovery) isPair(g *grammar, index int) bool {
	if index <= r.first || !r.lexer.at(index-1).endsOperand() {
		return false
	}
	first, second := r.lexer.at(index), r.lexer.at(index+1)
	if first.kind != tokenOperator || second.kind != tokenOperator || !first.touches(second) || r.isEdited(first) {
		return false
	}
	looksLikeOne := first.char == second.char || second.char == '=' || first.char == '<' && second.char == '>'
	return looksLikeOne && !g.operators.prefix[second.char]
}

func (r *recovery) pair(g *grammar, index int) *translation {
	pair, second := r.lexer.at(index), r.lexer.at(index+1)
	pair.span = pair.span.To(second.span)
	text := g.textOf(pair)
	t := r.readOperator(pair, anOperator)
	t.Message = fmt.Sprintf("there is no operator `%s`: an operator is one character", text)
	switch doubled := text[0] == text[1]; {
	case doubled && !r.lexer.at(index+2).mayStartOperand():
		t.edits = readAs(nothing, pair) // as in `i++`
	case doubled && text != "==" && g.operators.precedence[pair.char] > 0:
		t.Fixes = []diag.Fix{{Title: fmt.Sprintf("Change to `%c`", pair.char), Edits: []source.Edit{{Span: second.span}}}}
	}
	return t
}

func (r *recovery) infix(g *grammar, operator token) *translation {
	t := r.readOperator(operator, anOperator)
	if ternary := r.readOperator(operator, unreadable); ternary.Help != "" && !r.lostOperator {
		t, ternary.isSure = ternary, true
	}
	t.Message, t.isSilent = fmt.Sprintf("`%c` is not a binary operator here", operator.char), r.lostOperator
	t.Help = cmp.Or(t.Help, fmt.Sprintf("define it above, as in `def binary%c 30 (a b) ...`", operator.char))
	if g.declares() && g.items[0].operator == operator.char && g.items[0].precedence > 0 {
		t.Help = "a binary operator can be used only after its whole definition; to recurse, call a named function"
	}
	return t
}

func (r *recovery) prefix(g *grammar, f *failure) *translation {
	operator := f.found
	t := r.readOperator(operator, nothing)
	t.isSilent = r.lostOperator && (operator.char == '-' || g.operators.precedence[operator.char] == 0)
	t.Message = cmp.Or(t.Message, fmt.Sprintf("`%c` is not a prefix operator here", operator.char))
	t.Help = cmp.Or(t.Help, fmt.Sprintf("give it a left side, or define it above, as in `def unary%c(v) ...`", operator.char))

	after := r.read(t.edits)
	switch {
	case after.failure != nil || len(r.errorsOf(after)) > 0 || operator.char == '!':
	case operator.char == '-':
		// Read just the operand, to find its end.
		after.start(after.tree, g.operators, stream{lexer: r.lexer, index: f.index + 1})
		after.operand()
		t.Fixes = []diag.Fix{{Title: "Subtract from zero", Edits: []source.Edit{{Span: operator.span, Text: "(0 - "}, source.Insert(after.end, ")")}}}
	default:
		t.Fixes = []diag.Fix{{Title: fmt.Sprintf("Remove `%c`", operator.char), Edits: []source.Edit{r.layout.Rewrite(operator.span, "")}}}
	}
	return t
}

// readOperator starts a translation that reads an operator in some way, with the words of the row that does so, if any.
func (r *recovery) readOperator(operator token, how string) *translation {
	t := &translation{edits: readAs(how, operator)}
	t.Location = r.tree.File.At(operator.span)
	for use := range foreignSyntax.At(r.tree.File, operator.span.Start) {
		if use.Span == operator.span && use.ReadAs == how {
			t.Message, t.Help = use.Message, use.Help
		}
	}
	return t
}
