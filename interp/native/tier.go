// Package native compiles hot bytecode to machine code, and runs it: a JIT compiler.
// docs/machine-code.md follows one function through it.
//
//	native     decides what to compile, runs it, and deals with its exits
//	build      translates bytecode to a graph, and optimises on the way
//	ir         is that graph
//	regalloc   gives its values registers
//	codegen    writes the instructions of amd64 or arm64
//	cpu        gets executable memory, and jumps into it
//
// The interpreter stays the only definition of the languages. One rule keeps it so:
// whenever machine code calls anything or stops, the interpreter's frames are
// complete, as if it had run the program itself. So the collector, stack traces and
// errors know nothing of machine code. And to stop using that code, for any reason,
// it is enough to forget its stack of return addresses and let the interpreter go on.
package native

import (
	"cmp"
	"io"
	"math/rand/v2"
	"time"

	"lectern/interp/bytecode"
	"lectern/interp/native/build"
	"lectern/interp/native/codegen"
	"lectern/interp/native/cpu"
	"lectern/interp/vm"
)

// A Tier is the machine code of one machine.
type Tier struct {
	core      vm.Core
	program   *build.Program
	workspace codegen.Workspace
	mode      Mode
	policy    policy
	account   account
	// Statistics count what it has done so far.
	Statistics
	// Listing, if set, receives each piece of code as it is compiled.
	Listing io.Writer

	// entries holds the entry that each Prologue or jump leads to, once it has been hot.
	entries map[*bytecode.Instruction]*entry
	// compiled holds the code that is in use, by its serial number.
	compiled map[uint32]*code
	// size adds up their sizes.
	size int
	// constants holds the globals that any of it takes as constants.
	constants map[bytecode.Register]bool

	// job is nil unless code is being compiled.
	job *job
	// foregroundJobs is how many more jobs the program's own goroutine is to do, as the other processors are busy.
	foregroundJobs int
	// resting holds the counters of the entries that rest.
	resting []*bytecode.Instruction

	// runner is nil until the first code is compiled, so that short programs pay for none of it.
	*runner
	// random is nil but in the mode Stress.
	random *rand.Rand
	// sampler is nil but in a run that is profiled.
	sampler *vm.Sampler
}

// Statistics say how much a tier has done.
type Statistics struct {
	// Compiled counts the pieces of code, and Discarded those that were thrown away.
	Compiled, Discarded int
	// Refused counts the functions and loops that could not be compiled.
	Refused int
	// Runs counts the times that the interpreter has handed over to machine code.
	Runs int
	// Refuels counts the times that it has used up its fuel.
	Refuels int
	// Failures counts the checks that have failed.
	Failures int
	// Rests counts the times that code was left unused because the interpreter was quicker.
	Rests int
}

// An entry is a function or a loop that has been hot.
type entry struct {
	root build.Root
	code *code
	// requests counts the times that it has wanted code.
	requests int
	// versions counts the times that its code was thrown away because checks failed.
	versions int
	// wasJustDiscarded means that the interpreter is to watch it for a while before it is compiled again.
	wasJustDiscarded bool
	// isRefused means that it is left to the interpreter for good.
	isRefused bool
	// gain is what its runs have saved of late, and rest the length of its last rest: see account.go.
	gain int64
	rest int
}

// code is one version of an entry's machine code.
type code struct {
	entry  *entry
	serial uint32
	pages  *cpu.Pages
	// size is the bytes that count toward the memory limit.
	size int

	exits []exit
	// failures counts the exits that say that it could be compiled better.
	failures int
	// refuels counts the exits for fuel.
	refuels      int
	isOverBudget bool

	// What it relies on: see [build.Result].
	units   []*bytecode.Unit
	shapes  []vm.Shape
	globals []bytecode.Register
}

// The versions from which an entry is compiled less boldly, and then not at all.
const (
	compileUnreachedFrom = 6
	generalFrom          = 12
	refuseFrom           = 16
)

