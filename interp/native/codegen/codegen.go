// Package codegen turns a graph into the bytes of machine code.
//
// This file does what is the same for both processors: it orders the blocks, and
// adds the code of the exits. A [backend] only picks and encodes instructions.
//
// All code keeps one convention. Arguments are in the interpreter's frame, the
// return address is on top of the code's own stack, and a result comes back in the
// scratch register. A call keeps no register but the pinned ones.
package codegen

import (
	"errors"

	"lectern/interp/native/cpu"
	"lectern/interp/native/ir"
	"lectern/interp/native/regalloc"
)

type (
	place       = regalloc.Place
	instruction = regalloc.Instruction
)

// A backend writes the instructions of one processor to its buffer.
type backend interface {
	// move copies a word between any two places.
	move(to, from place)
	// compute does an operation that has a result or stores one. If that can fail, it jumps to exit.
	compute(in *instruction, exit label)
	jump(to label)
	jumpIf(c ir.Condition, a, b place, to label)
	// call calls the address in a place, or the label if that is Nowhere. It moves the frame
	// up by some bytes meanwhile, and leaves the result in the scratch register.
	call(address place, to label, shift int64)
	// jumpTo jumps to the address in a register.
	jumpTo(address place)
	// jumpVia jumps to the address in a word of the context.
	jumpVia(word int)
	// ret returns from a call.
	ret()
	// pad adds instructions that do nothing, up to a multiple of some bytes.
	pad(multiple int)

	// saveLink moves the address that [cpu.Enter] has called from to the context.
	saveLink()
	// leaveGo switches from Go's stack to the code's own, and rejoinGo does the reverse.
	leaveGo()
	rejoinGo()
	// returnToGo goes to the saved address by the processor's instruction for a return.
	returnToGo()
	// probe stores a word other than zero in the context's Result if the processor
	// has all the instructions that the back end uses. Then it returns to Go.
	probe()

	// finish fills in the distances of the jumps.
	finish()
}

// A Processor is a kind of processor that code can be made for.
type Processor struct {
	registers     regalloc.Registers
	scratch, fuel place
	newBackend    func(*buffer) backend
}

// Code is the machine code of a graph. It runs at any address, and starts at its first byte.
type Code struct {
	Bytes []byte
	// Exits has an element for each exit. Exit i reports the number firstExit + i.
	Exits []Exit
	// Sources says where the code of each instruction starts, in order.
	Sources []Source
	// The code of the exits starts at ExitsStart. Constants follow it, from End.
	ExitsStart, End int
}

// An Exit is one place at which the code may stop.
type Exit struct {
	// Index is that of the [ir.Exit].
	Index int
	*regalloc.Exit
	// Offset is that of its code, and Retry the one at which to resume.
	Offset, Retry int
}

// A Source gives the [ir.Node.Source] of the code from an offset on.
type Source struct {
	Offset int
	Source int32
}

// ErrTooLarge is the error for a graph that needs more than the back ends can address.
var ErrTooLarge = errors.New("the function is too large to compile")

// longestCode keeps every jump within the reach of arm64's conditional branch.
const longestCode = 1 << 19

// A Workspace is the memory that generating code uses again and again. The zero value is ready for use.
type Workspace struct {
	allocator regalloc.Allocator
	buffer
	exitLabels []label
	code       Code
}

// Generate compiles a graph. Its exits report numbers from firstExit on. The code is good until the workspace's next use.
func (p *Processor) Generate(graph *ir.Graph, w *Workspace, firstExit uint64) (*Code, error) {
	graph.RemoveDeadCode()
	allocated := w.allocator.Allocate(graph, &p.registers)
	if allocated.Spills > cpu.MaxSpills {
		return nil, ErrTooLarge
	}
	w.reset()
	w.exitLabels, w.code = w.exitLabels[:0], Code{Exits: w.code.Exits[:0], Sources: w.code.Sources[:0]}
	g := &generator{Processor: p, Workspace: w, allocated: allocated.Blocks}
	g.backend = p.newBackend(&g.buffer)
	for range graph.Blocks {
		g.newLabel() // so a block's label is its index
	}

	order := g.layOut(graph)
	for i, b := range order {
		next := label(-1)
		if i+1 < len(order) {
			next = label(order[i+1].Index)
		}
		g.block(b, next)
	}
	g.code.ExitsStart = len(g.bytes)
	for i, exit := range g.exitLabels {
		g.bind(exit)
		g.code.Exits[i].Offset = len(g.bytes)
		g.move(p.scratch, immediate(int64(firstExit)+int64(i)))
		g.jumpVia(cpu.ExitStub)
	}
	g.code.End = len(g.bytes)
	if g.code.End > longestCode {
		return nil, ErrTooLarge
	}
	g.finish()
	g.code.Bytes = g.bytes
	return &g.code, nil
}

