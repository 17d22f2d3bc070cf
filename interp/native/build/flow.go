package build

import (
	"slices"

	"lectern/interp/internal/bitset"
	"lectern/interp/native/internal/arena"
)

// A flow is the order in which to translate a function's instructions: each after
// all that lead to it, but for the jumps back to a loop's header. That is reverse
// postorder, with the instructions of each loop kept together.
//
//	0  i = 0                    0
//	1  go to 3                  1
//	2  i = i + 1                loop: 3, 2
//	3  if i < 9 go to 2         4
//	4  return i
type flow struct {
	steps []step
	// members and selfCalls hold positions counted from the function's start.
	members bitset.Set
	// selfCalls are the tail calls that are taken as jumps back to the start.
	selfCalls bitset.Set
}

// A step is an instruction, or the loop that has it as its header.
type step struct {
	at   int32
	loop *loop
}

type loop struct {
	header int32
	outer  *loop
	// steps start with the header itself.
	steps []step
	// size counts its instructions, but not those of inner loops.
	size     int
	hasInner bool
}

// A flowNode is an instruction, while its flow is worked out.
type flowNode struct {
	at           int32
	predecessors []*flowNode
	// latches are the predecessors that jump back to it.
	latches []*flowNode
	// postorder is -1 until the search has finished with it.
	postorder int
	// loop is the innermost one that it is in.
	loop *loop
}

// findFlow returns the flow of a whole function, or if isLoop, that of the loop
// which jumps back to root. It returns nil for a loop with two entries, which the
// bytecode compiler never makes.
func (b *builder) findFlow(f *Function, root int32, isLoop bool) *flow {
	result := &flow{members: bitset.New(int(f.End - f.Start)), selfCalls: bitset.New(int(f.End - f.Start))}
	code := b.code[f]
	nodes := b.flowEdges.Slice(int(f.End - f.Start))
	postorder := b.flowEdges.Slice(len(nodes))[:0]

	var search func(at int32) *flowNode
	search = func(at int32) *flowNode {
		n := b.flowNodes.New()
		n.at, n.postorder = at, -1
		nodes[at-f.Start] = n
		var buffer [4]int32
		in := &code[at-f.Start].Instruction
		targets := successors(buffer[:0], at, in)
		if in.Op.IsTailCall() && !isLoop && b.mayCall(in, f) {
			targets = append(targets, f.Start)
			result.selfCalls.Add(at - f.Start)
		}
		for _, to := range targets {
			if to < root {
				continue // it goes round an outer loop
			}
			next := nodes[to-f.Start]
			if next == nil {
				next = search(to)
			} else if next.postorder < 0 {
				next.latches = b.flowEdges.Append(next.latches, n)
			}
			next.predecessors = b.flowEdges.Append(next.predecessors, n)
		}
		n.postorder, postorder = len(postorder), append(postorder, n)
		return n
	}
	first := search(root)

	// In postorder, inner loops come before outer ones.
	for _, header := range postorder {
		if len(header.latches) > 0 && !markLoop(header, func(at int32) *flowNode { return nodes[at-f.Start] }) {
			return nil
		}
	}
	for _, n := range slices.Backward(postorder) {
		if isLoop && n != first && (n.loop == nil || outermost(n.loop) != first.loop) {
			continue
		}
		result.add(n, &b.steps)
		result.members.Add(n.at - f.Start)
	}
	return result
}

// markLoop finds the instructions of a loop, by going backward from its latches to its header.
func markLoop(header *flowNode, nodeAt func(int32) *flowNode) (hasOneEntry bool) {
	l := &loop{header: header.at}
	header.loop = l
	for pending := slices.Clone(header.latches); len(pending) > 0; {
		n := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch {
		case n.postorder > header.postorder:
			return false
		case n.loop == nil:
			n.loop = l
			pending = append(pending, n.predecessors...)
		case outermost(n.loop) != l:
			inner := outermost(n.loop)
			inner.outer, l.hasInner = l, true
			pending = append(pending, nodeAt(inner.header).predecessors...)
		}
	}
	return true
}

func outermost(l *loop) *loop {
	for l.outer != nil {
		l = l.outer
	}
	return l
}

func (f *flow) add(n *flowNode, memory *arena.Arena[step]) {
	stepsOf := func(l *loop) *[]step {
		if l == nil {
			return &f.steps
		}
		return &l.steps
	}
	if l := n.loop; l != nil {
		l.size++
		if l.header == n.at {
			*stepsOf(l.outer) = memory.Append(*stepsOf(l.outer), step{n.at, l})
		}
	}
	*stepsOf(n.loop) = memory.Append(*stepsOf(n.loop), step{at: n.at})
}

// each calls visit for every instruction of a loop, and of those inside it.
func (l *loop) each(visit func(at int32)) {
	for _, s := range l.steps {
		if s.loop != nil {
			s.loop.each(visit)
		} else {
			visit(s.at)
		}
	}
}
