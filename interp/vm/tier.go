package vm

import (
	"iter"

	"lectern/interp/bytecode"
)

// A Tier runs hot code faster than the dispatch loop does. Package native has the only one.
type Tier interface {
	// Run is called when the count of a jump or a Prologue has run out, with the
	// machine at the instruction that it leads to. It may run the program on from
	// there, for as long as it likes. The loop goes on from where it leaves the machine.
	Run(counter *bytecode.Instruction) error

	// Loaded is told of each unit before it runs.
	Loaded(*bytecode.Unit)
	// WillWriteGlobal is told when Go code writes a global.
	WillWriteGlobal(bytecode.Register)
	// FramesMayChange is told when Go code that was called from a frame has had access to it.
	FramesMayChange()
	// Sweep is called once a sweep has marked all that stays: see [Core.IsMarked].
	Sweep()
	// Discard frees all machine code, because bytecode has changed or memory is short.
	Discard()
}

// UseTier gives a tier to a machine that has loaded nothing yet.
func (m *Machine) UseTier(t Tier) { m.tier = t }

func (m *Machine) willWriteGlobal(r bytecode.Register) {
	if m.tier != nil {
		m.tier.WillWriteGlobal(r)
	}
}

func (m *Machine) framesMayChange() {
	if m.tier != nil {
		m.tier.FramesMayChange()
	}
}

func (m *Machine) discardMachineCode() {
	if m.tier != nil {
		m.tier.Discard()
	}
}

// runHot takes a jump or enters a function whose count has run out.
func (m *Machine) runHot(counter *instruction) error {
	m.pc = codeAddress(skip(counter, counter.J))
	if m.tier == nil {
		return nil
	}
	m.retrying = false
	return m.tier.Run(counter)
}

// countCall does for a call on the slow path what the loop does for its own.
func (m *Machine) countCall() error {
	prologue := instructionBefore(m.pc)
	prologue.Slot++
	if prologue.Slot != 0 {
		return nil
	}
	return m.runHot(prologue)
}

// hasEntered reports whether the slow path of an instruction has started a closure.
func (m *Machine) hasEntered(call *instruction) bool {
	return m.laidOut == notLaidOut && instructionBefore(m.pc).Op == bytecode.Prologue && call.Op.IsCall()
}

// sightings remembers which shapes have missed each inline cache, and which natives each call
// has met, so that machine code can test for just those. It is a hash table that loses entries on a collision.
type sightings [sightedSites][sightingsPerSite]sighting

type sighting struct {
	site uint32 // the low half of the instruction's address
	seen int32  // a shape, or the index of a native
}

const sightedSites, sightingsPerSite = 512, 8

// goldenRatio is for Fibonacci hashing, which spreads numbers that are evenly spaced.
const goldenRatio = 0x9E3779B1

// siteIndex returns which row of the table an instruction has.
func siteIndex(address Value) Value { return address / Value(instructionSize) % sightedSites }

// shapeIndex returns the place of a shape in a row.
func shapeIndex(shape int32) uint32 {
	return uint32(shape) * goldenRatio / (1 << 32 / sightingsPerSite)
}

// noteNative records the callee of an instruction that calls a register, as the f of (map f xs) does.
func (m *Machine) noteNative(pc *instruction, native Value) {
	if m.sightings == nil {
		m.sightings = new(sightings)
	}
	address, index := codeAddress(pc), int32(native)
	m.sightings[siteIndex(address)][shapeIndex(index)] = sighting{uint32(address), index}
}

// seenAt yields what the table has for an instruction.
func (m *Machine) seenAt(pc *instruction) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		if m.sightings == nil {
			return
		}
		for _, entry := range &m.sightings[siteIndex(codeAddress(pc))] {
			if entry.site == uint32(codeAddress(pc)) && !yield(entry.seen) {
				return
			}
		}
	}
}
