package vm

import . "lectern/interp/bytecode" //nolint:revive,staticcheck // the loop reads best with bare opcodes

// How to read this file
//
// execute is clox's run(): fetch an instruction, switch on its opcode, repeat. But
// where clox pushes and pops, an instruction here names slots of the frame, called
// registers. `c = a + b`, with a in register 3, b in 4 and c in 5, is the one
// instruction {Op: Add, A: 5, B: 3, C: 4}. An opcode that ends in K has a constant
// operand. J is the distance of a jump. N and Mode vary: an Invoke's Mode counts its arguments.
// Package bytecode lists the opcodes and their fields, and docs/architecture.md has a
// glossary for words such as box, shape and rope.
//
// Only the common cases are here. An opcode with no case, such as Print, always goes
// to slow.go, and so does an Add of strings. For a first reading, take Move, Add,
// JumpIfLess, Call and Return, and the labels jump, call and callMethod.
//
//	pc                 the current instruction
//	base               the first word of the current frame
//	*at(base, pc.B)    register B; floatAt reads the same word as a double
//	*at(m.origin, r)   a global
//	wordAt(address)    a pointer to an object's first word; at(p, i) is its word i
//	before(pc, n)      the instruction before the one that is n further on
//	m.next, m.end      the free part of the heap; to allocate is to move m.next on
//	m.limit            the highest address for a frame; another goroutine sets it to 0 to stop the run
//
// Every case ends in a goto:
//
//	next      go on. This first adds one to pc, so a jump sets pc to the
//	          instruction before its target
//	slow      leave this instruction to slow.go, which does rare cases and reports errors
//	full      return for more heap, which may collect, and then run this instruction again
//	limit     return to grow the stack or stop the run, and then likewise
//	sample    return to show the profiler the stack, and then likewise
//	counted   return, because this code has become hot enough to compile
//	fallback  this instruction is an intrinsic, which does the common case of a builtin
//	          such as `car`; jump to the ordinary call that the compiler put aside for the rest
//
// The other labels are endings that several cases share. They take their arguments in variables:
//
//	equal       y is to be compared with register B, by Lox's ==
//	match, mismatch   a test is decided; pc.Mode says on which of the two to jump
//	compare     y is to be ordered against register B, by crisp's < and the like
//	jump        the jump is taken
//	inexact     x and y are crisp's operands; unless one is a double, it falls back
//	fmod        y is what register B is divided by
//	getIndex, setIndex   y is a whole number, the index into register B
//	static      register C is no instance, but may be a class with statics
//	miss        object points to an instance header that the inline cache does not know
//	field       object points to the field that has been found
//	tailCall    x is the callee
//	call        x is the callee, of any type; argc counts the arguments
//	callMethod  x is a closure, y its receiver (or x again), and argc as before
//	called      the new frame is ready, and pc is at the callee's Prologue
//
// Types are tested with few instructions, in three ways. A Value's top 16 bits are
// its tag and the other 48 its payload: see value.go.
//
//   - `f != f` after arithmetic. Whatever is not a double is a NaN, and a NaN operand
//     gives a NaN result. So one test of the result checks both operands. Likewise
//     a comparison has met a NaN if neither `f < g` nor `f >= g` holds.
//   - `x = v - pairTag`, then `x > payloadMask`. If v has that tag, the difference is
//     its payload, the object's address. With a greater tag it is too large, and with
//     a smaller one it wraps around and is too large as well.
//   - `(x^intTag)|(y^intTag) <= payloadMask`. The ^ clears the top bits only of a small
//     int, so this says that both are. A sum that overflows has another tag, so the
//     same test on the sum checks for that.
//
// A call writes the return address, the closure and the receiver at register B, in
// front of the arguments, and moves base there. Return finds the call instruction by
// that address. Its B says how far to move base back, and its A where the result goes.
//
// Some stores are never read here: those to m.sightings, to the Saw bits of Mode, and to
// K in a call other than Invoke. They tell the compiler of machine code what has occurred. So do the counts
// in the Slot of a jump and of a Prologue, which is a header in front of each function's
// code. See bytecode/feedback.go.

// A stop is why the loop returned. The instruction at m.pc has had no effect yet.
type stop uint8

const (
	slowPath  stop = iota // it is a case that the loop leaves to [Machine.slowPath]
	heapFull              // it needs m.needed words
	pastLimit             // the stack must grow, or the run must end
	hot                   // it is a jump or a Prologue whose count has run out, and is to be taken
	sampleDue             // it is a return or a tail call, and the profiler wants the stack first
	halted
)

