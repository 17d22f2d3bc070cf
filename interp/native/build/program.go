package build

import (
	"maps"

	"lectern/interp/bytecode"
	"lectern/interp/vm"
)

// A Program is what the compiler has learnt about the code on one machine.
type Program struct {
	core vm.Core
	// functions has those that have been asked about, by their Prologue.
	functions map[*bytecode.Instruction]*Function
	// writes counts, for global -i, the times that it can be written in all. It stops at 2.
	writes []uint8
	// snapshot is the latest. The next uses its memory.
	snapshot *Snapshot
}

// NewProgram returns the program of a machine. It takes the globals so far to be defined once.
func NewProgram(core vm.Core) *Program {
	p := &Program{core: core, functions: map[*bytecode.Instruction]*Function{}, writes: make([]uint8, 1+core.GlobalCount())}
	for i := range p.writes {
		p.writes[i] = 1 // the library has defined it
	}
	return p
}

// FunctionOf returns the function that an instruction or a Prologue belongs to, and its position.
func (p *Program) FunctionOf(in *bytecode.Instruction) (*Function, int32) {
	unit, at := p.core.Locate(vm.AddressOf(in))
	return p.function(unit, unit.FunctionAt(at)), at
}

// functionAt returns the function that starts at an address, or nil.
func (p *Program) functionAt(entry uint64) *Function {
	unit, at := p.core.Locate(entry)
	if unit == nil || unit.FunctionAt(at).Start != at {
		return nil
	}
	return p.function(unit, unit.FunctionAt(at))
}

func (p *Program) function(unit *bytecode.Unit, code *bytecode.Function) *Function {
	f := p.functions[unit.Prologue(code)]
	if f == nil {
		f = newFunction(unit, code)
		p.functions[unit.Prologue(code)] = f
	}
	return f
}

// Forget drops what is known of some functions.
func (p *Program) Forget(should func(*Function) bool) {
	maps.DeleteFunc(p.functions, func(_ *bytecode.Instruction, f *Function) bool { return should(f) })
}

// Most globals are written once, by their definition: functions, classes and many
// numbers. Once such a global has its value, code can take it as a constant. The
// interpreter does not report writes, so the bytecode is searched for them instead.

// CountWrites notes the writes to globals in a new unit. It calls written for each.
func (p *Program) CountWrites(unit *bytecode.Unit, written func(bytecode.Register)) {
	main := unit.Main()
	loopStart := main.End
	for at := main.End - 1; at >= 0; at-- {
		in := &unit.Code[at]
		if in.J <= 0 && at >= main.Start && IsLoopJump(unit, at) {
			loopStart = min(loopStart, at+in.J)
		}
		if in.A >= 0 && in.C >= 0 {
			continue // only those two can name a global that is written, and most often neither does
		}
		in.Writes(func(r bytecode.Register) {
			if r >= 0 || unit.InlinePosition(at) != at { // a fallback writes only in place of its intrinsic
				return
			}
			p.CountWrite(r)
			if at < main.Start || at >= loopStart {
				p.CountWrite(r) // it can run again
			}
			written(r)
		})
	}
}

// CountWrite notes one write to a global.
func (p *Program) CountWrite(global bytecode.Register) {
	for len(p.writes) <= int(-global) {
		p.writes = append(p.writes, 0)
	}
	p.writes[-global] = min(p.writes[-global]+1, 2)
}

// IsConstant reports whether a global is sure to keep its value while no more code is loaded.
func (p *Program) IsConstant(global bytecode.Register) bool {
	return *p.core.Global(global) != vm.Unbound && int(-global) < len(p.writes) && p.writes[-global] == 1
}

// IsLoopJump reports whether an instruction jumps back to the start of a loop. The
// other jumps that go back are those from a fallback to the code after its intrinsic.
func IsLoopJump(unit *bytecode.Unit, at int32) bool {
	in := &unit.Code[at]
	return in.J <= 0 && in.Op.Has('J') && unit.InlinePosition(at) == at
}
