package kaleidoscope

import (
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/repair"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A recovery deals with one paragraph that fails, or that has several items:
//
//	function f(x) x % 2 + (x;
//
// It searches for the likeliest repair (search.go), and reads the paragraph again with
// that. Any number of repairs may translate foreign syntax: here `function` and `%`.
// One more may change a token, if the paragraph then parses: here it adds a `)`.
// If no repair helps, it reports the failure, and saves what it can.
type recovery struct {
	*parser
	layout repair.Layout
	// scope is the environment in which the paragraph means what it does in the file.
	scope *lang.Environment
	first token
	// text is the file's, up to a place that the paragraph does not reach.
	text string
	// edits holds those that are settled, and errors the mistakes that they undo.
	edits  []edit
	errors []diag.Diagnostic
	// isBroken means that there is a mistake, and brokenHead that it is in a function's name or parameters.
	isBroken, brokenHead bool
}

// recover adds the items of the paragraph at a token, and returns the token after it.
func (p *parser) recover(first token) (next token) {
	r := &recovery{parser: p, layout: repair.Layout{File: p.tree.File}, scope: p.functions.SoFar(p.env, p.tree, p.items), first: first, text: p.tree.File.Text}
	g := r.read(nil)
	if g.failure != nil && g.failure.found.kind == tokenEnd && p.foreignUses == nil && !diag.HasErrors(p.tree.Diagnostics) && !diag.HasErrors(g.tree.Diagnostics) {
		p.tree.Unfinished = true
	}
	g = r.withoutNextParagraph(g)
	for r.isWrong(g) && r.repair(g) {
		g = r.read(nil)
	}
	return r.finish()
}

// withoutNextParagraph reads again if a failed reading ran into one. A line that
// is not finished yet takes in what follows, even after a blank line.
func (r *recovery) withoutNextParagraph(g *grammar) *grammar {
	tokens := r.tokensOf(g)
	for i := 1; g.failure != nil && i < len(tokens)-1; i++ {
		if g.startsParagraph(tokens[i-1], tokens[i]) && r.layout.BlankLines(tokens[i-1].span.End, tokens[i].span.Start) > 0 {
			r.text = r.text[:tokens[i].span.Start]
			if shorter := r.read(nil); shorter.failure != nil {
				return shorter
			}
			break
		}
	}
	r.text = r.tree.File.Text
	return g
}

// tokensOf returns those of a reading, up to the one that did not fit if it failed.
func (r *recovery) tokensOf(g *grammar) (tokens []token) {
	var comments []source.Span
	last := g.previous
	if g.failure != nil {
		last = g.failure.found
	}
	for s := streamFrom(r.text, r.first, r.edits); len(tokens) == 0 || tokens[len(tokens)-1] != last && tokens[len(tokens)-1].kind != tokenEnd; {
		tokens = append(tokens, s.nextToken(&comments))
	}
	return tokens
}

// read reads the paragraph into a tree of its own, with the settled edits and some more.
func (r *recovery) read(more []edit) *grammar {
	g := &grammar{}
	g.start(syntax.NewBuilder(r.tree.File, 32), r.operators, streamFrom(r.text, r.first, repair.Merge(r.edits, more)))
	g.paragraph()
	r.budget.Spend(g.spanFrom(r.first.span.Start).Len())
	return g
}

// isWrong reports whether a reading fails, or has several items and an error in their names.
func (r *recovery) isWrong(g *grammar) bool {
	return g.failure != nil || len(g.items) > 1 && !r.budget.IsSpent() && len(r.errorsOf(g)) > 0
}

// repair settles on the likeliest repair of a reading, and reports whether to look for another.
func (r *recovery) repair(g *grammar) (goOn bool) {
	s := r.newSearch(g)
	if !r.budget.IsSpent() {
		s.propose()
		s.Run(rivalGap, s.try)
	}
	if len(s.Ranking) == 0 {
		r.giveUp(g)
		return false
	}
	best := s.Ranking[0]
	// Without a comment or a word such as `return`, the paragraph means what its author meant.
	r.isBroken = r.isBroken || best.Use == nil || best.Use.In != "" || best.Edits[0].Text != ""
	if best.Use == nil {
		r.errors = append(r.errors, s.explain())
	} else if !s.mayBeLostOperator(best) {
		r.foreignUses = append(r.foreignUses, s.describeForeign(best))
	}
	if best.Use != nil && best.Use.ReadAs == unreadable {
		return false
	}
	r.edits = repair.Merge(r.edits, best.Edits)
	return best.Use != nil
}

// errorsOf returns the static errors of a reading that has not failed.
func (r *recovery) errorsOf(g *grammar) []diag.Diagnostic {
	if g.tree.Root == syntax.None {
		items := make([]syntax.NodeID, len(g.items))
		for i := range g.items {
			items[i] = g.items[i].node(g.tree)
		}
		g.tree.Finish(items)
	}
	return repair.Examine(g.tree.Tree, r.scope).Errors
}

// declaredNames returns those that a reading declares.
func (g *grammar) declaredNames() map[string]bool {
	declared := map[string]bool{}
	for i := range g.tree.Nodes {
		if n := syntax.NodeID(i); g.tree.Kind(n) == syntax.Decl {
			declared[g.tree.Name(n)] = true
		}
	}
	if f := g.failure; f != nil && f.wanted == tokenOpen {
		delete(declared, g.textOf(f.previous)) // such as `operator` in `def operator| 5 (a b)`
	}
	return declared
}

// inHead reports whether a span is in the name or the parameters of the paragraph's function.
func (g *grammar) inHead(span source.Span) bool {
	if !g.declares() {
		return false
	}
	failsThere := g.failure != nil && g.failure.wanted != tokenNumber && g.failure.wanted != tokenEnd
	end := g.tree.Span(g.items[0].parameters).End
	return span.End <= end || failsThere && g.failure.previous.span.End <= end
}

// finish reads the paragraph into the file's tree. If it still fails, this is panic-mode
// recovery: it reads whatever expressions it can, up to the next paragraph.
func (r *recovery) finish() (next token) {
	g, reported := &grammar{}, len(r.tree.Diagnostics)
	g.start(r.tree, r.operators, streamFrom(r.text, r.first, r.edits))
	g.paragraph()
	for g.failure != nil && !g.startsParagraph(g.previous, g.token) && !r.tree.TooDeep() {
		g.item()
		g.accept(tokenSemicolon)
	}
	if !r.isBroken {
		r.add(g) // its items were meant as they stand
		return g.token
	}
	if !r.tree.TooDeep() {
		r.tree.Diagnostics = r.tree.Diagnostics[:reported] // the mistake may be the cause of the grammar's own
	}
	r.tree.Diagnostics = append(r.tree.Diagnostics, r.errors...)
	if g.declares() {
		it, failsInHead := g.items[0], g.failure != nil && g.inHead(g.failure.found.span)
		r.brokenHead = r.brokenHead || failsInHead || it.miscounted
		// A head that does not parse may have been an operator's, whose keyword is misspelt or cut short.
		r.lostOperator = r.lostOperator || r.brokenHead && (failsInHead || it.operator != 0 || r.tree.Name(it.name) == "")
	}
	span := g.spanFrom(r.first.span.Start)
	for _, e := range r.edits {
		span.End = max(span.End, e.Span.End) // it takes in a token that was removed
	}
	r.addBroken(g, span, r.brokenHead)
	return g.token
}
