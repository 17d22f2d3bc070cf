package compile

import (
	"slices"

	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
	"lectern/interp/vm"
)

// A call of an intrinsic builtin compiles to instructions for its common case,
// and a fallback at the end of the function that makes the call for real. The
// fallback serves all other cases and errors, and every case once the builtin's
// global has been written. So (+ x 1) is:
//
//	0001  sum-k        r4 = x + 1  (fallback 0003)
//	0002  ...
//	0003  move         r7 = x
//	0004  load         r8 = 1
//	0005  call-global  r4 = +(r7, r8)
//	0006  jump         go to 0002
//
// and writing the global `+` replaces the instruction 0001 with a jump to 0003.

// mostOperands bounds the arguments of a call that is compiled inline.
const mostOperands = 8

// A fallback is the call that stands behind some inline instructions.
type fallback struct {
	call builtinCall
	// negation is the call of `not` around it, if the instructions do that too.
	negation builtinCall
	// The instructions are those from first up to end. Each has its arguments intact.
	first, end int32
	arguments  []argument
	frame      bytecode.Register

	// If isTest, the last instruction jumps when the result's truth is when.
	// Otherwise the result goes to a target, and the code goes on at resume.
	isTest, when bool
	to           target
	resume       int32
}

// A builtinCall is a Call node that names an intrinsic builtin.
type builtinCall struct {
	node syntax.NodeID
	// callee, unless zero, is a register that holds what the name meant before the arguments ran.
	callee bytecode.Register
}

// beginCall comes before a call's arguments. If they could replace the builtin,
// it saves that for the fallback, since a callee is evaluated first.
func (c *compiler) beginCall(n syntax.NodeID) builtinCall {
	callee, arguments := c.tree.Call(n)
	if !c.builtinsMayChange || c.effectsOf(arguments...)&acts == 0 {
		return builtinCall{node: n}
	}
	c.load(callee, c.names.Of[callee], into(c.free))
	return builtinCall{node: n, callee: c.take()}
}

// An argument is in a register, or else constant.
type argument struct {
	register   bytecode.Register
	constant   vm.Value
	isConstant bool
}

// intrinsicOf returns the builtin that a Call names, if it can be compiled inline.
func (c *compiler) intrinsicOf(n syntax.NodeID) *vm.Native {
	if c.tree.Kind(n) != syntax.Call {
		return nil
	}
	callee, arguments := c.tree.Call(n)
	builtin := c.variables[c.names.Of[callee]].builtin
	if builtin == nil {
		return nil
	}
	least, most := 2, 2
	switch builtin.Intrinsic {
	case vm.NoIntrinsic:
		return nil
	case vm.IntrinsicAdd, vm.IntrinsicSubtract, vm.IntrinsicMultiply:
		most = mostOperands
	case vm.IntrinsicList:
		least, most = 1, mostOperands
	case vm.IntrinsicPath, vm.IntrinsicCar, vm.IntrinsicCdr, vm.IntrinsicIsZero, vm.IntrinsicIsNull, vm.IntrinsicIsPair, vm.IntrinsicNot,
		vm.IntrinsicLength, vm.IntrinsicPop:
		least, most = 1, 1
	}
	if len(arguments) < least || len(arguments) > most {
		return nil
	}
	return builtin
}

// isPure reports whether a builtin is an intrinsic that changes nothing.
func isPure(builtin *vm.Native) bool {
	changing := []vm.Intrinsic{vm.IntrinsicSetCar, vm.IntrinsicSetCdr, vm.IntrinsicAppend, vm.IntrinsicPop}
	return builtin != nil && !slices.Contains(changing, builtin.Intrinsic)
}

func isPredicate(builtin *vm.Native) bool {
	return builtin != nil && builtin.Intrinsic >= vm.IntrinsicEqual
}

// beginIntrinsic compiles a call's arguments. It leaves as a constant any after
// the first that keep accepts.
func (c *compiler) beginIntrinsic(n syntax.NodeID, keep func(vm.Value) bool) fallback {
	_, nodes := c.tree.Call(n)
	f := fallback{call: c.beginCall(n), arguments: make([]argument, len(nodes))}
	for i, node := range nodes {
		if k, isConstant := c.constantOf(node); isConstant && i > 0 && keep != nil && keep(k) {
			f.arguments[i] = argument{constant: k, isConstant: true}
		} else {
			f.arguments[i].register = c.operandBefore(node, c.effectsOf(nodes[i+1:]...))
		}
	}
	f.first, f.frame = c.here(), c.free
	return f
}

