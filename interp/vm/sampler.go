package vm

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"lectern/internal/affinity"
	"lectern/internal/parallel"
	"lectern/interp/bytecode"
)

// A profile needs two things for each sample: where the program is, and who called it.
//
// The run could stop for the first only where it polls, at calls and loops. The time of
// a function that has neither would then go to its caller. So while it is sampled, the
// code stores its position as it goes, and another goroutine reads that at each tick of a timer.
//
// That goroutine keeps to the run's processor, so the run stands still while it is read.
// From another processor, a word that is stored all the time shows only the value that
// lasts longest: on an AMD Zen 5, a line with 80% of a loop's time got 99% of the samples.
//
// The callers can wait, since they stay the same until the function returns. So a tick
// only raises a flag, which the code tests before each return. The run then stops, and
// walks its own stack: see calltree.go.
//
//	fun square(x) { return x * x; }      a tick reads the position of the multiplication;
//	fun area(r) { return square(r); }    the return finds the flag up, and area on the stack

// CanSample is false in a browser, where no second goroutine can run meanwhile. As a
// constant, it lets the linker leave the second dispatch loop out of the playground.
const CanSample = runtime.GOARCH != "wasm"

// Go compiles [execute] once for each of these types, and knows the length of an
// array as it does. So the plain loop has no trace of the sampled one's extra work.
type (
	plainLoop   [0]struct{}
	sampledLoop [1]struct{}
	loopMode    interface{ plainLoop | sampledLoop }
)

// sampling is the part of a machine that the sampled loop uses.
type sampling struct {
	// position is the address of the instruction that was dispatched last.
	position Value
	// sampleDue is the flag.
	sampleDue atomic.Bool
	// sampler is nil unless the run is sampled.
	sampler *Sampler
}

// A Sampler finds out where the time of one unit's run goes.
type Sampler struct {
	m *Machine
	callTree
	// processor is the one that the run was last seen on.
	processor atomic.Int64

	// mu guards the rest, which the timer's goroutine uses too.
	mu sync.Mutex
	// ticks holds those that wait for their callers.
	ticks     map[position]Weight
	lastTick  time.Time
	isStopped bool
	// waits counts the calls of [Sampler.Exclude] in progress.
	waits int
	// machineCode is zero until there is any.
	machineCode MachineCodeWords
}

// A position is what a tick has read. One of its fields is zero.
type position struct {
	instruction Value
	// inMachineCode is a number from [Sampler.Within].
	inMachineCode uint64
}

// A Weight is some samples, and the time that they stand for.
type Weight struct {
	Samples int
	Time    time.Duration
}

func (w Weight) plus(other Weight) Weight {
	return Weight{w.Samples + other.Samples, w.Time + other.Time}
}

// MachineCodeWords are machine code's own position and flag. Go uses them atomically.
type MachineCodeWords struct {
	// Position is zero while the interpreter runs. SampleDue is the flag.
	Position, SampleDue *uint64
}

// StartSampling samples the runs from now until [Sampler.Stop]. The time of any other
// unit's code, such as a prelude's, goes to its caller in this one.
func (m *Machine) StartSampling(unit *bytecode.Unit) *Sampler {
	s := &Sampler{m: m, callTree: newCallTree(m, unit), ticks: map[position]Weight{}}
	m.sampler, m.position = s, 0
	// If the timer had to wait for the run to give way, it would find machine code only where that returns to Go.
	removeProcessor := parallel.AddProcessor()
	s.processor.Store(int64(affinity.Current()))
	s.lastTick = time.Now()
	go func() {
		defer removeProcessor()
		s.keepTime()
	}()
	return s
}

// Stop ends the sampling, and returns the samples.
func (s *Sampler) Stop() []Sample {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.isStopped, s.m.sampler = true, nil
	s.setFlags(false)
	return s.finish(s.ticks)
}

// The time between ticks grows with the run, since a few thousand samples are enough.
const (
	shortestInterval = time.Millisecond
	longestInterval  = 10 * time.Millisecond
	enoughSamples    = 1000
)

func (s *Sampler) keepTime() {
	pin := affinity.NewPin()
	defer pin.Release()
	for start, goesOn := time.Now(), true; goesOn; {
		affinity.Sleep(min(max(time.Since(start)/enoughSamples, shortestInterval), longestInterval))
		pin.MoveTo(int(s.processor.Load()))
		goesOn = s.tick()
	}
}

// tick takes a sample. That stands for all the time since the last, as timers can be late.
func (s *Sampler) tick() (goesOn bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isStopped || s.waits > 0 {
		return !s.isStopped
	}
	var at position
	if s.machineCode.Position != nil {
		at.inMachineCode = atomic.LoadUint64(s.machineCode.Position)
	}
	if at.inMachineCode == 0 {
		at.instruction = s.m.peekPosition()
	}
	s.setFlags(true)

	now := time.Now()
	s.ticks[at] = s.ticks[at].plus(Weight{1, now.Sub(s.lastTick)})
	s.lastTick = now
	return true
}

// peekPosition races with the loop on purpose: an atomic store for each instruction would
// make that several times slower. A word is read whole, so it is always one that was stored.
//
//go:norace
func (m *Machine) peekPosition() Value { return m.position }

func (s *Sampler) setFlags(due bool) {
	if word := s.machineCode.SampleDue; word != nil && due {
		atomic.StoreUint64(word, 1)
	} else if word != nil {
		atomic.StoreUint64(word, 0)
	}
	s.m.sampleDue.Store(due)
}

// Exclude leaves the time that a function takes out of the profile.
func (s *Sampler) Exclude(wait func()) {
	s.mu.Lock()
	s.waits++
	sinceTick := time.Since(s.lastTick)
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.waits--; s.waits == 0 {
			s.lastTick = time.Now().Add(-sinceTick)
		}
	}()
	wait()
}

// Watch makes the ticks look at machine code too.
func (s *Sampler) Watch(words MachineCodeWords) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.machineCode = words
}

// Collect gives the waiting ticks their callers, if the flag is up. The machine's frame
// must be that of the function which has an instruction at the address.
func (s *Sampler) Collect(address uint64) {
	if !s.m.sampleDue.Load() {
		return
	}
	s.mu.Lock()
	ticks := s.ticks
	s.ticks = map[position]Weight{}
	s.setFlags(false)
	s.mu.Unlock()
	s.processor.Store(int64(affinity.Current()))
	s.add(ticks, Value(address))
}

// executeSampled runs the dispatch loop until it stops for something other than a sample.
func (m *Machine) executeSampled() stop {
	for {
		why := execute[sampledLoop](m)
		m.collectSamples()
		if why != sampleDue {
			return why
		}
	}
}

func (m *Machine) collectSamples() {
	if CanSample && m.sampler != nil {
		m.sampler.Collect(uint64(m.pc))
	}
}
