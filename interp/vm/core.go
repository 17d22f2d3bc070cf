package vm

import (
	"iter"
	"math"

	"lectern/interp/bytecode"
)

// A Core is the inside of a machine, as a [Tier] needs it. This file has the part
// that machine code runs on, and core_layout.go the part that it is compiled from.
type Core struct{ m *Machine }

// Core returns the inside of the machine.
func (m *Machine) Core() Core { return Core{m} }

// These addresses change when Go code runs, so machine code is given them each time that it starts.

// Stack returns the addresses of the current frame, of the first, and of the highest that there is room for.
func (c Core) Stack() (frame, first, limit uint64) {
	return uint64(c.m.base), uint64(addressOf(c.m.origin)), c.m.limit.Load()
}

// Heap returns the bounds of the free memory.
func (c Core) Heap() (next, end uint64) { return uint64(c.m.next), uint64(c.m.end) }

// MemberCache returns the address of the member cache, and its length less one.
func (c Core) MemberCache() (address, mask uint64) {
	return uint64(addressOfFirst(c.m.members)), uint64(len(c.m.members) - 1)
}

// TakeBack tells the machine where machine code has left the frame and the heap.
func (c Core) TakeBack(frame, heapNext uint64) { c.m.base, c.m.next = Value(frame), Value(heapNext) }

// DeepestCall returns how many calls there is room for on the stack.
func (c Core) DeepestCall() int { return c.m.extent(c.m.reach) / int(bytecode.FirstArgument) }

// Register returns a register of the current frame.
func (c Core) Register(r bytecode.Register) *Value { return c.m.register(r) }

// GlobalCount returns how many globals there are.
func (c Core) GlobalCount() int { return c.m.globalCount() }

// Global returns the word of a global.
func (c Core) Global(r bytecode.Register) *Value { return at(c.m.origin, r) }

// GoTo makes an instruction the next to run, in the frame that is some words above the current one.
func (c Core) GoTo(pc *bytecode.Instruction, words int32) {
	c.m.pc = codeAddress(pc)
	c.m.base += Value(int(words) * wordSize)
}

// EnterCallee starts the function in a frame that a call has filled, and returns its Prologue.
func (c Core) EnterCallee() *bytecode.Instruction {
	c.m.pc = *c.m.register(bytecode.OwnClosure).word(entryWord)
	return instructionBefore(c.m.pc)
}

// Return does what the instruction does.
func (c Core) Return(result Value) {
	call := instructionAt(*c.m.register(bytecode.ReturnAddress))
	c.GoTo(skip(call, 1), -call.B)
	*c.m.register(call.A) = result
}

// Int is [Machine.Int], but never out of memory, so that frames are never left half rebuilt.
func (c Core) Int(n int64) Value {
	limit := c.m.maxMemory
	c.m.maxMemory = math.MaxInt
	v := c.m.Int(n)
	c.m.maxMemory = limit
	return v
}

// Hold returns a handle that lasts as long as the machine.
func (c Core) Hold() *Handle { return c.m.Hold(Nil) }

// Refill makes room for an object. It may collect.
func (c Core) Refill(bytes int) { c.m.refill(bytes / wordSize) }

// CollectEarly is for tests. It collects, if the heap is so small that this takes no time.
func (c Core) CollectEarly() {
	if c.m.size <= 2*chunkWords {
		c.m.collect(false)
	}
}

// MustStop reports whether the run is to end. The loop then reports why.
func (c Core) MustStop() bool { return c.m.limit.Load() == 0 || c.m.fullCollections > 1 }

// MakeRoomForCalls lets frames start up to some words above the current one. It refuses
// if they may be too deep, so that the interpreter reports an overflow at the usual call.
func (c Core) MakeRoomForCalls(words int32) (granted bool) {
	highest := c.m.offset() + int(words)
	return !c.m.mustCountDepth(highest) && c.m.growStack(highest) == nil
}

// InstructionAt returns the instruction at an address that machine code has given.
func (Core) InstructionAt(address uint64) *bytecode.Instruction { return instructionAt(Value(address)) }

// A Stepped is where an instruction has left the machine.
type Stepped uint8

// The outcomes of [Core.Step].
const (
	// Elsewhere is any case but those below.
	Elsewhere Stepped = iota
	// Finished is the next instruction, or the one that it jumps to.
	Finished
	// Entered is the start of a closure that it has called.
	Entered
)

