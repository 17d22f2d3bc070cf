package kaleidoscope

import (
	"cmp"
	"fmt"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/repair"
	"lectern/analysis/source"
)

// A translation reads a piece of foreign syntax as Kaleidoscope.
type translation struct {
	diag.Diagnostic
	// edits is nil if the rest of the paragraph cannot be read.
	edits []edit
	// isSure means that no repair need be tried first, and isSilent that an earlier error is its cause.
	isSure, isSilent bool
}

// translate returns the first translation that lets a reading get further, if there is one.
func (r *recovery) translate(g *grammar) (t translation, found bool) {
	if r.budget.IsSpent() {
		return t, false
	}
	for _, i := range r.undeclaredNames(g) {
		if t, found = r.word(g, i); found && r.readsOn(&t) {
			return t, true
		}
	}
	if t, found = r.punctuation(g); found && r.readsOn(&t) {
		return t, true
	}
	return translation{}, false
}

// readsOn reports whether the grammar gets past a translation. It is sure if the
// paragraph then parses, or fails only well after it and on more foreign syntax.
func (r *recovery) readsOn(t *translation) bool {
	if t.edits == nil {
		return true
	}
	f, end := r.read(t.edits).failure, t.edits[0].Span.End
	if f == nil || f.previous.span.End > end && (f.found.kind == tokenOperator || t.Code == foreign.Code) {
		t.isSure = true
	}
	return f == nil || f.found.span.Start >= end
}

// word translates an undeclared name that is another language's keyword, or part of its number.
func (r *recovery) word(g *grammar, index int) (t translation, found bool) {
	name, next := r.lexer.at(index), r.lexer.at(index+1)
	use, found := foreignAt(r.tree.File, name.span.Start)
	if !found || use.Span != name.span || next.kind == tokenOpen && use.Meant == "" && name.touches(next) {
		return t, false
	}
	t.Diagnostic = explainUse(use)
	switch {
	case use.Meant != "":
		span := name.span
		for _, keyword := range strings.Fields(use.Meant) {
			name.kind = kindSpelled(keyword, tokenName)
			t.edits, span.Start = append(t.edits, repair.Replace(span, name)), span.End
		}
		// It is a keyword only if the grammar has a use for it there.
		after := r.read(t.edits)
		return t, after.hasPassed(t.edits) && (after.failure == nil || after.failure.previous.span.End > span.End)
	case use.Spelling == "return" || use.Spelling == "end" || use.Spelling == "endif":
		t.Fixes = []diag.Fix{{Title: "Remove `" + use.Spelling + "`", Edits: []source.Edit{r.layout.Rewrite(name.span, "")}}}
	}
	t.edits, t.isSure = readAs(use.ReadAs, name), use.ReadAs == unreadable
	return t, true
}

// readAs returns the edits that read a token's span as a row says.
func readAs(how string, t token) []edit {
	switch how {
	case unreadable:
		return nil
	case anOperand:
		t.kind = tokenNumber
	case anOperator:
		t.kind, t.char = tokenOperator, '+'
	default:
		return []edit{repair.Remove[token](t.span)}
	}
	return []edit{repair.Replace(t.span, t)}
}

// punctuation translates the token at which a reading fails.
func (r *recovery) punctuation(g *grammar) (t translation, found bool) {
	if t, found = r.numberWithLetters(g); found || g.failure == nil {
		return t, found
	}
	f := g.failure
	afterHead := g.declares() && g.tree.Span(g.items[0].parameters).End == f.previous.span.End
	switch {
	case f.found.kind == tokenComma && afterHead && f.wanted == tokenClose:
		return r.commas(f.index)
	case f.found.kind != tokenOperator || afterHead && f.wanted != tokenNumber && f.wanted != tokenEnd:
		return t, false
	case f.found.isOperator(':') && afterHead && !r.lostOperator:
		t.Code, t.Location, t.edits = foreign.Code, r.tree.File.At(f.found.span), readAs("", f.found)
		t.Message, t.Help = "a function's body does not start with `:`", "the body follows the parameters directly, as in `def twice(x) x * 2`"
		t.Fixes = []diag.Fix{{Title: "Remove `:`", Edits: []source.Edit{{Span: f.found.span}}, Safe: true}}
		return t, true
	}
	isInfix := f.wanted != tokenNumber && f.previous.endsOperand()
	if use, found := foreignAt(r.tree.File, f.found.span.Start); found && use.ReadAs == anOperand {
		return r.literal(f, use, isInfix)
	}
	if strings.IndexByte(`{}[]"'`, f.found.char) >= 0 && !r.lostOperator {
		return t, false
	}
	switch {
	case r.isPair(g, f.index-1):
		t = r.pair(g, f.index-1)
	case isInfix && r.isPair(g, f.index):
		t = r.pair(g, f.index)
	case isInfix:
		t = r.infix(g, f.found)
	case f.wanted == tokenNumber || f.wanted == tokenEnd:
		t = r.prefix(g, f)
	default:
		return t, false
	}
	// The grammar ends an expression at an unknown operator, which is a syntax error unless the item can end too.
	t.Code = diag.Syntax
	if f.wanted == tokenNumber || f.wanted == tokenEnd {
		t.Code = diag.UnknownOperator
	}
	return t, true
}

