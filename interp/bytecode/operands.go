package bytecode

import "strings"

// This file says what each instruction reads and writes, and where it can go next.
// Most of that follows from the placeholders in its [Effect].

// placeholders holds, for each opcode, a bit for each letter that follows a $ in its effect.
var placeholders = func() (letters [256]uint32) {
	for op, info := range opcodes {
		for i := 1; i < len(info.effect); i++ {
			if info.effect[i-1] == '$' {
				letters[op] |= 1 << (info.effect[i] - 'A')
			}
		}
	}
	return letters
}()

// Has reports whether an opcode's [Effect] has a placeholder, such as 'J' for one that can jump.
func (op Op) Has(placeholder byte) bool { return placeholders[op]&(1<<(placeholder-'A')) != 0 }

// WritesA reports whether an opcode puts a result in register A.
func (op Op) WritesA() bool { return strings.HasPrefix(opcodes[op].effect, "$A =") }

// IsCall reports whether an opcode calls a function, in the frame that starts at register B.
func (op Op) IsCall() bool {
	return Call <= op && op <= TailCallGlobal || Invoke <= op && op <= InvokeSuperGetter || op == CallMethod
}

// IsTailCall reports whether an opcode's callee takes the place of the running function.
func (op Op) IsTailCall() bool { return op == TailCall || op == TailCallGlobal }

// Reads calls read for each register that the instruction at a position reads.
func (u *Unit) Reads(at int32, read func(Register)) {
	in := &u.Code[at]
	switch in.Op {
	case Closure:
		for _, capture := range u.Code[at+1 : at+1+in.N] {
			if capture.Op == Capture {
				read(capture.B)
			}
		}
	case CallMethod, Bind, InvokeSuperGetter:
		read(in.B + OwnClosure)
		read(in.B + Receiver)
	case GetMethod, GetSuper: // B is the frame that they fill
	default:
		if in.Op.Has('B') {
			read(in.B)
		}
	}
	if in.Op.Has('A') && !in.Op.WritesA() {
		read(in.A)
	}
	if in.Op.Has('C') {
		read(in.C)
	}
	if in.Op.Has('W') {
		for i := range int32(in.Argc()) {
			read(in.B + FirstArgument + i)
		}
	}
}

// Writes calls write for each register or global that an instruction writes.
func (in *Instruction) Writes(write func(Register)) {
	switch {
	case in.Op == GetMethod || in.Op == GetSuper:
		write(in.B + OwnClosure)
		write(in.B + Receiver)
	case in.Op == SetGlobal || in.Op == DefineGlobal:
		write(in.C)
	case in.Op.WritesA():
		write(in.A)
	}
}

// Next returns the distance to the instruction that follows one when it does not jump, or 0 if it always does.
func (in *Instruction) Next() int32 {
	switch in.Op {
	case Jump, LoadAndJump, Return, ReturnK:
		return 0
	case Closure:
		return 1 + in.N
	default:
		return 1
	}
}

// Fallback returns the distance to the code that calls the builtin which an instruction
// stands for, or 0. It may go there before it has written anything. One that
// never does by itself, such as the test of null?, still will once the builtin is redefined.
func (in *Instruction) Fallback() int32 {
	if in.Op.Has('J') || in.Op.Has('E') || in.Op == Load || in.Op == Cons {
		return in.N
	}
	return 0
}
