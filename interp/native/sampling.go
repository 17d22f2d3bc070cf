package native

import (
	"sort"
	"sync/atomic"

	"lectern/interp/native/build"
	"lectern/interp/native/codegen"
	"lectern/interp/native/cpu"
	"lectern/interp/vm"
)

// A tick of the profiler (vm/sampler.go) finds machine code's position in one of two ways.
// On Linux it interrupts the code, and the address is looked up at the next stop. Elsewhere
// the code stores its position at each line, which makes it about a sixth slower.

// sampling is the state of a run that is profiled.
type sampling struct {
	sampler *vm.Sampler
	// interrupter is nil if the code stores its position.
	interrupter *cpu.Interrupter
}

// SampleWith compiles code for a sampler from now on, or with nil, plain code again.
// Only the goroutine that runs the program may call it.
func (t *Tier) SampleWith(sampler *vm.Sampler) {
	t.Discard()
	if t.interrupter != nil {
		t.interrupter.Release()
	}
	t.sampling = sampling{sampler: sampler}
	if sampler != nil && !t.StoresPositions {
		t.interrupter = cpu.NewInterrupter()
	}
	if t.runner != nil {
		t.chooseServe()
	}
}

// chooseServe picks the function that deals with stops, so that those of a plain run never ask whether it is sampled.
func (t *Tier) chooseServe() {
	t.serveFunc = t.serve
	if !vm.CanSample || t.sampler == nil {
		return
	}
	t.serveFunc = t.serveSampled
	code := vm.MachineCode{Position: &t.context[cpu.Position], SampleDue: &t.context[cpu.SampleDue]}
	if t.interrupter != nil {
		code.Interrupt = t.interrupter.Interrupt
	}
	t.sampler.Watch(code)
}

// setPosition tells the sampler that machine code is about to run, or with 0, that the interpreter is.
func (t *Tier) setPosition(position uint64) { atomic.StoreUint64(&t.context[cpu.Position], position) }

// serveSampled is [Tier.serve], and shows the sampler the stack when it asks for that.
func (t *Tier) serveSampled() (stub uintptr) {
	context, instruction := t.context, t.context[cpu.Instruction]
	if cpu.Reason(context[cpu.Why]) == cpu.Exited {
		c, x := t.takenExit()
		instruction = vm.AddressOf(&x.Function.Unit.Code[x.At])
		if t.sampler.IsDue() {
			t.core.TakeBack(context[cpu.Frame], context[cpu.HeapNext])
			t.sampler.Collect(vm.AddressOf(c.entry.root.Function.Prologue()), t.interruptedAt(instruction))
		}
		if x.Kind == build.SampleDue {
			context[cpu.Target] = uint64(x.retry)
			return t.stubs.resume
		}
	} else if cpu.Reason(context[cpu.Why]) != cpu.NeedsGo {
		instruction = 0
	}
	defer func() { // also when memory has run out
		if stub == 0 {
			t.setPosition(0)
		}
	}()
	stub = t.serve()
	if t.sampler.IsDue() {
		t.sampler.CollectHere(t.interruptedAt(instruction))
	}
	return stub
}

// interruptedAt returns where the last interrupt found the run. If that was not
// in machine code, it was in Go, which was busy with the instruction of a stop.
func (t *Tier) interruptedAt(instruction uint64) vm.Position {
	if t.interrupter != nil {
		address := t.interrupter.Address()
		for _, c := range t.compiled {
			if number := c.positions.find(int(address - c.pages.Start)); number != 0 {
				return vm.Position{InMachineCode: number}
			}
		}
	}
	return vm.Position{Instruction: instruction}
}

// A positionTable gives the sampler's number for each stretch of some code. Its last entry is the code's end.
type positionTable []positionEntry

type positionEntry struct {
	codegen.Source
	number uint64
}

func newPositionTable(made *compilation) (table positionTable) {
	for _, source := range made.code.Sources {
		table = append(table, positionEntry{source, made.graph.Positions[source.Source]})
	}
	return append(table, positionEntry{Source: codegen.Source{Offset: made.code.ExitsStart}})
}

// find returns the number for an interrupt at an offset, or 0 if that is outside the code.
//
// An interrupt comes when a slow instruction has finished, so the time belongs to the one
// before the offset. At the start of a block that is unknown, and the block gets the time.
func (table positionTable) find(offset int) uint64 {
	next := sort.Search(len(table), func(i int) bool {
		return table[i].Offset > offset || table[i].Offset == offset && !table[i].StartsBlock
	})
	if next == 0 {
		return 0
	}
	return table[next-1].number
}
