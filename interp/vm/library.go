package vm

import (
	"fmt"

	"lectern/analysis/source"
)

// A Library is the run-time half of a language.
type Library struct {
	Natives []Native
	// Optional natives exist only once an extension of the language declares them.
	Optional []Native
	// Constants are its global variables. None may refer to the heap.
	Constants []Constant
	// Prelude is source text that defines the functions that call other
	// functions, since a native cannot. The names of natives in it keep their
	// first meaning, whatever a program redefines.
	Prelude string

	// Print carries out a Print statement, if the language has one.
	Print func(m *Machine, v Value) error
	// ToString returns the string that Print would write, without its line break.
	ToString func(m *Machine, v Value) (Value, error)
	// Show writes a value for people. It stops soon after limit bytes, however
	// large or cyclic the value is, and must not allocate on the heap.
	Show func(m *Machine, v Value, limit int) string
	// Describe names a value's type for an error message, as in "a number".
	Describe func(m *Machine, v Value) string
	// IsTrue tells whether a value counts as true, if [Value.IsTrue] is not the language's rule.
	IsTrue func(v Value) bool
}

// A Constant is a global variable of a library.
type Constant struct {
	Name  string
	Value Value
}

// A Native is a function written in Go. The language's descriptor gives its
// number of arguments, which the machine checks.
type Native struct {
	Name string
	Run  NativeFunc
	// Intrinsic names the instruction that does its common case, if any.
	Intrinsic Intrinsic
	// Primitive says what it does, if machine code can do that in line.
	Primitive Primitive
	// Private natives are for the prelude alone, and have no descriptor.
	Private bool
}

// A NativeFunc returns its result, or an error from [Errorf], [Machine.Poll] or
// [Machine.Write], or an [Exit].
//
// Nothing is collected while it runs, so it may keep Values in Go variables, but
// not beyond its return. If it runs out of memory it is abandoned, and called once
// more after a collection: it should allocate before it has any effect.
type NativeFunc func(m *Machine, args []Value) (Value, error)

// An Intrinsic is a builtin that the compiler knows.
type Intrinsic uint8

// The intrinsics. Their arithmetic follows Lisp: on two ints it is exact, and
// otherwise it gives a double.
const (
	NoIntrinsic Intrinsic = iota
	IntrinsicAdd
	IntrinsicSubtract
	IntrinsicMultiply
	IntrinsicDivide
	IntrinsicQuotient
	IntrinsicRemainder
	IntrinsicModulo
	IntrinsicCons
	IntrinsicList
	// IntrinsicPath is car, cdr, cadr and the like: its name spells the path.
	IntrinsicPath
	IntrinsicCar
	IntrinsicCdr
	IntrinsicSetCar
	IntrinsicSetCdr
	// These three are for arrays, and the first also for strings.
	IntrinsicLength
	IntrinsicAppend
	IntrinsicPop

	// From here on they are predicates.

	IntrinsicEqual
	IntrinsicLess
	IntrinsicLessEqual
	IntrinsicGreater
	IntrinsicGreaterEqual
	IntrinsicIsZero
	IntrinsicIsNull
	IntrinsicIsPair
	IntrinsicNot
	// IntrinsicSame is any equivalence that is true for the same word, NaN aside,
	// and false for two that differ if one is a symbol, a small int, a Bool or Nil.
	IntrinsicSame
)

// Exit is the error of a program that ends itself.
type Exit struct {
	Status int
	At     source.Location // of the call that ended it
}

func (e Exit) Error() string { return fmt.Sprintf("the program exited with status %d", e.Status) }
