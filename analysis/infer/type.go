package infer

import (
	"lectern/analysis/lang"
	"lectern/analysis/syntax"
)

// A Type is a set that holds every value an expression can yield. The zero Type
// is empty, and is that of what is no expression.
type Type struct {
	Kinds lang.Types
	truth truth
	// Exact means that an instance's class is Decl itself, never a subclass.
	Exact bool
	// Decl says which function or class, or an instance of which class, if that
	// is known. It is a Function, Lambda, Method, NamedLet, Extern or Class, or
	// for a function of the library a Name that refers to it.
	Decl syntax.NodeID
}

// truth is the set of outcomes that a value can have as a condition.
type truth uint8

const (
	truthy truth = 1 << iota
	falsy
)

const (
	declaredKinds = lang.FunctionType | lang.ClassType | lang.InstanceType
	falsyKinds    = lang.NilType | lang.BoolType
)

// Unknown is the type of an expression that can be anything.
var Unknown = ofKinds(lang.AnyType)

func ofKinds(kinds lang.Types) Type {
	t := Type{Kinds: kinds}
	if kinds&^lang.NilType != 0 {
		t.truth |= truthy
	}
	if kinds&falsyKinds != 0 {
		t.truth |= falsy
	}
	return t
}

func ofBool(value bool) Type {
	if value {
		return Type{Kinds: lang.BoolType, truth: truthy}
	}
	return Type{Kinds: lang.BoolType, truth: falsy}
}

func declared(kind lang.Types, decl syntax.NodeID) Type {
	return Type{Kinds: kind, truth: truthy, Decl: decl}
}

// CanBe reports whether a value of the type may have one of the kinds.
func (t Type) CanBe(kinds lang.Types) bool { return t.Kinds&kinds != 0 }

// IsAlways reports whether a condition of this type always has this outcome.
func (t Type) IsAlways(outcome bool) bool { return t.truth == ofBool(outcome).truth }

// join returns a type that holds the values of both.
func join(a, b Type) Type {
	switch {
	case !a.CanBe(declaredKinds):
		a.Decl, a.Exact = b.Decl, b.Exact
	case !b.CanBe(declaredKinds):
	case a.Decl == b.Decl && a.Kinds&declaredKinds == b.Kinds&declaredKinds:
		a.Exact = a.Exact && b.Exact
	default:
		a.Decl, a.Exact = syntax.None, false
	}
	a.Kinds, a.truth = a.Kinds|b.Kinds, a.truth|b.truth
	return a
}

// when returns the part of a type that has one outcome as a condition.
func (t Type) when(outcome bool) Type {
	switch {
	case t.IsAlways(!outcome):
		return Type{}
	case outcome:
		t.Kinds, t.truth = t.Kinds&^lang.NilType, truthy
		return t
	default:
		return Type{Kinds: t.Kinds & falsyKinds, truth: falsy}
	}
}

// not returns the type of a value's logical negation.
func (t Type) not() Type {
	if t.IsAlways(true) || t.IsAlways(false) {
		return ofBool(t.IsAlways(false))
	}
	return ofKinds(lang.BoolType)
}

// equal returns the type of a test for equality.
func equal(a, b Type) Type {
	switch {
	case !a.CanBe(b.Kinds):
		return ofBool(false)
	case a.Kinds|b.Kinds == lang.NilType:
		return ofBool(true)
	case a.Kinds|b.Kinds == lang.BoolType && a.truth != truthy|falsy && b.truth != truthy|falsy:
		return ofBool(a.truth == b.truth)
	default:
		return ofKinds(lang.BoolType)
	}
}
