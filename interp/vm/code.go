package vm

import (
	"cmp"
	"fmt"
	"slices"

	"lectern/interp/bytecode"
)

// minCodeTrigger is how many bytes of code may pile up before unused code is looked for.
const minCodeTrigger = 4 << 20

// code holds the units that a machine has loaded.
type code struct {
	// units are in the order of their addresses.
	units         []*unit
	unitsWithData []*unit
	dataCount     int

	codeSize, codeTrigger int // in bytes

	// untrapped is the instruction that was traced last.
	untrapped *instruction

	// host is the caller of the functions that Go calls.
	host *[2]instruction
}

type unit struct {
	*bytecode.Unit
	start Value // the address of its code
	size  int   // in bytes
	// trapped holds, for each instruction, the opcode that a Trap may have replaced.
	trapped []bytecode.Op
	inUse   bool
}

func newCode() code {
	return code{
		codeTrigger: minCodeTrigger,
		host:        &[2]instruction{{Op: bytecode.Call, A: bytecode.Receiver, C: bytecode.Receiver}, {Op: bytecode.Halt}},
	}
}

// ClosureHeader returns what a Closure instruction holds in K.
func ClosureHeader(f *bytecode.Function) uint64 {
	arity := int(f.Parameters)
	if f.Variadic {
		arity = variadic
	}
	return uint64(header(closureHeader, firstCapture+len(f.Captures), arity))
}

// Load takes over a unit, and returns its top-level code as a function that has
// captured the given values.
func (m *Machine) Load(compiled *bytecode.Unit, captures []Value) Value {
	if err := compiled.Verify(len(m.globalNames)); err != nil {
		panic(fmt.Sprintf("vm: the compiler made bad code: %v", err))
	}
	const bytesPerNode, overhead = 32, 1 << 10
	u := &unit{Unit: compiled, start: codeAddress(&compiled.Code[0])}
	u.size = cap(u.Code)*instructionSize + len(u.Tree.Nodes)*bytesPerNode + overhead
	for i := range u.Functions {
		m.largestFrame = max(m.largestFrame, int(u.Functions[i].FrameSize))
	}
	m.setReach(m.reach)
	main := m.newObject(closureTag, Value(ClosureHeader(u.Main())))
	*main.word(entryWord) = codeAddress(&u.Code[u.Main().Start])
	copy(main.words()[firstCapture:], captures)

	m.account(u.size)
	m.codeSize += u.size
	index, _ := m.searchUnits(u.start)
	m.units = slices.Insert(m.units, index, u)
	if len(u.Data) > 0 {
		m.unitsWithData, m.dataCount = append(m.unitsWithData, u), m.dataCount+len(u.Data)
	}
	m.setTraps(u)
	return main
}

func (c *code) searchUnits(address Value) (int, bool) {
	return slices.BinarySearchFunc(c.units, address, func(u *unit, address Value) int {
		return cmp.Compare(u.start, address)
	})
}

// locate returns the unit and the position of an instruction. The unit is nil for the host's.
func (c *code) locate(address Value) (*unit, int32) {
	index, exact := c.searchUnits(address)
	if !exact {
		index--
	}
	if index >= 0 {
		u := c.units[index]
		if at := int(address-u.start) / instructionSize; at < len(u.Code) {
			return u, int32(at)
		}
	}
	return nil, 0
}

// functionOf returns the code of a closure.
func (c *code) functionOf(closure Value) (*unit, *bytecode.Function) {
	u, at := c.locate(*closure.word(entryWord))
	return u, u.FunctionAt(at)
}

// sweepCode drops the units that no frame or closure uses, so that eval in a
// loop and a long REPL session do not fill the memory. It follows a collection.
func (m *Machine) sweepCode() {
	if m.codeSize <= m.codeTrigger {
		return
	}
	mark := func(address Value) {
		if u, _ := m.locate(address); u != nil {
			u.inUse = true
		}
	}
	for index := range m.chunks {
		words := m.used(index)
		for i := 0; i < len(words); i++ {
			if words[i].has(closureHeader) {
				mark(words[i+entryWord])
			} else if holdsRawWords(words[i]) {
				i += sizeOf(words[i]) - 1
			}
		}
	}
	// Each frame holds its closure, so the heap has told of all running code.
	unused := func(u *unit) bool { return !u.inUse && len(u.Classes) == 0 }
	m.unitsWithData = slices.DeleteFunc(m.unitsWithData, unused)
	m.units = slices.DeleteFunc(m.units, func(u *unit) bool {
		drop := unused(u)
		if drop {
			m.codeSize, m.otherMemory, m.dataCount = m.codeSize-u.size, m.otherMemory-u.size, m.dataCount-len(u.Data)
		}
		u.inUse = false
		return drop
	})
	m.codeTrigger = max(2*m.codeSize, minCodeTrigger)
}
