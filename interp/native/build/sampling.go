package build

import (
	"slices"

	"lectern/interp/bytecode"
	"lectern/interp/native/cpu"
	"lectern/interp/native/ir"
	"lectern/interp/vm"
)

// For a profile, code stores its position and tests a flag before it returns, as
// vm/sampler.go explains. Both are added to the finished graph. So the same calls are
// inlined as without them, and a line that has been optimised away gets no store.
//
//	v3 = FloatMultiply v2, v2        Store32 position, (main:5 square:1)
//	v4 = FloatAdd v1, v3       =>    v3 = FloatMultiply v2, v2
//	                                 Store32 position, (main:5)
//	                                 v4 = FloatAdd v1, v3

// A position is a place in the sampler's numbering, which is looked up only if some code is left there.
type position struct {
	frame  *frame
	number uint64
}

// positionOf returns the sampler's number for one of the Sources.
func (b *builder) positionOf(source int32) uint64 {
	p := &b.positions[source]
	if p.number == unknownPosition {
		p.number = b.numberAt(p.frame, b.Sources[source].At)
	}
	return p.number
}

func (b *builder) numberAt(f *frame, at int32) uint64 {
	switch {
	case f.callPosition != unknownPosition:
	case f.caller == nil:
		f.callPosition = b.Sampler.StartOf(b.Function.Unit, b.Function.Function)
	default:
		f.callPosition = b.numberAt(f.caller, f.calledAt)
	}
	return b.Sampler.Within(f.callPosition, f.function.Unit, f.function.Function, at)
}

// What is known of the stored position, besides its number.
const (
	unknownPosition = 0
	// unvisited is for the end of a block that the analysis has not come to.
	unvisited = ^uint64(0)
)

// instrument adds the stores and the tests.
func (b *builder) instrument() {
	b.Graph.RemoveDeadCode()

	// A forward analysis finds the position that each block leaves behind.
	atEnd := slices.Repeat([]uint64{unvisited}, len(b.Graph.Blocks))
	for changed := true; changed; {
		changed = false
		for _, block := range b.Graph.Blocks {
			end := b.followPositions(block, positionAtStart(block, atEnd), func(*ir.Node, bool) {})
			changed = changed || end != atEnd[block.Index]
			atEnd[block.Index] = end
		}
	}

	var nodes []*ir.Node
	for _, block := range b.Graph.Blocks {
		nodes = nodes[:0]
		b.followPositions(block, positionAtStart(block, atEnd), func(n *ir.Node, hasMoved bool) {
			if hasMoved {
				nodes = append(nodes, b.storePosition(n.Source))
			}
			if n.Op == ir.Return || n.Op == ir.TailCall {
				nodes = append(nodes, b.pollSampler(n.Source))
			}
			nodes = append(nodes, n)
		})
		block.Nodes = append(block.Nodes[:0], nodes...)
	}
}

// positionAtStart returns the position that all paths to a block have stored, if there is one.
func positionAtStart(block *ir.Block, atEnd []uint64) uint64 {
	if len(block.Predecessors) == 0 {
		return unknownPosition
	}
	common := unvisited
	for _, from := range block.Predecessors {
		switch end := atEnd[from.Index]; {
		case common == unvisited:
			common = end
		case end != unvisited && end != common:
			return unknownPosition
		}
	}
	return common
}

// followPositions tells visit of each node, and whether it is at another position than
// the stored one. It returns the position that is stored at the block's end.
func (b *builder) followPositions(block *ir.Block, stored uint64, visit func(n *ir.Node, hasMoved bool)) uint64 {
	for _, n := range block.Nodes {
		hasMoved := takesTime(n) && b.positionOf(n.Source) != stored
		visit(n, hasMoved)
		if hasMoved {
			stored = b.positionOf(n.Source)
		}
		if n.Op.IsCall() {
			stored = unknownPosition
		}
	}
	return stored
}

// takesTime is false for a node that is cheaper than the store would be, or is no instruction at all.
func takesTime(n *ir.Node) bool { return n.Op != ir.Jump && n.Op != ir.Copy && n.Op != ir.Poll }

func (b *builder) storePosition(source int32) *ir.Node {
	n := b.Graph.New(ir.Store32, ir.NoValue, b.pins[ir.Context], b.raw(int64(b.positionOf(source))))
	n.Imm, n.Source = cpu.Position*vm.WordSize, source
	return n
}

// pollSampler makes a test whose exit rebuilds no frames, as the code always resumes.
func (b *builder) pollSampler(source int32) *ir.Node {
	b.Exits = append(b.Exits, Exit{Kind: SampleDue, Source: b.Sources[source]})
	n := b.Graph.New(ir.PollSampler, ir.NoValue)
	n.Exit, n.Source = &ir.Exit{Index: len(b.Exits) - 1}, source
	return n
}

// count translates the instruction that counts the visits to a line.
func (b *builder) count(*bytecode.Instruction) {
	in := &b.frame.function.Unit.Code[b.frame.at]
	counter := b.emit(ir.Copy, ir.Raw, b.raw(int64(cpu.AddressOf(&in.K)))) // a store needs its address in a register
	b.emit(ir.Store, ir.NoValue, counter, b.emit(ir.Add, ir.Raw, b.emitLoad(ir.Raw, counter, 0), b.raw(1)))
	b.goOn()
}
