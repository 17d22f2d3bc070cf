package native

import (
	"errors"
	"sync"

	"lectern/interp/bytecode"
	"lectern/interp/native/codegen"
	"lectern/interp/native/cpu"
	"lectern/interp/vm"
)

// stubs is the code that lies between Go and compiled functions. All machines share it.
type stubs struct {
	*codegen.Stubs
	processor *codegen.Processor
	pages     *cpu.Pages
	// The addresses of those that Go enters.
	start, jump, resume, ret uintptr
}

var sharedStubs = sync.OnceValues(func() (*stubs, error) {
	s := &stubs{processor: codegen.Host()}
	s.Stubs = s.processor.Stubs()
	pages, err := cpu.Install(s.Bytes, 0)
	if err != nil {
		return nil, err
	}
	s.pages = pages
	s.start, s.jump, s.resume, s.ret = s.at(s.Start), s.at(s.Jump), s.at(s.Resume), s.at(s.Return)
	context := new(cpu.Context)
	cpu.Enter(s.at(s.Probe), context, func() uintptr { return 0 })
	if context[cpu.Result] == 0 {
		return nil, errors.New("the processor is too old")
	}
	return s, nil
})

func (s *stubs) at(offset int) uintptr { return s.pages.Start + uintptr(offset) }

// stop returns the address of the code that returns to Go for a reason.
func (s *stubs) stop(why cpu.Reason) uint64 { return uint64(s.at(s.Stop[why])) }

// A runner is the state that machine code has besides the machine's.
type runner struct {
	stubs   *stubs
	context *cpu.Context
	// returns is the stack of return addresses. It grows downward.
	returns []uint64
	// frame is where the frame of the code that is to go on starts, in words from the machine's.
	frame int32
	// generation changes whenever the return addresses must no longer be used.
	generation int
	// handles keep the references that are in registers while Go runs the collector.
	handles []*vm.Handle

	// running is the entry of the current run, and err is what that has ended with.
	running *entry
	err     error
	// settledFuel is what the context had at the last [Tier.settle], and costs are those of the stops since.
	settledFuel, costs int64
	// serveFunc is [Tier.serve], as a value that is made only once.
	serveFunc func() uintptr
}

func newRunner(s *stubs) *runner {
	r := &runner{stubs: s, context: new(cpu.Context), returns: make([]uint64, 1)}
	r.context[cpu.ExitStub], r.context[cpu.GoStub] = s.stop(cpu.Exited), s.stop(cpu.NeedsGo)
	return r
}

// fuel is about how many instructions machine code does before it returns to Go. Go
// cannot interrupt it, so only then can a timer fire, Go's collector start, or the
// run notice that it is to stop.
const fuel = 1 << 16

// Run runs the code that a hot instruction leads to, until it returns or must stop.
func (t *Tier) Run(counter *bytecode.Instruction) error {
	e := t.entryOf(counter)
	if e == nil || t.policy.weighsCosts && !e.root.IsLoop && e.root.Function.RunsAtMost(costOfRun) {
		return nil // a short function pays only when machine code calls it
	}
	if !t.prepare(e, counter) || t.core.MustStop() {
		return nil
	}
	t.Runs++
	t.generation++ // a run that this one is inside of has lost its stack
	t.running, t.frame, t.costs = e, 0, costOfRun
	t.context[cpu.Stack], t.context[cpu.Target] = t.stackBottom(), uint64(e.code.pages.Start)
	// A run goes on with the fuel that the last one has left, so that many short runs count as much as a long one: see noteLongRun.
	if t.random != nil {
		t.refuel()
	}
	t.settledFuel = int64(t.context[cpu.Fuel])
	t.handOver()

	cpu.Enter(t.stubs.start, t.context, t.serveFunc)

	t.running = e
	t.settle()
	if e.isLosing() {
		t.startRest(e, counter)
	}
	return t.err
}

func (t *Tier) refuel() {
	t.context[cpu.Fuel] = fuel
	if t.random != nil {
		t.context[cpu.Fuel], t.context[cpu.Countdown] = 1+t.random.Uint64N(400), 1+t.random.Uint64N(1<<t.random.IntN(10))
	}
	t.settledFuel = int64(t.context[cpu.Fuel])
}