var binaryIntrinsics = [...]bytecode.Op{
	vm.IntrinsicAdd: bytecode.Sum, vm.IntrinsicSubtract: bytecode.Difference,
	vm.IntrinsicMultiply: bytecode.Product, vm.IntrinsicDivide: bytecode.Ratio,
	vm.IntrinsicQuotient: bytecode.Quotient, vm.IntrinsicRemainder: bytecode.Remainder,
	vm.IntrinsicModulo: bytecode.Modulo, vm.IntrinsicCons: bytecode.Cons, vm.IntrinsicAppend: bytecode.Append,
	vm.IntrinsicSetCar: bytecode.SetCar, vm.IntrinsicSetCdr: bytecode.SetCdr,
}

func (c *compiler) intrinsic(n syntax.NodeID, builtin *vm.Native, to target) {
	free := c.free
	var f fallback
	if isPredicate(builtin) {
		var holds label
		f = c.test(n, builtin, true, &holds)
		c.choose(n, &holds, vm.True, vm.False, to)
	} else {
		f = c.compute(n, builtin)
		// Only the last instruction writes the target; those before it use a scratch register.
		last := &c.code[f.end-1]
		c.free = free
		last.A = c.destination(to)
		c.deliver(n, last.A, to)
	}
	c.free = free
	f.to, f.resume = to, c.here()
	c.fallbacks = append(c.fallbacks, f)
}

// compute adds the instructions of an intrinsic that is no predicate.
func (c *compiler) compute(n syntax.NodeID, builtin *vm.Native) fallback {
	kind := builtin.Intrinsic
	f := c.beginIntrinsic(n, func(k vm.Value) bool {
		isAddend := k.IsSmallInt() && k.SmallInt() != 0 && k.SmallInt() != vm.MinSmallInt
		return isAddend && (kind == vm.IntrinsicAdd || kind == vm.IntrinsicSubtract)
	})
	scratch, sofar := c.free, f.arguments[0].register
	switch kind {
	case vm.IntrinsicCar, vm.IntrinsicCdr, vm.IntrinsicPath:
		for _, letter := range slices.Backward([]byte(pathOf(builtin))) {
			op := bytecode.Car
			if letter == 'd' {
				op = bytecode.Cdr
			}
			c.add(n, bytecode.Instruction{Op: op, A: scratch, B: sofar})
			sofar = scratch
		}
	case vm.IntrinsicLength:
		c.add(n, bytecode.Instruction{Op: bytecode.Length, A: scratch, B: sofar})
	case vm.IntrinsicPop:
		c.add(n, bytecode.Instruction{Op: bytecode.Pop, A: scratch, B: sofar})
	case vm.IntrinsicList:
		c.constant(n, vm.Nil, into(scratch))
		for _, element := range slices.Backward(f.arguments) {
			c.add(n, bytecode.Instruction{Op: bytecode.Cons, A: scratch, B: element.register, C: scratch})
		}
	default:
		for _, next := range f.arguments[1:] {
			in := bytecode.Instruction{Op: binaryIntrinsics[kind], A: scratch, B: sofar, C: next.register}
			if next.isConstant {
				in.Op, in.K = bytecode.SumK, uint64(next.constant)
				if kind == vm.IntrinsicSubtract {
					in.K = uint64(vm.SmallInt(-next.constant.SmallInt()))
				}
			}
			c.add(n, in)
			sofar = scratch
		}
	}
	f.end = c.here()
	return f
}

// pathOf returns the steps of a builtin such as cadr, the last first.
func pathOf(builtin *vm.Native) string {
	switch builtin.Intrinsic {
	case vm.IntrinsicCar:
		return "a"
	case vm.IntrinsicCdr:
		return "d"
	default:
		return builtin.Name[1 : len(builtin.Name)-1]
	}
}

func (c *compiler) branchOnIntrinsic(n syntax.NodeID, when bool, to *label) {
	free, negation, builtin := c.free, builtinCall{}, c.intrinsicOf(n)
	if operand := c.tree.Unwrap(c.tree.Child(n, 1)); builtin.Intrinsic == vm.IntrinsicNot && isPredicate(c.intrinsicOf(operand)) {
		negation = c.beginCall(n)
		n, builtin = operand, c.intrinsicOf(operand)
	}
	f := c.test(n, builtin, when == (negation.node == syntax.None), to)
	c.free = free
	f.negation, f.isTest, f.when, f.resume = negation, true, when, c.here()
	c.fallbacks = append(c.fallbacks, f)
}

