package build

import (
	"slices"

	"lectern/interp/bytecode"
	"lectern/interp/native/ir"
)

// A loop's header is translated before its body, yet its state must also hold when
// the body jumps back. So the builder is optimistic: it assumes that what is true on
// entry stays true. At the jump back it checks. Whatever did not hold goes into the
// loop's plan, and the whole graph is built again. Plans only grow, so this ends.
//
// An innermost loop is also peeled: its first round is translated ahead of it. That
// round does the loads and checks, and the loop inherits them as facts. In
//
//	while (i < n) i = i + p.step;
//
// only the first round checks the types and p's shape. The others add and compare.

// A loopPlan holds what earlier attempts have found that a loop does not keep.
type loopPlan struct {
	words map[int32]wordPlan
	facts map[factClass]factPlan
	// isUnpeeled is for a loop that turned out to be large, or to have loops or calls in it.
	// It inherits no facts either, as it would lose most of them.
	isUnpeeled bool
}

type loopKey struct {
	frame  int
	header int32
}

// A wordPlan is a set of the flags below.
type wordPlan uint8

const (
	// varies means that the word's value differs from round to round, so it needs a phi.
	varies wordPlan = 1 << iota
	// isWritten means that memory may not have the value.
	isWritten
	// isUntyped means that its kind varies too.
	isUntyped
	// staysInMemory is for a word that a call makes the loop forget.
	staysInMemory
	// isStored is for a constant that a call in the loop would store in every round.
	isStored
)

// A factPlan says what becomes of the facts of a class that hold when a loop is entered. With zero they are kept.
type factPlan uint8

const (
	// needsPhi is for a double in an object, such as a total, that each round stores again.
	needsPhi factPlan = iota + 1
	isLost
)

// The largest loop to peel, in instructions and in nodes.
const (
	largestPeeled      = 200
	largestPeeledNodes = 1000
)

func (b *builder) loop(l *loop) {
	plan := b.planOf(l)
	if !plan.isUnpeeled {
		b.peel(l, plan)
	}
	entries := b.arrivals(l.header)
	if len(entries) == 0 {
		return
	}
	b.loops++
	b.resume(b.merge(entries))
	header := b.openLoop(plan)

	b.resume(b.fork(header, header.block))
	poll := b.poll()
	b.goTo(l.header)
	b.walk(l.steps)

	if latches := b.arrivals(l.header); len(latches) > 0 {
		b.resume(b.merge(latches))
		setFuel(poll, b.path.work-header.work)
		b.closeLoop(header, plan)
	}
	b.sparePaths = append(b.sparePaths, header)
}

// planOf returns a loop's plan. A new one has the words that the loop's own instructions write.
func (b *builder) planOf(l *loop) *loopPlan {
	key := loopKey{b.frame.id, l.header}
	plan := b.loopPlans[key]
	if plan == nil {
		plan = &loopPlan{words: map[int32]wordPlan{}, facts: map[factClass]factPlan{}, isUnpeeled: l.hasInner || l.size > largestPeeled}
		b.loopPlans[key] = plan
		l.each(func(at int32) {
			b.frame.observation(at).Writes(func(r bytecode.Register) { plan.words[b.word(r)] = varies | isWritten })
		})
	}
	return plan
}

func (b *builder) peel(l *loop, plan *loopPlan) {
	loops, calls, nodes, peeled := b.loops, b.calls, b.Graph.Nodes, b.peeledNodes
	b.walk(l.steps)
	b.peeledNodes = peeled + b.Graph.Nodes - nodes
	if b.loops > loops || b.calls > calls || b.Graph.Nodes-nodes > largestPeeledNodes {
		plan.isUnpeeled, b.mustRetry = true, true
		b.planFromFirstRound(l, plan)
	}
}

// planFromFirstRound notes the words that calls have left in memory, which saves an attempt.
func (b *builder) planFromFirstRound(l *loop, plan *loopPlan) {
	for _, p := range b.frame.pending {
		for index, s := range p.slots {
			if p.at == l.header && !p.block.Cold && s.value == nil && s.kind != (kind{}) {
				plan.words[b.wordOf[index]] |= staysInMemory
			}
		}
	}
}