// handOver gives machine code the addresses that Go may have changed.
func (t *Tier) handOver() {
	context := t.context
	frame, globals, limit := t.core.Stack()
	if globals != context[cpu.Globals] || limit != context[cpu.FrameLimit] {
		context[cpu.Globals], context[cpu.FrameLimit] = globals, limit
		t.growReturns()
	}
	context[cpu.Frame] = frame + uint64(t.frame)*vm.WordSize
	context[cpu.HeapNext], context[cpu.HeapEnd] = t.core.Heap()
	if t.random != nil { // the test mode also makes allocations fail
		context[cpu.HeapEnd] = min(context[cpu.HeapEnd], context[cpu.HeapNext]+t.random.Uint64N(1<<t.random.IntN(16)))
	}
	context[cpu.Members], context[cpu.MemberMask] = t.core.MemberCache()
}

// serve deals with a stop of machine code. It returns the stub by which to go on, or 0 to end the run.
func (t *Tier) serve() (stub uintptr) {
	var err error
	context, generation := t.context, t.generation
	t.core.TakeBack(context[cpu.Frame], context[cpu.HeapNext])
	t.frame = 0
	switch cpu.Reason(context[cpu.Why]) {
	case cpu.NeedsGo:
		// To the code this is a call. It is by far the most frequent stop, so it has no function of its own.
		in := t.core.InstructionAt(context[cpu.Instruction])
		t.costs += costOfStep(in.Op)
		var stepped vm.Stepped
		stepped, context[cpu.Result], t.frame, err = t.core.Step(in)
		switch stepped {
		case vm.Finished:
			stub = t.stubs.ret
		case vm.Entered:
			t.costs += 2 * costOfSlowPath
			stub = t.enterCallee()
		}
	case cpu.Exited:
		stub = t.takeExit()
	case cpu.Uncompiled:
		stub = t.enterCallee()
	case cpu.Returned:
		t.core.Return(vm.Value(context[cpu.Result]))
		t.err = nil
		return 0
	}
	// The machine is now in a state that the interpreter can go on from.
	if t.costs > mostLoss {
		t.settle()
	}
	if stub == 0 || t.generation != generation || t.running.isLosing() || t.core.MustStop() {
		t.costs += costOfLeaving
		t.err = err
		return 0
	}
	t.handOver()
	return stub
}

// enterCallee goes on in the function that machine code has called. If that has no
// machine code, the caller too falls back to the interpreter. So it is compiled soon.
// Like takeExit, it returns the stub by which to go on, or 0.
func (t *Tier) enterCallee() (stub uintptr) {
	prologue := t.core.EnterCallee()
	if prologue.K == t.stubs.stop(cpu.Uncompiled) {
		const callsToCompile = 200
		count := int(prologue.Slot) + t.policy.hot/callsToCompile + 1
		prologue.Slot = uint16(count)
		e := t.entries[prologue]
		isHot := count >= 1<<16 || e != nil && e.versions == 0
		if !isHot || !t.prepare(t.entryOf(prologue), prologue) {
			return 0
		}
	}
	t.context[cpu.Target] = prologue.K
	return t.stubs.jump
}

func (r *runner) stackBottom() uint64 {
	return uint64(cpu.AddressOf(&r.returns[len(r.returns)-1])) + vm.WordSize
}

// growReturns keeps the stack of return addresses as deep as the interpreter's
// stack can be, since machine code checks only that one.
func (t *Tier) growReturns() {
	// A debugger or the system may write a little below the stack pointer.
	const slack = 1 << 10
	needed := t.core.DeepestCall() + slack
	if needed <= len(t.returns) {
		return
	}
	bytes := t.stackBottom() - t.context[cpu.Stack]
	inUse := t.returns[len(t.returns)-int(bytes/vm.WordSize):]
	t.returns = make([]uint64, 2*needed)
	copy(t.returns[len(t.returns)-len(inUse):], inUse)
	t.context[cpu.Stack] = t.stackBottom() - bytes
}
