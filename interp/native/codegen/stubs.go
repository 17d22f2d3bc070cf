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
	// Start jumps to the context's Target, with its Result in the scratch register.
	Start int
	// Resume is Start after an exit: it first puts the saved registers back.
	Resume int
	// Return is Start after an instruction that Go has carried out: it pops its target.
	Return int

	// Stop holds, for each [cpu.Reason], the code that returns to Go with it.
	Stop [cpu.Uncompiled + 1]int
}

// Stubs generates the stubs.
func (p *Processor) Stubs() *Stubs {
	g := &generator{Processor: p}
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

	start := func(more []saved) int {
		offset := here()
		g.leaveGo()
		for _, r := range append(more, inRegisters...) {
			g.move(r.register, contextWord(r.word))
		}
		return offset
	}
	s.Start = start(nil)
	g.jumpVia(cpu.Target)
	s.Resume = start(p.allocatable())
	g.jumpVia(cpu.Target)
	s.Return = start(nil)
	g.popAndJump()

	for reason := range s.Stop {
		s.Stop[reason] = here()
		all := inRegisters
		if cpu.Reason(reason) == cpu.Exited {
			all = append(p.allocatable(), all...)
		}
		for _, r := range all {
			g.move(contextWord(r.word), r.register)
		}
		g.move(contextWord(cpu.Why), immediate(int64(reason)))
		g.returnToGo()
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
