package native

import (
	"math"

	"lectern/interp/native/build"
	"lectern/interp/native/cpu"
	"lectern/interp/native/ir"
	"lectern/interp/native/regalloc"
	"lectern/interp/vm"
)

// An exit is one place at which machine code may stop.
type exit struct {
	build.Exit
	places *regalloc.Exit
	// retry is the address at which to resume.
	retry    uintptr
	wasTaken bool
}

// An exit reports its code's serial number, and its own index in this many low bits.
const exitBits = 16

// takenExit returns the exit at which the code has stopped.
func (t *Tier) takenExit() (*code, *exit) {
	number := t.context[cpu.Result]
	c := t.compiled[uint32(number>>exitBits)]
	return c, &c.exits[number%(1<<exitBits)]
}

// takeExit rebuilds the interpreter's frames, and deals with the reason for the exit.
// It returns the stub by which to go on, or 0 to leave the rest to the interpreter.
func (t *Tier) takeExit() (stub uintptr) {
	c, x := t.takenExit()
	t.rebuildFrames(x)

	switch x.Kind {
	case build.FrameCheck:
		if !t.core.MakeRoomForCalls(x.HighestFrame) {
			return 0
		}
		t.context[cpu.Target] = uint64(c.pages.Start) // which loads the new limit
		return t.stubs.jump
	case build.OutOfFuel:
		t.Refuels++
		t.settle()
		t.refuel()
		t.noteLongRun(c)
	case build.HeapFull:
		t.refill(x)
	case build.LoopEnded, build.Unsupported:
		return 0
	default:
		t.learn(c, x)
		return 0
	}
	t.context[cpu.Target], t.frame = uint64(x.retry), -x.Frame
	return t.stubs.resume
}

// rebuildFrames stores the values that were in registers, and moves the machine to the exit's instruction.
func (t *Tier) rebuildFrames(x *exit) {
	for i, word := range x.Words {
		var v vm.Value
		if word.Global != 0 {
			v = *t.core.Global(word.Global)
		} else {
			v = t.box(x.places.Values[i])
		}
		for _, index := range word.Path {
			v = t.core.Word(v, index)
		}
		if word.Offset < 0 {
			*t.core.Global(word.Offset) = v
		} else {
			*t.core.Register(word.Offset) = v
		}
	}
	t.core.GoTo(&x.Function.Unit.Code[x.At], x.Frame)
}

// saved returns the word of the context that has what was in a place.
func (t *Tier) saved(place regalloc.Place) *uint64 {
	switch place.Kind {
	case regalloc.Register:
		return &t.context[cpu.Registers+place.N]
	case regalloc.FloatRegister:
		return &t.context[cpu.FloatRegisters+place.N]
	default:
		return &t.context[cpu.Spills+place.N]
	}
}

func (t *Tier) bitsIn(place regalloc.Place) uint64 {
	if place.Kind == regalloc.Immediate {
		return uint64(place.N)
	}
	return *t.saved(place)
}

func (t *Tier) box(held regalloc.Held) vm.Value {
	switch bits := t.bitsIn(held.Place); held.Rep {
	case ir.Float:
		return vm.Float(math.Float64frombits(bits))
	case ir.Int:
		return t.core.Int(int64(bits))
	default:
		return vm.Value(bits + tagOf(held))
	}
}

// tagOf returns what a held word lacks to be a value.
func tagOf(held regalloc.Held) uint64 {
	if held.Rep == ir.Pointer {
		return held.Tag
	}
	return 0
}

// refill makes room on the heap. That may move the objects that registers refer to.
func (t *Tier) refill(x *exit) {
	references := x.places.References
	for i, held := range references {
		if i == len(t.handles) {
			t.handles = append(t.handles, t.core.Hold())
		}
		t.handles[i].Value = t.box(held)
	}
	defer func() { // also when memory has run out
		for i, held := range references {
			*t.saved(held.Place), t.handles[i].Value = uint64(t.handles[i].Value)-tagOf(held), vm.Nil
		}
	}()
	if t.random != nil && t.random.IntN(32) == 0 {
		t.core.CollectEarly()
	}
	t.core.Refill(int(t.bitsIn(x.places.Values[len(x.Words)].Place)))
}

// learn notes a check that has failed. When enough have, the code is thrown away,
// and the next version is compiled with what was learnt.
func (t *Tier) learn(c *code, x *exit) {
	t.Failures++
	if x.Kind == build.FailedAtRandom && t.random.IntN(8) > 0 {
		return // most teach nothing, so that the bold code gets tested too
	}
	e := c.entry
	t.program.Learn(&e.root, &x.Exit, !x.wasTaken)
	x.wasTaken = true
	c.failures++
	if c.failures >= t.policy.tolerated<<(e.versions/2) {
		t.discard(c)
		e.versions++
		e.isRefused = e.versions >= refuseFrom
	}
}

// noteLongRun has code compiled again if it has run long enough to deserve more inlining. Meanwhile it goes on.
func (t *Tier) noteLongRun(c *code) {
	c.refuels++
	if c.isOverBudget && (c.refuels >= refuelsForSecondBudget || t.mode == Stress) {
		c.entry.root.Budget = secondBudget
		if t.mayCompile(c.entry) {
			c.isOverBudget = false
			t.compile(c.entry)
		}
	}
	t.finishJobIfDone()
}
