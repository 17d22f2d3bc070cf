package infer

import (
	"lectern/analysis/lang"
	"lectern/analysis/syntax"
)

// A Type is a set that holds every value an expression can yield:
//
//	1                  Kinds: number
//	a < b              Kinds: boolean
//	!nil               Kinds: boolean; always true
//	Point()            Kinds: instance; Decl: the class Point; Exact
//	this               Kinds: instance; Decl: its class, though it may be of a subclass
//
// The zero Type is the empty set. Statements have it, and so does a node whose
// type is not worked out yet.
type Type struct {
	// Kinds holds the run-time types that the value can have.
	Kinds lang.Types
	truth truth
	// Exact means that a class, or an instance's class, is Decl itself, never a subclass.
	Exact bool
	// Decl says which function or class, or an instance of which class, if that
	// is known. It is a Function, Lambda, Method, NamedLet, Extern or Class, or
	// for a function of the library a Name that refers to it.
	Decl syntax.NodeID
}

// truth says whether a value can count as true in a condition, and whether as false.
type truth uint8

const (
	truthy truth = 1 << iota
	falsy
)

const (
	// declaredKinds are those for which a type can name a Decl.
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

// declared returns the type of one function or class, or of the instances of one class.
func declared(kind lang.Types, decl syntax.NodeID) Type {
	return Type{Kinds: kind, truth: truthy, Decl: decl}
}

// CanBe reports whether a value of the type may have one of the kinds.
func (t Type) CanBe(kinds lang.Types) bool { return t.Kinds&kinds != 0 }

// IsAlways reports whether a condition of this type is always true, or always false.
func (t Type) IsAlways(value bool) bool { return t.truth == ofBool(value).truth }

func (t Type) isConstant() bool { return t.IsAlways(true) || t.IsAlways(false) }

// join returns the union of two types. A type has room for one Decl, so the union
// of two functions is "some function".
func join(a, b Type) Type {
	switch {
	case !a.CanBe(declaredKinds):
		a.Decl, a.Exact = b.Decl, b.Exact
	case !b.CanBe(declaredKinds): // a's Decl stands
	case a.Decl == b.Decl && a.Kinds&declaredKinds == b.Kinds&declaredKinds:
		a.Exact = a.Exact && b.Exact
	default:
		a.Decl, a.Exact = syntax.None, false
	}
	a.Kinds, a.truth = a.Kinds|b.Kinds, a.truth|b.truth
	return a
}

// when returns the part of a type that counts as true, or as false.
func (t Type) when(value bool) Type {
	switch {
	case t.IsAlways(!value):
		return Type{}
	case value:
		t.Kinds, t.truth = t.Kinds&^lang.NilType, truthy
		return t
	default:
		return Type{Kinds: t.Kinds & falsyKinds, truth: falsy}
	}
}

// not returns the type of a value's logical negation.
func (t Type) not() Type {
	if t.isConstant() {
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
	case a.Kinds|b.Kinds == lang.BoolType && a.isConstant() && b.isConstant():
		return ofBool(a.truth == b.truth)
	default:
		return ofKinds(lang.BoolType)
	}
}