// Step carries out an instruction that the loop leaves to the slow path, or a call,
// or one that names a property. The result is what that leaves in register A, or
// True if it jumps.
//
// For a call that returns, machine code has already moved up to the callee's frame.
// Step moves down, and if the call has finished it returns the words to move up again.
func (c Core) Step(pc *bytecode.Instruction) (_ Stepped, result uint64, frame int32, err error) {
	m := c.m
	if pc.Op.IsCall() && !pc.Op.IsTailCall() {
		frame = pc.B
	}
	c.GoTo(pc, -frame)
	if callee := m.plainCallee(pc); callee.IsNative() { // a short cut for the commonest case
		err = m.callNative(pc, callee, wordsAt(addressOf(m.register(pc.B+bytecode.Receiver)), 1+int(pc.N))[1:])
	} else {
		err = m.slowPath(pc)
		if err == nil && m.pc == codeAddress(pc) && pc.Op.NamesProperty() && !pc.Op.IsCall() {
			m.finishMember(pc)
		}
	}
	for err == nil {
		m.CollectIfDue()
		if m.laidOut == notLaidOut {
			break
		}
		err = m.call(pc, *m.register(pc.B + bytecode.Receiver), m.laidOut)
	}
	switch {
	case err != nil:
		return Elsewhere, 0, 0, err
	case m.pc == codeAddress(skip(pc, 1)):
		return Finished, uint64(*m.register(pc.A)), frame, nil
	case m.hasEntered(pc):
		return Entered, 0, 0, nil
	case m.pc == codeAddress(skip(pc, pc.J)) && pc.Op.Has('J'):
		return Finished, uint64(True), 0, nil
	default:
		return Elsewhere, 0, 0, nil
	}
}

// plainCallee returns what an instruction calls, if that is in a register or a global. Otherwise it returns Nil.
func (m *Machine) plainCallee(pc *instruction) Value {
	switch pc.Op {
	case bytecode.Call, bytecode.TailCall:
		return *m.register(pc.C)
	case bytecode.CallGlobal, bytecode.TailCallGlobal:
		return *at(m.origin, pc.C)
	default:
		return Nil
	}
}

// finishMember does the common cases of an instruction whose property slowMember has found.
func (m *Machine) finishMember(pc *instruction) {
	receiver := *m.register(pc.C)
	holder, class := holderOf(receiver), m.searchedClass(pc, pc.Op)
	s, _ := m.shapeFor(pc, pc.Op) // slowMember has had no error
	found, _ := m.findMember(s, pc.N, pc.Op)
	var field *Value
	switch found.kind {
	case inInstance:
		field, *holder.word(0) = holder.word(int(found.word)), found.detail
	case inRecord:
		field = holder.word(int(found.detail)).word(int(found.word))
	case inClass:
	default:
		return
	}
	switch {
	case pc.Op == bytecode.SetField:
		*field = *m.register(pc.A)
	case pc.Op == bytecode.GetField && field != nil:
		*m.register(pc.A) = *field
	case pc.Op == bytecode.GetField:
		*m.register(pc.A) = m.newRecord(methodAt(class, found.word, found.hops), receiver)
	case field != nil:
		*m.register(pc.B + bytecode.OwnClosure), *m.register(pc.B + bytecode.Receiver) = Nil, *field
	default:
		*m.register(pc.B + bytecode.OwnClosure), *m.register(pc.B + bytecode.Receiver) = methodAt(class, found.word, found.hops), receiver
	}
	m.pc = codeAddress(skip(pc, 1))
}

// HasRoomForCode reports whether more bytes of machine code would leave the program enough memory.
func (c Core) HasRoomForCode(bytes int) bool { return 2*c.m.size+bytes/wordSize <= c.m.heapLimit() }

// Account counts bytes of machine code toward the memory limit, or gives them up.
// It refuses new ones that there is no room for.
func (c Core) Account(bytes int) bool {
	if bytes > 0 && !c.HasRoomForCode(bytes) {
		return false
	}
	c.m.otherMemory += bytes
	c.m.untilSweep -= max(bytes, 0) // a sweep frees it with its unit
	return true
}

// Units yields the units that are loaded.
func (c Core) Units() iter.Seq[*bytecode.Unit] {
	return func(yield func(*bytecode.Unit) bool) {
		for _, u := range c.m.units {
			if !yield(u.Unit) {
				return
			}
		}
	}
}

// IsMarked reports whether the sweep in progress keeps a unit.
func (c Core) IsMarked(compiled *bytecode.Unit) bool {
	u, _ := c.m.locate(codeAddress(&compiled.Code[0]))
	return u.marked
}

// IsShapeMarked is IsMarked for a shape.
func (c Core) IsShapeMarked(s Shape) bool { return c.m.shapes.isMarked(int32(s) & detailMask) }
