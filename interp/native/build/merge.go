package build

import (
	"slices"

	"lectern/interp/bytecode"
	"lectern/interp/native/ir"
)

// merge joins the paths that have arrived at the current instruction. The result
// knows what all of them know. A slot whose value differs gets a phi.
func (b *builder) merge(paths []*path) *path {
	if len(paths) == 1 {
		return paths[0]
	}
	isCold := true
	for _, p := range paths {
		isCold = isCold && p.block.Cold
		if len(p.block.Nodes) == 0 && len(p.block.Phis) == 0 {
			b.putLast(p.block) // any code that it gets belongs to the edge
		}
	}
	merged := b.newPath(b.newBlock(isCold))
	merged.work = averageWork(paths, isCold)
	for index, word := range b.wordOf {
		if b.isLive(word) {
			s := b.mergeSlot(paths, index, merged)
			*merged.slotAt(index) = s
		}
	}
	for _, f := range paths[0].facts {
		if value, isCommon := commonValue(f, paths[1:]); isCommon {
			merged.learn(f.factKey, value)
		}
	}
	for _, p := range paths {
		b.path, merged.lastCall = p, max(merged.lastCall, p.lastCall)
		b.jump(merged.block)
	}
	return merged
}

// rejoin goes on with the merge of some paths that were set aside, and reports whether there were any.
func (b *builder) rejoin(paths []*path) bool {
	if len(paths) > 0 {
		b.resume(b.merge(paths))
	}
	return len(paths) > 0
}

// averageWork returns the average work of the cold paths, or of the others.
func averageWork(paths []*path, isCold bool) int32 {
	var sum, count int32
	for _, p := range paths {
		if p.block.Cold == isCold {
			sum, count = sum+p.work, count+1
		}
	}
	return sum / count
}

// jump ends the current path's block.
func (b *builder) jump(to *ir.Block) {
	b.emit(ir.Jump, ir.NoValue)
	b.Graph.Link(b.path.block, to)
	b.end()
}

// commonValue returns the value that a fact has on other paths too, in a form that they all have.
func commonValue(f fact, others []*path) (_ *ir.Node, isCommon bool) {
	value := f.value
	for _, p := range others {
		switch other := p.find(f.factKey); {
		case other == nil:
			return nil, false
		case other.value == f.value:
		case f.op == ir.Load && other.value.Origin == f.value.Origin:
			value = f.value.Origin
		default:
			return nil, false
		}
	}
	return value, true
}

func (b *builder) mergeSlot(paths []*path, index int, merged *path) slot {
	first := *paths[0].slotAt(index)
	isChanged, isSame, isInMemory := false, true, false
	for _, p := range paths {
		s := p.slotAt(index)
		isChanged, isSame, isInMemory = isChanged || s.isChanged, isSame && s.value == first.value, isInMemory || s.value == nil
	}
	if isSame && !isInMemory {
		return slot{value: first.value, isChanged: isChanged}
	}

	var known slot
	for i, p := range paths {
		b.path = p
		s := b.inMemory(p.slots[index])
		if i == 0 {
			known = s
		} else if s.kind != known.kind {
			known = slot{}
		} else if s.function != known.function {
			known.function = nil
		}
	}
	hasOrigin := func(p *path) bool { return p.slots[index].value.Origin == first.value.Origin }
	switch isUntyped := known.kind == (kind{}); {
	case isInMemory && (!isChanged || isUntyped):
		for _, p := range paths {
			b.path = p
			b.storeSlot(index)
		}
		return known
	case isUntyped && !slices.ContainsFunc(paths, func(p *path) bool { return !hasOrigin(p) }):
		return slot{value: first.value.Origin, isChanged: isChanged} // only some have unboxed it
	}

	phi := b.newPhi(merged.block, known.kind)
	phi.Bits = 0
	b.phiArguments += len(paths)
	for _, p := range paths {
		b.path = p
		arg := b.assume(b.loadSlot(index), known.kind)
		phi.Args, phi.Bits = b.Graph.Append(phi.Args, arg), max(phi.Bits, arg.Bits)
	}
	if known.function != nil {
		b.path = merged
		b.learnFunction(phi, known.function)
	}
	return slot{value: phi, isChanged: isChanged}
}

func (b *builder) newPhi(block *ir.Block, k kind) *ir.Node {
	phi := b.Graph.New(ir.Phi, max(k.rep, ir.Tagged))
	phi.Tag = k.tag
	block.Phis = b.Graph.Append(block.Phis, phi)
	return phi
}

// isWorthSplitting reports whether to translate an instruction for each path by
// itself, instead of merging them first. That is jump threading. It pays when the
// paths bring constants that are about to be tested, as after an inlined call of
//
//	fun isSmall(n) { return n < 10; }
//
// whose true and false then never exist: the comparison jumps straight to the right place.
func (b *builder) isWorthSplitting(in *bytecode.Instruction, paths []*path) bool {
	const mostPaths = 8
	if len(paths) == 1 || len(paths) > mostPaths {
		return false
	}
	constants := 0
	for _, p := range paths {
		v := p.lastWritten
		if in.Op.Has('J') && in.Op.Has('B') {
			v = p.slotAt(b.indexOf(b.word(in.B))).value
		}
		if v != nil && v.Op == ir.Constant {
			constants++
		}
	}
	switch in.Op {
	case bytecode.Jump, bytecode.Return, bytecode.ReturnK:
		return true
	case bytecode.Move, bytecode.Load, bytecode.LoadAndJump, bytecode.Not,
		bytecode.JumpIfTrue, bytecode.JumpIfFalse, bytecode.JumpIfIs, bytecode.JumpIfIsNot, bytecode.JumpIfNonZero:
		return constants > 0
	case bytecode.CallGlobal, bytecode.Call:
		callee := b.constantCallee(in)
		return constants == len(paths) && callee != nil && callee.size <= tinyFunction
	default:
		return false
	}
}
