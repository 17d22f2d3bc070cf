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
	"bufio"
	"io"
	"maps"
	"math/rand/v2"
	"slices"

	"lectern/interp/bytecode"
	"lectern/interp/native/build"
	"lectern/interp/native/codegen"
	"lectern/interp/native/cpu"
	"lectern/interp/native/regalloc"
	"lectern/interp/vm"
)

// A Tier is the machine code of one machine.
type Tier struct {
	core      vm.Core
	program   *build.Program
	allocator regalloc.Allocator
	mode      Mode
	policy    policy
	// Statistics count what it has done so far.
	Statistics
	// Listing, if set, receives each piece of code as it is compiled.
	Listing io.Writer

	// entries holds the entry that each Prologue or jump leads to, once it has been hot.
	entries map[*bytecode.Instruction]*entry
	// compiled holds the code that is in use, by its serial number.
	compiled map[uint32]*code
	// constants holds the globals that any of it takes as constants.
	constants map[bytecode.Register]bool

	// runner is nil until the first code is compiled, so that short programs pay for none of it.
	*runner
	random *rand.Rand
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
}

// An entry is a function or a loop that has been hot.
type entry struct {
	root build.Root
	code *code
	// versions counts the times that its code was thrown away because checks failed.
	versions int
	// isCooling means that this has just happened.
	isCooling bool
	// isRefused means that it is left to the interpreter for good.
	isRefused bool
	// shortRuns counts the runs in a row that ended too soon to pay for starting them.
	shortRuns int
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
	firstBudget, secondBudget = 400, 2000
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
		core: core, program: build.NewProgram(core), mode: mode, policy: mode.policy(),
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
		// The jumps back to one loop share its code.
		if in := &f.Unit.Code[other]; other+in.J == e.root.At && t.entries[in] != nil {
			e = t.entries[in]
		}
	}
	t.entries[counter] = e
	return e
}

// prepare returns the code to run for an instruction whose count has run out. It
// compiles it if need be. If it returns nil, it has set the count for the next try.
func (t *Tier) prepare(counter *bytecode.Instruction) *entry {
	e := t.entryOf(counter)
	switch {
	case e == nil || e.isRefused:
		return nil
	case e.isCooling:
		e.isCooling = false
		countDown(counter, t.policy.rewarm)
		return nil
	case e.code == nil && !t.compile(e):
		return nil
	}
	countDown(counter, 1)
	return e
}

// bytesPerExit is about what the description of an exit takes.
const bytesPerExit = 300

func (t *Tier) compile(e *entry) (compiled bool) {
	if t.runner == nil && !t.start() {
		e.isRefused = true
		return false
	}
	root := e.root
	root.CompilesUnreached = e.versions >= compileUnreachedFrom || t.mode == Eager
	if e.versions >= generalFrom {
		root.IsGeneral, root.Budget = true, 0
	}
	c := &code{entry: e, serial: uint32(t.Compiled)}
	made, err := t.translate(root, t.stubs.processor, c.serial)
	if err == nil {
		c.pages, err = cpu.Install(made.code.Bytes, t.Compiled)
	}
	if err != nil {
		e.isRefused = true
		t.Refused++
		return false
	}
	c.size = c.pages.Size() + len(made.code.Exits)*bytesPerExit
	if !t.core.Account(c.size) {
		c.pages.Free()
		return false
	}

	c.exits = make([]exit, 0, len(made.code.Exits))
	for _, x := range made.code.Exits {
		c.exits = append(c.exits, exit{Exit: made.graph.Exits[x.Index], places: x.Exit, retry: c.pages.Start + uintptr(x.Retry)})
	}
	c.units, c.shapes, c.globals = made.graph.Units, made.graph.Shapes, made.graph.Globals
	c.isOverBudget = made.graph.IsOverBudget && root.Budget == firstBudget
	for _, global := range c.globals {
		t.constants[global] = true
	}
	e.code, t.compiled[c.serial] = c, c
	t.Compiled++
	if !root.IsLoop {
		root.Function.Prologue().K = uint64(c.pages.Start)
	}
	if t.Listing != nil {
		out := bufio.NewWriter(t.Listing)
		made.list(out)
		out.WriteByte('\n')
		_ = out.Flush() // a listing that cannot be written is no error of the program's
	}
	return true
}

// translate takes bytecode to machine code. Its exits report the serial number in their upper bits.
func (t *Tier) translate(root build.Root, processor *codegen.Processor, serial uint32) (*compilation, error) {
	graph, err := t.program.Build(root)
	if err != nil {
		return nil, err
	}
	code, err := processor.Generate(graph.Graph, &t.allocator, uint64(serial)<<exitBits)
	return &compilation{root: root, graph: graph, code: code}, err
}

// start sets up what running code needs. It fails if the system refuses executable memory.
func (t *Tier) start() (started bool) {
	stubs, err := sharedStubs()
	if err != nil {
		return false
	}
	t.runner = newRunner(stubs)
	if t.mode == Stress {
		t.random = rand.New(rand.NewPCG(1, 2)) // seeded, so that a failure can be repeated
	}
	for unit := range t.core.Units() {
		t.link(unit)
	}
	return true
}

// discard frees code. Any calls of it that are in progress go on in the interpreter.
func (t *Tier) discard(c *code) {
	t.FramesMayChange()
	c.pages.Free()
	t.core.Account(-c.size)
	if root := c.entry.root; !root.IsLoop {
		root.Function.Prologue().K = t.stubs.stop(cpu.Uncompiled)
	}
	c.entry.code, c.entry.isCooling = nil, true
	delete(t.compiled, c.serial)
	t.Discarded++
}

func (t *Tier) discardIf(isWrong func(*code) bool) {
	for _, c := range t.compiled {
		if isWrong(c) {
			t.discard(c)
		}
	}
}

// Discard frees all code, and forgets the analysis of bytecode that may have changed.
func (t *Tier) Discard() {
	t.discardIf(func(*code) bool { return true })
	for counter := range t.entries {
		countDown(counter, t.policy.hot)
	}
	clear(t.entries)
	t.program.Forget(func(*build.Function) bool { return true })
}

// WillWriteGlobal frees the code that takes a global as a constant.
func (t *Tier) WillWriteGlobal(global bytecode.Register) {
	t.program.CountWrite(global)
	t.noLongerConstant(global)
}

func (t *Tier) noLongerConstant(global bytecode.Register) {
	if t.constants[global] {
		delete(t.constants, global)
		t.discardIf(func(c *code) bool { return slices.Contains(c.globals, global) })
	}
}

// Sweep frees the code that names a unit or a shape which is about to be freed.
func (t *Tier) Sweep() {
	isFreed := func(unit *bytecode.Unit) bool { return !t.core.IsMarked(unit) }
	t.discardIf(func(c *code) bool {
		return slices.ContainsFunc(c.units, isFreed) || slices.ContainsFunc(c.shapes, func(s vm.Shape) bool { return !t.core.IsShapeMarked(s) })
	})
	maps.DeleteFunc(t.entries, func(_ *bytecode.Instruction, e *entry) bool { return isFreed(e.root.Function.Unit) })
	t.program.Forget(func(f *build.Function) bool { return isFreed(f.Unit) })
}

// FramesMayChange makes the interpreter finish the calls that machine code has begun.
func (t *Tier) FramesMayChange() {
	if t.runner != nil {
		t.generation++
	}
}
