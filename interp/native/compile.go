package native

import (
	"bufio"
	"math/rand/v2"
	"time"

	"lectern/interp/native/build"
	"lectern/interp/native/codegen"
	"lectern/interp/native/cpu"
)

// bytesPerExit is about what the description of an exit takes.
const bytesPerExit = 300

// canAfford reports whether the account allows compiling from a root. A listing
// is to be the same in every run, so then the clock has no say.
func (t *Tier) canAfford(root *build.Root) bool {
	return !t.policy.isThrifty || t.Listing != nil || t.account.canAfford(costOfCompiling(root.EstimatedNodes()))
}

// compile gives an entry its code.
func (t *Tier) compile(e *entry) (compiled bool) {
	began, effort := time.Now(), t.program.Effort
	defer func() { t.account.pay(began, t.program.Effort-effort) }()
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
	if inBrowser {
		return nil, errInBrowser
	}
	graph, err := t.program.Build(root)
	if err != nil {
		return nil, err
	}
	code, err := processor.Generate(graph.Graph, &t.workspace, uint64(serial)<<exitBits)
	return &compilation{root: root, graph: graph, code: code}, err
}

// start sets up what running code needs. It fails if the system refuses executable memory.
func (t *Tier) start() (started bool) {
	stubs, err := sharedStubs()
	if err != nil {
		return false
	}
	t.runner = newRunner(stubs)
	t.chooseServe()
	if t.mode == Stress {
		t.random = rand.New(rand.NewPCG(1, 2)) // seeded, so that a failure can be repeated
	}
	for unit := range t.core.Units() {
		t.link(unit)
	}
	return true
}
