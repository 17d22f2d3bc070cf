// Package regalloc gives each value of a graph a register.
//
// It walks forward through the blocks once, and keeps a table of what each register
// holds. When none is free it takes the one whose value is needed latest (Belady's
// rule). A value that ever loses its register is spilled: stored in memory right
// where it is computed, so that it can be loaded again on any path.
//
// With two registers, and c needed after b:
//
//	a = ...        r1 = ...
//	b = ...        r2 = ...      spill b, which is decided only at the next line
//	c = a * a      r2 = r1 * r1
//	d = c + a      r1 = r2 + r1
//	e = d + b      r2 = b's spilled word;  r1 = r1 + r2
//
// No value is live across a call: the graph's maker sees to that.
package regalloc

import (
	"slices"

	"lectern/interp/internal/bitset"
	"lectern/interp/native/internal/arena"
	"lectern/interp/native/ir"
)

// A table has the ID of the value that each register holds. Floating-point registers come second.
type table [2 * perKind]uint16

// empty is what a table has for a register that holds no value.
const empty = 0

const perKind = 32

func placeOfRegister(index int) Place {
	if index >= perKind {
		return Place{FloatRegister, int64(index - perKind)}
	}
	return Place{Register, int64(index)}
}

type allocator struct {
	graph     *ir.Graph
	registers *Registers
	// general and float are the indexes in a table of the registers to hand out.
	general, float []int

	values []value // by node ID
	blocks []block // by index
	liveIn bitset.Table
	code   Code
	// references are the values that the collector may move at each exit.
	references []reference

	// The state of the walk.
	holds    table
	position int32
	loops    []span // those around the position, innermost last
	live     bitset.Set
	// out holds the instructions of the current block.
	out []Instruction
	// lastHeld is what the latest exit has. The next is often the same, and then shares it.
	lastHeld []Held

	instructions arena.Arena[Instruction]
	positions    arena.Arena[int32]
}

type value struct {
	node *ir.Node
	uses []int32 // positions, in order
	// feeds is a phi that has this value as an argument. Sharing its register saves a move.
	feeds *ir.Node
	// register is the index of a phi's first register, plus one.
	register int
	spill    Place
}

type block struct {
	start, end     int32 // positions
	atStart, atEnd table
}

// An Allocator keeps its memory from one graph to the next. The zero value is ready for use.
type Allocator struct{ allocator }

// Allocate finds places for the values of a graph that has no dead code. The code is good until its next use.
func (a *Allocator) Allocate(graph *ir.Graph, registers *Registers) Code {
	crossing, count := numberValues(graph)
	a.graph, a.registers, a.holds, a.position = graph, registers, table{}, 0
	a.general, a.float, a.references, a.loops = a.general[:0], a.float[:0], a.references[:0], a.loops[:0]
	a.values = arena.Zeroed(a.values, count)
	a.blocks = arena.Zeroed(a.blocks, len(graph.Blocks))
	a.code = Code{Blocks: arena.Zeroed(a.code.Blocks, len(graph.Blocks))}
	a.live = bitset.New(count)
	a.liveIn.Reset(len(graph.Blocks), crossing)
	a.instructions.Reset()
	a.positions.Reset()
	for _, r := range registers.General {
		a.general = append(a.general, int(r))
	}
	for _, r := range registers.Float {
		a.float = append(a.float, perKind+int(r))
	}
	a.findLiveness()
	a.findUses()
	for _, b := range graph.Blocks {
		a.enter(b)
		a.allocateBlock(b)
	}
	for _, b := range graph.Blocks {
		if len(b.Successors) == 1 {
			a.connect(b)
		}
	}
	for _, b := range graph.Blocks {
		a.addSpills(b)
	}
	a.addReferences()
	return a.code
}

func (a *allocator) allocateBlock(b *ir.Block) {
	// A backward pass finds each value's last use.
	type death struct {
		at    int
		value *ir.Node
	}
	deaths, live := make([]death, 0, 32), a.live
	a.liveOut(b, live)
	for at, n := range slices.Backward(b.Nodes) {
		if n.NeedsRegister() && !live.Has(n.ID) {
			deaths = append(deaths, death{at, n}) // the unused result of a call
		}
		stepBack(n, live, func(v *ir.Node) { deaths = append(deaths, death{at, v}) })
	}

	a.out = a.out[:0]
	dying := make([]*ir.Node, 0, 16)
	for at, n := range b.Nodes {
		dying = dying[:0]
		for len(deaths) > 0 && deaths[len(deaths)-1].at == at {
			dying, deaths = append(dying, deaths[len(deaths)-1].value), deaths[:len(deaths)-1]
		}
		a.allocateNode(n, live, dying)
		if n.NeedsRegister() {
			live.Add(n.ID)
		}
		for _, v := range dying {
			live.Remove(v.ID)
			a.release(v)
		}
		a.position++
	}
	a.code.Blocks[b.Index], a.blocks[b.Index].atEnd = a.instructions.Append(nil, a.out...), a.holds
}

// allocateNode is given the values that are live before a node, and those that die in it.
func (a *allocator) allocateNode(n *ir.Node, live bitset.Set, dying []*ir.Node) {
	in := Instruction{Node: n}
	if len(n.Args) > 0 {
		in.A = a.fetch(n.Args[0], n)
	}
	if len(n.Args) > 1 {
		in.B = a.fetch(n.Args[1], n)
	}
	if n.Op.IsCall() {
		for id := range live.All() {
			if !slices.Contains(dying, a.values[id].node) {
				panic("regalloc: a value is live across a call")
			}
		}
	}

	result := -1
	if n.NeedsRegister() {
		// The result may take the register of an argument that nothing needs any more.
		preferred := -1
		for _, arg := range slices.Backward(n.Args) {
			if slices.Contains(dying, arg) && (n.Exit == nil || !slices.Contains(n.Exit.Values, arg)) {
				preferred = a.release(arg)
			}
		}
		result = a.take(n, preferred, n)
		in.To = placeOfRegister(result)
	}
	if n.Exit != nil {
		in.Exit = a.describeExit(n.Exit, live)
	}
	if result >= 0 {
		a.holds[result] = uint16(n.ID)
	}
	a.out = append(a.out, in)
}

