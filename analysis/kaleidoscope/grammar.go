package kaleidoscope

import (
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A grammar is one recursive descent over a paragraph. It changes nothing but its
// tree, so the paragraph can be read again with a repair. Its rules are in
// declaration.go and expression.go:
//
//	item    = "def" head expr | "extern" head | expr | ";"
//	head    = ( NAME | "unary" OP | "binary" OP [NUM] ) "(" { NAME } ")"
//	expr    = operand { OP operand }
//	operand = OP operand | NUM | NAME | NAME "(" [ expr { "," expr } ] ")" | "(" expr ")"
//	        | "if" expr "then" expr "else" expr
//	        | "for" NAME "=" expr "," expr [ "," expr ] "in" expr
//	        | "var" NAME [ "=" expr ] { "," NAME [ "=" expr ] } "in" expr
type grammar struct {
	tree      *syntax.Builder
	operators *operators
	stream    stream

	first, previous, token token
	end                    int32 // of the text read so far
	nesting                int

	items []item
	// children holds those of the nodes that are not added yet.
	children []syntax.NodeID
	// failure is the first token that did not fit, if any. The rules go on as if
	// what they expected had been there.
	failure *failure
}

// A failure is a token that the grammar does not allow.
type failure struct {
	found, previous token
	// wanted is the kind that would do, tokenNumber for any operand, or tokenEnd if none would.
	wanted kind
	// opener starts the construct that was being read.
	opener  token
	message string
}

// start readies a grammar, which may have been used before, to read a stream.
func (g *grammar) start(tree *syntax.Builder, operators *operators, s stream) {
	*g = grammar{tree: tree, operators: operators, stream: s, items: g.items[:0], children: g.children[:0]}
	g.token = g.stream.nextToken(&g.tree.Comments)
	g.first, g.end = g.token, g.token.span.Start
}

func (g *grammar) advance() token {
	t := g.token
	g.previous, g.end = t, max(g.end, t.span.End)
	g.token = g.stream.nextToken(&g.tree.Comments)
	return t
}

func (g *grammar) accept(k kind) bool {
	if g.token.kind != k {
		return false
	}
	g.advance()
	return true
}

// expect consumes a token that the construct begun by opener needs.
func (g *grammar) expect(k kind, opener token, message string) {
	if !g.accept(k) {
		g.fail(k, opener, message)
	}
}

func (g *grammar) fail(wanted kind, opener token, message string) {
	if g.failure == nil {
		g.failure = &failure{g.token, g.previous, wanted, opener, message}
	}
}

func (g *grammar) textOf(t token) string { return g.tree.File.Slice(t.span) }

func (g *grammar) spanFrom(start int32) source.Span {
	return source.Span{Start: start, End: max(start, g.end)}
}

func (g *grammar) add(kind syntax.Kind, op syntax.Op, start int32, children ...syntax.NodeID) syntax.NodeID {
	return g.tree.Add(syntax.Node{Kind: kind, Op: op, Span: g.spanFrom(start)}, children...)
}

func (g *grammar) push(child syntax.NodeID) { g.children = append(g.children, child) }

// addParent adds a node of the children that were pushed from an index on.
func (g *grammar) addParent(kind syntax.Kind, start int32, first int) syntax.NodeID {
	n := g.add(kind, syntax.NoOp, start, g.children[first:]...)
	g.children = g.children[:first]
	return n
}
