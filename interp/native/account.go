package native

import (
	"time"

	"lectern/interp/bytecode"
	"lectern/interp/native/cpu"
)

// Machine code must never make a program much slower, however soon that ends and
// whatever it does. There are two ways to lose, and an account for each.
//
// Compiling may never pay. So it is paid for in advance, out of a small share of the
// time so far and of all that machine code has saved. At first that allows one small
// loop. What that saves pays for the next, and so on.
//
// Code may stop so often that the interpreter is quicker. So each entry has its gain:
// the instructions that its runs have spared the interpreter, less the costs of their
// stops. An entry that is losing rests, for twice as long each time.

// An account holds the time that may be spent on compiling.
type account struct {
	opened time.Time
	// balance is what machine code has saved, less what compiling has cost.
	balance time.Duration
}

const (
	// share is the part of the time so far that may be risked: 1/32 is about 3%.
	share = 32
	// startUp is about the time that a process takes to get to a program.
	startUp = 5 * time.Millisecond
)

func (a *account) canAfford(cost time.Duration) bool {
	return (startUp+time.Since(a.opened))/share+a.balance >= cost
}

// pay takes the time of some work from the account. The system may have given that
// time to another process, so it takes no more than the work can have needed.
func (a *account) pay(began time.Time, nodes int) {
	a.balance -= min(time.Since(began), 2*costOfCompiling(nodes)+100*time.Microsecond)
}

// costOfCompiling estimates the time for a graph. The fixed part is for getting executable memory.
func costOfCompiling(nodes int) time.Duration {
	return 20*time.Microsecond + time.Duration(nodes)*600*time.Nanosecond
}

// Gains are counted in instructions. Machine code saves about a nanosecond on every two.
const instructionsPerNanosecond = 2

// What stops cost beyond the interpreter's time for the same thing, in instructions.
const (
	costOfRun = 24
	// costOfLeaving is for a run that ends halfway. It also takes back the fuel of what was not done.
	costOfLeaving = 128
	// costOfSlowPath is for an instruction that the dispatch loop would have left to Go too.
	costOfSlowPath = 2
	// costOfDetour is for one that it would have done itself.
	costOfDetour = 96
)

const (
	// mostLoss is the loss at which an entry rests, and mostGain bounds what good times can make up for.
	mostLoss, mostGain = 1 << 11, 1 << 15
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
	t.account.balance += time.Duration(gain / instructionsPerNanosecond)

	e := t.running
	e.gain += gain
	if e.gain >= mostGain || !t.policy.isThrifty {
		e.gain, e.rest = mostGain, 0
	}
}

func (e *entry) isLosing() bool { return e.gain < -mostLoss }

// startRest leaves an entry to the interpreter for a while.
func (t *Tier) startRest(e *entry, counter *bytecode.Instruction) {
	e.gain, e.rest = 0, min(max(2*e.rest, shortestRest), longestRest)
	countDown(counter, e.rest)
	t.Rests++
}