// fetch returns the place of an argument, which it first loads into a register if it is spilled.
func (a *allocator) fetch(arg, user *ir.Node) Place {
	place := a.placeIn(&a.holds, arg)
	if place.Kind != Spilled {
		return place
	}
	r := a.take(arg, -1, user)
	a.holds[r] = uint16(arg.ID)
	a.out = append(a.out, Instruction{To: placeOfRegister(r), A: place})
	return placeOfRegister(r)
}

// placeIn returns where a value is, given what the registers hold.
func (a *allocator) placeIn(holds *table, n *ir.Node) Place {
	switch n.Op {
	case ir.Constant:
		return Place{Immediate, n.Imm}
	case ir.Pinned:
		return Place{Register, a.registers.Pinned[n.Imm]}
	}
	if r := a.registerIn(holds, n); r >= 0 {
		return placeOfRegister(r)
	}
	v := &a.values[n.ID]
	if v.spill.Kind == Nowhere {
		v.spill = Place{Spilled, int64(a.code.Spills)}
		a.code.Spills++
	}
	return v.spill
}

func (a *allocator) registersFor(n *ir.Node) []int {
	if n.Rep == ir.Float {
		return a.float
	}
	return a.general
}

// heldIn returns the value in a register, or nil.
func (a *allocator) heldIn(r int) *ir.Node { return a.values[a.holds[r]].node }

// registerIn returns the register that holds a value, or -1.
func (a *allocator) registerIn(holds *table, n *ir.Node) int {
	if !n.NeedsRegister() {
		return -1
	}
	for _, r := range a.registersFor(n) {
		if holds[r] == uint16(n.ID) {
			return r
		}
	}
	return -1
}

// release frees the register of a value, and returns it, or -1.
func (a *allocator) release(n *ir.Node) int {
	r := a.registerIn(&a.holds, n)
	if r >= 0 {
		a.holds[r] = empty
	}
	return r
}

// take returns an empty register for a value. It empties none that holds an argument of user.
func (a *allocator) take(n *ir.Node, preferred int, user *ir.Node) int {
	candidates := a.registersFor(n)
	if phi := a.values[n.ID].feeds; phi != nil {
		if r := a.values[phi.ID].register - 1; r >= 0 && a.holds[r] == empty {
			return r
		}
	}
	if slices.Contains(candidates, preferred) && a.holds[preferred] == empty {
		return preferred
	}
	for _, r := range candidates {
		if a.holds[r] == empty {
			return r
		}
	}
	victim, farthest := -1, int32(-1)
	for _, r := range candidates {
		if distance := a.nextUse(a.heldIn(r)); distance > farthest && !slices.Contains(user.Args, a.heldIn(r)) {
			victim, farthest = r, distance
		}
	}
	a.holds[victim] = empty
	return victim
}

func (a *allocator) describeExit(exit *ir.Exit, live bitset.Set) *Exit {
	held := make([]Held, 0, 32)
	for _, v := range exit.Values {
		held = append(held, Held{a.placeIn(&a.holds, v), v.Rep, v.Tag})
	}
	if !slices.Equal(held, a.lastHeld) {
		a.lastHeld = slices.Clone(held)
	}
	described := &Exit{Values: a.lastHeld}
	if exit.Collects {
		for id := range live.All() {
			if v := a.values[id].node; v.Rep == ir.Tagged || v.Rep == ir.Pointer {
				a.references = append(a.references, reference{described, v, a.placeIn(&a.holds, v)})
			}
		}
	}
	return described
}

type reference struct {
	exit  *Exit
	value *ir.Node
	place Place
}

// addReferences comes last, as a value in a register may turn out to have a spilled copy too.
func (a *allocator) addReferences() {
	for _, r := range a.references {
		v := r.value
		r.exit.References = append(r.exit.References, Held{r.place, v.Rep, v.Tag})
		if copied := a.values[v.ID].spill; copied.Kind == Spilled && copied != r.place {
			r.exit.References = append(r.exit.References, Held{copied, v.Rep, v.Tag})
		}
	}
}

// addSpills stores each spilled value right after it is computed.
func (a *allocator) addSpills(b *ir.Block) {
	code := a.code.Blocks[b.Index]
	spill := func(at int, n *ir.Node, from Place) {
		if to := a.values[n.ID].spill; to.Kind == Spilled && from != to {
			code = a.insert(code, at, Instruction{To: to, A: from})
		}
	}
	for at := len(code) - 1; at >= 0; at-- {
		if in := code[at]; in.Node != nil && in.Node.NeedsRegister() {
			spill(at+1, in.Node, in.To)
		}
	}
	for _, phi := range b.Phis {
		spill(0, phi, a.placeIn(&a.blocks[b.Index].atStart, phi))
	}
	a.code.Blocks[b.Index] = code
}

// insert is [slices.Insert] in the allocator's memory.
func (a *allocator) insert(code []Instruction, at int, more ...Instruction) []Instruction {
	withRoom := a.instructions.Append(code, more...)[:len(code)]
	return slices.Insert(withRoom, at, more...)
}
