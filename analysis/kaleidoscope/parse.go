package kaleidoscope

import (
	"slices"

	"lectern/analysis/ahead"
	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/lang"
	"lectern/analysis/repair"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// longestParagraph bounds the items of a paragraph, and so the cost of reading it again.
const longestParagraph = 16

// A parser reads a file one paragraph at a time. A paragraph is an item, with
// those after it that the layout does not set apart. Since `;` is optional, a
// mistake often just ends an item early, and the rest of it parses as further
// items: `dfe f(a) a` is the three expressions `dfe`, `f(a)` and `a`. So a
// paragraph of several items gets a second look (recover.go), as one that fails does.
type parser struct {
	tree      *syntax.Builder
	env       *lang.Environment
	operators *operators
	items     []syntax.NodeID

	budget *repair.Budget
	// foreignUses holds the errors of foreign syntax, so that each construct gets one.
	foreignUses []diag.Diagnostic
	functions   repair.Functions
	// lostOperator means that a broken head may have been that of any operator.
	lostOperator bool

	// A parser may have a helper, or be one. That stops at the first paragraph that needs a second look.
	helper   *ahead.Helper[part]
	isHelper bool
}

func parse(file *source.File, options lang.ParseOptions) *syntax.Tree {
	const sample = 2048 // nodes, from which the builder guesses how many follow
	p := &parser{
		tree:      syntax.NewBuilder(file, min(len(file.Text)/2, sample)),
		env:       options.Environment,
		operators: new(operatorsOf(options.Environment)),
		budget:    repair.NewBudget(file.Text, options),
	}
	p.helper = startHelper(file, options, p.operators)
	defer p.helper.Stop()
	p.paragraphs(file.Text, p.firstToken(*newScanner(file.Text)), int32(len(file.Text)))
	p.tree.Diagnostics = append(p.tree.Diagnostics, foreign.Tally(p.foreignUses)...)
	return p.tree.Finish(p.items)
}

func (p *parser) firstToken(s scanner) token {
	return (&stream{scanner: s}).nextToken(&p.tree.Comments)
}

// paragraphs reads those that start from a token up to an offset, and returns the token after them.
func (p *parser) paragraphs(text string, first token, end int32) (next token) {
	g := &grammar{}
	canAdopt := func(part *part) bool { return p.canAdopt(part, first) }
	for first.span.Start < end && !p.tree.TooDeep() {
		if part := p.helper.Reach(first.span.Start, canAdopt); part != nil {
			first = p.adopt(part)
			continue
		}
		before := p.tree.Checkpoint()
		g.start(p.tree, p.operators, streamFrom(text, first, nil))
		g.paragraph()
		switch {
		case p.tree.TooDeep() || g.failure == nil && len(g.items) <= 1:
			p.add(g)
			first = g.token
		case p.isHelper:
			return first
		default:
			p.tree.Rewind(before)
			first = p.recover(first)
		}
	}
	return first
}

// add makes the nodes of a paragraph's items.
func (p *parser) add(g *grammar) {
	if len(g.items) > 0 && g.items[0].miscounted {
		p.addBroken(g, g.spanFrom(g.first.span.Start), true)
		return
	}
	for _, it := range g.items {
		p.items = append(p.items, it.node(p.tree))
	}
	p.operators = g.operators
}

// addBroken makes one item of a paragraph that has a mistake, so that a function's
// parameters reach all that is left of its body. Later passes say nothing of it.
func (p *parser) addBroken(g *grammar, span source.Span, brokenHead bool) {
	p.operators = g.operators
	var bodies []syntax.NodeID
	for _, it := range g.items {
		if it.body != syntax.None {
			bodies = append(bodies, it.body)
		}
	}
	if !g.declares() {
		p.items = append(p.items, p.tree.Add(syntax.Node{Kind: syntax.Error, Span: span}, bodies...))
		return
	}
	whole := g.items[0]
	if brokenHead {
		for _, n := range append(p.tree.Children(whole.parameters), whole.name, whole.parameters) {
			p.tree.Mark(n, syntax.Damaged)
		}
	}
	rest := source.Span{Start: p.tree.Span(whole.parameters).End, End: span.End}
	whole.span, whole.body = span, p.tree.Add(syntax.Node{Kind: syntax.Error, Span: rest}, bodies...)
	p.items = append(p.items, whole.node(p.tree))
}

// paragraph reads items up to the next paragraph, or to the first failure.
func (g *grammar) paragraph() {
	for {
		g.item()
		for g.token.kind == tokenSemicolon {
			g.advance()
		}
		if g.failure != nil || g.tree.TooDeep() || len(g.items) >= longestParagraph || g.atParagraph() {
			return
		}
	}
}

// atParagraph reports whether the next token starts a new one.
func (g *grammar) atParagraph() bool {
	t := g.token
	if t.startsLine || t.kind == tokenEnd || t.startsDeclaration() {
		return g.startsParagraph(g.previous, t)
	}
	if g.previous.kind != tokenSemicolon || !g.atOperand() || t.indent > g.first.indent {
		return false
	}
	// There are no globals, so a variable here belongs to what came before.
	rest := g.stream.scanner
	after := rest.next()
	return t.kind != tokenName || after.kind == tokenOpen || after.kind == tokenName
}

// startsParagraph reports whether a token is set apart, by a keyword or by its line.
func (g *grammar) startsParagraph(previous, t token) bool {
	switch {
	case t.kind == tokenEnd || t.startsDeclaration():
		return true
	case !t.startsLine || !t.mayStartOperand() || t.indent > g.first.indent:
		return false
	}
	return t.kind != tokenName || previous.kind == tokenSemicolon || !g.isParameter(g.textOf(t))
}

func (g *grammar) declares() bool { return len(g.items) > 0 && g.items[0].keyword != tokenEnd }

// isParameter reports whether the paragraph starts with a function that has a name among its first parameters.
func (g *grammar) isParameter(name string) bool {
	const most = 64
	if !g.declares() {
		return false
	}
	parameters := g.tree.Children(g.items[0].parameters)
	return slices.ContainsFunc(parameters[:min(len(parameters), most)], func(n syntax.NodeID) bool { return g.tree.Name(n) == name })
}
