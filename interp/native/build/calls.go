package build

import (
	"lectern/interp/bytecode"
	"lectern/interp/native/cpu"
	"lectern/interp/native/ir"
	"lectern/interp/vm"
)

// A call is compiled by what is known of its callee, the best case first:
//
//	a constant, or a method of a known shape    no check
//	a builtin that has been called here         a test for each
//	the function that was called last time      a guard on the closure's entry address
//	anything                                    tests of its sort, and an indirect call
//
// A small function that is known or guarded is inlined. Whether it is or not, the call fills
// in a frame as the interpreter would. But an inlined frame exists only in slots,
// until a real call or an exit stores it.

func (b *builder) call(in *bytecode.Instruction) { b.callValue(b.get(in.C)) }

func (b *builder) callMethod(in *bytecode.Instruction) {
	method, receiver := b.get(in.B+bytecode.OwnClosure), b.get(in.B+bytecode.Receiver)
	b.when(b.isExactly(method, vm.Nil), func() { b.callValue(receiver) })
	b.callClosure(b.assumeClosure(method), receiver, b.lastCallee())
}

// assumeClosure is assume, but leaves a recipe as it is.
func (b *builder) assumeClosure(v *ir.Node) *ir.Node {
	if kindOf(v) == closureKind {
		return v
	}
	return b.assume(v, closureKind)
}

// constantCallee returns the function in the constant global that an instruction calls, or nil.
func (b *builder) constantCallee(in *bytecode.Instruction) *Function {
	if g := b.globals[in.C]; g.isConstant && kindOfValue(g.value) == closureKind {
		return b.objects[g.value].function
	}
	return nil
}

// mayCall reports whether a function is the likely callee of an instruction.
func (b *builder) mayCall(in *bytecode.Instruction, f *Function) bool {
	return b.constantCallee(in) == f || b.functions[in.K] == f || in.C == bytecode.OwnClosure
}

// lastCallee returns the function that the current instruction has called, unless it has called several.
func (b *builder) lastCallee() *Function {
	if in := b.instruction(); in.Op != bytecode.Invoke && b.failures() == 0 {
		return b.use(b.functions[in.K])
	}
	return nil
}

// callValue translates the current instruction as a call of any value.
func (b *builder) callValue(callee *ir.Node) {
	v, isKnown := b.knownValue(callee)
	known := b.objects[v]
	isClass := known.template != 0
	// The interpreter leaves no note when it calls a class that has no initializer.
	leavesNote := !isClass || known.function != nil
	if b.instruction().K == 0 && b.instruction().Op != bytecode.Invoke && leavesNote && b.leaveIfUnreached() {
		return
	}
	if !isKnown && kindOf(callee) == (kind{}) {
		b.callSeenBuiltins(callee)
	}
	switch expected := b.lastCallee(); {
	case isKnown && v.IsNative():
		b.callNative(known.native)
	case isClass && b.failures() <= mostShapeFailures:
		b.callKnownClass(callee, known)
	case b.functionOf(callee) != nil:
		b.callClosure(callee, nil, nil)
	case expected == nil:
		b.callAnything(callee)
	case !expected.isMethod():
		b.callClosure(b.expect(callee, closureKind), nil, expected)
	case expected.isInitializer():
		class := b.expect(callee, objectKind)
		b.guard(b.isClass(class))
		b.callClass(class, expected)
	default:
		bound := b.expect(callee, objectKind)
		b.guard(b.isBound(bound))
		b.callBound(bound, expected)
	}
}

// callSeenBuiltins tests for each builtin that has been the callee here, such as the < of (sort xs <), and does it in line.
func (b *builder) callSeenBuiltins(callee *ir.Node) {
	if site := b.site(); site != nil {
		for _, global := range site.builtins {
			b.when(same(callee, b.get(global)), func() { b.callNative(b.objects[b.globals[global].value].native) })
		}
	}
}

func (b *builder) isBound(object *ir.Node) test {
	return same(b.loadRaw(object, 0), b.bits(vm.BoundHeader))
}

func (b *builder) isClass(object *ir.Node) test {
	return same(b.compute(ir.ShiftRight, ir.Raw, b.loadRaw(object, 0), b.raw(vm.TagShift)), b.bits(vm.ClassHeader>>vm.TagShift))
}

func (b *builder) callAnything(callee *ir.Node) {
	b.seldom(b.is(callee, closureKind).not(), func() {
		if b.hasClasses {
			b.when(b.is(callee, objectKind).not(), b.askGo)
			object := b.assume(callee, objectKind)
			b.when(b.isBound(object), func() { b.callBound(object, nil) })
			b.when(b.isClass(object), func() { b.callClass(object, nil) })
		}
		b.askGo()
	})
	b.callClosure(b.assume(callee, closureKind), nil, nil)
}

func (b *builder) callBound(bound *ir.Node, expected *Function) {
	b.callClosure(b.assumeClosure(b.load(bound, vm.MethodWord, immutable)), b.load(bound, vm.ReceiverWord, immutable), expected)
}