// openLoop ends the current path with a jump into a loop, and returns the state at its header.
func (b *builder) openLoop(plan *loopPlan) *path {
	header := b.fork(b.path, b.newBlock(b.path.block.Cold))
	clear(header.slots)
	for index := range header.slots {
		word := b.wordOf[index]
		if !b.isLive(word) {
			continue
		}
		flags := plan.words[word]
		if flags&(staysInMemory|isStored) != 0 {
			b.storeSlot(index)
		}
		s := b.path.slots[index]
		known := b.inMemory(s)
		if flags&isUntyped != 0 {
			known = slot{}
		}
		switch {
		case s.value == nil || flags&staysInMemory != 0:
			s = known
		case flags&varies != 0:
			phi := b.newPhi(header.block, known.kind)
			phi.Args = b.Graph.Append(phi.Args, b.assume(s.value, known.kind))
			s = slot{value: phi, isChanged: s.isChanged || flags&isWritten != 0}
		}
		header.slots[index] = s
	}
	header.facts, header.lastWritten = header.facts[:0], nil
	for _, f := range b.path.facts {
		if plan.isUnpeeled || plan.facts[f.factClass] == isLost {
			continue
		}
		if plan.facts[f.factClass] == needsPhi && f.isStoredDouble() {
			phi := b.newPhi(header.block, floatKind)
			phi.Args, f.value = b.Graph.Append(phi.Args, f.value), phi
		}
		header.facts = append(header.facts, f)
	}
	b.jump(header.block)
	return header
}

// closeLoop ends the current path with the jump back to a header.
func (b *builder) closeLoop(header *path, plan *loopPlan) {
	for _, f := range header.facts {
		// What cannot change stays true even if the path has had no room to remember it.
		if f.region == immutable && b.path.lastCall == header.lastCall {
			continue
		}
		_, isSame := commonValue(f, []*path{b.path})
		end := b.path.find(f.factKey)
		areDoubles := f.isStoredDouble() && end != nil && end.isStoredDouble()
		switch hasPhi := f.isStoredDouble() && slices.Contains(header.block.Phis, f.value); {
		case hasPhi && areDoubles:
			f.value.Args = b.Graph.Append(f.value.Args, end.value)
		case isSame && !hasPhi:
		case areDoubles:
			plan.facts[f.factClass], b.mustRetry = max(plan.facts[f.factClass], needsPhi), true
		default:
			plan.facts[f.factClass], b.mustRetry = isLost, true
		}
	}
	for index, word := range b.wordOf {
		if !b.isLive(word) {
			continue
		}
		start := *header.slotAt(index)
		isPhi := slices.Contains(header.block.Phis, start.value)
		if more := b.differences(start, isPhi, *b.path.slotAt(index)); more != 0 {
			plan.words[word] |= more
			b.mustRetry = true
		} else if start.value == nil {
			b.storeSlot(index)
		} else if isPhi {
			start.value.Args = b.Graph.Append(start.value.Args, b.assume(b.path.slots[index].value, kindOf(start.value)))
		}
	}
	b.jump(header.block)
}

// differences returns what a plan lacks, given a slot at the start of a round and at its end.
func (b *builder) differences(start slot, isPhi bool, end slot) (more wordPlan) {
	known := b.inMemory(end)
	if start.value == nil {
		if start.kind != (kind{}) && start.kind != known.kind || start.function != nil && start.function != known.function {
			more |= isUntyped
		}
		return more
	}
	if end.value == nil {
		return staysInMemory
	}
	if isPhi || end.value.Origin != start.value.Origin {
		if k := kindOf(start.value); k != (kind{}) && k != known.kind {
			more |= isUntyped
		}
		if !isPhi {
			more |= varies
		}
	}
	switch {
	case end.isChanged && !start.isChanged:
		more |= varies | isWritten
	case start.isChanged && !end.isChanged && !isPhi:
		more |= isStored
	}
	return more
}

// guessTypes begins the code of a running loop. It guards that each number in the
// frame has the type that it was seen with, so that the loop can keep it unboxed.
func (b *builder) guessTypes() {
	for r := bytecode.Receiver; r < b.Function.FrameSize; r++ {
		if k := (kind{rep: b.types[r]}); b.isLive(r) && (k.rep == ir.Float || k.rep == ir.Int) {
			v := b.get(r)
			b.exitUnless(b.is(v, k), WrongGuess)
			b.assume(v, k)
		}
	}
}

// repeat emits a loop within one instruction. The body gets the loop's variables,
// leaves by a branch, and returns their values for the next round. It changes no slot.
func (b *builder) repeat(start []*ir.Node, body func(variables []*ir.Node) (next []*ir.Node)) {
	if b.path.hasEnded {
		return
	}
	header := b.newBlock(b.path.block.Cold)
	inside := b.fork(b.path, header)
	for _, v := range start {
		phi := b.newPhi(header, kind{rep: v.Rep})
		phi.Args = b.Graph.Append(phi.Args, v)
	}
	b.jump(header)
	b.resume(inside)
	next := body(header.Phis)
	if b.path.hasEnded { // no round gets to its end
		return
	}
	for i, v := range next {
		header.Phis[i].Args = b.Graph.Append(header.Phis[i].Args, v)
	}
	b.jump(header)
}