// execute is the dispatch loop. It starts at m.pc.
//
// It calls nothing: one call would make Go keep pc and base in memory for every
// instruction. What looks like a call here is inlined, and a test makes sure.
//
//nolint:gocognit,gocyclo,funlen,maintidx,gocritic // x != x is the test for NaN that costs no call
func execute[Loop loopMode](m *Machine) (why stop) {
	var sampled Loop // its length is 1 in the copy of this loop that a profile uses: see sampler.go

	// Go aligns only the start of a function. These 40 bytes of amd64 code put the
	// dispatch below in one 32-byte block, which a test checks. Across two cache
	// lines, where chance otherwise may put it, programs take up to 90% longer.
	m.shim[0], m.shim[1], m.shim[2], m.shim[3], m.shim[4] = 1, 1, 1, 1, 1

	pc, base := instructionBefore(m.pc), wordAt(m.base)
	var (
		x, y   Value
		f, g   float64
		argc   int32
		object *Value
	)
next:
	if len(sampled) == 0 {
		pc = skip(pc, 1)
	} else {
		pc, m.position = skip(pc, 1), codeAddress(skip(pc, 1))
	}
	switch pc.Op {
	case Move:
		*at(base, pc.A) = *at(base, pc.B)
		goto next
	case Load:
		*at(base, pc.A) = Value(pc.K)
		goto next
	case LoadAndJump:
		*at(base, pc.A) = Value(pc.K)
		pc = before(pc, pc.J)
		goto next
	case GetGlobal:
		x = *at(m.origin, pc.C)
		if x == Unbound {
			goto slow
		}
		*at(base, pc.A) = x
		goto next
	case SetGlobal:
		if *at(m.origin, pc.C) == Unbound {
			goto slow
		}
		*at(m.origin, pc.C) = *at(base, pc.A)
		goto next
	case DefineGlobal:
		*at(m.origin, pc.C) = *at(base, pc.A)
		goto next
	case CheckBound:
		if *at(base, pc.A) == Unbound {
			goto slow
		}
		goto next

	case NewBox:
		x = m.next
		if x+2*wordSize > m.end {
			m.needed = 2
			goto full
		}
		m.next = x + 2*wordSize
		*wordAt(x), *at(wordAt(x), boxedWord) = boxHeader, *at(base, pc.B)
		*at(base, pc.A) = objectTag | x
		goto next
	case GetBox:
		*at(base, pc.A) = *at(wordAt(*at(base, pc.B)&payloadMask), boxedWord)
		goto next
	case SetBox:
		*at(wordAt(*at(base, pc.B)&payloadMask), boxedWord) = *at(base, pc.A)
		goto next
	case GetCapture:
		*at(base, pc.A) = *at(at(wordAt(*at(base, OwnClosure)&payloadMask), firstCapture), pc.N)
		goto next
	case GetCapturedBox:
		x = *at(at(wordAt(*at(base, OwnClosure)&payloadMask), firstCapture), pc.N)
		*at(base, pc.A) = *at(wordAt(x&payloadMask), boxedWord)
		goto next
	case SetCapturedBox:
		x = *at(at(wordAt(*at(base, OwnClosure)&payloadMask), firstCapture), pc.N)
		*at(wordAt(x&payloadMask), boxedWord) = *at(base, pc.A)
		goto next
	case Closure: // and the N captures that follow it
		size := firstCapture + pc.N
		x = m.next
		if x+Value(size)*wordSize > m.end {
			m.needed = int(size)
			goto full
		}
		m.next = x + Value(size)*wordSize
		object = wordAt(x)
		*object, *at(object, entryWord) = Value(pc.K), codeAddress(skip(pc, pc.J))
		result := at(base, pc.A)
		for word := int32(firstCapture); word < size; word++ {
			pc = skip(pc, 1)
			if pc.Op == Capture {
				*at(object, word) = *at(base, pc.B)
			} else {
				*at(object, word) = *at(wordAt(*at(base, OwnClosure)&payloadMask), firstCapture+pc.N)
			}
		}
		*result = closureTag | x
		goto next

	case Add:
		f = *floatAt(base, pc.B) + *floatAt(base, pc.C)
		if f != f {
			goto slow
		}
		*floatAt(base, pc.A) = f
		goto next
	case Subtract:
		f = *floatAt(base, pc.B) - *floatAt(base, pc.C)
		if f != f {
			goto slow
		}
		*floatAt(base, pc.A) = f
		goto next
	case Multiply:
		f = *floatAt(base, pc.B) * *floatAt(base, pc.C)
		if f != f {
			goto slow
		}
		*floatAt(base, pc.A) = f
		goto next
	case Divide:
		f = *floatAt(base, pc.B) / *floatAt(base, pc.C)
		if f != f {
			goto slow
		}
		*floatAt(base, pc.A) = f
		goto next
	case AddK:
		f = *floatAt(base, pc.B) + floatK(pc)
		if f != f {
			goto slow
		}
		*floatAt(base, pc.A) = f
		goto next
	case SubtractK:
		f = *floatAt(base, pc.B) - floatK(pc)
		if f != f {
			goto slow
		}
		*floatAt(base, pc.A) = f
		goto next
	case MultiplyK:
		f = *floatAt(base, pc.B) * floatK(pc)
		if f != f {
			goto slow
		}
		*floatAt(base, pc.A) = f
		goto next
	case DivideK:
		f = *floatAt(base, pc.B) / floatK(pc)
		if f != f {
			goto slow
		}
		*floatAt(base, pc.A) = f
		goto next
	case SubtractFromK:
		f = floatK(pc) - *floatAt(base, pc.B)
		if f != f {
			goto slow
		}
		*floatAt(base, pc.A) = f
		goto next
	case DivideIntoK:
		f = floatK(pc) / *floatAt(base, pc.B)
		if f != f {
			goto slow
		}
		*floatAt(base, pc.A) = f
		goto next
	case Fmod:
		y = *at(base, pc.C)
		goto fmod
	case FmodK:
		y = Value(pc.K)
		goto fmod
	case Negate:
		f = *floatAt(base, pc.B)
		if f != f {
			goto slow
		}
		*floatAt(base, pc.A) = -f
		goto next
	case Not:
		*at(base, pc.A) = Bool(!at(base, pc.B).IsTrue())
		goto next

	case Jump:
		goto jump
	case JumpIfTrue:
		if at(base, pc.B).IsTrue() {
			goto jump
		}
		goto next
	case JumpIfFalse:
		if !at(base, pc.B).IsTrue() {
			goto jump
		}
		goto next
	case JumpIfIs:
		if *at(base, pc.B) == Value(pc.K) {
			goto jump
		}
		goto next
	case JumpIfIsNot:
		if *at(base, pc.B) != Value(pc.K) {
			goto jump
		}
		goto next
	case JumpIfNonZero:
		f = *floatAt(base, pc.B)
		if f > 0 || f < 0 {
			goto match
		}
		goto mismatch
	case JumpIfEqual:
		y = *at(base, pc.C)
		goto equal
	case JumpIfEqualK:
		y = Value(pc.K)
		goto equal
	case JumpIfLess:
		f, g = *floatAt(base, pc.B), *floatAt(base, pc.C)
		if f < g {
			goto jump
		} else if !(f >= g) {
			goto slow
		}
		goto next
	case JumpIfLessEqual:
		f, g = *floatAt(base, pc.B), *floatAt(base, pc.C)
		if f <= g {
			goto jump
		} else if !(f > g) {
			goto slow
		}
		goto next
	case JumpIfLessK:
		f, g = *floatAt(base, pc.B), floatK(pc)
		if f < g {
			goto jump
		} else if !(f >= g) {
			goto slow
		}
		goto next
	case JumpIfLessEqualK:
		f, g = *floatAt(base, pc.B), floatK(pc)
		if f <= g {
			goto jump
		} else if !(f > g) {
			goto slow
		}
		goto next
	case JumpIfGreaterK:
		f, g = *floatAt(base, pc.B), floatK(pc)
		if f > g {
			goto jump
		} else if !(f <= g) {
			goto slow
		}
		goto next
	case JumpIfGreaterEqualK:
		f, g = *floatAt(base, pc.B), floatK(pc)
		if f >= g {
			goto jump
		} else if !(f < g) {
			goto slow
		}
		goto next

	case Call:
		x, argc = *at(base, pc.C), pc.N
		goto call
	case CallGlobal:
		x, argc = *at(m.origin, pc.C), pc.N
		goto call
	case TailCall:
		x = *at(base, pc.C)
		goto tailCall
	case TailCallGlobal:
		x = *at(m.origin, pc.C)
		goto tailCall
	case Return:
		if len(sampled) > 0 && m.sampleDue.Load() {
			goto sample
		}
		x = *at(base, pc.A)
		pc = instructionAt(*base)
		base = at(base, -pc.B)
		*at(base, pc.A) = x
		goto next
	case ReturnK:
		if len(sampled) > 0 && m.sampleDue.Load() {
			goto sample
		}
		x = Value(pc.K)
		pc = instructionAt(*base)
		base = at(base, -pc.B)
		*at(base, pc.A) = x
		goto next

	// An instance has no hash table of fields, as it has in clox. Its header names its
	// shape, which says what word holds each field (shape.go). Each of these seven keeps an
	// inline cache: in J the shape that it saw last, and in Slot the word where it found
	// the property. K is the instance's header after a store, or the method's code. An Invoke
	// that has found a field instead has no J, and the instance's whole header in K.
	case GetField:
		x = *at(base, pc.C) - instanceTag
		if x > payloadMask {
			goto static
		}
		object = wordAt(x)
		if int32(*object) != pc.J {
			goto miss
		}
		*at(base, pc.A) = *at(object, int32(pc.Slot))
		goto next
	case SetField:
		x = *at(base, pc.C) - instanceTag
		if x > payloadMask {
			goto static
		}
		object = wordAt(x)
		if int32(*object) != pc.J {
			goto miss
		}
		*object, *at(object, int32(pc.Slot)) = Value(pc.K), *at(base, pc.A)
		goto next
	case Invoke:
		y = *at(base, pc.C)
		x = y - instanceTag
		if x > payloadMask {
			goto static
		}
		object = wordAt(x)
		if int32(*object) != pc.J {
			if *object != Value(pc.K) {
				goto miss
			}
			x, argc = *at(object, int32(pc.Slot)), int32(pc.Mode)
			goto call
		}
		frame := at(base, pc.B)
		if uint64(addressOf(frame)) > m.limit.Load() {
			goto limit
		}
		x = *at(wordAt(*at(object, classWord)&payloadMask), int32(pc.Slot))
		*frame, *at(frame, OwnClosure), *at(frame, Receiver) = codeAddress(pc), x, y
		pc, base = instructionBefore(Value(pc.K)), frame
		goto called
	case InvokeGetter:
		y = *at(base, pc.C)
		x = y - instanceTag
		if x > payloadMask {
			goto static
		}
		object = wordAt(x)
		if int32(*object) != pc.J {
			goto miss
		}
		x, argc = *at(wordAt(*at(object, classWord)&payloadMask), int32(pc.Slot)), 0
		goto callMethod
	case InvokeSuperGetter:
		object = wordAt(*at(at(base, pc.B), OwnClosure) & payloadMask)
		if int32(*at(object, templateWord)) != pc.J {
			goto slow
		}
		x, y, argc = *at(object, int32(pc.Slot)), *at(at(base, pc.B), Receiver), 0
		goto callMethod
	case GetMethod:
		y = *at(base, pc.C)
		x = y - instanceTag
		if x > payloadMask {
			goto static
		}
		object = wordAt(x)
		if int32(*object) != pc.J {
			goto miss
		}
		x = *at(wordAt(*at(object, classWord)&payloadMask), int32(pc.Slot))
		*at(at(base, pc.B), OwnClosure), *at(at(base, pc.B), Receiver) = x, y
		goto next
	case GetSuper:
		class := wordAt(*at(base, pc.A) & payloadMask)
		object = at(class, templateWord)
		if int32(*object) != pc.J {
			goto miss
		}
		*at(at(base, pc.B), OwnClosure), *at(at(base, pc.B), Receiver) = *at(class, int32(pc.Slot)), *at(base, pc.C)
		goto next
	case CallMethod:
		x, y, argc = *at(at(base, pc.B), OwnClosure), *at(at(base, pc.B), Receiver), pc.N
		if x != Nil {
			goto callMethod
		}
		x = y // the property was a field
		goto call

	case NewArray:
		capacity := pc.N
		if capacity == 0 {
			capacity = firstCapacity
		}
		size := arrayWords + firstElement + Value(capacity)
		x = m.next
		if x+size*wordSize > m.end {
			m.needed = int(size)
			goto full
		}
		m.next = x + size*wordSize
		object = wordAt(x)
		*object, *at(object, lengthWord), *at(object, elementsWord) = arrayHeader, Value(pc.N), objectTag|(x+arrayWords*wordSize)
		*at(object, arrayWords), *at(object, arrayWords+capacityWord) = elementsHeader, Value(capacity)
		*at(base, pc.A) = objectTag | x
		goto next
	case GetIndex:
		f = *floatAt(base, pc.C)
		y = Value(int64(f))
		if float64(int64(y)) != f {
			goto slow
		}
		goto getIndex
	case GetIndexK:
		y = Value(pc.N)
		goto getIndex
	case SetIndex:
		f = *floatAt(base, pc.C)
		y = Value(int64(f))
		if float64(int64(y)) != f {
			goto slow
		}
		goto setIndex
	case SetIndexK:
		y = Value(pc.N)
		goto setIndex

	// These are the intrinsics for Lox's builtins.
	case Length:
		x = *at(base, pc.B)
		if x >= objectTag && *wordAt(x - objectTag) == arrayHeader {
			*floatAt(base, pc.A) = float64(int64(*at(wordAt(x-objectTag), lengthWord)))
		} else if x-stringTag <= payloadMask && *wordAt(x - stringTag)&asciiFlag != 0 {
			*floatAt(base, pc.A) = float64(int64(*wordAt(x - stringTag) & lengthMask))
			pc.Mode = SawString
		} else {
			goto fallback
		}
		goto next
	case Append:
		x = *at(base, pc.B) - objectTag
		if x > payloadMask || *wordAt(x) != arrayHeader {
			goto fallback
		}
		y, object = *at(wordAt(x), lengthWord), wordAt(*at(wordAt(x), elementsWord)&payloadMask)
		if y == *at(object, capacityWord) {
			goto slow
		}
		*at(at(object, firstElement), int32(y)), *at(wordAt(x), lengthWord) = *at(base, pc.C), y+1
		*at(base, pc.A) = Nil
		goto next
	case Pop:
		x = *at(base, pc.B) - objectTag
		if x > payloadMask || *wordAt(x) != arrayHeader || *at(wordAt(x), lengthWord) == 0 {
			goto fallback
		}
		y = *at(wordAt(x), lengthWord) - 1
		object = at(at(wordAt(*at(wordAt(x), elementsWord)&payloadMask), firstElement), int32(y))
		*at(base, pc.A), *object, *at(wordAt(x), lengthWord) = *object, 0, y
		goto next

	// These are the intrinsics for crisp's builtins. A small int n is stored as intZero + n.
	case Sum:
		x, y = *at(base, pc.B), *at(base, pc.C)
		if sum := x + y - intZero; (x^intTag)|(y^intTag)|(sum^intTag) <= payloadMask {
			*at(base, pc.A) = sum
			goto next
		}
		goto inexact
	case SumK:
		x, y = *at(base, pc.B), Value(pc.K)
		if sum := x + y - intZero; (x^intTag)|(sum^intTag) <= payloadMask {
			*at(base, pc.A) = sum
			goto next
		}
		goto inexact
	case Difference:
		x, y = *at(base, pc.B), *at(base, pc.C)
		if difference := x - y + intZero; (x^intTag)|(y^intTag)|(difference^intTag) <= payloadMask {
			*at(base, pc.A) = difference
			goto next
		}
		goto inexact
	case Product:
		x, y = *at(base, pc.B), *at(base, pc.C)
		if (x^intTag)|(y^intTag) > payloadMask {
			goto inexact
		}
		f = float64(x.SmallInt()) * float64(y.SmallInt())
		if f > MaxSmallInt || f < MinSmallInt {
			goto fallback
		}
		*at(base, pc.A) = SmallInt(x.SmallInt() * y.SmallInt())
		goto next
	case Ratio:
		x, y = *at(base, pc.B), *at(base, pc.C)
		if y == intZero {
			goto fallback
		}
		goto inexact
	case Quotient, Remainder, Modulo:
		x, y = *at(base, pc.B), *at(base, pc.C)
		if (x^intTag)|(y^intTag) > payloadMask || y <= intZero {
			goto fallback
		}
		quotient, remainder := x.SmallInt()/y.SmallInt(), x.SmallInt()%y.SmallInt()
		if pc.Op == Quotient {
			remainder = quotient
		} else if pc.Op == Modulo && remainder < 0 {
			remainder += y.SmallInt()
		}
		*at(base, pc.A) = SmallInt(remainder)
		goto next
	case JumpIfCompare:
		y = *at(base, pc.C)
		goto compare
	case JumpIfCompareK:
		y = Value(pc.K)
		goto compare
	case JumpIfSame:
		x, y = *at(base, pc.B), *at(base, pc.C)
		if x == y && x != nan {
			goto match
		}
		// Nil, a Bool, a symbol, a native or a small int equals only its own word.
		if x-immediateTag < pairTag-immediateTag || y-immediateTag < pairTag-immediateTag {
			goto mismatch
		}
		goto fallback
	case JumpIfPair:
		if *at(base, pc.B)-pairTag <= payloadMask {
			goto match
		}
		goto mismatch
	case Car:
		x = *at(base, pc.B) - pairTag
		if x > payloadMask {
			goto fallback
		}
		*at(base, pc.A) = *wordAt(x)
		goto next
	case Cdr:
		x = *at(base, pc.B) - pairTag
		if x > payloadMask {
			goto fallback
		}
		*at(base, pc.A) = *at(wordAt(x), cdrWord)
		goto next
	case Cons:
		x = m.next
		if x+2*wordSize > m.end {
			m.needed = 2
			goto full
		}
		m.next = x + 2*wordSize
		*wordAt(x), *at(wordAt(x), cdrWord) = *at(base, pc.B), *at(base, pc.C)
		*at(base, pc.A) = pairTag | x
		goto next
	case SetCar, SetCdr:
		x = *at(base, pc.B) - pairTag
		if x > payloadMask {
			goto fallback
		}
		*at(wordAt(x), int32(pc.Op-SetCar)) = *at(base, pc.C)
		*at(base, pc.A) = False
		goto next

	case Count:
		pc.K++
		goto next
	case Halt:
		why = halted
		goto leave
	case ^Op(0): // with a case for the largest byte, Go needs no test of the range before it jumps
		goto slow
	default:
		goto slow
	}

equal: // compares register B with y
	x = *at(base, pc.B)
	if x.Float() == y.Float() || x == y && x != nan {
		goto match
	}
	// Two different words can still be equal strings. From here x and y are their addresses.
	x, y = x-stringTag, y-stringTag
	if x|y > payloadMask || (*wordAt(x)^*wordAt(y))&lengthMask != 0 {
		goto mismatch
	}
	if *wordAt(x) < stringHeader { // a rope: two strings that `+` has joined. It will do if it has been flattened
		if *at(wordAt(x), rightWord) != Nil {
			goto slow
		}
		x = *at(wordAt(x), leftWord) - stringTag
	}
	if *wordAt(y) < stringHeader {
		if *at(wordAt(y), rightWord) != Nil {
			goto slow
		}
		y = *at(wordAt(y), leftWord) - stringTag
	}
	if x == y {
		goto match
	} else if *wordAt(x)&*wordAt(y)&literalFlag != 0 {
		goto mismatch // equal literals are one object
	}
	for word := int32((*wordAt(x)&lengthMask + wordSize - 1) / wordSize); word > 0; word-- {
		if *at(wordAt(x), word) != *at(wordAt(y), word) {
			goto mismatch
		}
	}
match:
	if pc.Mode&IfEqual == 0 {
		goto next
	}
	goto jump
mismatch:
	if pc.Mode&IfEqual != 0 {
		goto next
	}
	goto jump

compare: // orders register B and y, as the intrinsics do
	x = *at(base, pc.B)
	if (x^intTag)|(y^intTag) > payloadMask {
		goto inexact
	}
	if x < y && pc.Mode&IfLess == 0 || x > y && pc.Mode&IfGreater == 0 || x == y && pc.Mode&IfEqual == 0 {
		goto next
	}
jump:
	if uint64(addressOf(base)) > m.limit.Load() { // only if the limit was set to zero, to stop the run
		goto limit
	}
	pc.Slot++ // counts up to a wrap-around
	if pc.Slot == 0 {
		goto counted
	}
	pc = before(pc, pc.J)
	goto next

inexact: // does an intrinsic on x and y if one is a double and the other any small number
	if pc.Mode < SawFloatB { // only the first case is noted
		if x.IsFloat() {
			pc.Mode |= SawFloatB
		}
		if y.IsFloat() {
			pc.Mode |= SawFloatC
		}
	}
	f, g = x.Float(), y.Float()
	if x^intTag <= payloadMask {
		f = float64(x.SmallInt())
	} else if y^intTag <= payloadMask {
		g = float64(y.SmallInt())
	}
	switch pc.Op {
	case Sum, SumK:
		f += g
	case Difference:
		f -= g
	case Product:
		f *= g
	case Ratio:
		f /= g
	default:
		if f < g && pc.Mode&IfLess != 0 || f > g && pc.Mode&IfGreater != 0 || f == g && pc.Mode&IfEqual != 0 {
			goto jump
		} else if f == f && g == g {
			goto next
		}
		goto fallback
	}
	if f == f {
		*floatAt(base, pc.A) = f
		goto next
	}
fallback:
	pc = before(pc, pc.N)
	goto next

fmod: // takes the remainder of register B by y, if both are whole numbers
	x = *at(base, pc.B)
	if x&^signBit >= beyondInt64 || y&^signBit >= beyondInt64 { // so is whatever is not a number
		goto slow
	}
	{
		dividend, divisor := int64((x &^ signBit).Float()), int64((y &^ signBit).Float())
		if divisor <= 0 || bits(float64(dividend)) != x&^signBit || bits(float64(divisor)) != y&^signBit {
			goto slow
		}
		*at(base, pc.A) = bits(float64(dividend%divisor)) | x&signBit
	}
	goto next

getIndex: // reads element y of register B. A negative y is too large here
	x = *at(base, pc.B) - objectTag
	if x <= payloadMask && *wordAt(x) == arrayHeader && y < *at(wordAt(x), lengthWord) {
		*at(base, pc.A) = *at(at(wordAt(*at(wordAt(x), elementsWord)&payloadMask), firstElement), int32(y))
		goto next
	}
	// In a flat string of ASCII, byte y is a code point. Both processors put a word's low byte first.
	x, pc.Mode = *at(base, pc.B)-stringTag, SawString
	if x > payloadMask || *wordAt(x) < stringHeader || *wordAt(x)&asciiFlag == 0 || y >= *wordAt(x)&lengthMask {
		goto slow
	}
	if m.next+2*wordSize > m.end {
		m.needed = 2
		goto full
	}
	object = wordAt(m.next)
	*object, *at(object, 1) = stringHeader|asciiFlag|1, *wordAt(x + wordSize + y&^(wordSize-1))>>(y%wordSize*8)&0xFF
	*at(base, pc.A) = stringTag | m.next
	m.next += 2 * wordSize
	goto next

setIndex: // writes element y of register B
	x = *at(base, pc.B) - objectTag
	if x > payloadMask || *wordAt(x) != arrayHeader || y >= *at(wordAt(x), lengthWord) {
		goto slow
	}
	*at(at(wordAt(*at(wordAt(x), elementsWord)&payloadMask), firstElement), int32(y)) = *at(base, pc.A)
	goto next

static: // does a property instruction on a class, whose statics stand in for an instance
	x = *at(base, pc.C) - objectTag
	if x > payloadMask || *wordAt(x)&^payloadMask != classHeader || *at(wordAt(x), staticsWord) == Nil {
		goto slow
	}
	object = wordAt(*at(wordAt(x), staticsWord) & payloadMask)
miss: // does a property instruction whose inline cache has failed; object points to the header that it tested
	{
		// Ask the member cache, which all instructions share (member.go). If that does not
		// know either, the slow path looks the property up and stores it there.
		m.sightings[siteIndex(codeAddress(pc))][shapeIndex(int32(*object))] = sighting{uint32(codeAddress(pc)), int32(*object)}
		found := &m.members[memberHash(int32(*object), pc.N, pc.Op)&(len(m.members)-1)]
		if found.shape != int32(*object) || found.name != pc.N || found.op != pc.Op {
			goto slow
		}
		// Refill the inline cache for the next time, and then act on where the property is.
		if found.fitsInlineCache && found.argc == pc.Mode {
			pc.J, pc.Slot, pc.K = found.shape, uint16(found.word), uint64(found.detail)
			if pc.Op == Invoke { // the commonest miss takes a short cut
				x, y, argc = *at(wordAt(*at(object, classWord)&payloadMask), found.word), *at(base, pc.C), int32(pc.Mode)
				goto callMethod
			}
		}
		switch found.kind {
		case inInstance:
			switch pc.Op {
			case SetField:
				*object = found.detail
			case Invoke:
				pc.J, pc.Slot, pc.K = 0, uint16(found.word), uint64(*object)
			}
			object = at(object, found.word)
			goto field
		case inRecord: // the instance had no room left, so the field is in a second object
			object = at(wordAt(*at(object, int32(found.detail))&payloadMask), found.word)
			goto field
		case inTable, inTableOrGetter: // as fieldTable.probe and insert do
			table := wordAt(*at(object, tableWord) & payloadMask)
			for object = at(table, firstSlot+2*homeSlot(pc.N, *at(table, slotsWord))); *object != 0; object = at(object, -2) {
				if symbolID(*object) == pc.N {
					object = at(object, 1)
					goto field
				}
				if object == at(table, firstSlot) {
					object = at(object, 2*int32(*at(table, slotsWord)))
				}
			}
			if pc.Op == SetField && !isFull(*at(table, countWord), *at(table, slotsWord)) {
				*object, *at(object, 1) = *at(table, countWord)<<32|Value(pc.N), *at(base, pc.A)
				*at(table, countWord)++
				goto next
			}
			if pc.Op == SetField || found.word == 0 {
				goto slow
			}
		}

		// It is a method. Find its class, and then its closure.
		y = *at(base, pc.C)
		if pc.Op == GetSuper {
			x = *at(base, pc.A)
		} else if y < objectTag {
			x = *at(wordAt(y&payloadMask), classWord)
		} else {
			x = *at(wordAt(*at(wordAt(y&payloadMask), staticsWord)&payloadMask), classWord)
		}
		for range found.hops { // up the superclasses that had too many methods to copy (class.go)
			x = *at(wordAt(x&payloadMask), outerWord)
		}
		x = *at(wordAt(x&payloadMask), found.word)
		if found.kind >= inGetter {
			if pc.Op != GetField && pc.Op != InvokeGetter {
				goto slow
			}
			argc = 0
			goto callMethod
		}
	}
	switch pc.Op {
	case Invoke:
		argc = int32(pc.Mode)
		goto callMethod
	case GetField, InvokeGetter: // binds the method
		if m.next+3*wordSize > m.end {
			m.needed = 3
			goto full
		}
		object = wordAt(m.next)
		*object, *at(object, methodWord), *at(object, receiverWord) = boundHeader, x, y
		*at(base, pc.A) = objectTag | m.next
		m.next += 3 * wordSize
	default:
		*at(at(base, pc.B), OwnClosure), *at(at(base, pc.B), Receiver) = x, y
	}
	goto next

field: // does a property instruction on the field that object points to
	switch pc.Op {
	case GetField, InvokeGetter:
		*at(base, pc.A) = *object
	case SetField:
		*object = *at(base, pc.A)
	case GetMethod:
		*at(at(base, pc.B), OwnClosure), *at(at(base, pc.B), Receiver) = Nil, *object
	default:
		x, argc = *object, int32(pc.Mode)
		goto call
	}
	goto next

tailCall: // calls x in place of the running function
	if len(sampled) > 0 && m.sampleDue.Load() {
		goto sample
	}
	argc = pc.N
	if x-closureTag > payloadMask || int32(*wordAt(x - closureTag)&detailMask) != argc {
		goto slow
	}
	if uint64(addressOf(base)) > m.limit.Load() {
		goto limit
	}
	object = at(base, pc.B)
	for r := FirstArgument; r < FirstArgument+argc; r++ { // the arguments move down into this frame
		*at(base, r) = *at(object, r)
	}
	*at(base, OwnClosure) = x
	pc.K = uint64(*at(wordAt(x-closureTag), entryWord))
	pc = instructionBefore(Value(pc.K))
	goto called

call: // calls x with argc arguments
	if x-closureTag <= payloadMask {
		y = x
		goto callMethod
	}
	if x < objectTag {
		goto slow
	}
	object = wordAt(x - objectTag)
	if *object == boundHeader {
		x, y = *at(object, methodWord), *at(object, receiverWord)
		goto callMethod
	}
	if *object&^payloadMask != classHeader {
		goto slow
	}
	{ // A class makes an instance, and then calls its initializer on it.
		template := *at(object, templateWord)
		size := template & payloadMask >> sizeShift
		y = m.next
		if y+size*wordSize > m.end {
			m.needed = int(size)
			goto full
		}
		m.next = y + size*wordSize
		*wordAt(y), *at(wordAt(y), classWord) = template, x
	}
	x, y = *at(object, initializerWord), instanceTag|y
	if x == Nil {
		if argc != 0 {
			goto slow
		}
		*at(base, pc.A) = y
		goto next
	}
callMethod: // calls the closure x on the receiver y
	object = wordAt(x - closureTag)
	if int32(*object&detailMask) != argc {
		goto slow
	}
	{
		frame := at(base, pc.B)
		if uint64(addressOf(frame)) > m.limit.Load() {
			goto limit
		}
		*frame, *at(frame, OwnClosure), *at(frame, Receiver) = codeAddress(pc), x, y
		x = *at(object, entryWord)
		if pc.K != uint64(x) && pc.Op != Invoke {
			pc.K = uint64(x)
		}
		pc, base = instructionBefore(x), frame
	}
called: // counts a call; pc is the callee's Prologue
	pc.Slot++
	if pc.Slot != 0 {
		goto next
	}
counted:
	why = hot
	goto leave
full:
	why = heapFull
	goto leave
limit:
	why = pastLimit
	goto leave
sample:
	why = sampleDue
	goto leave
slow:
	why = slowPath
leave:
	m.pc, m.base = codeAddress(pc), addressOf(base)
	return why
}