// numberWithLetters translates such as `1e3` and `2x`, where the name starts another item or does not fit.
func (r *recovery) numberWithLetters(g *grammar) (t translation, found bool) {
	for i := max(r.lowest(g), r.first+1); i <= g.last(); i++ {
		number, name := r.lexer.at(i-1), r.lexer.at(i)
		if number.kind == tokenNumber && name.kind == tokenName && number.touches(name) && !r.isEdited(name) {
			t.Code, t.Location, t.isSure = diag.UnknownVariable, r.tree.File.At(name.span), true
			if g.failure != nil {
				t.Code = diag.Syntax
			}
			t.Message = fmt.Sprintf("`%s` is not a number", r.tree.File.Slice(number.span.To(name.span)))
			t.Help = "a number has only digits and a dot, and a product needs a `*`"
			return t, true
		}
	}
	return t, false
}

// commas translates those between parameters, from the one at an index on.
func (r *recovery) commas(index int) (t translation, found bool) {
	fix := diag.Fix{Title: "Remove the commas", Safe: true}
	for i := index; r.lexer.at(i).kind == tokenName || r.lexer.at(i).kind == tokenComma && r.lexer.at(i+1).kind == tokenName; i++ {
		if comma := r.lexer.at(i); comma.kind == tokenComma {
			t.edits, fix.Edits = append(t.edits, repair.Remove[token](comma.span)), append(fix.Edits, r.layout.Rewrite(comma.span, ""))
		}
	}
	t.Code, t.Location, t.Fixes = diag.Syntax, r.tree.File.At(r.lexer.at(index).span), []diag.Fix{fix}
	t.Message, t.Help = "parameters have no commas between them", "write `def f(a b)`; only the arguments of a call have commas"
	return t, t.edits != nil
}

// literal translates a string, a list or a block. After an operand, only an index makes sense.
func (r *recovery) literal(f *failure, use foreign.Use, isInfix bool) (t translation, found bool) {
	if strings.HasSuffix(use.File.Slice(use.Span), ")") {
		return t, false // the bracket is a stray one
	}
	whole := f.found
	whole.span = use.Span
	t.Diagnostic, t.edits = explainUse(use), readAs(anOperand, whole)
	if isInfix {
		t.edits = readAs("", whole)
		return t, use.Spelling == "["
	}
	if use.Spelling != "{" {
		return t, true
	}
	// A block is read as a sum in round brackets, for the sake of what is inside.
	t.Span, t.edits = f.found.span, []edit{replacement(f.found, tokenOpen)}
	fix := diag.Fix{Title: "Change to round brackets", Edits: []source.Edit{{Span: f.found.span, Text: "("}}}
	isOneExpression := true
	for i, depth := f.index+1, 0; r.lexer.at(i).span.Start < use.Span.End; i++ {
		switch inner := r.lexer.at(i); {
		case inner.span.End == use.Span.End:
			t.edits, fix.Edits = append(t.edits, replacement(inner, tokenClose)), append(fix.Edits, source.Edit{Span: inner.span, Text: ")"})
		case inner.isOperator('{'):
			depth++
		case inner.isOperator('}'):
			depth--
		case inner.kind != tokenSemicolon || depth > 0:
		case r.lexer.at(i+1).span.End == use.Span.End:
			t.edits, fix.Edits = append(t.edits, readAs("", inner)...), append(fix.Edits, source.Edit{Span: inner.span})
		default:
			t.edits, isOneExpression = append(t.edits, readAs(anOperator, inner)...), false
		}
	}
	if isOneExpression && r.read(t.edits).failure == nil {
		t.Fixes = []diag.Fix{fix}
	}
	return t, true
}

