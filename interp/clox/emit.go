package clox

import (
	"fmt"
	"math"
	"sort"

	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A site is what an instruction is made for, and the last token that clox has read by then.
type site struct {
	node syntax.NodeID
	// end is the offset at which that token ends.
	end int32
}

// atEnd is the site just after a whole node.
func (c *compiler) atEnd(n syntax.NodeID) site { return site{n, c.tree.Span(n).End} }

// atTokenAfter is the site of n once the token that follows one of its parts is read.
func (c *compiler) atTokenAfter(n, part syntax.NodeID) site {
	return site{n, c.tokens[c.tokenAt(c.tree.Span(part).End)].End}
}

// atTokenBefore is the site of n when one of its parts is about to be read.
func (c *compiler) atTokenBefore(n, part syntax.NodeID) site {
	return site{n, c.tokens[c.tokenAt(c.tree.Span(part).Start)-1].End}
}

// tokenAt returns the index of the first token that starts at or after an offset.
func (c *compiler) tokenAt(offset int32) int {
	return sort.Search(len(c.tokens), func(i int) bool { return c.tokens[i].Start >= offset })
}

// emit adds an instruction of some size in bytes.
func (c *compiler) emit(at site, size int, text string) {
	span := c.tree.Span(at.node)
	if at.node == c.tree.Root {
		span = source.Span{Start: at.end, End: at.end}
	}
	line := c.tree.File.Line(int(at.end)) + 1
	c.chunk.Instructions = append(c.chunk.Instructions, Instruction{Offset: c.size, Line: line, Text: text, Span: span})
	c.size += size
}

func (c *compiler) simple(at site, opcodes ...string) {
	for _, opcode := range opcodes {
		c.emit(at, 1, opcode)
	}
}

func withOperand(opcode string, operand int) string { return fmt.Sprintf("%-16s %4d", opcode, operand) }

func (c *compiler) withByte(at site, opcode string, operand int) {
	c.emit(at, 2, withOperand(opcode, operand))
}

// A constant is an entry of a chunk's table. clox never uses one twice.
type constant struct {
	index int
	text  string // as clox prints its value
}

func (c *compiler) addConstant(n syntax.NodeID, text string) constant {
	if c.constants > math.MaxUint8 {
		c.pastLimit(n, "Too many constants in one chunk.")
	}
	c.constants++
	return constant{c.constants - 1, text}
}

func (c *compiler) nameConstant(n syntax.NodeID) constant { return c.addConstant(n, c.tree.Name(n)) }

func (c *compiler) withConstant(at site, opcode string, k constant) {
	c.emit(at, 2, withOperand(opcode, k.index)+" '"+k.text+"'")
}

func (c *compiler) invoke(at site, opcode string, name constant, arguments int) {
	c.emit(at, 3, fmt.Sprintf("%-16s (%d args) %4d '%s'", opcode, arguments, name.index, name.text))
}

const jumpSize = 3

// jump adds a jump forwards, which goes to wherever land is called.
func (c *compiler) jump(at site, opcode string) (land func()) {
	index, from := len(c.chunk.Instructions), c.size
	c.emit(at, jumpSize, withOperand(opcode, from))
	return func() {
		if c.size-from-jumpSize > math.MaxUint16 {
			c.pastLimit(at.node, "Too much code to jump over.")
		}
		c.chunk.Instructions[index].Text += fmt.Sprintf(" -> %d", c.size)
	}
}

func (c *compiler) loop(at site, start int) {
	if c.size+jumpSize-start > math.MaxUint16 {
		c.pastLimit(at.node, "Loop body too large.")
	}
	c.emit(at, jumpSize, fmt.Sprintf("%s -> %d", withOperand("OP_LOOP", c.size), start))
}
