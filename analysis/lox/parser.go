package lox

import (
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// sampleShare leaves room for the nodes of a file's first twentieth or so, by
// which the builder then judges the rest.
const sampleShare = 100

type parser struct {
	*syntax.Builder
	text    string
	options lang.ParseOptions

	token, previous token
	// stack holds the nodes of the lists that are being read.
	stack   []syntax.NodeID
	nesting int
	// openIfEnd is where the last `if` without an `else` ended.
	openIfEnd int32
	// damage is Damaged in a statement that has been patched, and otherwise 0.
	damage syntax.Flags

	// failure is the first thing that did not fit, until recovery clears it.
	failure failure
	patcher
	recovery
}

// A failure is a token that the grammar has no place for.
type failure struct {
	want            *expectation // nil if there is no failure
	found, previous token
	assignee        source.Span // for wantTarget, what stands before the `=`
}

func parse(file *source.File, options lang.ParseOptions) *syntax.Tree {
	p := &parser{Builder: syntax.NewBuilder(file, len(file.Text)/sampleShare), text: file.Text, options: options}
	if !options.Hasty {
		p.budget = searchBudget
	}
	empty := p.Checkpoint()
	if p.program(); len(p.braceSlips) > 0 {
		p.Rewind(empty)
		p.restartWithBraces()
		p.program()
	}
	p.reportSlips()
	if len(p.Diagnostics) == 0 {
		return p.Finish(p.stack)
	}
	if options.Book {
		// The book looks for errors of scope only in a program that parses.
		p.push(p.collect(syntax.Error, 0, 0))
	}
	p.Mark(p.Finish(p.stack).Root, syntax.Damaged)
	diag.Sort(p.Diagnostics)
	return p.Tree
}

func (p *parser) program() {
	start := int32(source.CodeStart(p.text))
	p.stack, p.openIfEnd = p.stack[:0], -1
	p.resumeAfter(token{start: start, end: start, pending: int32(len(p.patches))})
	for p.token.kind != endOfFile && p.token.kind != halt {
		if p.token.kind == rightBrace && p.token.isInserted() {
			p.advance() // its `{` was lost to another repair
			continue
		}
		p.recovering(declarationUnit)
	}
}

func (p *parser) advance() {
	p.previous = p.token
	t := scan(p.text, p.token.end)
	if t.kind <= openString || t.start >= p.watchFrom {
		t = p.review(t)
	}
	t.pending = p.pending
	p.token = t
}

func (p *parser) spelling(t token) string { return p.text[t.start:t.end] }

func (p *parser) accept(k kind) bool {
	if p.token.kind != k {
		return false
	}
	p.advance()
	return true
}

// closes reports whether the current token is k, or will be taken for it.
func (p *parser) closes(k kind) bool { return p.token.kind == k || p.token.kind >= gap }

func (p *parser) expect(want *expectation) {
	if !p.accept(want.kind) {
		p.fail(want)
	}
}

// fail halts the parser, which then unwinds to the nearest recovery. A gap
// supplies what is wanted instead.
func (p *parser) fail(want *expectation) {
	switch p.token.kind {
	case halt:
	case gap:
		p.supplied = append(p.supplied, want)
	default:
		p.failure = failure{want: want, found: p.token, previous: p.previous}
		p.token.kind = halt
	}
}

// missing returns an Error in place of what is not there.
func (p *parser) missing(want *expectation) syntax.NodeID {
	p.fail(want)
	return p.Add(syntax.Node{Kind: syntax.Error, Span: p.placeholder()})
}

// placeholder returns the empty span after the last token read.
func (p *parser) placeholder() source.Span { return point(p.previous.end) }

func point(offset int32) source.Span { return source.Span{Start: offset, End: offset} }

// enter counts a level of nesting, which leave ends. Past the limit it halts for good.
func (p *parser) enter() {
	if p.nesting++; p.nesting > syntax.MaxNesting && p.token.kind != halt {
		p.ReportTooDeep(p.previous.span(), syntax.MaxNesting)
		p.token.kind = halt
	}
}

func (p *parser) leave() { p.nesting-- }

func (p *parser) push(n syntax.NodeID) { p.stack = append(p.stack, n) }

func (p *parser) pop() syntax.NodeID {
	n := p.stack[len(p.stack)-1]
	p.stack = p.stack[:len(p.stack)-1]
	return n
}

// node adds a node that runs from start to the last token read.
func (p *parser) node(k syntax.Kind, start int32, children ...syntax.NodeID) syntax.NodeID {
	if len(children) > 0 && p.Kind(children[0]) == syntax.Error {
		start = min(start, p.Span(children[0]).Start) // a placeholder lies before the next token
	}
	span := source.Span{Start: min(start, p.previous.end), End: p.previous.end}
	n := p.Add(syntax.Node{Kind: k, Flags: p.damage, Span: span}, children...)
	if p.TooDeep() {
		p.token.kind = halt
	}
	return n
}

// collect is node for the children on the stack from base up, which it pops.
func (p *parser) collect(k syntax.Kind, start int32, base int) syntax.NodeID {
	n := p.node(k, start, p.stack[base:]...)
	p.stack = p.stack[:base]
	return n
}

// name reads an identifier as a Name, Decl or Property.
func (p *parser) name(as syntax.Kind, want *expectation) syntax.NodeID {
	switch t := p.token; t.kind {
	case identifier:
		p.advance()
		return p.Add(syntax.Node{Kind: as, Flags: p.damage, Span: t.span(), Value: uint32(p.Intern(p.spelling(t)))})
	case hole:
		return p.leaf(syntax.Error)
	default:
		return p.missing(want)
	}
}
