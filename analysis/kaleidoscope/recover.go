package kaleidoscope

import (
	"fmt"
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// A failure is a token that the grammar does not allow. A reading records no faults after it.
type failure struct {
	// wanted is the kind that would do, tokenNumber for any operand, or tokenEnd if none would.
	wanted kind
	// opener starts the construct that was being read.
	opener  token
	message string
	at      int
}

func (r *reading) fail(wanted kind, opener token, message string) {
	if r.failure == nil {
		r.complain(r.token.span, diag.Diagnostic{Code: diag.Syntax})
		r.failure = &failure{wanted, opener, message, r.next}
		r.token = r.at(r.next)
	}
}

func (r *reading) failUnexpected() { r.fail(tokenEnd, token{}, "") }

func (r *reading) failOperand() { r.fail(tokenNumber, token{}, "") }

// diagnose reports the faults of a reading, as one error if one slip explains
// them all. It returns the reading to keep, and whether its paragraph is broken.
func (p *parser) diagnose(r *reading) (kept *reading, broken bool) {
	first := r.faults[0]
	if r.failure != nil && p.tokens[r.failure.at].kind == tokenEnd && !diag.HasErrors(p.tree.Diagnostics) {
		p.tree.Unfinished = !slices.ContainsFunc(r.faults[:len(r.faults)-1], func(f fault) bool { return f.name == "" })
	}
	if r.hasLexicalError() {
		return r, true
	}
	if d, understood := r.explainSuffix(first); understood {
		p.report(d)
		return r, true
	}
	if r.failure != nil || len(r.faults) > 1 {
		if best, found := p.search(r); found && (best.faults == 0 || first.Message == "") {
			p.report(r.explain(best))
			return p.read(reading{tree: p.tree, first: r.first, repair: best.repair}), true
		}
	}
	if p.startsForeignDefinition(r.first) {
		// No one repair is enough, but this much is sure, and it keeps the function known.
		p.report(r.explain(candidate{repair: p.replacement(r.first, tokenDef)}))
		p.tokens[r.first].kind = tokenDef
		if r = p.read(reading{tree: p.tree, first: r.first}); len(r.faults) > 0 {
			r, _ = p.diagnose(r)
		}
		return r, true
	}
	for _, f := range r.faults {
		if d, understood := r.explainName(f); understood {
			p.report(d)
			return r, true
		}
	}
	for _, f := range r.faults {
		if f.Message != "" {
			if p.report(f.Diagnostic); r.failure != nil {
				return r, true
			}
		}
	}
	if r.failure != nil {
		p.report(r.explainFailure())
	}
	return r, r.failure != nil
}

func (p *parser) report(d diag.Diagnostic) { p.tree.Diagnostics = append(p.tree.Diagnostics, d) }

// hasLexicalError reports whether the lexer has explained the paragraph already.
func (r *reading) hasLexicalError() bool {
	last := r.next
	if r.failure != nil {
		last = r.failure.at + 1
	}
	return slices.ContainsFunc(r.tokens[r.first:last], func(t token) bool { return t.is(mended) })
}

// explainName explains an unknown name better than the resolver could, if it can.
func (r *reading) explainName(f fault) (d diag.Diagnostic, understood bool) {
	d = f.Diagnostic
	if r.failure != nil {
		d.Code = diag.Syntax
	}
	switch {
	case f.Code == diag.ArgumentCount:
		return d, false
	case wordHelp(f.name) != "":
		d = foreignWord(d.Code, f.name)
		d.Location = f.Location
	case f.Code == diag.UnknownVariable && r.failure == nil && r.isParameter(f.name):
		end := r.items[0].span.End
		d.Message = fmt.Sprintf("the parameter `%s` is used outside its function", f.name)
		d.Labels = []diag.Label{{Location: r.tree.File.At(source.Span{Start: end, End: end}), Message: "the function ends here"}}
		d.Help = "a body is one expression; " + sequenceHelp
	default:
		return d, false
	}
	return d, true
}

func (r *reading) explainFailure() diag.Diagnostic {
	f := r.failure
	found := r.tokens[f.at]
	d := diag.Diagnostic{Code: diag.Syntax, Location: r.tree.File.At(found.span), Message: f.message}
	switch f.wanted {
	case tokenEnd:
		d.Message, d.Help = fmt.Sprintf("this `%s` does not belong here", r.textOf(found)), strayHelp(found)
		return d
	case tokenNumber:
		d.Message = fmt.Sprintf("an expression is missing after `%s`", r.textOf(r.tokens[f.at-1]))
	case tokenElse:
		d.Help = "an `if` yields a value, so it has both branches; `else 0` will do if the value is not used"
	case tokenName:
		if kinds[found.kind].class == kinds[tokenDef].class && !found.is(startsLine) {
			d.Help = fmt.Sprintf("`%s` is a keyword, so it cannot be a name", r.textOf(found))
		}
	}
	if f.opener.kind == tokenFor {
		d.Help = "a loop is written `for i = start, test, step in body`, and the step may be left out"
	} else if f.wanted == tokenIn {
		d.Help = "variables are written `var a = 1, b = 2 in body`, and last for that body"
	}
	d.Hint = "found `" + r.textOf(found) + "` instead"
	if found.is(startsLine) || found.kind == tokenEnd {
		end := r.tokens[f.at-1].span.End
		d.Span, d.Hint = source.Span{Start: end, End: end}, "expected here"
	}
	if f.opener.kind == tokenOpen || f.opener.kind != tokenEnd && r.tree.File.Line(int(f.opener.span.Start)) != r.tree.File.Line(int(d.Span.Start)) {
		d.Labels = []diag.Label{{Location: r.tree.File.At(f.opener.span), Message: "it starts here"}}
	}
	return d
}

func strayHelp(t token) string {
	switch t.kind {
	case tokenClose:
		return "no `(` is open"
	case tokenThen, tokenElse:
		return "it needs an `if` before it, with no `;` in between"
	case tokenIn:
		return "it needs a `for` or a `var` before it, with no `;` in between"
	case tokenUnary, tokenBinary:
		return "it follows `def` or `extern`"
	case tokenComma:
		return sequenceHelp
	}
	return ""
}

// explain words the slip that a repair undoes. The code stays that of the
// text as it stands.
func (r *reading) explain(c candidate) diag.Diagnostic {
	at := r.tokens[c.at]
	text, meant := r.textOf(at), c.spelling()
	d := diag.Diagnostic{Code: r.faults[0].Code, Location: r.tree.File.At(at.span)}
	fix := diag.Fix{Edits: []source.Edit{{Span: at.span, Text: meant}}}
	switch {
	case c.isSplit():
		d = r.explainFailure()
		d.Span, d.Hint = c.insert[1].span, "add `(` here"
	case c.remove == 0:
		d, fix = r.explainInsertion(c)
	case c.insert == nil:
		d.Message, d.Hint, fix.Title = fmt.Sprintf("this `%s` does not belong here", text), "remove it", fmt.Sprintf("Remove `%s`", text)
		if d.Help = wordHelp(text); at.kind == tokenOperator && c.at > 0 && r.tokens[c.at-1].kind == tokenOperator {
			d.Help = "an operator is one character"
		}
		if next := r.tokens[c.at+1]; !next.is(startsLine) && (at.is(startsLine) || r.tokens[c.at-1].span.End < at.span.Start) {
			fix.Edits[0].Span.End = next.span.Start
		} else if c.at > 0 && isWord(r.tokens[c.at-1]) && isWord(next) && next.span.Start == at.span.End {
			fix.Edits[0].Text = " "
		}
	case at.kind == tokenName:
		d.Message, d.Hint = fmt.Sprintf("`%s` is not a keyword", text), fmt.Sprintf("did you mean `%s`?", meant)
		fix.Title, fix.Safe = fmt.Sprintf("Change to `%s`", meant), true
	default:
		d.Message, d.Hint = fmt.Sprintf("this `%s` should be `%s`", text, meant), fmt.Sprintf("write `%s`", meant)
		fix.Title, fix.Edits[0].Text = fmt.Sprintf("Change to `%s`", meant), r.spaced(meant, c.at, c.at+1)
	}
	if r.failure != nil {
		d.Code = diag.Syntax
	}
	if c.faults == 0 && (meant != "" || c.insert == nil) && !c.damagesHead {
		d.Fixes = []diag.Fix{fix}
	}
	return d
}

func (r *reading) explainInsertion(c candidate) (d diag.Diagnostic, fix diag.Fix) {
	missing, meant := c.insert[0], c.spelling()
	what := "`" + meant + "`"
	switch {
	case meant != "":
	case missing.kind == tokenOperator:
		what = "an operator"
	case missing.kind == tokenName:
		what = "a name"
	default:
		what = "an expression"
	}
	if r.failure != nil && r.failure.wanted == missing.kind && (missing.kind != tokenNumber || c.at == r.failure.at) {
		d = r.explainFailure()
		if c.at != r.failure.at && missing.kind == tokenClose {
			d.Message, d.Labels = "a `(` is never closed", nil
		}
	} else {
		d = diag.Diagnostic{Code: r.faults[0].Code, Message: what + " is missing here"}
		if missing.kind == tokenOperator && meant == "" {
			d.Help = sequenceHelp
		}
	}
	offset := missing.span.Start
	d.Location, d.Hint = r.tree.File.At(source.Span{Start: offset, End: offset}), "add "+what+" here"
	text := r.spaced(meant, c.at, c.at)
	return d, diag.Fix{Title: "Add " + what, Edits: []source.Edit{source.Insert(offset, text)}}
}

// spaced returns text with the spaces that it needs to stand for the tokens from one index up to another.
func (r *reading) spaced(text string, from, to int) string {
	if len(text) < 2 && text != "=" {
		return text
	}
	if from == to && opensConstruct(kindSpelled(text, tokenEnd)) {
		if from > 0 && r.tokens[from-1].span.End == r.tokens[from].span.Start && isWord(r.tokens[from-1]) {
			text = " " + text
		}
		return text + " "
	}
	if from > 0 && (from == to || r.tokens[from-1].span.End == r.tokens[from].span.Start) {
		text = " " + text
	}
	if next := r.tokens[to]; r.tokens[max(to-1, 0)].span.End == next.span.Start && (isWord(next) || next.kind == tokenOpen) {
		text += " "
	}
	return text
}

func isWord(t token) bool {
	return t.kind == tokenName || t.kind == tokenNumber || t.kind >= tokenDef
}
