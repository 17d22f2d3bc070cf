// Package clox lists the bytecode that the book's C interpreter makes of a
// program, line for line as its DEBUG_PRINT_CODE does. Nothing here runs: the
// listing is for students to hold beside their own.
//
// clox compiles as it parses, and gives each instruction the line of the token
// that it has just read. This package walks the tree instead, so it names that
// token for each instruction.
package clox

import (
	"fmt"
	"strings"

	"lectern/analysis"
	"lectern/analysis/book"
	"lectern/analysis/diag"
	"lectern/analysis/resolve"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A Chunk is the code of one function.
type Chunk struct {
	Name         string
	Instructions []Instruction
}

// An Instruction is one entry of a chunk's listing.
type Instruction struct {
	Offset int
	Line   int // from 1
	// Text is the opcode's name and its operands. That of OP_CLOSURE has a further line for each upvalue.
	Text string
	// Span is the code that it was made for.
	Span source.Span
}

// Header returns the line above a chunk's instructions.
func (c *Chunk) Header() string { return "== " + c.Name + " ==" }

// Entry returns an instruction with its offset and line.
func (c *Chunk) Entry(index int) string {
	in := c.Instructions[index]
	if index > 0 && in.Line == c.Instructions[index-1].Line {
		return fmt.Sprintf("%04d    | %s", in.Offset, in.Text)
	}
	return fmt.Sprintf("%04d %4d %s", in.Offset, in.Line, in.Text)
}

func (c *Chunk) String() string {
	var text strings.Builder
	text.WriteString(c.Header() + "\n")
	for i := range c.Instructions {
		text.WriteString(c.Entry(i) + "\n")
	}
	return text.String()
}

// Compile returns the chunks of a Lox file in the order in which clox ends them
// after a chapter, which puts the script last. The error is a *diag.Diagnostic:
// a static error, a feature of a later chapter, or one of clox's limits.
func Compile(file *analysis.File, chapter book.Chapter) ([]Chunk, error) {
	if len(file.Errors) > 0 {
		return nil, &file.Errors[0]
	}
	c := &compiler{tree: file.Tree, names: file.Names, chapter: chapter}
	for token := range file.Language.Scan(file.Source.Text) {
		if token.Class != syntax.CommentToken {
			c.tokens = append(c.tokens, token.Span)
		}
	}
	c.checkFeatures()
	if c.failure == nil {
		c.script()
	}
	if c.failure != nil {
		return nil, c.failure
	}
	return c.chunks, nil
}

type compiler struct {
	tree    *syntax.Tree
	names   *resolve.Result
	chapter book.Chapter
	tokens  []source.Span

	*function // the innermost
	chunks    []Chunk
	failure   *diag.Diagnostic // the first
}

func (c *compiler) checkFeatures() {
	t := c.tree
	t.Walk(t.Root, func(n syntax.NodeID) bool {
		switch feature := book.FeatureOf(t, n); {
		case feature == book.Challenges:
			c.fail(n, diag.Diagnostic{Code: diag.Syntax, Message: "this is not in the book's Lox, so clox has no bytecode for it"})
		case !c.chapter.Has(feature):
			c.fail(n, diag.Diagnostic{
				Code:    diag.Syntax,
				Message: fmt.Sprintf("clox cannot compile this in chapter %d: it comes in chapter %d", c.chapter, feature.C),
			})
		}
		return c.failure == nil
	})
	items := t.Children(t.Root)
	if !c.chapter.Has(book.Statements) && (len(items) != 1 || c.endsWithSemicolon(items[0])) {
		c.fail(t.Root, diag.Diagnostic{
			Code:    diag.Syntax,
			Message: fmt.Sprintf("in chapter %d clox compiles one expression, with no `;`", c.chapter),
		})
	}
}

func (c *compiler) endsWithSemicolon(n syntax.NodeID) bool {
	return strings.HasSuffix(c.tree.File.Slice(c.tree.Span(n)), ";")
}

func (c *compiler) fail(n syntax.NodeID, d diag.Diagnostic) {
	if c.failure == nil {
		d.Location = c.tree.Location(n)
		c.failure = &d
	}
}

// pastLimit reports, in clox's words, that an operand would not fit in its bytes.
func (c *compiler) pastLimit(n syntax.NodeID, words string) {
	c.fail(n, diag.Diagnostic{Code: diag.TooLarge, Message: "this is past a limit of clox's: " + words, Book: "Error: " + words})
}
