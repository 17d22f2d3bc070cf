package native

import (
	"errors"
	"runtime"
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
}

var sharedStubs = sync.OnceValues(func() (*stubs, error) {
	s := &stubs{processor: codegen.For(runtime.GOARCH)}
	s.Stubs = s.processor.Stubs()
	pages, err := cpu.Install(s.Bytes, 0)
	if err != nil {
		return nil, err
	}
	s.pages = pages
	context := new(cpu.Context)
	cpu.Enter(s.at(s.Probe), context)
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
	// generation changes whenever those addresses must no longer be used.
	generation int
	// handles keep the references that are in registers while Go runs the collector.
	handles []*vm.Handle
	// spent is the fuel of the current run, but for what is in the context.
	spent int64
}

func newRunner(s *stubs) *runner {
	r := &runner{stubs: s, context: new(cpu.Context)}
	r.context[cpu.ExitStub], r.context[cpu.GoStub] = s.stop(cpu.Exited), s.stop(cpu.NeedsGo)
	return r
}

// fuel is how many calls and rounds of loops machine code does before it returns to
// Go. Go cannot interrupt it, so only then can a timer fire, Go's collector start,
// or the run notice that it is to stop.
const fuel = 1 << 13

// Starting machine code costs about as much as interpreting a short function. An
// entry that keeps stopping before it has used this much fuel is left to the interpreter for a while.
const (
	shortRun      = 3
	mostShortRuns = 5000
)

// Run runs the code that a hot instruction leads to, until it returns or must stop.
func (t *Tier) Run(counter *bytecode.Instruction) error {
	e := t.prepare(counter)
	if e == nil || t.core.MustStop() {
		return nil
	}
	t.Runs++
	t.generation++ // a run that this one is inside of has lost its stack
	t.spent = 0
	t.makeRoomForCalls()
	t.context[cpu.Stack] = t.stackBottom() - vm.WordSize
	t.returns[len(t.returns)-1] = t.stubs.stop(cpu.Returned)
	t.context[cpu.Target] = uint64(e.code.pages.Start)
	t.refuel()

	err := t.run()

	if e.shortRuns++; t.spent-int64(t.context[cpu.Fuel]) >= shortRun || t.mode != On {
		e.shortRuns = 0
	}
	if e.shortRuns > mostShortRuns {
		e.shortRuns, counter.Slot = 0, 0
	}
	return err
}

func (t *Tier) refuel() {
	t.context[cpu.Fuel] = fuel
	if t.mode == Stress {
		t.context[cpu.Fuel], t.context[cpu.Countdown] = 1+t.random.Uint64N(50), 1+t.random.Uint64N(1<<t.random.IntN(10))
	}
	t.spent += int64(t.context[cpu.Fuel])
}

// run enters machine code at the context's target, and again after each stop that allows it.
func (t *Tier) run() error {
	context, generation := t.context, t.generation
	for stub := t.stubs.Start; ; {
		r := t.core.Registers()
		context[cpu.Frame], context[cpu.Globals], context[cpu.FrameLimit] = r.Frame, r.Globals, r.FrameLimit
		context[cpu.HeapNext], context[cpu.HeapEnd] = r.HeapNext, r.HeapEnd
		context[cpu.Members], context[cpu.MemberMask] = r.Members, r.MemberMask

		cpu.Enter(t.stubs.at(stub), context)

		t.core.TakeBack(context[cpu.Frame], context[cpu.HeapNext])
		var resume resumption
		var err error
		stub = t.stubs.Start
		switch cpu.Reason(context[cpu.Why]) {
		case cpu.Returned:
			t.core.Return(vm.Value(context[cpu.Result]))
		case cpu.Exited:
			stub = t.stubs.Resume
			resume, err = t.takeExit()
		case cpu.NeedsGo:
			resume, err = t.step()
		case cpu.Uncompiled:
			resume = t.enterCallee(t.core.EnterCallee())
		}
		// The machine is now in a state that the interpreter can go on from.
		if err != nil || resume == (resumption{}) || t.generation != generation || t.core.MustStop() {
			return err
		}
		if resume.isReturn {
			resume.target = t.popReturn()
		}
		context[cpu.Target] = uint64(resume.target)
		t.core.MoveFrame(resume.frame)
		t.makeRoomForCalls()
	}
}

// A resumption says where machine code goes on. The zero value means that it does not.
type resumption struct {
	// It goes to target, or if isReturn to the address on top of its stack.
	target   uintptr
	isReturn bool
	// frame is where its frame is, in words from the machine's.
	frame int32
}

// step carries out the instruction that machine code has asked for, as if in a call.
func (t *Tier) step() (resumption, error) {
	pc := t.core.InstructionAt(t.context[cpu.Instruction])
	stepped, result, err := t.core.Step(pc)
	back := resumption{isReturn: true}
	switch stepped {
	case vm.Finished:
		if pc.Op.IsCall() && !pc.Op.IsTailCall() {
			back.frame = pc.B
		}
		t.context[cpu.Result] = uint64(result)
	case vm.Jumped:
		t.context[cpu.Result] = uint64(vm.True)
	case vm.Entered:
		return t.enterCallee(t.core.EnterCallee()), nil
	default:
		return resumption{}, err
	}
	return back, nil
}

// enterCallee returns the machine code of a function that machine code has called.
// Without that, the caller too falls back to the interpreter. So it is compiled soon.
func (t *Tier) enterCallee(prologue *bytecode.Instruction) resumption {
	if prologue.K == t.stubs.stop(cpu.Uncompiled) {
		const callsToCompile = 4
		heat := int(prologue.Slot) + t.policy.hot/callsToCompile + 1
		prologue.Slot = uint16(heat)
		if heat < 1<<16 || t.prepare(prologue) == nil {
			return resumption{}
		}
	}
	return resumption{target: uintptr(prologue.K)}
}

func (r *runner) stackBottom() uint64 {
	return uint64(cpu.AddressOf(&r.returns[len(r.returns)-1])) + vm.WordSize
}

// depth returns how many addresses are on the stack.
func (r *runner) depth() int { return int((r.stackBottom() - r.context[cpu.Stack]) / vm.WordSize) }

func (r *runner) popReturn() uintptr {
	address := r.returns[len(r.returns)-r.depth()]
	r.context[cpu.Stack] += vm.WordSize
	return uintptr(address)
}

// makeRoomForCalls keeps the stack of return addresses as deep as the interpreter's
// stack can be. Machine code checks only that one.
func (t *Tier) makeRoomForCalls() {
	// A debugger or the system may write a little below the stack pointer.
	const slack = 1 << 10
	needed := t.core.DeepestCall() + slack
	if needed <= len(t.returns) {
		return
	}
	var inUse []uint64
	if t.returns != nil {
		inUse = t.returns[len(t.returns)-t.depth():]
	}
	t.returns = make([]uint64, 2*needed)
	copy(t.returns[len(t.returns)-len(inUse):], inUse)
	t.context[cpu.Stack] = t.stackBottom() - uint64(len(inUse))*vm.WordSize
}
