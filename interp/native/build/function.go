package build

import (
	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
	"lectern/interp/native/internal/bitset"
	"lectern/interp/vm"
)

// A Function is a function's bytecode, and what is known about it.
type Function struct {
	Unit *bytecode.Unit
	*bytecode.Function

	// size counts its instructions, without the fallbacks.
	size int
	// hasCalls is not true of those in fallbacks.
	hasCalls bool
	// usesClosure means that it needs its own closure: for its captures, or to call itself.
	usesClosure bool
	// isCompilable is false of code for the debugger, and of a function that is too large to analyse.
	isCompilable bool

	// live holds the registers that matter before each instruction. It is made on first use.
	live  []bitset.Set
	sites map[int32]*site
}

// A site is what earlier machine code has learnt at one instruction.
type site struct {
	// failures counts the versions of machine code in which a check failed here.
	failures int
	// reached means that code has got here after it was compiled as never running.
	reached bool
	shapes  []vm.Shape
}

// largestAnalysis bounds a function's instructions times its registers.
const largestAnalysis = 1 << 24

func newFunction(unit *bytecode.Unit, code *bytecode.Function) *Function {
	f := &Function{Unit: unit, Function: code, usesClosure: len(code.Captures) > 0, sites: map[int32]*site{}}
	f.isCompilable = int64(f.End-f.Start)*int64(f.FrameSize) <= largestAnalysis
	for at := f.Start; at < f.End; at++ {
		if unit.InlinePosition(at) == at {
			f.size++
			f.hasCalls = f.hasCalls || unit.Code[at].Op.IsCall()
		}
		f.isCompilable = f.isCompilable && unit.Code[at].Op != bytecode.Step
		unit.Reads(at, func(r bytecode.Register) { f.usesClosure = f.usesClosure || r == bytecode.OwnClosure })
	}
	return f
}

// Prologue returns the instruction that has the function's count and the address of its machine code.
func (f *Function) Prologue() *bytecode.Instruction { return f.Unit.Prologue(f.Function) }

func (f *Function) isMethod() bool      { return f.Unit.Tree.Kind(f.Node) == syntax.Method }
func (f *Function) isInitializer() bool { return f.Unit.Tree.Op(f.Node) == syntax.Initializer }

func (f *Function) takes(argc int) bool {
	return argc == int(f.Parameters) || f.Variadic && argc >= int(f.Parameters)-1
}

func (f *Function) site(at int32) *site {
	if f.sites[at] == nil {
		f.sites[at] = &site{}
	}
	return f.sites[at]
}

// successors appends the instructions that can follow one.
func (f *Function) successors(all []int32, at int32) []int32 {
	in := &f.Unit.Code[at]
	if in.Op.Has('E') {
		all = append(all, at+in.N)
	}
	if in.Op.Has('J') {
		all = append(all, at+in.J)
	}
	if in.Next() != 0 {
		all = append(all, at+in.Next())
	}
	return all
}

// isLive reports whether the interpreter needs a register, if it is to go on at an instruction.
func (f *Function) isLive(at int32, r bytecode.Register) bool {
	if f.live == nil {
		f.findLiveness()
	}
	return r < f.FrameSize && f.live[at-f.Start].Has(r)
}

// findLiveness goes backward through the code until nothing changes. Besides what
// later instructions read, it keeps each variable that is in scope, so that error
// messages and breakpoint() find the frame as the interpreter would have left it.
func (f *Function) findLiveness() {
	f.live = bitset.Many(int(f.End-f.Start), int(f.FrameSize))
	for _, local := range f.Locals {
		for at := local.Start; at < local.End; at++ {
			f.live[at].Add(local.Register)
		}
	}
	for at := f.Start; at < f.End; at++ {
		live := f.live[at-f.Start]
		live.AddAll(f.live[f.Unit.InlinePosition(at)-f.Start])
	}

	live := bitset.New(int(f.FrameSize))
	add := func(r bytecode.Register) {
		if r >= 0 {
			live.Add(r)
		}
	}
	remove := func(r bytecode.Register) {
		if r >= 0 {
			live.Remove(r)
		}
	}
	var successors []int32
	for changed := true; changed; {
		changed = false
		for at := f.End - 1; at >= f.Start; at-- {
			in := &f.Unit.Code[at]
			clear(live)
			successors = f.successors(successors[:0], at)
			for _, next := range successors {
				live.AddAll(f.live[next-f.Start])
			}
			in.Writes(remove)
			if in.Fallback() != 0 {
				live.AddAll(f.live[at+in.Fallback()-f.Start])
			}
			f.Unit.Reads(at, add)
			add(bytecode.ReturnAddress)
			add(bytecode.OwnClosure)
			if translatorOf(in.Op) == nil { // so nothing is known about its operands
				for r := range f.FrameSize {
					add(r)
				}
			}
			changed = f.live[at-f.Start].AddAll(live) || changed
		}
	}
}
