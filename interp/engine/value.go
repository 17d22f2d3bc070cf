package engine

import (
	"iter"

	"lectern/analysis/diag"
	"lectern/interp/vm"
)

// A Value is one of a program's values. The zero Value stands for none, which
// is what a statement yields.
//
// The collector moves objects, so a Value is good only until its engine next
// runs or compiles anything. To keep one, use [Value.Hold].
type Value struct {
	// Raw is for package interp alone, like [Engine.Machine].
	Raw    vm.Value
	engine *Engine
}

func (e *Engine) valueOf(raw vm.Value) Value {
	if raw.Kind() == vm.VoidKind {
		return Value{}
	}
	return Value{raw, e}
}

// Exists reports whether there is a value.
func (v Value) Exists() bool { return v.engine != nil }

// IsNil reports whether v is nil, which is also the empty list.
func (v Value) IsNil() bool { return v.Raw == vm.Nil }

// HasProperties reports whether v is an instance, or a class with fields or static methods.
func (v Value) HasProperties() bool { return v.Raw.HasProperties() }

// IsArray reports whether v is a list that is indexed.
func (v Value) IsArray() bool { return v.Raw.IsArray() }

// IsPair reports whether v is a list of pairs that is not empty.
func (v Value) IsPair() bool { return v.Raw.IsPair() }

// IsNative reports whether v is a function that is written in Go.
func (v Value) IsNative() bool { return v.Raw.IsNative() }

// IsTrue reports whether v would pass as a condition.
func (v Value) IsTrue() bool {
	if isTrue := v.engine.Machine.Library.IsTrue; isTrue != nil {
		return isTrue(v.Raw)
	}
	return v.Raw.IsTrue()
}

// UsualLength is about how many bytes [Value.String] writes at most.
const UsualLength = 1000

// String is [Value.Show] at the usual length.
func (v Value) String() string { return v.Show(UsualLength) }

// Show writes v for people: a string in quotes, an instance with its fields. It
// stops soon after limit bytes, and at a cycle. No value is the empty string.
func (v Value) Show(limit int) string {
	if !v.Exists() {
		return ""
	}
	m := v.engine.Machine
	return m.Library.Show(m, v.Raw, limit)
}

// Text is [Value.String], except that a string has no quotes or escapes.
func (v Value) Text() string {
	if !v.Raw.IsString() {
		return v.String()
	}
	return diag.Truncate(string(v.Raw.Prefix(UsualLength+1)), UsualLength)
}

// Type names v's type, as in "a number". No value has none.
func (v Value) Type() string {
	if !v.Exists() {
		return ""
	}
	m := v.engine.Machine
	return m.Library.Describe(m, v.Raw)
}

// Doc returns the documentation string of a function, if v is one and has one.
func (v Value) Doc() string {
	if v.Raw.Kind() != vm.FunctionKind {
		return ""
	}
	return v.engine.Machine.Doc(v.Raw)
}

// First returns the first element of a pair.
func (v Value) First() Value { return v.engine.valueOf(v.Raw.Car()) }

// Rest returns what follows the first element of a pair.
func (v Value) Rest() Value { return v.engine.valueOf(v.Raw.Cdr()) }

// Measure returns how many elements a list has. For one of pairs it also returns what follows
// the last: nil, the tail of a dotted list, or the pair at which a cycle starts again.
func (v Value) Measure() (length int, tail Value) {
	if v.IsArray() {
		return len(v.Raw.Elements()), v.engine.valueOf(vm.Nil)
	}
	length, raw := v.Raw.Spine()
	return length, v.engine.valueOf(raw)
}

// Elements yields those of a list from an index on. For a cyclic list that never ends.
func (v Value) Elements(start int) iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		for i := start; v.IsArray() && i < len(v.Raw.Elements()); i++ {
			if !yield(i, v.engine.valueOf(v.Raw.Elements()[i])) {
				return
			}
		}
		for i, rest := 0, v; rest.IsPair(); i, rest = i+1, rest.Rest() {
			if i >= start && !yield(i, rest.First()) {
				return
			}
		}
	}
}

// From returns the part of a list of pairs from an index on. An array has no such parts.
func (v Value) From(index int) Value {
	if !v.IsPair() {
		return Value{}
	}
	for range index {
		v = v.Rest()
	}
	return v
}

// SetElement assigns to an element of a list, if it has one at that index.
func (v Value) SetElement(index int, to Value) {
	switch length, _ := v.Measure(); {
	case index >= length:
	case v.IsArray():
		v.Raw.Elements()[index] = to.Raw
	default:
		v.From(index).Raw.SetCar(to.Raw)
	}
}

// Fields yields those of an instance or a class, in the order in which it gained them.
func (v Value) Fields() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for name, raw := range v.engine.Machine.Fields(v.Raw) {
			if !yield(name, v.engine.valueOf(raw)) {
				return
			}
		}
	}
}

// SetField assigns to a field that an instance or a class has.
func (v Value) SetField(name string, to Value) { v.engine.Machine.SetField(v.Raw, name, to.Raw) }

// Methods returns the names of an instance's methods, or of a class's static ones, sorted.
func (v Value) Methods() []string { return v.engine.Machine.Methods(v.Raw) }

// A Handle keeps a value alive, and follows it when it moves.
type Handle struct {
	handle *vm.Handle
	engine *Engine
}

// Hold returns a handle on a value, which lasts until it is released.
func (v Value) Hold() Handle { return Handle{v.engine.Machine.Hold(v.Raw), v.engine} }

// Value returns the value that is held.
func (h Handle) Value() Value { return h.engine.valueOf(h.handle.Value) }

// Release ends a handle.
func (h Handle) Release() { h.engine.Machine.Release(h.handle) }
