package compile

import (
	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
	"lectern/interp/vm"
)

// A target says where a node's value goes.
//
// Code for a register writes it last, after every read and everything that can
// fail. So the register may be a variable that the node itself uses, or the
// first free one, which the node may use for its temporaries.
type target struct {
	kind     targetKind
	register bytecode.Register
}

type targetKind uint8

const (
	toNothing targetKind = iota
	toRegister
	toCaller
)

var (
	discard = target{kind: toNothing}
	// result is the target of a node in tail position.
	result = target{kind: toCaller}
)

func into(r bytecode.Register) target { return target{toRegister, r} }

// add appends an instruction that came from a node, and returns its position.
func (c *compiler) add(n syntax.NodeID, in bytecode.Instruction) int32 {
	c.code, c.nodes = append(c.code, in), append(c.nodes, n)
	return c.here() - 1
}

func (c *compiler) here() int32 { return int32(len(c.code)) }

// take reserves the first free register.
func (c *compiler) take() bytecode.Register {
	c.free++
	// The first free register can be a target, so the frame includes it.
	c.info.FrameSize = max(c.info.FrameSize, c.free+1)
	return c.free - 1
}

// destination returns the register in which to compute a value for a target.
func (c *compiler) destination(to target) bytecode.Register {
	if to.kind == toRegister {
		return to.register
	}
	return c.free
}

// produce adds an instruction that leaves its result in A, for a target.
func (c *compiler) produce(n syntax.NodeID, in bytecode.Instruction, to target) {
	a, at := c.destination(to), c.add(n, in)
	c.code[at].A = a
	c.deliver(n, a, to)
}

// deliver takes a value from a register to a target.
func (c *compiler) deliver(n syntax.NodeID, from bytecode.Register, to target) {
	if to.kind == toCaller {
		c.add(n, bytecode.Instruction{Op: bytecode.Return, A: from})
	} else if to.kind == toRegister && to.register != from {
		c.add(n, bytecode.Instruction{Op: bytecode.Move, A: to.register, B: from})
	}
}

// constant takes a value that never moves to a target.
func (c *compiler) constant(n syntax.NodeID, v vm.Value, to target) {
	switch to.kind {
	case toCaller:
		c.add(n, bytecode.Instruction{Op: bytecode.ReturnK, K: uint64(v)})
	case toRegister:
		c.add(n, bytecode.Instruction{Op: bytecode.Load, A: to.register, K: uint64(v)})
	}
}

// A label is a place to jump to. Until it is placed, the jumps to it form a
// list through their J fields.
type label struct {
	placed bool
	// at is its position once placed, and before that one more than the last jump's.
	at int32
	// line is the one that all jumps to it come from, or noLine.
	line int32
}

// jump adds a jump to a label, and returns its position.
func (c *compiler) jump(n syntax.NodeID, in bytecode.Instruction, to *label) int32 {
	if to.placed {
		in.J = to.at - c.here()
	} else {
		to.line = c.lineAt(to)
		in.J, to.at = to.at, c.here()+1
	}
	return c.add(n, in)
}

func (c *compiler) goTo(n syntax.NodeID, to *label) {
	c.jump(n, bytecode.Instruction{Op: bytecode.Jump}, to)
}

// place puts a label before the next instruction.
func (c *compiler) place(l *label) {
	c.line = c.lineAt(l)
	for link := l.at; link != 0; {
		in := &c.code[link-1]
		link, in.J = in.J, c.here()-(link-1)
	}
	*l = label{placed: true, at: c.here()}
}