// isPair reports whether the tokens at an index follow an operand, and are written as one operator.
func (r *recovery) isPair(g *grammar, index int) bool {
	if index <= r.first {
		return false
	}
	first, second := r.lexer.at(index), r.lexer.at(index+1)
	return first.kind == tokenOperator && second.kind == tokenOperator && first.touches(second) && !r.isEdited(first) &&
		r.lexer.at(index-1).endsOperand() && !g.operators.prefix[second.char] &&
		(first.char == second.char || second.char == '=' || first.char == '<' && second.char == '>')
}

func (r *recovery) pair(g *grammar, index int) (t translation) {
	pair, second := r.lexer.at(index), r.lexer.at(index+1)
	pair.span = pair.span.To(second.span)
	text := g.textOf(pair)
	t.Location, t.Help = r.tree.File.At(pair.span), r.operatorHelp(pair, anOperator)
	t.Message = fmt.Sprintf("there is no operator `%s`: an operator is one character", text)
	t.edits = readAs(anOperator, pair)
	switch doubled := text[0] == text[1]; {
	case doubled && !r.lexer.at(index+2).mayStartOperand():
		t.edits = readAs("", pair) // as in `i++`
	case doubled && text != "==" && g.operators.precedence[pair.char] > 0:
		t.Fixes = []diag.Fix{{Title: fmt.Sprintf("Change to `%c`", pair.char), Edits: []source.Edit{{Span: second.span}}}}
	}
	return t
}

func (r *recovery) infix(g *grammar, operator token) (t translation) {
	t.Location, t.edits, t.isSilent = r.tree.File.At(operator.span), readAs(anOperator, operator), r.lostOperator
	t.Message = fmt.Sprintf("`%c` is not a binary operator here", operator.char)
	t.Help = cmp.Or(r.operatorHelp(operator, anOperator), fmt.Sprintf("define it above, as in `def binary%c 30 (a b) ...`", operator.char))
	if help := r.operatorHelp(operator, unreadable); help != "" && !t.isSilent {
		t.Help, t.edits, t.isSure = help, nil, true
	}
	if g.declares() && g.items[0].operator == operator.char && g.items[0].precedence > 0 {
		t.Help = "a binary operator can be used only after its whole definition; to recurse, call a named function"
	}
	return t
}

func (r *recovery) prefix(g *grammar, f *failure) (t translation) {
	operator := f.found
	t.Location, t.edits = r.tree.File.At(operator.span), readAs("", operator)
	t.isSilent = r.lostOperator && (operator.char == '-' || g.operators.precedence[operator.char] == 0)
	t.Message = fmt.Sprintf("`%c` is not a prefix operator here", operator.char)
	t.Help = fmt.Sprintf("give it a left side, or define it above, as in `def unary%c(v) ...`", operator.char)
	if use, found := foreignAt(r.tree.File, operator.span.Start); found && use.ReadAs == "" && use.Span == operator.span {
		t.Message, t.Help = cmp.Or(use.Message, t.Message), use.Help
	}
	if after := r.read(t.edits); after.failure != nil || len(r.errorsOf(after)) > 0 {
		return t
	}
	switch operator.char {
	case '-':
		operand := r.read(nil)
		operand.start(operand.tree, g.operators, stream{lexer: r.lexer, index: f.index + 1})
		operand.operand()
		t.Fixes = []diag.Fix{{Title: "Subtract from zero", Edits: []source.Edit{{Span: operator.span, Text: "(0 - "}, source.Insert(operand.end, ")")}}}
	case '!':
	default:
		t.Fixes = []diag.Fix{{Title: fmt.Sprintf("Remove `%c`", operator.char), Edits: []source.Edit{r.layout.Rewrite(operator.span, "")}}}
	}
	return t
}

// operatorHelp returns that of an operator's row, if it has one that is read in some way.
func (r *recovery) operatorHelp(operator token, readAs string) string {
	for use := range foreignSyntax.At(r.tree.File, operator.span.Start) {
		if use.Span == operator.span && use.ReadAs == readAs {
			return use.Help
		}
	}
	return ""
}
