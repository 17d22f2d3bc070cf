package native

import (
	"bufio"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"lectern/interp/bytecode"
)

// Compiling has three parts, of which the long one needs nothing of the machine. So
// the program can go on meanwhile, if there is a second processor:
//
//	the program's goroutine   snapshot ── interprets ─────────────── install ── machine code
//	another                            └─ build, generate, map pages ─┘
//
// A tier has one job at a time. Its code is as if it had been installed at the
// snapshot, and not yet run. So whatever would have discarded it since, drops it.

// mostCode bounds the bytes of all code together. It is enough for some hundred functions.
const mostCode = 3 << 20

// mayCompile notes that an entry wants new code, and reports whether its job can start.
func (t *Tier) mayCompile(e *entry) bool {
	// Code that there is no room for would be dropped, and soon compiled again.
	const usualSize = 32 << 10
	if t.job != nil || !t.core.HasRoomForCode(usualSize) {
		return false
	}
	e.requests++
	return !t.usesClock() || t.account.canAfford(e.root.EstimatedNodes(), e.requests)
}

// usesClock is false if the same code is to be compiled in every run.
func (t *Tier) usesClock() bool { return t.policy.weighsCosts && t.Listing == nil }

// compile starts a job for an entry.
func (t *Tier) compile(e *entry) {
	began := time.Now()
	root := e.root
	root.Sampler = t.sampler
	root.CompilesUnreached = e.versions >= compileUnreachedFrom || t.mode == Eager
	if e.versions >= generalFrom {
		root.IsGeneral, root.Budget = true, 0
	}
	j := &job{entry: e, began: began, snapshot: t.program.Snapshot(root), done: make(chan struct{})}
	j.code = &code{entry: e, serial: uint32(t.Compiled)}
	t.job = j
	isInBackground := t.usesClock() && runtime.GOMAXPROCS(0) > 1
	if t.foregroundJobs > 0 {
		t.foregroundJobs--
		isInBackground = false
	}
	if isInBackground {
		go j.work(&t.workspace)
	}
	t.account.payForPause(time.Since(began), root.EstimatedNodes())
	if !isInBackground {
		j.work(&t.workspace)
	}
}

// finishJobIfDone is called often, so its usual case is quick.
func (t *Tier) finishJobIfDone() {
	if t.job == nil {
		return
	}
	// If no processor has been free for the job, waiting longer would cost more than doing it.
	// The same is likely to hold for the next few.
	const patience = time.Millisecond
	if !t.job.isTaken.Load() && time.Since(t.job.began) > patience {
		t.job.work(&t.workspace)
		t.foregroundJobs = 4
	}
	select {
	case <-t.job.done:
		t.finishJob()
	default:
	}
}

// finishJob waits for the job, and gives its entry the code if that is still right.
func (t *Tier) finishJob() {
	j := t.job
	j.work(&t.workspace)
	<-j.done
	t.job = nil
	if j.crash != nil {
		panic(j.crash)
	}
	t.account.payForWork(j.took, j.snapshot.Effort)
	isWritten := func(global bytecode.Register) bool { return !t.program.IsConstant(global) }
	switch c := j.code; {
	case j.err != nil:
		j.entry.isRefused = true
		t.Refused++
	case j.isStale || slices.ContainsFunc(c.globals, isWritten) || !t.core.Account(c.size):
		c.pages.Free()
	default:
		t.install(c)
		t.list(j.made)
	}
}

func (t *Tier) install(c *code) {
	if t.runner == nil {
		t.start()
	}
	e := c.entry
	if e.code != nil { // it has served while this bolder version was compiled
		t.discard(e.code)
	}
	if t.size+c.size > mostCode { // what is still hot will be compiled again
		t.discardIf(func(*code) bool { return true })
	}
	t.size += c.size
	for _, global := range c.globals {
		t.constants[global] = true
	}
	e.code, e.wasJustDiscarded, t.compiled[c.serial] = c, false, c
	t.Compiled++
	if !e.root.IsLoop {
		e.root.Function.Prologue().K = uint64(c.pages.Start)
	}
	t.endRests()
}

func (t *Tier) list(made *compilation) {
	if t.Listing != nil {
		out := bufio.NewWriter(t.Listing)
		made.list(out)
		out.WriteByte('\n')
		_ = out.Flush() // a listing that cannot be written is no error of the program's
	}
}

// start sets up what running code needs.
func (t *Tier) start() {
	stubs, _ := sharedStubs() // which the first job has made
	t.runner = newRunner(stubs)
	t.chooseServe()
	if t.mode == Stress {
		t.random = rand.New(rand.NewPCG(1, 2)) // seeded, so that a failure can be repeated
	}
	t.refuel()
	for unit := range t.core.Units() {
		t.link(unit)
	}
}
