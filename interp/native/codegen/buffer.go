package codegen

import (
	"encoding/binary"

	"lectern/interp/native/cpu"
	"lectern/interp/native/regalloc"
)

const wordSize = 8

// A label names an offset in the code, which need not be known yet.
type label int

// A buffer holds the code that has been written so far.
type buffer struct {
	bytes []byte
	// offsets is indexed by label. It has -1 for one that is not bound yet.
	offsets []int
	// references are the instructions that wait for the distance to a label.
	references []reference

	// constants are words that instructions load from the end of the code.
	constants      []int64
	constantLabels map[int64]label
}

type reference struct {
	at int
	to label
}

// reset empties the buffer, and keeps its memory.
func (b *buffer) reset() {
	b.bytes, b.offsets, b.references, b.constants = b.bytes[:0], b.offsets[:0], b.references[:0], b.constants[:0]
	clear(b.constantLabels)
}

func (b *buffer) newLabel() label {
	b.offsets = append(b.offsets, -1)
	return label(len(b.offsets) - 1)
}

// bind makes a label name the next instruction.
func (b *buffer) bind(l label) { b.offsets[l] = len(b.bytes) }

// refer notes that the next four bytes need the distance to a label.
func (b *buffer) refer(to label) { b.references = append(b.references, reference{len(b.bytes), to}) }

func (b *buffer) write(bytes ...byte) { b.bytes = append(b.bytes, bytes...) }

func (b *buffer) write32(word uint32) { b.bytes = binary.LittleEndian.AppendUint32(b.bytes, word) }

// constant returns the label of a word that holds some bits.
func (b *buffer) constant(bits int64) label {
	l, known := b.constantLabels[bits]
	if !known {
		if b.constantLabels == nil {
			b.constantLabels = map[int64]label{}
		}
		l = b.newLabel()
		b.constants, b.constantLabels[bits] = append(b.constants, bits), l
	}
	return l
}

// resolve writes the constants, and has patch put each reference's distance into its four bytes.
func (b *buffer) resolve(patch func(old uint32, distance int) uint32) {
	for len(b.bytes)%wordSize != 0 {
		b.write(0)
	}
	for _, bits := range b.constants {
		b.bind(b.constantLabels[bits])
		b.bytes = binary.LittleEndian.AppendUint64(b.bytes, uint64(bits))
	}
	for _, r := range b.references {
		field := b.bytes[r.at:]
		binary.LittleEndian.PutUint32(field, patch(binary.LittleEndian.Uint32(field), b.offsets[r.to]-r.at))
	}
}

func general(n int64) place   { return place{Kind: regalloc.Register, N: n} }
func float(n int64) place     { return place{Kind: regalloc.FloatRegister, N: n} }
func immediate(n int64) place { return place{Kind: regalloc.Immediate, N: n} }

// contextWord returns any word of the context as a place, which moves can use.
func contextWord(word int) place { return place{Kind: regalloc.Spilled, N: int64(word - cpu.Spills)} }

// offsetInContext is the reverse of contextWord, in bytes.
func offsetInContext(p place) int64 { return (cpu.Spills + p.N) * wordSize }
