package kaleidoscope

import (
	"fmt"
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/lang"
	"lectern/analysis/repair"
	"lectern/analysis/resolve"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

type edit = source.Edit

// A recovery deals with one paragraph that fails, or that has several items:
//
//	function f(x) { x % 2 + (x; }
//
// It searches for the likeliest repair (repair.go), and reads the paragraph again with
// that. Any number of repairs may translate foreign syntax (translate.go): here `function`,
// the braces and `%`. One more may change a token, if the paragraph then parses: here
// it adds a `)`. If no repair helps, it reports the failure, and saves what it can.
type recovery struct {
	*parser
	layout repair.Layout
	first  int // the lexer's index of the paragraph's first token
	// limit, unless it is 0, is the index of a token that is surely in the next paragraph.
	limit int
	// edits holds those that are settled, and errors the mistakes that they undo.
	edits  []edit
	errors []diag.Diagnostic
	// foreignUses holds the errors of foreign syntax, so that each construct has one.
	foreignUses foreign.Tally
	// brokenHead means that a function's name or parameters may not be what was meant.
	brokenHead bool
}

// recover adds the items of the paragraph at a token, and returns the token after it.
func (p *parser) recover(first int) (next int) {
	r := &recovery{parser: p, layout: repair.Layout{File: p.tree.File}, first: first}
	g := r.read(nil)
	if g.failure != nil && g.failure.found.kind == tokenEnd && !diag.HasErrors(p.tree.Diagnostics) && !diag.HasErrors(g.tree.Diagnostics) {
		p.tree.Unfinished = true
	}
	if g.sawDamage || g.failure != nil && g.failure.found.is(damaged) {
		return r.finish(g) // the lexer has reported the mistake
	}
	g = r.repairAll(r.withoutNextParagraph(g))
	r.errors = append(r.foreignUses.Diagnostics(), r.errors...)
	if len(r.errors)+len(r.edits) > 0 {
		return r.finish(g)
	}
	// Its items were meant as they stand.
	g.start(p.tree, p.operators, stream{lexer: p.lexer, index: first})
	g.paragraph()
	p.add(g)
	return g.index
}

// withoutNextParagraph reads again if a failed reading ran into one. A line that
// is not finished yet takes in what follows, even after a blank line.
func (r *recovery) withoutNextParagraph(g *grammar) *grammar {
	for i := r.first + 1; g.failure != nil && i < g.failure.index; i++ {
		previous, t := r.lexer.at(i-1), r.lexer.at(i)
		if !g.startsParagraph(previous, t) || r.layout.BlankLines(previous.span.End, t.span.Start) == 0 {
			continue
		}
		r.limit = i
		if shorter := r.read(nil); shorter.failure != nil {
			return shorter
		}
		break
	}
	r.limit = 0
	return g
}

// read reads the paragraph into a tree of its own, with the settled edits and some more.
func (r *recovery) read(more []edit) *grammar {
	g := &grammar{}
	edits := repair.Add(slices.Clone(r.edits), more...)
	g.start(syntax.NewBuilder(r.tree.File, 32), r.operators, stream{lexer: r.lexer, index: r.first, edits: edits, limit: r.limit})
	g.paragraph()
	r.budget.Spend(g.spanFrom(g.first.span.Start).Len())
	return g
}

// isWrong reports whether a reading fails, or has several items and an error in their names.
func (r *recovery) isWrong(g *grammar) bool {
	return g.failure != nil || len(g.items) > 1 && !r.budget.IsSpent() && len(r.errorsOf(g)) > 0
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
	return staticErrors(g.tree.Tree, r.functionsSoFar())
}

func staticErrors(tree *syntax.Tree, env *lang.Environment) []diag.Diagnostic {
	return diag.OnlyErrors(slices.Concat(tree.Diagnostics, resolve.Resolve(tree, env).Diagnostics))
}

// functionsSoFar returns an environment in which a paragraph means what it does in the file.
func (p *parser) functionsSoFar() *lang.Environment {
	if p.declared == nil {
		p.declared = lang.NewEnvironment(p.env.Language).WithLocals(p.env.Locals)
		for global := range p.env.Globals() {
			p.declared.Define(global)
		}
	}
	for _, n := range p.items[p.declaredItems:] {
		if kind := p.tree.Kind(n); kind == syntax.Function || kind == syntax.Extern {
			name, parameters, _ := p.tree.Function(n)
			p.declared.Define(&lang.Global{
				Name: p.tree.Name(name), Parameters: make([]string, len(parameters)),
				Precedence: int(p.tree.Nodes[n].Value), Origin: lang.FromProgram, Declared: p.tree.Location(name),
			})
		}
	}
	p.declaredItems = len(p.items)
	return p.declared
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

// undeclaredNames returns the lexer's indexes of the names that nothing declares,
// among a reading's last tokens. Only those may be meant as something else.
func (r *recovery) undeclaredNames(g *grammar) (indexes []int) {
	declared := g.declaredNames()
	for i := r.lowest(g); i <= g.last(); i++ {
		t := r.lexer.at(i)
		name := g.textOf(t)
		if t.kind == tokenName && !declared[name] && r.functionsSoFar().Lookup(name) == nil && !slices.Contains(r.env.Locals, name) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// last returns the lexer's index of the failure, or of the paragraph's last token.
func (g *grammar) last() int {
	if g.failure != nil {
		return g.failure.index
	}
	return g.index - 1
}

// lowest returns the index from which to look for a mistake: not too far back, and in no settled edit.
func (r *recovery) lowest(g *grammar) int {
	const reach = 120 // tokens
	i := g.last()
	for i > max(r.first, g.last()-reach) && !r.isEdited(r.lexer.at(i-1)) {
		i--
	}
	return i
}

func (r *recovery) isEdited(t token) bool {
	return slices.ContainsFunc(r.edits, func(e edit) bool { return e.Span.Covers(t.span) })
}

// giveUp reports what no edit explains. It leaves names to the resolver, but for
// a parameter in a later item, which shows that its function ended too soon.
func (r *recovery) giveUp(g *grammar) {
	if g.failure != nil {
		// An error of the grammar's own, if there is one, is nearer to the mistake.
		errors := append(slices.Clone(g.tree.Diagnostics), r.explainFailure(g.failure))
		isFirst := func(d diag.Diagnostic) bool {
			return d.Severity == diag.Error && d.Span.Start <= g.failure.found.span.Start
		}
		r.errors = append(r.errors, errors[slices.IndexFunc(errors, isFirst)])
		return
	}
	for _, d := range r.errorsOf(g) {
		if name := r.tree.File.Slice(d.Span); d.Code == diag.UnknownVariable && g.isParameter(name) {
			end := g.items[0].span.End
			r.errors = append(r.errors, diag.Diagnostic{
				Code:     d.Code,
				Location: d.Location,
				Message:  fmt.Sprintf("the parameter `%s` is used outside its function", name),
				Labels:   repair.Label(d.File, source.Span{Start: end, End: end}, "the function ends here"),
				Help:     "a body is one expression; " + sequenceHelp,
			})
			return
		}
	}
}

// finish reads the broken paragraph into the file's tree. If it still fails, this
// is panic-mode recovery: it reads whatever expressions it can, up to the next paragraph.
func (r *recovery) finish(last *grammar) (next int) {
	if last.failure != nil {
		r.limit = max(last.failure.index, r.first+1)
		for !last.startsParagraph(r.lexer.at(r.limit-1), r.lexer.at(r.limit)) {
			r.limit++
		}
	}
	g, reported := &grammar{}, len(r.tree.Diagnostics)
	g.start(r.tree, r.operators, stream{lexer: r.lexer, index: r.first, edits: r.edits, limit: r.limit})
	g.paragraph()
	for last.failure != nil && g.token.kind != tokenEnd && !r.tree.TooDeep() {
		g.item()
		g.accept(tokenSemicolon)
	}
	if !r.tree.TooDeep() {
		r.tree.Diagnostics = r.tree.Diagnostics[:reported] // the mistake may be the cause of the grammar's own
	}
	r.tree.Diagnostics = append(r.tree.Diagnostics, r.errors...)

	if g.declares() {
		r.noteBrokenHead(g)
	}
	next = max(g.index, r.first+1)
	// The span takes in a token that was removed at either end.
	start, end := r.lexer.at(r.first).span.Start, max(g.end, r.lexer.at(next-1).span.End)
	r.addBroken(g, source.Span{Start: start, End: end}, r.brokenHead)
	return next
}

// noteBrokenHead decides how far the declaration in a broken paragraph can be trusted.
func (r *recovery) noteBrokenHead(g *grammar) {
	it := g.items[0]
	r.brokenHead = r.brokenHead || g.failsInHead() || it.miscounted
	// A head that does not parse may have been an operator's, whose keyword is misspelt or cut short.
	mayBeOperator := g.failsInHead() || it.operator != 0 || r.tree.Name(it.name) == ""
	r.lostOperator = r.lostOperator || r.brokenHead && mayBeOperator
}

func (g *grammar) failsInHead() bool {
	return g.failure != nil && g.failsAfterHead() && g.failure.wanted != tokenNumber && g.failure.wanted != tokenEnd
}

// failsAfterHead reports whether nothing but a function's head, or a part of it, is before the failure.
func (g *grammar) failsAfterHead() bool {
	return g.declares() && g.failure.previous.span.End <= g.tree.Span(g.items[0].parameters).End
}
