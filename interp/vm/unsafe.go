package vm

import (
	"math/big"
	"unsafe"

	"lectern/interp/bytecode"
)

// This file holds every use of package unsafe.
//
// An address is kept in a Value, where Go's collector does not see it. That is
// sound because the machine also holds each chunk, stack and unit by a slice,
// and Go does not move what is on its heap.
//
// Go inlines only the smallest functions into one as large as the dispatch loop,
// so these must stay as plain as they are. Those marked nocheckptr would fail the
// pointer checks that come with -race; the mark changes no other build.

const wordSize = 8

type instruction = bytecode.Instruction

// at returns the word that is index words from p.
//
//go:nocheckptr
func at(p *Value, index int32) *Value {
	if checked {
		checkWord((*Value)(unsafe.Add(unsafe.Pointer(p), int(index)*wordSize)))
	}
	return (*Value)(unsafe.Add(unsafe.Pointer(p), int(index)*wordSize))
}

// floatAt is at for arithmetic, which can then load straight into a float register.
//
//go:nocheckptr
func floatAt(p *Value, index int32) *float64 {
	if checked {
		at(p, index)
	}
	return (*float64)(unsafe.Add(unsafe.Pointer(p), int(index)*wordSize))
}

func floatK(pc *instruction) float64 { return *(*float64)(unsafe.Pointer(&pc.K)) }

//go:nocheckptr
func wordAt(address Value) *Value {
	if checked {
		checkAddress(address)
		checkWord((*Value)(unsafe.Add(nil, address)))
	}
	return (*Value)(unsafe.Add(nil, address))
}

func addressOf(p *Value) Value { return Value(uintptr(unsafe.Pointer(p))) }

func addressOfFirst[T any](s []T) Value { return Value(uintptr(unsafe.Pointer(unsafe.SliceData(s)))) }

func wordsAt(address Value, count int) []Value { return unsafe.Slice(wordAt(address), count) }

//go:nocheckptr
func bytesAt(address Value, count int) []byte {
	if count == 0 {
		return nil // the address may be past the end of its chunk
	}
	return unsafe.Slice((*byte)(unsafe.Add(nil, address)), count)
}

// digitsOf relies on a big.Word being 64 bits, as it is wherever an address needs 48.
func digitsOf(words []Value) []big.Word {
	return unsafe.Slice((*big.Word)(unsafe.Pointer(unsafe.SliceData(words))), len(words))
}

const instructionSize = int(unsafe.Sizeof(instruction{}))

// skip returns the instruction that is distance instructions from pc.
//
//go:nocheckptr
func skip(pc *instruction, distance int32) *instruction {
	return (*instruction)(unsafe.Add(unsafe.Pointer(pc), int(distance)*instructionSize))
}

//go:nocheckptr
func instructionAt(address Value) *instruction {
	if checked {
		checkAddress(address)
	}
	return (*instruction)(unsafe.Add(nil, address))
}

// The dispatch loop moves on before it reads an instruction, so it jumps to the
// one before its target.

//go:nocheckptr
func before(pc *instruction, distance int32) *instruction {
	return (*instruction)(unsafe.Add(unsafe.Pointer(pc), (int(distance)-1)*instructionSize))
}

//go:nocheckptr
func instructionBefore(address Value) *instruction {
	return (*instruction)(unsafe.Add(nil, int(address)-instructionSize))
}

func codeAddress(pc *instruction) Value { return Value(uintptr(unsafe.Pointer(pc))) }

// The layout of an entry of the member cache, in bytes, for machine code.
const (
	MemberSize = int64(unsafe.Sizeof(member{}))
	// MemberKey is the word with the shape in its low half and the name in its high half.
	MemberKey = int64(unsafe.Offsetof(member{}.shape))
	// MemberUse is the opcode's byte. The kind's follows it.
	MemberUse    = int64(unsafe.Offsetof(member{}.op))
	MemberWord   = int64(unsafe.Offsetof(member{}.word))
	MemberHops   = int64(unsafe.Offsetof(member{}.hops))
	MemberDetail = int64(unsafe.Offsetof(member{}.detail))
)

// CodeCell is the distance in bytes from a function's entry address to its Prologue's K.
const CodeCell = int64(unsafe.Offsetof(instruction{}.K)) - int64(instructionSize)
