package vm

import (
	"cmp"
	"fmt"
	"slices"

	"lectern/interp/bytecode"
)

// code holds the units that a machine has loaded.
type code struct {
	// units are in the order of their addresses.
	units         []*unit
	unitsWithData []*unit
	dataCount     int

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
	// analysed has the functions whose dead registers a collection has cleared.
	analysed map[*bytecode.Function]*bytecode.Liveness

	// The rest is for the sweep.
	marked bool
	// constants are the literals, symbols and natives that stand in its instructions.
	constants []Value
	// propertySites are its instructions that name a property.
	propertySites []*instruction
	// uses holds other units that must last as long as this one.
	uses []*unit
}

func newCode() code {
	return code{
		host: &[2]instruction{{Op: bytecode.Call, A: bytecode.Receiver, C: bytecode.Receiver}, {Op: bytecode.Halt}},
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
	if err := compiled.Verify(m.globalCount()); err != nil {
		panic(fmt.Sprintf("vm: the compiler made bad code: %v", err))
	}
	const bytesPerNode, overhead = 32, 1 << 10
	u := &unit{Unit: compiled, start: codeAddress(&compiled.Code[0])}
	u.size = cap(u.Code)*instructionSize + len(u.Tree.Nodes)*bytesPerNode + overhead
	for i := range u.Code {
		in := &u.Code[i]
		if k := Value(in.K); k.IsString() || k.IsSymbol() || k.IsNative() {
			u.constants = append(u.constants, k)
		} else if in.Op.NamesProperty() {
			u.propertySites = append(u.propertySites, in)
		}
	}
	for i := range u.Functions {
		m.allowFrame(int(u.Functions[i].FrameSize))
	}
	main := m.newObject(closureTag, Value(ClosureHeader(u.Main())))
	*main.word(entryWord) = codeAddress(&u.Code[u.Main().Start])
	copy(main.words()[firstCapture:], captures)

	m.addSweepable(u.size)
	index, _ := m.searchUnits(u.start)
	m.units = slices.Insert(m.units, index, u)
	if len(u.Data) > 0 {
		m.unitsWithData, m.dataCount, m.hasNewData = append(m.unitsWithData, u), m.dataCount+len(u.Data), true
	}
	m.setTraps(u)
	if m.tier != nil {
		m.tier.Loaded(compiled)
	}
	return main
}

func (m *Machine) freeUnit(u *unit) {
	m.removeSweepable(u.size)
	m.dataCount -= len(u.Data)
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
