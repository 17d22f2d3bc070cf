package bytecode

import (
	"sort"

	"lectern/analysis/lang"
	"lectern/analysis/syntax"
)

// A Unit is the compiled code of one text. It belongs to one machine, whose
// globals and constants it names. Positions in it are indexes into Code.
type Unit struct {
	Tree *syntax.Tree
	// Code has a Prologue before each function.
	Code []Instruction
	// Nodes holds the node that each instruction came from.
	Nodes []syntax.NodeID
	// Functions are in the order of their code. The last is the top-level code.
	Functions []Function
	Classes   []ClassInfo
	// Data holds the values that LoadData loads. The collector updates them.
	Data []uint64
	// Globals are those that the code names.
	Globals []Register
	// Exports holds the declarations that Export puts in the environment.
	Exports []*lang.Global

	// Intrinsics are in the order of their fallbacks.
	Intrinsics []IntrinsicSite
	Lookups    []DeferredLookup

	// Hidden code is not the user's own text. An error in it is shown at its caller.
	Hidden bool
}

// A Function is a stretch of code with a frame of its own.
type Function struct {
	Name       string
	Node       syntax.NodeID
	Start, End int32
	// MadeAt is the position of the Closure instruction, in the function around it.
	MadeAt    int32
	FrameSize int32
	// Parameters counts them all. The last of a Variadic function takes a list.
	Parameters int32
	Variadic   bool

	// Captures are in the order in which its closures hold them.
	Captures []Binding
	// Locals are in the order of their declaration.
	Locals []Local
}

// A Binding is a variable as people know it. A Boxed one is shared with closures.
type Binding struct {
	Name  string
	Boxed bool
	// IsReceiver is true of a method's `this` and `super`.
	IsReceiver bool
	// IsConstant is true of one that is declared with `const`.
	IsConstant bool
	// InTemplate is true of a local that a macro binds, which the user's code cannot name.
	InTemplate bool
	// NoValue is true of a name that is in scope but has no register: a local
	// whose definition is still to come, or one that IsLoop, the name of a NamedLet whose calls are jumps.
	NoValue, IsLoop bool
	// Copied is true of a variable that closures copy, since the code never changes it.
	Copied bool
	// Unused is true of a variable that is captured only so that a person can look at it.
	Unused bool
}

// A Local is a variable that a register holds over a range of code, counted
// from its function's start.
type Local struct {
	Binding
	Register   Register
	Start, End int32
}

// ClassInfo is what every class made by one declaration has in common.
type ClassInfo struct {
	Name        string
	Methods     []MethodInfo
	Initializer string // the method that runs on a new instance, if it declares one
	// Fields are the names that its methods assign through `this`.
	Fields []string
	// Statics describes its metaclass, if it declares any static methods.
	Statics *ClassInfo
}

// MethodInfo describes a method that a class declares.
type MethodInfo struct {
	Name     string
	IsGetter bool
}

// An IntrinsicSite is an instruction that stands for a call of a builtin, and
// must give way to its fallback once the builtin's global is written.
type IntrinsicSite struct {
	At, Fallback, FallbackEnd int32
	Global                    Register
}

// A DeferredLookup marks arguments that run before their callee is looked up,
// since they have no effects. If one fails, the lookup's error comes first.
type DeferredLookup struct{ Start, Call int32 }

// FunctionAt returns the function that holds an instruction.
func (u *Unit) FunctionAt(at int32) *Function {
	return &u.Functions[sort.Search(len(u.Functions), func(i int) bool { return u.Functions[i].End > at })]
}

// InlinePosition returns the position of the intrinsic whose fallback holds an
// instruction, or else that of the instruction itself.
func (u *Unit) InlinePosition(at int32) int32 {
	i := sort.Search(len(u.Intrinsics), func(i int) bool { return u.Intrinsics[i].FallbackEnd > at })
	if i < len(u.Intrinsics) && u.Intrinsics[i].Fallback <= at {
		return u.Intrinsics[i].At
	}
	return at
}

// Main returns the top-level code.
func (u *Unit) Main() *Function { return &u.Functions[len(u.Functions)-1] }
