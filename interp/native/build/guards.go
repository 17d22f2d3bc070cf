package build

import (
	"cmp"
	"math"

	"lectern/interp/native/cpu"
	"lectern/interp/native/ir"
)

// A test is a condition on two nodes. It becomes a guard, which leaves machine code
// when it fails, or a branch, which has code for both cases.
type test struct {
	ir.Condition
	a, b *ir.Node
}

func signed(o ir.Outcomes) ir.Condition   { return ir.Condition{Comparison: ir.Signed, Outcomes: o} }
func unsigned(o ir.Outcomes) ir.Condition { return ir.Condition{Comparison: ir.Unsigned, Outcomes: o} }
func floats(o ir.Outcomes) ir.Condition   { return ir.Condition{Comparison: ir.Floats, Outcomes: o} }

// same tests two words.
func same(a, b *ir.Node) test { return test{unsigned(ir.Equal), a, b} }

// hasNone tests that a word has none of some bits.
func (b *builder) hasNone(word *ir.Node, bits int64) test {
	return test{ir.Condition{Comparison: ir.NoCommonBits, Outcomes: ir.Equal}, word, b.raw(bits)}
}

func (t test) not() test { return test{t.Not(), t.a, t.b} }

func (t test) key() factKey {
	return factKey{factClass{op: ir.Guard, condition: t.Condition}, t.a, t.b}
}

// always returns a test whose result is known.
func (b *builder) always(holds bool) test {
	if holds {
		return same(b.raw(0), b.raw(0))
	}
	return same(b.raw(0), b.raw(1))
}

// decide returns the result of a test, if it is known on the current path.
func (b *builder) decide(t test) (holds, isKnown bool) {
	if t.a.Op == ir.Constant && t.b.Op == ir.Constant {
		return t.Outcomes&compareConstants(t.Comparison, t.a.Imm, t.b.Imm) != 0, true
	}
	if b.path.find(t.key()) != nil {
		return true, true
	}
	return false, b.path.find(t.not().key()) != nil
}

func compareConstants(how ir.Comparison, x, y int64) ir.Outcomes {
	var order int
	switch how {
	case ir.Signed:
		order = cmp.Compare(x, y)
	case ir.Unsigned:
		order = cmp.Compare(uint64(x), uint64(y))
	case ir.Floats:
		f, g := math.Float64frombits(uint64(x)), math.Float64frombits(uint64(y))
		if math.IsNaN(f) || math.IsNaN(g) {
			return ir.Unordered
		}
		order = cmp.Compare(f, g)
	case ir.NoCommonBits:
		order = cmp.Compare(x&y, 0)
	case ir.FitsIn:
		order = cmp.Compare(x<<(64-y)>>(64-y), x)
	}
	return ir.Less << (order + 1)
}

func (b *builder) emitTest(op ir.Op, t test) *ir.Node {
	n := b.emit(op, ir.NoValue, t.a, t.b)
	n.Condition = t.Condition
	return n
}

// guard leaves the current instruction to the interpreter unless a test holds.
func (b *builder) guard(t test) { b.exitUnless(t, Failed) }

func (b *builder) exitUnless(t test, why ExitKind) {
	switch holds, isKnown := b.decide(t); {
	case holds:
	case isKnown && why == Failed: // any other guard may be part of a merge, which no path can drop out of
		b.leave(why)
	default:
		if b.FailsAtRandom && why != FrameCheck {
			left := b.emit(ir.Subtract, ir.Raw, b.loadContext(cpu.Countdown), b.raw(1))
			b.storeContext(cpu.Countdown, left)
			b.emitTest(ir.Guard, test{signed(ir.Greater), left, b.raw(0)}).Exit = b.exit(FailedAtRandom)
		}
		b.emitTest(ir.Guard, t).Exit = b.exit(why)
		b.path.learn(t.key(), nil)
	}
}

// leave ends the path with an exit.
func (b *builder) leave(why ExitKind) {
	b.path.block.Cold = b.path.block.Cold || why != LoopEnded
	b.emit(ir.Leave, ir.NoValue).Exit = b.exit(why)
	b.end()
}

// poll emits the check by which a long run returns to Go now and then.
func (b *builder) poll() *ir.Node {
	n := b.emit(ir.Poll, ir.NoValue)
	n.Imm, n.Exit = 1, b.exit(OutOfFuel)
	return n
}

// setFuel makes a poll use a unit of fuel for each instruction that follows it. That is
// an average over paths, of which a long one may be rare, so there is a limit.
func setFuel(poll *ir.Node, work int32) { poll.Imm = int64(min(max(work, 1), 100)) }

// when translates the case that a test holds, and goes on with the case that it
// does not. The function must end its path, as by going to another instruction.
func (b *builder) when(t test, then func()) { b.branch(t, false, then) }

// seldom is when for a case that is rare.
func (b *builder) seldom(t test, then func()) { b.branch(t, true, then) }

func (b *builder) branch(t test, isRare bool, then func()) {
	switch holds, isKnown := b.decide(t); {
	case b.path.hasEnded:
	case holds:
		then()
	case !isKnown:
		b.emitTest(ir.Branch, t)
		from, no := b.path.block, b.path
		yes := b.fork(no, b.newBlock(from.Cold || isRare))
		no.block = b.newBlock(from.Cold)
		b.Graph.Link(from, yes.block)
		b.Graph.Link(from, no.block)
		yes.learn(t.key(), nil)
		no.learn(t.not().key(), nil)

		b.resume(yes)
		then()
		b.resume(no)
	}
}

// require is a guard, until one has failed at this instruction. From then on it
// is a branch, and otherwise translates the case that the test does not hold.
func (b *builder) require(t test, otherwise func()) {
	if b.failures() == 0 {
		b.guard(t)
	} else {
		b.seldom(t.not(), otherwise)
	}
}