type generator struct {
	*Processor
	backend
	*Workspace
	allocated [][]instruction
}

// layOut returns the blocks that need code, with the cold ones last.
func (g *generator) layOut(graph *ir.Graph) []*ir.Block {
	order := append(make([]*ir.Block, 0, len(graph.Blocks)), graph.Blocks[0])
	for _, isCold := range [...]bool{false, true} {
		for _, b := range graph.Blocks[1:] {
			if b.Cold == isCold && !g.isEmpty(b) {
				order = append(order, b)
			}
		}
	}
	return order
}

// isEmpty reports whether a block only jumps. A loop's header never does, as it polls.
func (g *generator) isEmpty(b *ir.Block) bool {
	return len(g.allocated[b.Index]) == 1 && len(b.Successors) == 1
}

// labelOf returns where a jump to a block goes.
func (g *generator) labelOf(b *ir.Block) label {
	for g.isEmpty(b) {
		b = b.Successors[0]
	}
	return label(b.Index)
}

// block writes a block. The code of the label next will follow it.
func (g *generator) block(b *ir.Block, next label) {
	if b.LoopEnd() != nil {
		g.pad(16)
	}
	g.bind(label(b.Index))
	for i := range g.allocated[b.Index] {
		in := &g.allocated[b.Index][i]
		if in.Node == nil {
			g.move(in.To, in.A)
			continue
		}
		n := in.Node
		if last := len(g.code.Sources) - 1; last < 0 || g.code.Sources[last].Source != n.Source {
			g.code.Sources = append(g.code.Sources, Source{len(g.bytes), n.Source})
		}
		exit := g.exitOf(in)
		switch n.Op {
		case ir.Guard:
			g.jumpIf(n.Condition.Not(), in.A, in.B, exit)
		case ir.PollSampler:
			g.jumpIf(ir.Condition{Comparison: ir.Unsigned, Outcomes: ir.Greater}, contextWord(cpu.SampleDue), immediate(0), exit)
		case ir.Copy, ir.BitsToFloat:
			g.move(in.To, in.A)
		case ir.Call, ir.CallSelf, ir.CallGo:
			address := in.A
			if n.Op == ir.CallGo {
				address = contextWord(cpu.GoStub)
			}
			g.call(address, 0, n.Imm)
			g.move(in.To, g.scratch)
		case ir.Jump:
			g.jumpUnlessNext(g.labelOf(b.Successors[0]), next)
		case ir.Branch:
			condition, then, otherwise := n.Condition, g.labelOf(b.Successors[0]), g.labelOf(b.Successors[1])
			if then == next || otherwise != next && b.Successors[1].Cold {
				condition, then, otherwise = condition.Not(), otherwise, then
			}
			g.jumpIf(condition, in.A, in.B, then)
			g.jumpUnlessNext(otherwise, next)
		case ir.Return:
			g.move(g.scratch, in.A)
			g.ret()
		case ir.TailCall:
			g.jumpTo(in.A)
		case ir.Leave:
			g.jump(exit)
		default:
			g.compute(in, exit)
		}
	}
}

func (g *generator) jumpUnlessNext(to, next label) {
	if to != next {
		g.jump(to)
	}
}

// exitOf returns the label of an instruction's exit, if it has one.
func (g *generator) exitOf(in *instruction) label {
	if in.Exit == nil {
		return -1
	}
	exit := g.newLabel()
	g.exitLabels = append(g.exitLabels, exit)
	g.code.Exits = append(g.code.Exits, Exit{Index: in.Node.Exit.Index, Exit: in.Exit, Retry: len(g.bytes)})
	return exit
}
