package crisp

import (
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"lectern/analysis/ahead"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file is crisp's side of package ahead. A part is a run of forms, at top level or in a long body.
// The helper knows fewer variables than the parser, but that can only give it more to report.

// A part is the helper's parser after it has read some tokens.
type part struct {
	*parser
	tokens []token
}

// A partReader is the helper's state from one part to the next.
type partReader struct {
	file    *source.File
	options lang.ParseOptions
	// all holds the text's tokens, once the parser has scanned them.
	all *atomic.Pointer[[]token]

	// reader is kept for its memory. It is nil before the first part.
	reader *reader
	// macros are those that the start of the text defines.
	macros map[string]*macro
}

func startHelper(file *source.File, options lang.ParseOptions, all *atomic.Pointer[[]token]) *ahead.Helper[part] {
	if options.Hasty {
		return nil
	}
	options.Hasty = true
	return ahead.Start(file.Text, (&partReader{file: file, options: options, all: all}).adoptablePart)
}

// adoptablePart reads one. It returns nil if that has anything to report, defines a macro or overdraws its budget.
func (r *partReader) adoptablePart(span source.Span) *part {
	if c := r.file.Text[skipBlanks(r.file.Text[:span.End-1], int(span.Start))]; c != '(' && c != ';' {
		return nil // it most likely stands among the atoms of a huge list
	}
	if r.reader == nil {
		r.reader = &reader{}
		r.learnMacros(ahead.FirstPart(r.file.Text))
	}
	p := r.read(span)
	if p == nil || len(p.x.b.Diagnostics) > 0 || len(p.x.macros) > 0 || p.x.hasOverdrawn {
		return nil
	}
	return p
}

// learnMacros reads a span if it may define a macro, or take the name of an unreserved form.
func (r *partReader) learnMacros(span source.Span) {
	text := r.file.Slice(span)
	isNamed := func(form specialForm) bool { return strings.Contains(text, form.name) }
	if !strings.Contains(text, "defmacro") && !slices.ContainsFunc(unreservedForms[:], isNamed) {
		return
	}
	if p := r.read(span); p != nil {
		r.macros = p.x.macros
	}
}

func (r *partReader) read(span source.Span) *part {
	var tokens []token
	if all := r.all.Load(); all != nil {
		tokens = (*all)[indexAt(*all, span.Start):indexAt(*all, span.End)]
	} else {
		tokens, _ = scanFrom(r.file.Text[:span.End], int(span.Start), make([]token, 0, span.Len()/4), neverOverruns)
		measure(r.file.Text, tokens)
	}
	if len(tokens) == 0 || !balanceOf(tokens).whole {
		return nil
	}
	p := newParser(syntax.NewPartBuilder(r.file, span), r.options, r.macros)
	p.x.reader = r.reader
	p.readIntact(tokens)
	return &part{p, tokens}
}

// canAdopt reports whether a part is the start of some tokens, and was expanded with the right macros.
func (x *expander) canAdopt(part *part, rest []token) bool {
	count := len(part.tokens)
	if len(rest) < count || &rest[0] != &part.tokens[0] && !slices.Equal(rest[:count], part.tokens) {
		return false
	}
	return !x.hasOverdrawn && x.inherited == nil && maps.EqualFunc(x.macros, part.x.inherited, isSameMacro)
}

// isSameMacro reports whether two parsers have read one definition, which has no error.
func isSameMacro(a, b *macro) bool {
	return a == b || a != nil && b != nil && a.declared == b.declared && !a.damaged && !b.damaged
}

func (p *parser) adopt(part *part) {
	x := p.x
	items, symbols := x.b.Adopt(part.x.b, part.items)
	p.items, x.reader.next = append(p.items, items...), x.reader.next+len(part.tokens)
	x.emptyLists = append(x.emptyLists, part.x.emptyLists...)
	for i, theirs := range part.x.words {
		if theirs.isGlobal || theirs.isUsedAsForm {
			w := x.wordAt(symbols[i])
			w.isGlobal, w.isUsedAsForm = w.isGlobal || theirs.isGlobal, w.isUsedAsForm || theirs.isUsedAsForm
		}
	}
}

// formsOrParts is [expander.forms] for a long body that stands in the text. It adopts the parts that it can.
func (x *expander) formsOrParts(forms []*Datum) []syntax.NodeID {
	r, first := x.reader, x.startChildren(forms)
	canAdopt := func(part *part) bool {
		return !x.abandoned && part.isSameInBody(forms) && x.canAdopt(part, r.tokens[indexAt(r.tokens, forms[0].Span.Start):])
	}
	for len(forms) > 0 {
		d := forms[0]
		if part := x.helper.Reach(d.Span.Start, canAdopt); part != nil {
			items, _ := x.b.Adopt(part.x.b, part.items)
			// Forms without macros spend under half of their share, so the budget lasts no longer than without a helper.
			x.budget -= budgetPerUnit / 2 * d.Span.To(forms[len(items)-1].Span).Len()
			x.children, forms, x.hasAdoptedInBody = append(x.children, items...), forms[len(items):], true
			continue
		}
		mark, wasUnread := r.mark(), d.isUnread()
		child := x.form(d, inBody)
		x.children, forms = append(x.children, child), forms[1:]
		if wasUnread {
			r.forgetInside(d, mark)
		}
	}
	return x.takeChildren(first)
}

// isSameInBody reports whether a part, which the helper took to be at top level, means the same at the start of some forms of a body.
func (p *part) isSameInBody(forms []*Datum) bool {
	// The counts differ if it has a run of atoms, which only a list can hold.
	if len(p.items) > len(forms) || forms[len(p.items)-1].Span.End != p.tokens[len(p.tokens)-1].span.End {
		return false
	}
	// A local could hide a macro, or the builtin that is given an empty list.
	return len(p.x.emptyLists) == 0 && !slices.ContainsFunc(p.x.words, func(w word) bool { return w.macro != nil || w.unreserved != nil })
}
