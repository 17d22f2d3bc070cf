package vm

import (
	"slices"

	"lectern/interp/bytecode"
)

// Machine code builds and reads values and objects itself, so it needs the layout
// that value.go, object.go and strings.go explain.
const (
	WordSize    = wordSize
	TagShift    = tagShift
	PayloadMask = payloadMask

	NaN         = nan
	BeyondInt64 = beyondInt64
	IntZero     = intZero
	SymbolTag   = symbolTag
	NativeTag   = nativeTag
	PairTag     = pairTag
	StringTag   = stringTag
	ClosureTag  = closureTag
	InstanceTag = instanceTag
	ObjectTag   = objectTag

	SizeShift      = sizeShift
	DetailMask     = detailMask
	ClassHeader    = classHeader
	BoxHeader      = boxHeader
	BoundHeader    = boundHeader
	StringHeader   = stringHeader
	ArrayHeader    = arrayHeader
	ElementsHeader = elementsHeader
	ASCIIFlag      = asciiFlag
	LiteralFlag    = literalFlag
	RopeHeader     = ropeHeader
	LongestCopied  = longestCopied
	LengthMask     = lengthMask

	CarWord, CdrWord                          = carWord, cdrWord
	ClassWord                                 = classWord
	EntryWord, FirstCapture                   = entryWord, firstCapture
	TemplateWord, InitializerWord, OuterWord  = templateWord, initializerWord, outerWord
	LeftWord, RightWord                       = leftWord, rightWord
	BoxedWord                                 = boxedWord
	MethodWord, ReceiverWord                  = methodWord, receiverWord
	RopeWords                                 = ropeWords
	StaticsWord                               = staticsWord
	ArrayWords, LengthWord, ElementsWord      = arrayWords, lengthWord, elementsWord
	CapacityWord, FirstElement, FirstCapacity = capacityWord, firstElement, firstCapacity
)

// Word returns a word of the object that v refers to.
func (Core) Word(v Value, index int32) Value { return *v.word(int(index)) }

// AddressOf returns the address of an instruction, as frames and closures hold it.
func AddressOf(pc *bytecode.Instruction) uint64 { return uint64(codeAddress(pc)) }

// Locate returns the unit and the position of the instruction at an address. The
// unit is nil if there is none, so an address that may be stale is safe to ask about.
func (c Core) Locate(address uint64) (*bytecode.Unit, int32) {
	u, at := c.m.locate(Value(address))
	if u == nil {
		return nil, 0
	}
	return u.Unit, at
}

// Native returns the description of a native.
func (c Core) Native(v Value) *Native { return &c.m.natives.entries[uint32(v)].Native }

// A Shape is the low half of the header that the instances of one shape have.
type Shape int32

// A MemberKind says where a property is.
type MemberKind = memberKind

// The kinds of member that machine code finds by itself.
const (
	InInstance = inInstance
	InRecord   = inRecord
	InClass    = inClass
	InGetter   = inGetter
)

// A Member says where an instruction finds its property, in one shape.
type Member struct {
	Kind       MemberKind
	Word, Hops int32
	// Detail is the header after a store InInstance, or the word that refers to the record.
	Detail Value
}

// FindMember looks up the property of an instruction. It is not found if that would
// be an error, or if the slow path has to prepare a store.
func (c Core) FindMember(s Shape, pc *bytecode.Instruction) (_ Member, found bool) {
	result, found := c.m.findMember(c.m.shapeOf(Value(s)), pc.N, pc.Op)
	return Member{result.kind, result.word, result.hops, result.detail}, found
}

// MemberHash returns how the member cache finds the entry for an instruction: its
// index is the shape times the factor, plus the addend.
func MemberHash(pc *bytecode.Instruction) (factor, addend int64) {
	addend = int64(memberHash(0, pc.N, pc.Op))
	return int64(memberHash(1, pc.N, pc.Op)) - addend, addend
}

// MethodEntry returns the entry address of the method that a shape's class has
// under an instruction's name.
func (c Core) MethodEntry(s Shape, pc *bytecode.Instruction) uint64 {
	for l := c.m.shapeOf(Value(s)).layout; l != nil; l = l.outer {
		if word := l.methods[pc.N]; word != 0 {
			return uint64(l.entries[word])
		}
	}
	return 0
}

// AppendShapesSeen adds to a set some of the shapes that an instruction has met, that of its inline cache first.
func (c Core) AppendShapesSeen(seen []Shape, pc *bytecode.Instruction) []Shape {
	add := func(s int32) {
		if !slices.Contains(seen, Shape(s)) && c.IsShape(Shape(s)) {
			seen = append(seen, Shape(s))
		}
	}
	add(pc.J)
	for s := range c.m.seenAt(pc) {
		add(s)
	}
	return seen
}

// BuiltinsCalled returns the globals of some of the builtins that an instruction has called as values.
func (c Core) BuiltinsCalled(pc *bytecode.Instruction) (globals []bytecode.Register) {
	for index := range c.m.seenAt(pc) {
		if int(uint32(index)) >= len(c.m.natives.entries) { // a shape, from freed code that had the same address
			continue
		}
		if r := c.m.globalIndex[c.m.natives.entries[index].Name]; c.m.builtins[r] != nil {
			globals = append(globals, r)
		}
	}
	return globals
}

// IsShape reports whether a shape that was noted earlier is still in use.
func (c Core) IsShape(s Shape) bool {
	index := int(s & detailMask)
	return index < len(c.m.shapes.entries) && c.m.shapes.entries[index] != nil && Shape(c.m.shapes.entries[index].header) == s
}

// IsStatics reports whether a shape is that of a class's statics.
func (c Core) IsStatics(s Shape) bool { return c.m.shapeOf(Value(s)).layout.isMetaclass() }

// HasClasses reports whether any class has been made.
func (c Core) HasClasses() bool { return c.m.members != nil }
