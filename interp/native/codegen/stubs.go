package codegen

import (
	"lectern/interp/native/cpu"
	"lectern/interp/native/ir"
)

// Stubs are the pieces of code that lie between Go and all compiled functions.
// The fields are offsets in Bytes.
type Stubs struct {
	Bytes []byte

	// Go enters these.

	// Probe asks whether the processor is new enough.
	Probe int
	// Start begins a run: it calls the context's Target.
	Start int
	// Jump goes on after a stop, at the Target.
	Jump int
	// Resume is Jump after an exit: it first puts the saved registers back.
	Resume int
	// Return goes on after an instruction that Go has carried out: it returns the context's Result.
	Return int

	// Stop holds, for each [cpu.Reason] but Returned, the code that goes to Go with it.
	Stop [cpu.Uncompiled + 1]int
}

// Stubs generates the stubs.
func (p *Processor) Stubs() *Stubs {
	g := &generator{Processor: p, Workspace: &Workspace{}}
	g.backend = p.newBackend(&g.buffer)
	s := &Stubs{}
	here := func() int {
		g.pad(16)
		return len(g.bytes)
	}
	inRegisters := []saved{
		{general(p.registers.Pinned[ir.Frame]), cpu.Frame},
		{general(p.registers.Pinned[ir.Globals]), cpu.Globals},
		{p.fuel, cpu.Fuel},
		{p.scratch, cpu.Result},
	}

	s.Probe = here()
	g.probe()

	enter := func(more []saved) {
		g.leaveGo()
		for _, r := range append(more, inRegisters...) {
			g.move(r.register, contextWord(r.word))
		}
	}
	stop := func(why cpu.Reason, more []saved) {
		for _, r := range append(more, inRegisters...) {
			g.move(contextWord(r.word), r.register)
		}
		g.move(contextWord(cpu.Why), immediate(int64(why)))
		g.rejoinGo()
	}
	s.Start = here()
	g.saveLink()
	enter(nil)
	g.call(contextWord(cpu.Target), 0, 0)
	stop(cpu.Returned, nil)
	g.returnToGo()

	s.Jump = here()
	enter(nil)
	g.jumpVia(cpu.Target)
	s.Resume = here()
	enter(p.allocatable())
	g.jumpVia(cpu.Target)
	s.Return = here()
	enter(nil)
	g.ret()

	for why := cpu.Exited; why <= cpu.Uncompiled; why++ {
		s.Stop[why] = here()
		if why == cpu.Exited {
			stop(why, p.allocatable())
		} else {
			stop(why, nil)
		}
		g.jumpVia(cpu.GoLink)
	}
	g.finish()
	s.Bytes = g.bytes
	return s
}

// A saved register has a word in the context.
type saved struct {
	register place
	word     int
}

func (p *Processor) allocatable() (all []saved) {
	for _, r := range p.registers.General {
		all = append(all, saved{general(r), cpu.Registers + int(r)})
	}
	for _, r := range p.registers.Float {
		all = append(all, saved{float(r), cpu.FloatRegisters + int(r)})
	}
	return all
}
