package vm

import (
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/interp/bytecode"
)

type native struct {
	Native
	// signature is nil if any number of arguments will do.
	signature *lang.Global
}

func (n *native) canBeInlined() bool { return n.Intrinsic != NoIntrinsic || n.Primitive != NoPrimitive }

// NewNative returns a function that is written in Go. Without a signature it
// takes any number of arguments.
func (m *Machine) NewNative(n Native, signature *lang.Global) Value {
	m.addSweepable(tableEntrySize)
	// Its Go closure may hold any amount of memory, so a few new natives bring on a sweep.
	m.untilSweep -= minSweepInterval / 16
	return nativeTag | Value(m.natives.add(native{n, signature}))
}

func (m *Machine) freeNative(native) { m.removeSweepable(tableEntrySize) }

func (m *Machine) defineNative(n Native, signature *lang.Global) {
	m.SetGlobal(n.Name, m.NewNative(n, signature))
	if m.builtins == nil {
		m.builtins = make(map[bytecode.Register]*Native, len(m.Library.Natives))
	}
	m.builtins[m.GlobalRegister(n.Name)] = &n
}

// DefineOptionalNatives defines those that extensions have added to the environment.
func (m *Machine) DefineOptionalNatives() {
	for _, n := range m.Library.Optional {
		signature := m.Environment.Lookup(n.Name)
		if _, isBound := m.Global(n.Name); !isBound && signature != nil && signature.Origin == lang.FromLibrary {
			m.defineNative(n, signature)
		}
	}
}

// HidePrivateNatives takes away the globals that only the prelude may see.
func (m *Machine) HidePrivateNatives() {
	for _, n := range m.Library.Natives {
		if n.Private {
			m.SetGlobal(n.Name, Unbound)
		}
	}
}

// CallInstead ends a native, as in `return m.CallInstead(f, args)`: its call
// becomes one of function. The arguments may be part of the native's own.
func (m *Machine) CallInstead(function Value, args []Value) (Value, error) {
	start := m.offset() + int(instructionAt(m.pc).B)
	if end := start + len(args); end > m.reach {
		m.setReach(end)
	}
	window := m.frames()[start:]
	copy(window[bytecode.FirstArgument:], args)
	window[bytecode.Receiver], m.laidOut = function, len(args)
	return Unbound, nil
}

// call makes a call that the loop could not: of a native, a variadic function or
// what CallInstead named. It also reports the calls that are wrong.
func (m *Machine) call(pc *instruction, callee Value, argc int) error {
	start := m.offset() + int(pc.B)
	window := m.frames()[start : start+int(bytecode.FirstArgument)+argc]
	switch {
	case callee.IsNative():
		return m.callNative(pc, callee, window[bytecode.FirstArgument:])
	case callee.has(closureTag):
		return m.enter(pc, callee, callee, window[bytecode.Receiver], argc)
	case callee.has(objectTag) && callee.header() == boundHeader:
		return m.enter(pc, callee, *callee.word(methodWord), *callee.word(receiverWord), argc)
	case !callee.isObject(classHeader):
		return m.notCallable(callee)
	}
	instance := m.newInstance(callee)
	if initializer := *callee.word(initializerWord); initializer != Nil {
		return m.enter(pc, callee, initializer, instance, argc)
	}
	if argc != 0 {
		return m.wrongCount(callee, &lang.Global{}, argc)
	}
	m.laidOut = notLaidOut
	return m.finish(pc, instance)
}

func (m *Machine) callNative(pc *instruction, callee Value, args []Value) error {
	n := &m.natives.entries[uint32(callee)]
	if n.signature != nil && !n.signature.Accepts(len(args)) {
		return m.wrongCount(callee, n.signature, len(args))
	}
	if pc.K == 0 && pc.Op != bytecode.Invoke {
		pc.K = bytecode.CalledNative
	}
	if m.tier != nil && (pc.Op == bytecode.Call || pc.Op == bytecode.TailCall) && n.canBeInlined() {
		m.noteNative(pc, callee)
	}
	result, err := n.Run(m, args)
	switch {
	case err != nil:
		return err
	case result == Unbound: // CallInstead has laid out the next call
		return m.Poll()
	}
	m.laidOut = notLaidOut
	return m.finish(pc, result)
}

// enter starts a closure on behalf of the callee that the program named.
func (m *Machine) enter(pc *instruction, callee, closure, receiver Value, argc int) error {
	start := m.offset() + int(pc.B)
	if err := m.Poll(); err != nil {
		return err
	}
	if !pc.Op.IsTailCall() { // which starts no new frame, and so cannot overflow
		if err := m.growStack(start); err != nil {
			return err
		}
	}
	window := m.frames()[start:]
	if int(closure.header()&detailMask) != argc {
		_, f := m.functionOf(closure)
		fixed := int(f.Parameters) - 1
		if !f.Variadic || argc < fixed {
			return m.wrongCount(callee, m.signatureOf(closure), argc)
		}
		args := window[bytecode.FirstArgument:]
		args[fixed], argc = m.List(args[fixed:argc], Nil), fixed+1
	}
	window[bytecode.OwnClosure], window[bytecode.Receiver] = closure, receiver
	if pc.Op.IsTailCall() {
		copy(m.frames()[m.offset()+int(bytecode.OwnClosure):], window[bytecode.OwnClosure:int(bytecode.FirstArgument)+argc])
	} else {
		window[bytecode.ReturnAddress] = m.pc
		m.setOffset(start)
	}
	if pc.Op != bytecode.Invoke && m.laidOut == notLaidOut {
		pc.K = uint64(*closure.word(entryWord))
	}
	m.pc, m.laidOut = *closure.word(entryWord), notLaidOut
	return nil
}

// declareExtern gives a function that nothing has defined a body that fails.
func (m *Machine) declareExtern(r bytecode.Register) {
	if m.global(r) != Unbound {
		return
	}
	name := m.GlobalName(r)
	m.willWriteGlobal(r)
	*at(m.origin, r) = m.NewNative(Native{Name: name, Run: func(*Machine, []Value) (Value, error) {
		d := Errorf(diag.UnresolvedExtern, "`%s` is declared with `extern`, but nothing defines it", name)
		d.Help = "write a `def` for it: the library has no function of this name"
		return Void, d
	}}, nil)
}
