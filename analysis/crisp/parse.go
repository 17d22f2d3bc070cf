package crisp

import (
	"slices"
	"strings"
	"sync/atomic"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/repair"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A parser takes one text through the reader and the expander, form by form, so
// that the data of a large file are never all held at once.
type parser struct {
	x         *expander
	items     []syntax.NodeID
	budget    *repair.Budget
	layout    repair.Layout
	functions repair.Functions
}

// parse is [lang.Language.Parse].
func parse(file *source.File, options lang.ParseOptions) *syntax.Tree {
	return parseWith(file, options, nil)
}

// parseWith parses a text in which some macros are defined already.
func parseWith(file *source.File, options lang.ParseOptions, macros map[string]*macro) *syntax.Tree {
	var shared atomic.Pointer[[]token]
	helper := startHelper(file, options, &shared)
	tokens, comments, state := tokenize(file.Text)
	shared.Store(&tokens)
	defer recycle(tokens)
	defer helper.Stop()
	parseAround := func(broken []region) *syntax.Tree {
		p := newParser(syntax.NewBuilder(file, expectedNodes(tokens, state)), options, macros)
		p.x.helper = helper
		p.readAround(tokens, broken)
		if len(p.x.retaken) > 0 || p.x.hasOverdrawn && p.x.hasAdoptedInBody {
			p = newParser(syntax.NewBuilder(file, len(p.x.b.Nodes)), options, withoutForms(macros, p.x.retaken))
			p.readAround(tokens, broken)
		}
		p.x.b.Comments = comments
		return p.x.finish(p.items)
	}
	if !state.whole && !state.tooDeep {
		tree := parseAround(brokenRegions(file, tokens))
		tree.Unfinished = state.unfinished && !slices.ContainsFunc(tree.Diagnostics, func(d diag.Diagnostic) bool {
			return d.Code == diag.TooDeep || d.Severity == diag.Error && d.Span.Start < state.lastForm
		})
		return tree
	}
	tree := parseAround(nil)
	if state.whole && mayHaveSwallowed(tree, tokens) {
		// A missing `)` and a later extra one cancel out, and leave bad forms between them.
		if broken := brokenRegions(file, tokens); hasBadForm(tree, broken) {
			return parseAround(broken)
		}
	}
	return tree
}

func newParser(b *syntax.Builder, options lang.ParseOptions, macros map[string]*macro) *parser {
	x := newExpander(b, options.Environment)
	x.inherited = macros
	return &parser{x: x, budget: repair.NewBudget(b.File.Text, options), layout: repair.Layout{File: b.File}}
}

// mayHaveSwallowed reports whether a text has a bad form, and a damaged item with a later line that
// starts a list at the margin. It is a quick test, which spares most keystrokes the search for regions.
func mayHaveSwallowed(t *syntax.Tree, tokens []token) bool {
	if !slices.ContainsFunc(t.Diagnostics, func(d diag.Diagnostic) bool { return d.Code == diag.BadForm }) {
		return false
	}
	formStart := marginOf(t.File, tokens) + "("
	return slices.ContainsFunc(t.Children(t.Root), func(item syntax.NodeID) bool {
		return t.Has(item, syntax.Damaged) && strings.Contains(t.File.Slice(t.Span(item)), formStart)
	})
}

// hasBadForm reports whether there is one from the first of some regions to the last.
func hasBadForm(tree *syntax.Tree, regions []region) bool {
	return len(regions) > 0 && slices.ContainsFunc(tree.Diagnostics, func(d diag.Diagnostic) bool {
		return d.Code == diag.BadForm && regions[0].span().To(regions[len(regions)-1].span()).Covers(d.Span)
	})
}

// readAround reads tokens that balance outside some regions, and repairs those.
func (p *parser) readAround(tokens []token, broken []region) {
	done := 0
	for _, r := range broken {
		r = withStart(p.layout.File, tokens, done, r)
		p.readIntact(tokens[done:r.first])
		p.repairRegion(r)
		done = r.first + len(r.tokens)
	}
	p.readIntact(tokens[done:])
}

// readIntact is read for tokens that are just as the text has them.
func (p *parser) readIntact(tokens []token) {
	p.x.reader.packs = true
	p.read(tokens, nil)
	p.x.reader.packs = false
}

// read adds the items that balanced tokens make. If they were repaired, the forms
// that touch the mistake have one error between them, which is given.
func (p *parser) read(tokens []token, m *mistake) {
	b, r := p.x.b, p.x.reader
	r.start(b, tokens)
	canAdopt := func(part *part) bool { return m == nil && p.x.canAdopt(part, tokens[r.next:]) }
	for r.more() {
		if part := p.x.helper.Reach(tokens[r.next].span.Start, canAdopt); part != nil {
			p.adopt(part)
			continue
		}
		r.forget()
		form, reported, macros := r.datum(), len(b.Diagnostics), len(p.x.macros)
		errors := r.errors
		repaired := m != nil && form.Span.Start <= m.extent.End && m.extent.Start <= form.Span.End
		switch {
		case r.unclosedString != nil:
			errors = []diag.Diagnostic{*r.unclosedString}
			if repaired {
				m.isExplained, errors[0].Fixes = true, nil // the string has swallowed parentheses
			}
		case repaired:
			errors = nil
		}
		if repaired || len(errors) > 0 {
			p.x.silence(form.Span)
		}
		b.Diagnostics = append(b.Diagnostics, errors...)
		p.items = append(p.items, p.x.topLevel(form))
		for i := reported; i < len(b.Diagnostics); i++ {
			if b.Diagnostics[i].Severity == diag.Error {
				p.checkFixes(&b.Diagnostics[i], form.Span, len(p.x.macros) > macros)
			}
		}
	}
}

// checkFixes tries an error's fixes on the forms around it. If those define a
// macro, it takes in the text after them, since only the uses test a template.
func (p *parser) checkFixes(d *diag.Diagnostic, forms source.Span, definesMacro bool) {
	const following = 16 << 10
	if definesMacro {
		forms.End = min(forms.End+following, int32(len(p.layout.File.Text)))
	}
	repair.CheckFixes(d, forms, p.budget, p.countErrors)
}

// countErrors parses a text as if it stood at this point of the file.
func (p *parser) countErrors(text string) (count int) {
	tree := parseWith(source.NewFile("", text), lang.ParseOptions{Environment: p.x.env, Hasty: true}, p.x.macros)
	for _, d := range tree.Diagnostics {
		if d.Severity == diag.Error {
			count++
		}
	}
	return count
}

// A Host is the running program whose data are being expanded. Its lists are
// opened on demand, since quoted ones are never read, however large or shared.
type Host interface {
	// Open fills in Items and Dotted for a List that has a Constant and no Items.
	Open(list *Datum)
	// Reserve does not return if the program may not use this many bytes on the form.
	Reserve(bytes int)
}

// Expand returns the tree of one top-level form that a program gave to `eval`.
// Its data all have a span in file. An Opaque and a quoted List become a
// [syntax.Constant].
func Expand(form *Datum, host Host, file *source.File, env *lang.Environment) *syntax.Tree {
	x := newExpander(syntax.NewBuilder(file, 0), env)
	x.host = host
	return x.finish([]syntax.NodeID{x.topLevel(form)})
}