// callKnownClass makes an instance of a constant class. Its template changes only when instances need more room.
func (b *builder) callKnownClass(class *ir.Node, known object) {
	template := known.template
	shape := b.shapeNode(vm.Shape(template))
	key := wordKey(ir.Load32, b.assume(class, objectKind), vm.TemplateWord, shapes)
	b.guard(same(b.loadOnce(key, ir.Raw), shape))
	b.path.learn(key, shape)

	instance := b.newInstance(class, b.bits(template))
	b.path.learn(wordKey(ir.Load32, instance, 0, shapes), shape)
	if known.function == nil {
		b.finishWithoutInitializer(instance)
		return
	}
	closure := b.wordRecipe(class, vm.InitializerWord, closureKind)
	b.methods[closure] = b.use(known.function)
	b.callClosure(closure, instance, nil)
}

func (b *builder) callClass(class *ir.Node, expected *Function) {
	instance := b.newInstance(class, b.emitLoad(ir.Raw, class, vm.TemplateWord*vm.WordSize))
	initializer := b.load(class, vm.InitializerWord, immutable)
	if expected == nil {
		b.when(b.isExactly(initializer, vm.Nil), func() { b.finishWithoutInitializer(instance) })
	} else {
		b.guard(b.isExactly(initializer, vm.Nil).not())
	}
	b.callClosure(b.assumeClosure(initializer), instance, expected)
}

func (b *builder) newInstance(class, template *ir.Node) *ir.Node {
	words := b.compute(ir.And, ir.Raw, b.compute(ir.ShiftRight, ir.Raw, template, b.raw(vm.SizeShift)), b.raw(vm.PayloadMask>>vm.SizeShift))
	instance := b.allocate(instanceKind, b.compute(ir.Multiply, ir.Raw, words, b.raw(vm.WordSize)))
	b.emit(ir.Store, ir.NoValue, instance, template)
	b.store(instance, vm.ClassWord, immutable, class)
	return instance
}

func (b *builder) finishWithoutInitializer(instance *ir.Node) {
	b.guard(b.always(b.instruction().Argc() == 0))
	b.finish(instance)
}

// callClosure calls a value that is known to be a closure. The receiver is nil for
// a plain function. expected, if not nil, is the function to speculate on.
func (b *builder) callClosure(closure, receiver *ir.Node, expected *Function) {
	in, f := b.instruction(), b.functionOf(closure)
	if f == nil && expected != nil {
		closure, f = b.assume(closure, closureKind), expected
		b.guard(same(b.loadRaw(closure, vm.EntryWord), b.raw(int64(f.entry()))))
		b.learnFunction(closure, f)
	}
	if f == nil {
		closure = b.assume(closure, closureKind)
		arity := b.compute(ir.And, ir.Raw, b.loadRaw(closure, 0), b.raw(vm.DetailMask))
		b.require(same(arity, b.raw(int64(in.Argc()))), b.askGo)
	} else if !f.takes(in.Argc()) {
		b.askGo()
	}
	if !b.path.hasEnded {
		b.enter(f, closure, receiver)
	}
}

// enter is the part of a call that comes after all its checks. f is nil if it is not known.
func (b *builder) enter(f *Function, closure, receiver *ir.Node) {
	in := b.instruction()
	caller, offset, argc := b.frame, b.word(in.B), int32(in.Argc())
	if in.Op.IsTailCall() {
		caller, offset = b.frame.caller, b.frame.offset
	}
	if offset > vm.RoomForCalls { // a collection could take back what the frame check has granted
		b.askGo()
		return
	}
	b.highestFrame = max(b.highestFrame, offset)
	isLoop := in.Op.IsTailCall() && f == b.frame.function && b.frame.flow.selfCalls.Has(b.frame.at-f.Start)
	isInlined := !isLoop && f != nil && b.shouldInline(f)
	if !isLoop && !isInlined {
		b.narrowAll()
	}
	if f != nil && f.Variadic { // a list of the extra arguments takes the place of the first of them
		b.set(in.B+bytecode.FirstArgument+f.Parameters-1, b.listOfArguments(int(f.Parameters)-1))
		argc = f.Parameters
	}
	if isLoop && !f.usesClosure {
		closure = nil // the one that is there keeps the function's code alive just as well
	}
	b.fillFrame(in, offset-b.frame.offset, argc, closure, receiver)
	b.path.work++ // a call takes the interpreter twice as long as most instructions
	switch {
	case isLoop:
		b.goTo(f.Start)
	case isInlined:
		b.inline(f, caller, offset)
	default:
		b.callMachineCode(f, closure, offset, argc)
	}
}

// argument returns one of those that the current instruction passes, counted from 0.
func (b *builder) argument(index int) *ir.Node {
	return b.get(b.instruction().B + bytecode.FirstArgument + int32(index))
}

