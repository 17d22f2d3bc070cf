package regalloc

import (
	"math"
	"slices"

	"lectern/interp/native/ir"
)

// Where paths meet, the registers are as one predecessor left them. The others
// end in moves that make their registers agree.

// enter decides what the registers hold at the start of a block.
func (a *allocator) enter(b *ir.Block) {
	for len(a.loops) > 0 && a.loops[len(a.loops)-1].end <= a.position {
		a.loops = a.loops[:len(a.loops)-1]
	}
	end := b.LoopEnd()
	if end != nil {
		a.loops = append(a.loops, span{a.position, a.blocks[end.Index].end})
	}
	if len(b.Predecessors) == 0 {
		return
	}
	model := 0
	if b.Predecessors[0].Cold && end == nil {
		model = max(0, slices.IndexFunc(b.Predecessors, func(from *ir.Block) bool { return !from.Cold }))
	}
	before := &a.blocks[b.Predecessors[model].Index].atEnd
	a.holds = *before
	for r, id := range before {
		if id != empty && !a.liveIn.Row(b.Index).Has(int32(id)) {
			a.holds[r] = empty
		}
	}
	if end != nil {
		a.makeRoomForLoop(a.general, b)
		a.makeRoomForLoop(a.float, b)
	}

	// First each phi that can takes its argument's register, so that it needs no move.
	for _, phi := range b.Phis {
		if r := a.registerIn(before, phi.Args[model]); r >= 0 && a.holds[r] == empty {
			a.givePhi(phi, r)
		}
	}
	for _, phi := range b.Phis {
		if a.values[phi.ID].register == 0 && (a.free(a.registersFor(phi)) > 0 || a.nextUse(phi) < math.MaxInt32) {
			a.givePhi(phi, a.take(phi, -1, &ir.Node{}))
		}
	}
	a.blocks[b.Index].atStart = a.holds
}

func (a *allocator) givePhi(phi *ir.Node, r int) {
	a.holds[r], a.values[phi.ID].register = uint16(phi.ID), r+1
}

func (a *allocator) free(registers []int) (count int) {
	for _, r := range registers {
		if a.holds[r] == empty {
			count++
		}
	}
	return count
}

// makeRoomForLoop spills the values that a loop does not use, if registers are
// scarce. Otherwise the loop would spill them, and load them again on every round.
func (a *allocator) makeRoomForLoop(registers []int, header *ir.Block) {
	const temporaries = 5
	for _, r := range registers {
		if n := a.heldIn(r); n != nil && a.nextUse(n) == math.MaxInt32 && a.free(registers) < len(header.Phis)+temporaries {
			a.holds[r] = empty
		}
	}
}

// connect adds the moves that take a block's registers to those of its only successor.
func (a *allocator) connect(from *ir.Block) {
	to := from.Successors[0]
	before, after := &a.blocks[from.Index].atEnd, &a.blocks[to.Index].atStart
	moves := make([]Instruction, 0, 16)
	add := func(target, source Place) {
		if target != source {
			moves = append(moves, Instruction{To: target, A: source})
		}
	}
	for r, id := range after {
		if id != empty && a.liveIn.Row(to.Index).Has(int32(id)) {
			add(placeOfRegister(r), a.placeIn(before, a.values[id].node))
		}
	}
	for _, phi := range to.Phis {
		add(a.placeIn(after, phi), a.placeIn(before, phi.Args[from.PhiIndex()]))
	}
	code := a.code.Blocks[from.Index]
	a.code.Blocks[from.Index] = a.insert(code, len(code)-1, a.sequence(moves)...)
}

// sequence orders moves that are meant to happen all at once, so that none
// overwrites what another has yet to read. A cycle goes through a temporary.
func (a *allocator) sequence(moves []Instruction) []Instruction {
	ordered := a.out[:0]
	isRead := func(place Place) bool {
		return slices.ContainsFunc(moves, func(move Instruction) bool { return move.A == place })
	}
	for len(moves) > 0 {
		if i := slices.IndexFunc(moves, func(move Instruction) bool { return !isRead(move.To) }); i >= 0 {
			ordered = append(ordered, moves[i])
			moves = slices.Delete(moves, i, i+1)
			continue
		}
		saved, temporary := moves[0].To, a.registers.Temporary
		if saved.Kind == FloatRegister {
			temporary = a.registers.FloatTemporary
		}
		ordered = append(ordered, Instruction{To: temporary, A: saved})
		for i := range moves {
			if moves[i].A == saved {
				moves[i].A = temporary
			}
		}
	}
	return ordered
}