var comparisons = [...]uint8{
	vm.IntrinsicEqual: equal, vm.IntrinsicIsZero: equal,
	vm.IntrinsicLess: less, vm.IntrinsicLessEqual: less | equal,
	vm.IntrinsicGreater: greater, vm.IntrinsicGreaterEqual: greater | equal,
}

// test adds the one instruction of a predicate, which jumps if its truth is the given one.
func (c *compiler) test(n syntax.NodeID, builtin *vm.Native, when bool, to *label) fallback {
	kind := builtin.Intrinsic
	f := c.beginIntrinsic(n, func(k vm.Value) bool { return kind != vm.IntrinsicSame || !k.IsFloat() && !k.IsString() })
	first, second := f.arguments[0].register, f.arguments[len(f.arguments)-1]
	in := bytecode.Instruction{B: first, C: second.register, K: uint64(second.constant), Mode: sense(when)}
	switch {
	case kind == vm.IntrinsicNot:
		in = testOf(first, !when)
	case kind == vm.IntrinsicIsNull:
		in = equalsConstant(first, vm.Nil, when)
	case kind == vm.IntrinsicIsPair:
		in.Op = bytecode.JumpIfPair
	case kind == vm.IntrinsicSame && second.isConstant:
		in = equalsConstant(first, second.constant, when)
	case kind == vm.IntrinsicSame:
		in.Op = bytecode.JumpIfSame
	default:
		in.Op, in.Mode = bytecode.JumpIfCompareK, comparisons[kind]
		if kind == vm.IntrinsicIsZero {
			in.K = uint64(vm.SmallInt(0))
		} else if !second.isConstant {
			in.Op = bytecode.JumpIfCompare
		}
		if !when {
			in.Mode ^= ordered | bytecode.IfUnordered
		}
	}
	c.jump(n, in, to)
	f.end = c.here()
	return f
}

func (c *compiler) emitFallbacks() {
	for _, f := range c.fallbacks {
		start := c.here()
		for at := f.first; at < f.end; at++ {
			c.code[at].N = start - at
		}
		c.free = f.frame
		c.callBuiltin(f.call, f.arguments, f.to.kind == toCaller && c.rules.TailCalls)
		if f.negation.node != syntax.None {
			c.callBuiltin(f.negation, []argument{{register: f.frame}}, false)
		}
		if f.isTest {
			c.jump(f.call.node, testOf(f.frame, f.when), &label{placed: true, at: f.first + c.code[f.first].J})
		} else {
			c.deliver(f.call.node, f.frame, f.to)
		}
		if f.to.kind != toCaller {
			c.goTo(f.call.node, &label{placed: true, at: f.resume})
		}
		for _, call := range []syntax.NodeID{f.call.node, f.negation.node} {
			if call != syntax.None && !c.Frozen {
				global := c.variables[c.names.Of[c.tree.Child(call, 0)]].register
				c.intrinsics = append(c.intrinsics, bytecode.IntrinsicSite{At: f.first, Fallback: start, FallbackEnd: c.here(), Global: global})
			}
		}
	}
}

// callBuiltin calls what a Call names, and leaves the result in the first free register.
func (c *compiler) callBuiltin(call builtinCall, arguments []argument, isTail bool) {
	n := call.node
	callee := c.tree.Child(n, 0)
	id := c.names.Of[callee]
	in := bytecode.Instruction{Op: bytecode.CallGlobal, B: c.openFrame(), C: c.variables[id].register, N: int32(len(arguments))}
	for _, a := range arguments {
		if a.isConstant {
			c.constant(n, a.constant, into(c.take()))
		} else {
			c.deliver(n, a.register, into(c.take()))
		}
	}
	switch {
	case c.Frozen:
		in.Op, in.C = bytecode.Call, in.B+bytecode.Receiver
		c.load(callee, id, into(in.C))
	case call.callee != 0 && isTail:
		in.Op, in.C = bytecode.TailCall, call.callee
	case call.callee != 0:
		in.Op, in.C = bytecode.Call, call.callee
	case isTail:
		in.Op = bytecode.TailCallGlobal
	}
	c.free = in.B
	c.produce(n, in, into(c.free))
}