// listOfArguments returns a new list of the arguments from an index on.
func (b *builder) listOfArguments(first int) *ir.Node {
	list := b.value(vm.Nil)
	for i := b.instruction().Argc() - 1; i >= first; i-- {
		list = b.newObject(pairKind, pairs, b.argument(i), list)
	}
	return list
}

// fillFrame sets the registers of a callee's frame, which for a tail call is the current one.
func (b *builder) fillFrame(in *bytecode.Instruction, start bytecode.Register, argc int32, closure, receiver *ir.Node) {
	if in.Op.IsTailCall() {
		for i := range argc {
			b.set(bytecode.FirstArgument+i, b.get(in.B+bytecode.FirstArgument+i))
		}
	} else {
		b.set(start+bytecode.ReturnAddress, b.addressOf(b.frame.at))
	}
	if closure != nil {
		b.set(start+bytecode.OwnClosure, closure)
	}
	if receiver != nil {
		b.set(start+bytecode.Receiver, receiver)
	} else {
		*b.slot(start + bytecode.Receiver) = slot{}
	}
}

// callMachineCode calls through the word in the callee's Prologue, which leads to
// its machine code or to a stub that goes to the interpreter. So no code is ever patched.
func (b *builder) callMachineCode(f *Function, closure *ir.Node, offset, argc int32) {
	b.storeAll(func(word int32) bool {
		if word < offset {
			return b.isLive(word)
		}
		return word < offset+bytecode.FirstArgument+argc
	})
	switch {
	case f == nil:
		b.emitCall(ir.Call, offset, b.emitLoad(ir.Raw, b.loadRaw(closure, vm.EntryWord), vm.CodeCell))
	case f == b.Function && !b.IsLoop && !b.replacesRoot():
		b.emitCall(ir.CallSelf, offset)
	default:
		b.emitCall(ir.Call, offset, b.emitLoad(ir.Raw, b.raw(int64(cpu.AddressOf(&f.Prologue().K))), 0))
	}
}

// replacesRoot reports whether the current instruction is a tail call from the root's frame.
func (b *builder) replacesRoot() bool {
	return b.instruction().Op.IsTailCall() && b.frame.caller == nil
}

// emitCall finishes the current instruction with a call, whose frame is at an offset.
func (b *builder) emitCall(op ir.Op, offset int32, target ...*ir.Node) {
	if b.replacesRoot() {
		b.emit(ir.TailCall, ir.NoValue, target...)
		b.endCall()
		return
	}
	result := b.emitCallNode(op, offset, target...)
	b.forgetAfterCall(offset)
	if b.instruction().Op.IsTailCall() {
		b.returnValue(result)
	} else {
		b.finish(result)
	}
}

func (b *builder) emitCallNode(op ir.Op, offset int32, target ...*ir.Node) *ir.Node {
	if !b.path.block.Cold && !b.path.hasEnded {
		b.calls++
	}
	result := b.emit(op, ir.Tagged, target...)
	result.Imm = int64(offset) * vm.WordSize
	return result
}

// askGo has the interpreter's slow path carry out the current instruction. To
// machine code that is a call, whose result is the instruction's, or whether it jumps.
func (b *builder) askGo() {
	in, f := b.instruction(), b.frame
	b.storeAll(b.isLive)
	b.storeContext(cpu.Instruction, b.addressOf(b.frame.at))
	switch {
	case b.replacesRoot():
		b.emitCall(ir.Call, 0, b.loadContext(cpu.GoStub))
		return
	case in.Op.IsTailCall():
		b.emitCall(ir.CallGo, f.offset)
		return
	case in.Op.IsCall():
		b.emitCall(ir.CallGo, b.word(in.B))
		return
	}
	result := b.emitCallNode(ir.CallGo, f.offset)
	b.forgetAfterCall(f.offset + f.function.FrameSize)
	in.Writes(func(r bytecode.Register) { *b.slot(r) = slot{} })
	switch {
	case in.Op.Has('J'):
		b.jumpIf(b.isExactly(result, vm.True))
	case in.Op.WritesA():
		b.finish(result)
	default:
		b.goOn()
	}
}

func (b *builder) ret(in *bytecode.Instruction) {
	if in.Op == bytecode.ReturnK {
		b.returnValue(b.constantK(in))
	} else {
		b.returnValue(b.get(in.A))
	}
}

func (b *builder) returnValue(v *ir.Node) {
	f := b.frame
	if f.caller != nil {
		b.frame = f.caller
		b.finish(v)
		b.frame = f
		return
	}
	v = b.box(v)
	b.storeAll(func(word int32) bool { return word < 0 })
	b.emit(ir.Return, ir.NoValue, v)
	b.endCall()
}

// endCall is end for a path that finishes the root's call.
func (b *builder) endCall() {
	if !b.path.hasEnded && !b.path.block.Cold {
		b.returns++
		b.returnedWork += b.path.work
	}
	b.end()
}
