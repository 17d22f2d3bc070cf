package kaleidoscope

import (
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

// translate returns the first translation that lets a reading get further, or nil.
func (r *recovery) translate(g *grammar) *translation {
	if r.budget.IsSpent() {
		return nil
	}
	for _, i := range r.undeclaredNames(g) {
		if t := r.word(g, i); t != nil && r.readsOn(t) {
			return t
		}
	}
	if t := r.numberWithLetters(g); t != nil {
		return t
	}
	if t := r.punctuation(g); t != nil && r.readsOn(t) {
		return t
	}
	return nil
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

// word translates an undeclared name that is another language's keyword.
func (r *recovery) word(g *grammar, index int) *translation {
	name, next := r.lexer.at(index), r.lexer.at(index+1)
	use, found := foreignAt(r.tree.File, name.span.Start)
	isCall := next.kind == tokenOpen && name.touches(next)
	if !found || use.Span != name.span || isCall && use.Meant == "" || r.budget.IsSpent() {
		return nil
	}
	t := &translation{Diagnostic: explainUse(use)}
	if use.Meant == "" {
		t.edits, t.isSure = readAs(use.ReadAs, name), use.ReadAs == unreadable
		return t
	}
	span := name.span
	for _, keyword := range strings.Fields(use.Meant) {
		name.kind = kindSpelled(keyword, tokenName)
		t.edits = append(t.edits, repair.Replace(span, name))
		span.Start = span.End // the `if` of `else if` has no text of its own
	}
	// It is a keyword only if the grammar has a use for it there.
	after := r.read(t.edits)
	if !after.hasPassed(t.edits) || after.failure != nil && after.failure.previous.span.End <= span.End {
		return nil
	}
	return t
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

// numberWithLetters explains such as `1e3` and `2x`, where the name starts another item or does not fit.
func (r *recovery) numberWithLetters(g *grammar) *translation {
	for i := max(r.lowest(g), r.first+1); i <= g.last(); i++ {
		number, name := r.lexer.at(i-1), r.lexer.at(i)
		if number.kind != tokenNumber || name.kind != tokenName || !number.touches(name) || r.isEdited(name) {
			continue
		}
		t := &translation{isSure: true, Diagnostic: diag.Diagnostic{
			Code:     diag.Syntax,
			Location: r.tree.File.At(name.span),
			Message:  fmt.Sprintf("`%s` is not a number", r.tree.File.Slice(number.span.To(name.span))),
			Help:     "a number has only digits and a dot, and a product needs a `*`",
		}}
		if g.failure == nil {
			t.Code = diag.UnknownVariable
		}
		return t
	}
	return nil
}

// punctuation translates the token at which a reading fails.
func (r *recovery) punctuation(g *grammar) *translation {
	f := g.failure
	switch {
	case f == nil:
		return nil
	case f.found.kind == tokenComma && g.failsAfterHead() && f.wanted == tokenClose:
		return r.commas(f.index)
	case f.found.kind != tokenOperator || g.failsInHead():
		return nil
	case f.found.char == ':' && g.failsAfterHead() && !r.lostOperator:
		return &translation{edits: readAs(nothing, f.found), Diagnostic: diag.Diagnostic{
			Code:     foreign.Code,
			Location: r.tree.File.At(f.found.span),
			Message:  "a function's body does not start with `:`",
			Help:     "the body follows the parameters directly, as in `def twice(x) x * 2`",
			Fixes:    []diag.Fix{{Title: "Remove `:`", Edits: []source.Edit{{Span: f.found.span}}, Safe: true}},
		}}
	}
	if use, found := foreignAt(r.tree.File, f.found.span.Start); found && use.ReadAs == anOperand {
		return r.literal(f, use)
	}
	if strings.IndexByte(`{}[]"'`, f.found.char) >= 0 && !r.lostOperator {
		return nil
	}
	return r.operator(g)
}

// followsOperand reports whether the failure is where a binary operator could stand.
func (f *failure) followsOperand() bool { return f.wanted != tokenNumber && f.previous.endsOperand() }

// commas translates those between parameters, from the one at an index on.
func (r *recovery) commas(index int) *translation {
	var edits []edit
	fix := diag.Fix{Title: "Remove the commas", Safe: true}
	for i := index; ; i++ {
		t := r.lexer.at(i)
		if t.kind == tokenComma && r.lexer.at(i+1).kind == tokenName {
			edits, fix.Edits = append(edits, repair.Remove[token](t.span)), append(fix.Edits, r.layout.Rewrite(t.span, ""))
		} else if t.kind != tokenName {
			break
		}
	}
	if edits == nil {
		return nil
	}
	return &translation{edits: edits, Diagnostic: diag.Diagnostic{
		Code:     diag.Syntax,
		Location: r.tree.File.At(edits[0].Span),
		Message:  "parameters have no commas between them",
		Help:     "write `def f(a b)`; only the arguments of a call have commas",
		Fixes:    []diag.Fix{fix},
	}}
}

// literal translates a string, a list, an index or a block.
func (r *recovery) literal(f *failure, use foreign.Use) *translation {
	whole := f.found
	whole.span = use.Span
	switch {
	case strings.HasSuffix(use.File.Slice(use.Span), ")"), f.followsOperand() && use.Spelling != "[":
		return nil // it is a stray character
	case f.followsOperand():
		return &translation{Diagnostic: explainUse(use), edits: readAs(nothing, whole)}
	case use.Spelling == "{":
		return r.block(f, use)
	}
	return &translation{Diagnostic: explainUse(use), edits: readAs(anOperand, whole)}
}

// block reads `{ a; b; }` as `(a + b)`, for the sake of what is inside.
func (r *recovery) block(f *failure, use foreign.Use) *translation {
	t := &translation{Diagnostic: explainUse(use), edits: []edit{replacement(f.found, tokenOpen)}}
	t.Span = f.found.span
	fix := diag.Fix{Title: "Change to round brackets", Edits: []source.Edit{{Span: f.found.span, Text: "("}}}
	isOneExpression := true
	for i, depth := f.index+1, 0; r.lexer.at(i).span.Start < use.Span.End; i++ {
		switch inner := r.lexer.at(i); {
		case inner.span.End == use.Span.End:
			t.edits = append(t.edits, replacement(inner, tokenClose))
			fix.Edits = append(fix.Edits, source.Edit{Span: inner.span, Text: ")"})
		case inner.isOperator('{'):
			depth++
		case inner.isOperator('}'):
			depth--
		case inner.kind != tokenSemicolon || depth > 0:
		case r.lexer.at(i+1).span.End == use.Span.End:
			t.edits = append(t.edits, readAs(nothing, inner)...)
			fix.Edits = append(fix.Edits, source.Edit{Span: inner.span})
		default:
			t.edits, isOneExpression = append(t.edits, readAs(anOperator, inner)...), false
		}
	}
	if isOneExpression && r.read(t.edits).failure == nil {
		t.Fixes = []diag.Fix{fix}
	}
	return t
}