// Code is first compiled with little inlining. If it then runs for some milliseconds,
// as the exits for fuel show, it has paid for being compiled again with more.
const (
	firstBudget, secondBudget = 100, 2000
	refuelsForSecondBudget    = 100
)

// Attach gives a new machine a tier. It returns nil if the mode or the system allows none.
func Attach(m *vm.Machine, mode Mode) *Tier {
	if mode == Off || !cpu.Supported {
		return nil
	}
	t := newTier(m.Core(), mode)
	m.UseTier(t)
	return t
}

func newTier(core vm.Core, mode Mode) *Tier {
	return &Tier{
		core: core, program: build.NewProgram(core), mode: mode, policy: mode.policy(), account: account{opened: time.Now()},
		entries: map[*bytecode.Instruction]*entry{}, compiled: map[uint32]*code{}, constants: map[bytecode.Register]bool{},
	}
}

// countDown makes an instruction's count run out after some more times.
func countDown(counter *bytecode.Instruction, times int) { counter.Slot = uint16(-times) }

// Loaded starts the counts of a unit's functions and loops.
func (t *Tier) Loaded(unit *bytecode.Unit) {
	for at := range unit.Code {
		if in := &unit.Code[at]; in.Op == bytecode.Prologue || in.J <= 0 && build.IsLoopJump(unit, int32(at)) {
			countDown(in, t.policy.hot)
		}
	}
	if t.runner != nil {
		t.link(unit)
	}
	t.program.CountWrites(unit, t.noLongerConstant)
}

// link gives a unit's functions something for machine code to call.
func (t *Tier) link(unit *bytecode.Unit) {
	for i := range unit.Functions {
		unit.Prologue(&unit.Functions[i]).K = t.stubs.stop(cpu.Uncompiled)
	}
}

// entryOf returns the entry that an instruction counts for. It is nil for a jump that makes no loop.
func (t *Tier) entryOf(counter *bytecode.Instruction) *entry {
	if e := t.entries[counter]; e != nil {
		return e
	}
	isLoop := counter.Op != bytecode.Prologue
	if isLoop && counter.J > 0 {
		return nil
	}
	f, at := t.program.FunctionOf(counter)
	if isLoop && !build.IsLoopJump(f.Unit, at) {
		return nil
	}
	e := &entry{root: build.Root{Function: f, At: at + counter.J, IsLoop: isLoop, Budget: firstBudget, FailsAtRandom: t.mode == Stress}}
	for other := e.root.At; isLoop && other < f.End; other++ {
		in := &f.Unit.Code[other]
		switch target := other + in.J; {
		case !build.IsLoopJump(f.Unit, other):
		case target == e.root.At: // the jumps back to one loop share its code
			e = cmp.Or(t.entries[in], e)
			e.root.End = other + 1
		case e.root.At < target && target < e.root.End: // in crisp, an inner loop can go on after the last of them
			e.root.End = other + 1
		}
	}
	t.entries[counter] = e
	return e
}

// prepare reports whether an entry whose count has run out has code to run. If not, it sees to that.
func (t *Tier) prepare(e *entry, counter *bytecode.Instruction) (hasCode bool) {
	t.finishJobIfDone()
	if e.code == nil && !e.isRefused && !e.wasJustDiscarded && t.mayCompile(e) {
		if e.root.IsLoop {
			t.program.NoteTypes(&e.root)
		}
		t.compile(e)
		if t.mode != Stress { // which lets the program go on first, as if the job took time
			t.finishJobIfDone()
		}
	}
	switch {
	case e.code != nil:
		countDown(counter, 1)
	case e.isRefused:
	case e.wasJustDiscarded:
		e.wasJustDiscarded = false
		countDown(counter, t.policy.rewarm)
	case t.job != nil:
		countDown(counter, t.policy.hot/4+1)
	default: // it was too costly
		countDown(counter, t.policy.hot)
	}
	return e.code != nil
}
