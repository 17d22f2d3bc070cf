package lox

import (
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// bytesPerNode is a little under what usual code has, so that the tree seldom grows.
const bytesPerNode = 5

type parser struct {
	*syntax.Builder
	text    string
	options lang.ParseOptions

	token, previous token
	// stack holds the nodes of the lists that are being read.
	stack   []syntax.NodeID
	nesting int
	// failure is the first thing that did not fit, until recovery clears it.
	failure failure
}

// A failure is a token that the grammar has no place for.
type failure struct {
	want            *expectation // nil if there is no failure
	found, previous token
}

func parse(file *source.File, options lang.ParseOptions) *syntax.Tree {
	p := &parser{Builder: syntax.NewBuilder(file, len(file.Text)/bytesPerNode), text: file.Text, options: options}
	start := int32(source.CodeStart(p.text))
	p.token = token{start: start, end: start}
	p.advance()
	for p.token.kind != endOfFile && p.token.kind != halt {
		p.recovering((*parser).declaration)
	}
	if len(p.Diagnostics) > 0 {
		p.push(p.Add(syntax.Node{Kind: syntax.Error, Span: source.SpanOf(len(p.text), len(p.text))}))
	}
	return p.Finish(p.stack)
}

func (p *parser) advance() {
	p.previous = p.token
	t := scan(p.text, p.token.end)
	for t.kind == comment || t.kind == badCharacter || t.kind == openString {
		if t.kind == comment {
			p.Comments = append(p.Comments, t.span())
		} else {
			p.reportBadToken(t)
		}
		t = scan(p.text, t.end)
	}
	p.token = t
}

func (p *parser) accept(k kind) bool {
	if p.token.kind != k {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(want *expectation) {
	if !p.accept(want.kind) {
		p.fail(want)
	}
}

// fail halts the parser, which then unwinds to the nearest recovery.
func (p *parser) fail(want *expectation) {
	if p.token.kind != halt {
		p.failure = failure{want, p.token, p.previous}
		p.token.kind = halt
	}
}

// missing returns an Error in place of what is not there.
func (p *parser) missing(want *expectation) syntax.NodeID {
	p.fail(want)
	return p.Add(syntax.Node{Kind: syntax.Error, Span: source.Span{Start: p.previous.end, End: p.previous.end}})
}

// enter counts a level of nesting, which leave ends. Past the limit it halts for good.
func (p *parser) enter() {
	if p.nesting++; p.nesting > syntax.MaxNesting {
		p.ReportTooDeep(p.previous.span(), syntax.MaxNesting)
		p.token.kind = halt
	}
}

func (p *parser) leave() { p.nesting-- }

func (p *parser) push(n syntax.NodeID) { p.stack = append(p.stack, n) }

// node adds a node that runs from start to the last token read.
func (p *parser) node(node syntax.Node, start int32, children ...syntax.NodeID) syntax.NodeID {
	node.Span = source.Span{Start: min(start, p.previous.end), End: p.previous.end}
	if p.token.kind == halt {
		node.Flags |= syntax.Damaged
	}
	n := p.Add(node, children...)
	if p.TooDeep() {
		p.token.kind = halt
	}
	return n
}

// collect is node for the children on the stack from base up, which it pops.
func (p *parser) collect(node syntax.Node, start int32, base int) syntax.NodeID {
	n := p.node(node, start, p.stack[base:]...)
	p.stack = p.stack[:base]
	return n
}

// name reads an identifier as a Name, Decl or Property.
func (p *parser) name(as syntax.Kind, want *expectation) syntax.NodeID {
	t := p.token
	if !p.accept(identifier) {
		return p.missing(want)
	}
	return p.AddName(as, t.span(), p.text[t.start:t.end])
}
