package lox

import (
	"lectern/analysis/ahead"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/repair"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// sampleShare leaves room for the nodes of a file's first twentieth or so, by
// which the builder then estimates the rest.
const sampleShare = 100

type parser struct {
	*syntax.Builder
	scanner
	options lang.ParseOptions

	token, previous token
	// stack holds the nodes of the lists that are being read.
	stack   []syntax.NodeID
	nesting int
	// caseNesting is the nesting of the statements of the innermost case.
	caseNesting int

	// failure says where the parser has halted, until recovery clears it.
	failure failure
	// damage is Damaged in a statement that has failed or is repaired, and otherwise 0.
	damage syntax.Flags
	stream
	recovery
	// A parser may have a helper, or be one. That halts for good at its first failure.
	helper   *ahead.Helper[part]
	isHelper bool
}

// A failure is a token that the grammar has no place for.
type failure struct {
	want            *expectation // nil if there is no failure
	found, previous token
	assignee        source.Span // for wantTarget, what stands before the `=`
}

func parse(file *source.File, options lang.ParseOptions) *syntax.Tree {
	p := newParser(file, options)
	p.helper = startHelper(file, options)
	defer p.helper.Stop()
	p.programWithBraces()
	p.reportMistakes()
	p.Diagnostics = append(p.Diagnostics, options.Environment.Language.EnableErrors(file, p.Comments)...)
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

func newParser(file *source.File, options lang.ParseOptions) *parser {
	return parserOn(syntax.NewBuilder(file, len(file.Text)/sampleShare), options)
}

func parserOn(b *syntax.Builder, options lang.ParseOptions) *parser {
	file := b.File
	return &parser{
		Builder: b, options: options,
		scanner:  scanner{text: file.Text, enabled: options.Environment.Language.Enabled},
		recovery: recovery{Layout: repair.Layout{File: file}, budget: repair.NewBudget(file.Text, options)},
	}
}

func (p *parser) spelling(t token) string { return p.text[t.start:t.end] }

// advance reads the next token. Comments and the edits of repairs take a slow path (stream.go).
func (p *parser) advance() {
	p.previous = p.token
	t := scan(p.text, p.token.end)
	if p.enabled != 0 {
		t = p.extended(t) // p.scan, but without its call, which plain Lox would pay for at each token
	}
	if t.kind <= openComment || t.start >= p.watchFrom {
		t = p.nextEdited(t)
	}
	t.nextEdit = p.nextEdit
	p.token = t
}

// peek returns the token after the current one.
func (p *parser) peek() token {
	next, built := *p, p.Checkpoint()
	next.advance()
	p.Rewind(built) // any comment that it has passed
	return next.token
}

// beforeCode returns an empty token at the start of the text, to resume after.
func (p *parser) beforeCode() token {
	start := int32(source.CodeStart(p.text))
	return token{start: start, end: start}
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

// fail does the work of the book's `throw error(...)`. No rule accepts the halt
// token, so each returns what it has so far, up to the nearest [parser.recoverable].
func (p *parser) fail(want *expectation) {
	if p.token.kind != halt {
		p.failure = failure{want: want, found: p.token, previous: p.previous}
		p.token.kind, p.damage = halt, syntax.Damaged
	}
}

// missing returns an Error for a name or an operand that is not there.
func (p *parser) missing(want *expectation) syntax.NodeID {
	if p.token.kind == placeholder {
		return p.leaf(syntax.Error)
	}
	p.fail(want)
	return p.emptyError()
}

func (p *parser) emptyError() syntax.NodeID {
	return p.Add(syntax.Node{Kind: syntax.Error, Span: point(p.previous.end)})
}

// omitted stands for a part that may be left out. In a repaired statement it may
// as well be lost, so that nothing should be concluded from its absence.
func (p *parser) omitted() syntax.NodeID {
	if p.damage != 0 {
		return p.emptyError()
	}
	return syntax.None
}

// badTarget returns an Error for what cannot be assigned to, before the current `=`.
func (p *parser) badTarget(n syntax.NodeID) syntax.NodeID {
	if p.options.Book {
		p.reportAsBook(p.token, diag.BadAssignment, wantTarget.book)
	} else {
		p.fail(wantTarget)
		p.failure.assignee = p.Span(n)
	}
	return p.Add(syntax.Node{Kind: syntax.Error, Span: p.Span(n)}, n)
}

func point(offset int32) source.Span { return source.Span{Start: offset, End: offset} }

// enter counts a level of nesting, which leave ends. Past the limit it halts for good.
func (p *parser) enter() {
	p.nesting++
	if p.nesting > syntax.MaxNesting && p.token.kind != halt {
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
		start = min(start, p.Span(children[0]).Start) // an empty one lies before the next token
	}
	span := source.Span{Start: min(start, p.previous.end), End: p.previous.end}
	n := p.Add(syntax.Node{Kind: k, Flags: p.damage, Span: span}, children...)
	if p.TooDeep() {
		p.token.kind = halt
	}
	return n
}

// withOp sets the op of a node that has no parent yet, and returns the node.
func (p *parser) withOp(op syntax.Op, n syntax.NodeID) syntax.NodeID {
	if p.Kind(n) != syntax.Error {
		p.Nodes[n].Op = op
	}
	return n
}

// collect is node for the children on the stack from base up, which it pops.
func (p *parser) collect(k syntax.Kind, start int32, base int) syntax.NodeID {
	n := p.node(k, start, p.stack[base:]...)
	p.stack = p.stack[:base]
	return n
}

// leaf reads one token as a node.
func (p *parser) leaf(k syntax.Kind) syntax.NodeID {
	p.advance()
	return p.node(k, p.previous.start)
}

// name reads an identifier as a Name, Decl or Property. The keywords of extensions can still name a Property.
func (p *parser) name(as syntax.Kind, want *expectation) syntax.NodeID {
	t := p.token
	if t.kind != identifier && (as != syntax.Property || !t.kind.isExtensionKeyword()) {
		return p.missing(want)
	}
	p.advance()
	return p.AddLeaf(as, p.damage, t.span(), uint32(p.Intern(p.spelling(t))))
}
