package vm

import (
	"context"
	"errors"
	"fmt"

	"lectern/analysis/diag"
	"lectern/interp/bytecode"
)

// maxNestedRuns bounds the runs that hooks and host functions start inside one
// another, each of which uses the Go stack.
const maxNestedRuns = 1000

const notLaidOut = -1

// An activation is the state of one call from Go, besides its frames.
type activation struct {
	ctx context.Context
	// laidOut counts the arguments of the call that the current instruction is
	// making, where a native or the host has laid them out. Else it is notLaidOut.
	laidOut int
	// retrying means that the instruction has run out of memory once already.
	retrying bool
	// fullCollections counts the collections in a row that left next to no room. One is
	// let pass, so that a REPL entry can free a heap that an earlier one has filled.
	fullCollections int
	runs            int
}

// IsRunning reports whether a run is in progress, so that the caller is a hook or a native.
func (m *Machine) IsRunning() bool { return m.runs > 0 }

// Context returns the context of the run in progress.
func (m *Machine) Context() context.Context { return m.ctx }

// Call calls a function and runs it to its end. A hook or a native may use it
// too: the run in progress is suspended below it. It may collect.
//
// The error is a *diag.Diagnostic, an [Exit], or that of a native or a stream.
func (m *Machine) Call(ctx context.Context, function Value, args ...Value) (Value, error) {
	if m.runs >= maxNestedRuns {
		return Void, stackOverflow()
	}
	defer m.framesMayChange()
	outer, outerPC, outerOffset := m.activation, m.pc, m.offset()
	offset := 0
	if m.IsRunning() {
		offset = m.top()
	}
	m.activation = activation{ctx: ctx, laidOut: notLaidOut, runs: outer.runs + 1}
	stopWatching := context.AfterFunc(ctx, func() { m.limit.Store(0) })
	defer func() {
		stopWatching()
		m.activation, m.pc = outer, outerPC
		m.setOffset(outerOffset)
		if !m.IsRunning() {
			clear(m.frames()[:bytecode.FirstArgument]) // the function, or its result
			m.granted = min(m.granted, initialStack)
			m.shrinkStack()
		}
		m.setReach(m.reach)
	}()

	if err := m.Guard(func() { m.setReach(max(m.reach, offset+len(args))) }); err != nil {
		return Void, err
	}
	m.pc, m.laidOut = codeAddress(&m.host[0]), len(args)
	m.setOffset(offset)
	window := m.frames()[offset:]
	window[bytecode.Receiver] = function
	copy(window[bytecode.FirstArgument:], args)

	err := m.run()
	m.collectSamples()
	var d *diag.Diagnostic
	if errors.As(err, &d) && d.File == nil {
		m.place(d)
		if m.OnError != nil {
			m.OnError(d)
		}
	}
	if err != nil {
		return Void, err
	}
	return *m.register(bytecode.Receiver), nil
}

// run runs to the end, and gives each instruction that runs out of memory a second chance.
func (m *Machine) run() (err error) {
	for m.Guard(func() { err = m.dispatch() }) != nil {
		if m.retrying {
			return m.memoryError()
		}
		m.retrying = true
		m.collect(true)
	}
	return err
}

// dispatch starts the loop, and deals with what it stops for.
func (m *Machine) dispatch() error {
	for {
		var err error
		why, pc := slowPath, instructionAt(m.pc)
		if m.laidOut == notLaidOut {
			if CanSample && m.sampler != nil {
				why = m.executeSampled()
			} else {
				why = execute[plainLoop](m)
			}
			pc = instructionAt(m.pc)
		}

		switch why {
		case heapFull:
			m.refill(m.needed)
		case pastLimit:
			err = m.passLimit(pc)
		case hot:
			err = m.runHot(pc)
		case halted:
			return nil
		default:
			err = m.slowPath(pc)
			if err == nil {
				m.CollectIfDue()
				if m.hasEntered(pc) {
					err = m.countCall()
				}
			}
		}
		if err != nil {
			return err
		}
		if m.fullCollections > 1 {
			return m.memoryError()
		}
		m.retrying = false
		yield() // lets other goroutines run in a browser
	}
}

// passLimit deals with a jump or a call that found its frame beyond the limit.
func (m *Machine) passLimit(pc *instruction) error {
	if err := m.Poll(); err != nil {
		return err
	}
	offset := m.offset()
	if pc.Op.IsCall() || pc.Op == bytecode.GetField { // which has met a getter
		offset += int(pc.B)
	}
	m.setReach(m.reach)
	return m.growStack(offset)
}

// Poll returns an error if the run is to stop. A native that can run long calls
// it every so often, and returns the error.
func (m *Machine) Poll() error {
	yield()
	if m.limit.Load() != 0 {
		return nil
	}
	return m.Stopped()
}

// Stopped is Poll for a native whose wait the run's context may have ended. It
// asks the context, which knows a moment before Poll does.
func (m *Machine) Stopped() error {
	switch err := m.ctx.Err(); {
	case err == nil:
		return nil
	case errors.Is(err, context.DeadlineExceeded):
		return &diag.Diagnostic{
			Code:    diag.Timeout,
			Message: "the program ran past its time limit",
			Hint:    "it was stopped here",
			Help:    "look for a loop that never ends, or raise the limit",
		}
	default:
		return &diag.Diagnostic{Code: diag.Interrupted, Message: "the program was interrupted", Hint: "it was stopped here"}
	}
}

// Guard runs Go code that allocates outside a native, and returns out-of-memory
// as an error.
func (m *Machine) Guard(allocate func()) (err error) {
	defer func() {
		if p := recover(); p == (outOfMemory{}) {
			err = m.memoryError()
		} else if p != nil {
			panic(p)
		}
	}()
	allocate()
	return nil
}

// Allocate is Guard with a second try after a collection. So the function must
// take its Values from handles, and may be called twice.
func (m *Machine) Allocate(allocate func()) error {
	m.CollectIfDue()
	if m.Guard(allocate) == nil {
		return nil
	}
	m.collect(true)
	return m.Guard(allocate)
}

// deepRecursion is the depth from which a lack of memory is blamed on the calls.
const deepRecursion = 100_000

func (m *Machine) memoryError() *diag.Diagnostic {
	if m.IsRunning() && len(m.words) > m.size && m.depth() > deepRecursion {
		return stackOverflow()
	}
	return &diag.Diagnostic{
		Code:    diag.OutOfMemory,
		Message: fmt.Sprintf("the program needs more memory than its limit of %.4g MiB", float64(m.MaxMemory)/(1<<20)),
		Help:    "look for a value that grows without end, or raise the limit",
	}
}
