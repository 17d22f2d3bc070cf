package kaleidoscope

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/repair"
	"lectern/analysis/source"
)

// This file has the candidates that read foreign syntax as Kaleidoscope, by the rows of foreign.go.

// unsure is the penalty of a translation after which the grammar soon fails
// again. It wins only if no change of one token makes the whole paragraph parse.
const unsure = math.MaxInt32 / 2

// addTranslations adds those at the failure, at undeclared names, and at numbers. They cost nothing.
func (r *recovery) addTranslations(list *candidateList, g *grammar, undeclared []int) {
	for i := r.lowest(g); i <= g.last(); i++ {
		t := r.lexer.at(i)
		if r.isEdited(t) || t.kind == tokenName && !slices.Contains(undeclared, i) {
			continue
		}
		for use := range foreignSyntax.At(r.tree.File, t.span.Start) {
			if r.fits(g, i, use) {
				*list = append(*list, repair.Candidate[change]{Repair: change{index: i, use: &use, edits: r.translation(i, use)}})
			}
		}
	}
}

// fits reports whether a row can apply at the token of an index.
func (r *recovery) fits(g *grammar, i int, use foreign.Use) bool {
	t, next, f := r.lexer.at(i), r.lexer.at(i+1), g.failure
	switch {
	case t.kind == tokenNumber:
		return next.kind == tokenName
	case t.kind == tokenName:
		return use.Meant != "" || next.kind != tokenOpen || !t.touches(next) // a call is a call
	case f == nil || !use.Span.Covers(f.found.span) || i < f.index-1:
		return false
	case use.Extent != nil && (i < f.index || strings.HasSuffix(use.File.Slice(use.Span), ")")), use.ReadAs == unreadable && r.lostOperator:
		return false // a stray character, or one that may have been defined
	case g.failsInHead():
		return use.In == inParameters && f.wanted == tokenClose
	case use.In == beforeBody:
		return g.failsAfterHead() && !r.lostOperator
	case i > r.first && r.lexer.at(i-1).endsOperand() && (i < f.index || f.wanted != tokenNumber):
		return use.In == afterOperand
	default:
		return use.In == beforeOperand && (f.wanted == tokenNumber || f.wanted == tokenEnd)
	}
}

// translation returns the edits that read a use, or nil if the rest of its paragraph cannot be read.
func (r *recovery) translation(index int, use foreign.Use) (edits []edit) {
	if use.ReadAs == unreadable {
		return nil
	}
	if use.Spelling != "{" {
		return repair.ReadAs(use.Span, cmp.Or(use.ReadAs, use.Meant))
	}
	// `{ a; b; }` is read as `(a + b)`, for the sake of what is inside.
	for i := index; r.lexer.at(i).span.Start < use.Span.End; i++ {
		switch t := r.lexer.at(i); {
		case t.isOperator('{'):
			edits = append(edits, edit{Span: t.span, Text: "("})
		case t.isOperator('}'):
			edits = append(edits, edit{Span: t.span, Text: ")"})
		case t.kind == tokenSemicolon && r.lexer.at(i+1).isOperator('}'):
			edits = append(edits, edit{Span: t.span})
		case t.kind == tokenSemicolon:
			edits = append(edits, edit{Span: t.span, Text: "+"})
		}
	}
	return edits
}

// tryTranslation is the trial of one. It need only get the grammar past its own text.
func (r *recovery) tryTranslation(c *change) repair.Trial {
	if c.edits == nil {
		return repair.Trial{}
	}
	g, end := r.read(c.edits), c.edits[len(c.edits)-1].Span.End
	if c.use.Spelling == "{" {
		end = c.edits[0].Span.End
	}
	switch f, isKeyword := g.failure, c.use.Meant != ""; {
	case f == nil:
		c.works = len(r.errorsOf(g)) == 0
		return repair.Trial{Rejected: isKeyword && !g.hasPassed(c.edits)}
	case f.previous.span.End > end && (f.found.kind == tokenOperator || r.isPlainlyForeign(*c)):
		return repair.Trial{} // who writes one foreign thing may well write another
	default:
		return repair.Trial{Penalty: unsure, Rejected: isKeyword || f.found.span.Start < end}
	}
}

// isPlainlyForeign is false for an operator, a comma or a number, which is as likely a wrong key.
func (r *recovery) isPlainlyForeign(c change) bool {
	return r.lexer.at(c.index).kind == tokenName || c.use.Extent != nil || c.use.In == beforeBody
}

// explainTranslation words the mistake. One that is not plainly foreign keeps the code of the text as it stands.
func (r *recovery) explainTranslation(g *grammar, c change) diag.Diagnostic {
	d, t, f := explainUse(*c.use), r.lexer.at(c.index), g.failure
	switch {
	case c.use.Spelling == "{":
		d.Span = t.span
		if c.works && !slices.ContainsFunc(c.edits, func(e edit) bool { return e.Text == "+" }) {
			d.Fixes = []diag.Fix{{Title: "Change to round brackets", Edits: c.edits}}
		}
	case r.isPlainlyForeign(c):
	case f == nil:
		d.Code = diag.UnknownVariable
	case t.kind != tokenOperator:
		d.Code = diag.Syntax
	default:
		r.explainOperator(&d, g, c)
	}
	return d
}

func (r *recovery) explainOperator(d *diag.Diagnostic, g *grammar, c change) {
	text, first := c.use.Spelling, c.use.Spelling[0]
	// An expression ends at an unknown operator, which is a syntax error unless an operand may start there.
	d.Code = diag.Syntax
	if g.failure.wanted == tokenNumber || g.failure.wanted == tokenEnd {
		d.Code = diag.UnknownOperator
	}
	switch {
	case len(text) > 1:
		d.Message = fmt.Sprintf("there is no operator `%s`: an operator is one character", text)
		if c.works && c.use.ReadAs == anOperator && first == text[1] && first != '=' && g.operators.precedence[first] > 0 {
			d.Fixes = []diag.Fix{diag.Respell(d.Span, text[1:])}
		}
	case c.use.In == afterOperand:
		d.Message = fmt.Sprintf("`%s` is not a binary operator here", text)
		if g.declares() && g.items[0].operator == first && g.items[0].precedence > 0 {
			d.Help = "a binary operator can be used only after its whole definition; to recurse, call a named function"
		}
	case c.works && text == "-":
		operand := &grammar{} // is read just to find its end
		operand.start(g.tree, g.operators, stream{lexer: r.lexer, index: c.index + 1})
		operand.operand()
		d.Fixes = []diag.Fix{{Title: "Subtract from zero", Edits: []edit{{Span: d.Span, Text: "(0 - "}, source.Insert(operand.end, ")")}}}
	case c.works && text != "!":
		d.Fixes = repair.Describe(d.File, c.edits...).Fixes
	}
}

// mayBeLostOperator reports whether a translation is of an operator that a broken head may have been meant to define.
func (r *recovery) mayBeLostOperator(g *grammar, c change) bool {
	t := r.lexer.at(c.index)
	return r.lostOperator && t.kind == tokenOperator && c.use.Span == t.span && (t.char == '-' || g.operators.precedence[t.char] == 0)
}
