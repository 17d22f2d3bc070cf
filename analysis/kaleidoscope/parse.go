package kaleidoscope

import (
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// longestParagraph bounds the items of a paragraph, and so the cost of reading it again.
const longestParagraph = 16

// A parser reads a file one paragraph at a time. A paragraph is an item, with
// those after it that the layout does not set apart. Since `;` is optional, a
// slip often just ends an item early, and the rest of it parses as further items.
type parser struct {
	tree   *syntax.Builder
	env    *lang.Environment
	tokens []token // those listed so far
	lexer  *lexer  // nil once they all are
	items  []syntax.NodeID

	operators operators
	// everPrefix holds the prefix operators that the lexer has seen declared.
	everPrefix [128]bool
	// arities holds the parameter count of each function declared so far.
	arities map[string]int
	// scope counts the variables of each name around the current token.
	scope map[string]int
	// lostHead means that some declaration is broken, so that a call may be wrong
	// through no fault of its own. lostOperator says the same of operators.
	lostHead, lostOperator bool
	// callees holds the names that have a `(` after them anywhere. It is made on demand.
	callees map[string]bool
	// budget is how many more tokens may be read in the search for repairs.
	budget int
}

// An item is a top-level item whose node is not made yet.
type item struct {
	head
	span source.Span
	body syntax.NodeID
}

// A reading is one attempt at a paragraph. It changes nothing in the parser, so
// that the paragraph can be read again with a repair.
type reading struct {
	*parser

	// The settings.
	tree   *syntax.Builder
	first  int // the index of the paragraph's first token
	repair repair
	// salvages means that it goes on after a failure, to save what it can.
	salvages bool

	operators operators
	next      int   // an index into the repaired tokens
	token     token // the one at next
	end       int32 // of the text read so far

	items []item
	// sortedParameters are those of the first item, for isParameter.
	sortedParameters []string
	faults           []fault
	// failure is the first token that the grammar does not allow, if any.
	failure *failure
	// oddness counts the places where the layout disagrees with this reading.
	oddness int
	mended  bool

	nesting int
	// awaited counts the constructs around the current token that need another token to go on.
	awaited int
	// opener is the innermost open bracket, or keyword with an indented body. The lines in it are indented further.
	opener token
}

func parse(file *source.File, options lang.ParseOptions) *syntax.Tree {
	p := &parser{
		tree:      syntax.NewBuilder(file, len(file.Text)/4),
		env:       options.Environment,
		operators: operatorsOf(options.Environment),
		arities:   map[string]int{},
		scope:     map[string]int{},
	}
	p.everPrefix = p.operators.prefix
	p.tokens = make([]token, 0, len(file.Text)/4+1)
	p.lexer = &lexer{p, newScanner(file.Text), map[string]int{}}
	p.tokenizeTo(0)
	if !options.Hasty {
		p.budget = repairBudget + len(file.Text)/2
	}
	for next := 0; p.tokens[next].kind != tokenEnd && !p.tree.TooDeep(); {
		next = p.paragraph(next)
	}
	if last := p.tokens[len(p.tokens)-1]; last.kind == tokenEnd && last.is(mended) {
		p.items = append(p.items, p.tree.Add(syntax.Node{Kind: syntax.Error, Span: last.span}))
	}
	return p.tree.Finish(p.items)
}

// paragraph adds the items of the paragraph at a token, and returns the token after it.
func (p *parser) paragraph(first int) (next int) {
	r := p.read(reading{tree: p.tree, first: first})
	broken := false
	if len(r.faults) > 0 && !p.tree.TooDeep() {
		r, broken = p.diagnose(r)
	}
	if r.failure != nil {
		r = p.read(reading{tree: p.tree, first: first, salvages: true})
	}
	p.add(r, broken || r.mended)
	p.operators = r.operators
	if len(r.items) > 0 && r.items[0].declares() {
		h := r.items[0].head
		p.arities[h.name] = len(h.parameters)
		p.lostHead = p.lostHead || h.damaged
		p.lostOperator = p.lostOperator || h.damaged && (h.name == "" || h.isOperator && len(h.parameters) == 0 || r.guessesHead())
		p.warnOfIgnoredBody(h)
	}
	return r.repair.original(r.next)
}

// read carries out a reading, of which only the settings are given.
func (p *parser) read(settings reading) *reading {
	r := &settings
	r.parser, r.operators, r.next = p, p.operators, r.first
	r.token = r.at(r.first)
	r.end = r.token.span.Start
	for {
		r.item()
		for r.token.kind == tokenSemicolon {
			r.advance()
		}
		if r.atParagraph() || r.failure == nil && len(r.items) >= longestParagraph {
			return r
		}
		r.oddness++
	}
}

// atParagraph reports whether the next token starts a new paragraph.
func (r *reading) atParagraph() bool {
	t := r.token
	switch {
	case t.kind == tokenEnd || t.kind == tokenDef || t.kind == tokenExtern || r.tree.TooDeep():
		return true
	case !r.atOperand() || t.indent > r.at(r.first).indent:
		return false
	case t.kind == tokenName && r.at(r.next+1).kind != tokenOpen:
		// There are no globals, so this is the rest of an item or a misspelt keyword.
		if r.at(r.next-1).kind == tokenSemicolon {
			return t.is(startsLine) || r.at(r.next+1).kind == tokenName && r.failure == nil
		}
		return t.is(startsLine) && !r.isParameter(r.textOf(t))
	case t.is(startsLine):
		return true
	}
	return r.failure == nil && r.at(r.next-1).kind == tokenSemicolon && (t.kind != tokenOperator || r.operators.prefix[t.char])
}

func (r *reading) isParameter(name string) bool {
	if r.sortedParameters == nil && len(r.items) > 0 {
		r.sortedParameters = slices.Sorted(slices.Values(r.items[0].parameters))
	}
	_, found := slices.BinarySearch(r.sortedParameters, name)
	return found
}

func (r *reading) item() {
	start := r.token.span.Start
	switch {
	case r.token.kind == tokenSemicolon:
	case r.token.kind == tokenDef || r.token.kind == tokenExtern:
		r.declaration()
	case r.atOperand():
		body := r.expression()
		r.items = append(r.items, item{span: r.spanFrom(start), body: body})
	default:
		r.failUnexpected()
		r.advance()
	}
}

// add makes the nodes of a paragraph's items. A broken paragraph is taken to be
// one item, so that a function's parameters reach all that is left of its body.
func (p *parser) add(r *reading, broken bool) {
	if broken {
		whole := item{span: r.spanFrom(r.at(r.first).span.Start)}
		if r.repair.remove > 0 {
			removed := p.tokens[r.repair.at].span
			whole.span = source.Span{Start: min(whole.span.Start, removed.Start), End: max(whole.span.End, removed.End)}
		}
		rest := whole.span
		if len(r.items) > 0 && r.items[0].declares() {
			whole.head = r.items[0].head
			rest.Start = p.tree.Span(whole.list).End
		}
		var saved []syntax.NodeID
		for _, it := range r.items {
			if it.body != syntax.None {
				saved = append(saved, it.body)
			}
		}
		whole.body = p.tree.Add(syntax.Node{Kind: syntax.Error, Span: rest}, saved...)
		if !whole.declares() {
			p.items = append(p.items, whole.body)
			return
		}
		p.items = append(p.items, p.node(whole))
		return
	}
	for _, it := range r.items {
		p.items = append(p.items, p.node(it))
	}
}

func (p *parser) node(it item) syntax.NodeID {
	switch it.keyword {
	case tokenDef:
		return p.tree.Add(syntax.Node{Kind: syntax.Function, Span: it.span, Value: uint32(it.precedence)}, it.decl, it.list, it.body)
	case tokenExtern:
		return p.tree.Add(syntax.Node{Kind: syntax.Extern, Span: it.span}, it.decl, it.list, it.body)
	}
	return p.tree.Add(syntax.Node{Kind: syntax.Print, Op: syntax.Result, Span: it.span}, it.body)
}

// at returns one of the repaired tokens. Past the end or a failure, that is the end.
func (r *reading) at(index int) token {
	if r.failure != nil && !r.salvages && index >= r.failure.at {
		return token{kind: tokenEnd, span: source.SpanOf(len(r.tree.File.Text), len(r.tree.File.Text))}
	}
	if offset := index - r.repair.at; offset >= 0 && offset < len(r.repair.insert) {
		return r.repair.insert[offset]
	}
	index = r.repair.original(index)
	r.tokenizeTo(index)
	return r.tokens[min(index, len(r.tokens)-1)]
}

func (r *reading) advance() token {
	t := r.token
	if r.opener.kind != tokenEnd && t.is(startsLine) && t.indent <= r.opener.indent && t.kind != tokenClose &&
		t.span.Start > r.opener.span.Start {
		r.oddness++
	}
	r.mended = r.mended || t.is(mended)
	r.end = max(r.end, t.span.End)
	r.next++
	r.token = r.at(r.next)
	if t.is(invented) && r.token.kind == tokenOpen && r.token.span.Start == r.end {
		r.oddness++ // it splits a call
	}
	return t
}

func (r *reading) accept(k kind) bool {
	if r.token.kind != k {
		return false
	}
	r.advance()
	return true
}

// expect consumes a token that the construct begun by opener needs.
func (r *reading) expect(k kind, opener token, message string) {
	if !r.accept(k) {
		r.fail(k, opener, message)
	}
}

func (r *reading) textOf(t token) string { return r.tree.File.Slice(t.span) }

func (r *reading) spanFrom(start int32) source.Span {
	return source.Span{Start: start, End: max(start, r.end)}
}

func (r *reading) add(kind syntax.Kind, op syntax.Op, start int32, children ...syntax.NodeID) syntax.NodeID {
	return r.tree.Add(syntax.Node{Kind: kind, Op: op, Span: r.spanFrom(start)}, children...)
}

// A fault is something wrong in a reading.
type fault struct {
	diag.Diagnostic
	// at is the index of the first token that a repair need not reach.
	at int
	// name is set for a name that is unknown or wrongly called. The resolver
	// reports those; here they only count against the reading.
	name string
}

// complain records a fault after which the reading goes on as usual.
func (r *reading) complain(span source.Span, d diag.Diagnostic) {
	if r.failure == nil {
		d.Location = r.tree.File.At(span)
		r.faults = append(r.faults, fault{Diagnostic: d, at: r.next})
	}
}

func (r *reading) doubt(code diag.Code, name token) {
	if r.failure == nil && !name.is(mended|invented) {
		r.complain(name.span, diag.Diagnostic{Code: code})
		r.faults[len(r.faults)-1].name = r.textOf(name)
	}
}

// unknownOperatorCode returns the code of an unknown operator that follows an
// operand. The grammar ends the expression there, which is a syntax error
// unless the item can end too.
func (r *reading) unknownOperatorCode() diag.Code {
	if r.awaited > 0 {
		return diag.Syntax
	}
	return diag.UnknownOperator
}
