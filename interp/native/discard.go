package native

import (
	"maps"
	"slices"

	"lectern/interp/bytecode"
	"lectern/interp/native/build"
	"lectern/interp/native/cpu"
	"lectern/interp/vm"
)

// Code has no check for what it takes as constant: a global, a function's bytecode,
// the meaning of a shape's number. The machine reports when one of those is about
// to change, and the code is thrown away first.

// discard frees code. Any calls of it that are in progress go on in the interpreter.
func (t *Tier) discard(c *code) {
	t.FramesMayChange()
	c.pages.Free()
	t.core.Account(-c.size)
	t.size -= c.size
	if root := c.entry.root; !root.IsLoop {
		root.Function.Prologue().K = t.stubs.stop(cpu.Uncompiled)
	}
	c.entry.code, c.entry.wasJustDiscarded = nil, true
	delete(t.compiled, c.serial)
	t.Discarded++
}

func (t *Tier) discardIf(isWrong func(*code) bool) {
	for _, c := range t.compiled {
		if isWrong(c) {
			t.discard(c)
		}
	}
}

// Discard frees all code, and forgets the analysis of bytecode that is about to change.
func (t *Tier) Discard() {
	if t.job != nil { // which may be reading the bytecode
		t.job.isStale = true
		t.finishJob()
	}
	t.endRests()
	t.discardIf(func(*code) bool { return true })
	for counter := range t.entries {
		countDown(counter, t.policy.hot)
	}
	clear(t.entries)
	t.program.Forget(func(*build.Function) bool { return true })
}

// WillWriteGlobal frees the code that takes a global as a constant.
func (t *Tier) WillWriteGlobal(global bytecode.Register) {
	t.program.CountWrite(global)
	t.noLongerConstant(global)
}

func (t *Tier) noLongerConstant(global bytecode.Register) {
	if t.constants[global] {
		delete(t.constants, global)
		t.discardIf(func(c *code) bool { return slices.Contains(c.globals, global) })
	}
}

// Sweep frees the code that names a unit or a shape which is about to be freed.
func (t *Tier) Sweep() {
	isFreed := func(unit *bytecode.Unit) bool { return !t.core.IsMarked(unit) }
	isFreedShape := func(s vm.Shape) bool { return !t.core.IsShapeMarked(s) }
	t.discardIf(func(c *code) bool {
		return slices.ContainsFunc(c.units, isFreed) || slices.ContainsFunc(c.shapes, isFreedShape)
	})
	if j := t.job; j != nil && !j.isStale {
		j.isStale = j.snapshot.ReliesOn(isFreed, isFreedShape)
	}
	t.endRests()
	maps.DeleteFunc(t.entries, func(_ *bytecode.Instruction, e *entry) bool { return isFreed(e.root.Function.Unit) })
	t.program.Forget(func(f *build.Function) bool { return isFreed(f.Unit) })
}

// FramesMayChange makes the interpreter finish the calls that machine code has begun.
func (t *Tier) FramesMayChange() {
	if t.runner != nil {
		t.generation++
	}
}
