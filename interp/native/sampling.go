package native

import (
	"sync/atomic"

	"lectern/interp/native/build"
	"lectern/interp/native/cpu"
	"lectern/interp/vm"
)

// SampleWith compiles code for a sampler from now on, or with nil, plain code again.
func (t *Tier) SampleWith(sampler *vm.Sampler) {
	t.Discard()
	t.sampler = sampler
	if t.runner != nil {
		t.chooseServe()
	}
}

// chooseServe picks the function that deals with stops, so that a plain run never asks whether it is sampled.
func (t *Tier) chooseServe() {
	t.serveFunc = t.serve
	if vm.CanSample && t.sampler != nil {
		t.serveFunc = t.serveSampled
		t.sampler.Watch(vm.MachineCodeWords{Position: &t.context[cpu.Position], SampleDue: &t.context[cpu.SampleDue]})
	}
}

// serveSampled is [Tier.serve], after showing the sampler the stack at an exit.
func (t *Tier) serveSampled() (stub uintptr) {
	context := t.context
	if cpu.Reason(context[cpu.Why]) == cpu.Exited {
		c, x := t.takenExit()
		t.core.TakeBack(context[cpu.Frame], context[cpu.HeapNext])
		t.sampler.Collect(vm.AddressOf(c.entry.root.Function.Prologue()))
		if x.Kind == build.SampleDue {
			context[cpu.Target] = uint64(x.retry)
			return t.stubs.resume
		}
	}
	defer func() { // also when memory has run out
		if stub == 0 {
			atomic.StoreUint64(&context[cpu.Position], 0) // the interpreter has the position again
		}
	}()
	return t.serve()
}
