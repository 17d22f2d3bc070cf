package native

import (
	"slices"
	"time"

	"lectern/interp/bytecode"
	"lectern/interp/native/cpu"
)

// Machine code must never make a program much slower, however soon that ends and
// whatever it does. There are two ways to lose, and an account for each.
//
// Compiling may never pay. So it is paid for in advance, out of a small share of the
// time so far and all that machine code has saved.
//
// Code may stop so often that the interpreter is quicker. So each entry has its gain:
// the instructions that its runs have spared the interpreter, less the costs of their
// stops. An entry that is losing rests, for twice as long each time.

// An account says how much time may be spent on compiling.
type account struct {
	opened time.Time
	// saved is what machine code has saved so far.
	saved time.Duration
	// pauses adds up the time that the program has waited for snapshots, and work that of the jobs.
	pauses, work time.Duration
}

const (
	// share is the part of the time so far that may be risked: 1/64 is about 1.5%.
	share = 64
	// startUp is about the time that a process takes to get to a program.
	startUp = 5 * time.Millisecond
	// workInAdvance is enough for the hot code of most programs, which saves little until
	// all of it is compiled. It is a loss only to a short program that has one processor.
	workInAdvance = 4 * time.Millisecond
)

// canAfford reports whether there is time to compile a graph of some size, for code that has asked some times.
func (a *account) canAfford(nodes, requests int) bool {
	// The more work has not paid yet, the more often code must ask: four times for a millisecond, eight
	// for four. So a program soon stops compiling lukewarm code, and what is hot does not wait long.
	if a.work-a.saved > time.Duration(requests*requests)*time.Millisecond/16 {
		return false
	}
	allowed := (startUp+time.Since(a.opened))/share + a.saved
	return a.pauses+pauseFor(nodes) <= allowed && a.pauses+a.work+workFor(nodes) <= allowed+workInAdvance
}

// The clock also counts time that the system gave to other processes. So a job is charged at most a few times its estimate.

func (a *account) payForPause(took time.Duration, nodes int) {
	a.pauses += min(took, 4*pauseFor(nodes))
}

func (a *account) payForWork(took time.Duration, nodes int) {
	a.work += min(took, 3*workFor(nodes))
}

// These estimate the two parts of a job. The fixed times are for waking a thread, and for getting executable memory.

func pauseFor(nodes int) time.Duration { return 15*time.Microsecond + time.Duration(nodes)*30 }
func workFor(nodes int) time.Duration  { return 30*time.Microsecond + time.Duration(nodes)*700 }

// Gains are counted in instructions. Machine code saves about a nanosecond on every two.
const instructionsPerNanosecond = 2

// What stops cost beyond the interpreter's time for the same thing, in instructions.
const (
	costOfRun = 24
	// costOfLeaving is for a run that ends halfway. It also takes back the fuel of what was not done.
	costOfLeaving = 128
	// costOfSlowPath is for an instruction that the dispatch loop would have left to Go too.
	costOfSlowPath = 6
	// costOfDetour is for one that it would have done itself.
	costOfDetour = 96
)

const (
	// mostLoss is the loss at which an entry rests, and mostGain bounds what good times can make up for.
	mostLoss, mostGain = 1 << 10, 1 << 15
	// A rest is counted in calls or rounds.
	shortestRest, longestRest = 1 << 8, 1<<16 - 1
)

// costOfStep returns the cost of having Go carry out an instruction.
func costOfStep(op bytecode.Op) int64 {
	if op.NamesProperty() && op != bytecode.Method || op == bytecode.Fmod || op == bytecode.FmodK {
		return costOfDetour
	}
	return costOfSlowPath
}

// settle credits the running entry and the account with the fuel that has been used since the last time, less the costs.
func (t *Tier) settle() {
	fuel := int64(t.context[cpu.Fuel])
	gain := t.settledFuel - fuel - t.costs
	t.settledFuel, t.costs = fuel, 0
	t.account.saved += time.Duration(gain / instructionsPerNanosecond)

	e := t.running
	e.gain += gain
	if e.gain >= mostGain || !t.policy.weighsCosts {
		e.gain, e.rest = mostGain, 0
	}
}

func (e *entry) isLosing() bool { return e.gain < -mostLoss }

// startRest leaves an entry to the interpreter for a while.
func (t *Tier) startRest(e *entry, counter *bytecode.Instruction) {
	e.gain, e.rest = 0, min(max(2*e.rest, shortestRest), longestRest)
	countDown(counter, e.rest)
	if !slices.Contains(t.resting, counter) {
		t.resting = append(t.resting, counter)
	}
	t.Rests++
}

// endRests gives the resting entries another try, since they may only have lacked a callee's code.
func (t *Tier) endRests() {
	for _, counter := range t.resting {
		countDown(counter, 1)
	}
	t.resting = nil
}
