package build

import (
	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
	"lectern/interp/vm"
)

// A Function is a function's bytecode, and what is known about it.
type Function struct {
	Unit *bytecode.Unit
	*bytecode.Function

	// size counts its instructions, without the fallbacks.
	size int
	// hasCalls ignores the calls in fallbacks.
	hasCalls bool
	hasLoops bool
	// usesClosure means that it needs its own closure: for its captures, or to call itself.
	usesClosure bool
	// isCompilable is false of code for the debugger, and of a function that is too large to analyse.
	isCompilable bool

	// liveness is found on first use. Only builds touch it, and only the program's own goroutine touches sites.
	liveness *bytecode.Liveness
	sites    map[int32]*site
}

// A site is what earlier machine code has learnt at one instruction.
type site struct {
	// failures counts the versions of machine code in which a check failed here.
	failures int
	// reached means that code has got here after it was compiled as never running.
	reached bool
	// sawLongList means that a builtin was given a list here that is too long to walk in line.
	sawLongList bool
	shapes      []vm.Shape
	// builtins is only in a snapshot's copy. It has the constant globals whose natives a call has met as values.
	builtins []bytecode.Register
}

func newFunction(unit *bytecode.Unit, code *bytecode.Function) *Function {
	f := &Function{Unit: unit, Function: code, usesClosure: len(code.Captures) > 0}
	f.isCompilable = f.IsAnalysable()
	for at := f.Start; at < f.End; at++ {
		if unit.InlinePosition(at) == at {
			f.size++
			f.hasCalls = f.hasCalls || unit.Code[at].Op.IsCall()
			f.hasLoops = f.hasLoops || IsLoopJump(unit, at)
		}
		f.isCompilable = f.isCompilable && unit.Code[at].Op != bytecode.Step
		unit.Reads(at, func(r bytecode.Register) { f.usesClosure = f.usesClosure || r == bytecode.OwnClosure })
	}
	return f
}

// Prologue returns the instruction that has the function's count and the address of its machine code.
func (f *Function) Prologue() *bytecode.Instruction { return f.Unit.Prologue(f.Function) }

// RunsAtMost reports whether a call of the function is sure to be over within some instructions.
func (f *Function) RunsAtMost(instructions int) bool {
	return f.size <= instructions && !f.hasCalls && !f.hasLoops
}

// entry returns the address that its closures hold.
func (f *Function) entry() uint64 { return vm.AddressOf(&f.Unit.Code[f.Start]) }

func (f *Function) isMethod() bool      { return f.Unit.Tree.Kind(f.Node) == syntax.Method }
func (f *Function) isInitializer() bool { return f.Unit.Tree.Op(f.Node) == syntax.Initializer }

func (f *Function) takes(argc int) bool {
	return argc == int(f.Parameters) || f.Variadic && argc >= int(f.Parameters)-1
}

func (f *Function) site(at int32) *site {
	if f.sites == nil {
		f.sites = map[int32]*site{}
	}
	if f.sites[at] == nil {
		f.sites[at] = &site{}
	}
	return f.sites[at]
}

// successors appends the instructions that can follow one.
func successors(all []int32, at int32, in *bytecode.Instruction) []int32 {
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
	if f.liveness == nil {
		f.liveness = f.Unit.Liveness(f.Function)
	}
	return f.liveness.IsLive(at, r)
}
