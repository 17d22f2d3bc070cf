package infer

import (
	"math"

	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// This file gives each node its type. Types are worked out on demand, and memoized:
// the type of `f()` asks for that of f's body, even if f is further down the text.
//
// While a type is being worked out it reads as unknown, which ends every cycle. In
//
//	fun count(n) { if (n == 0) return 0; return count(n - 1); }
//
// the result of count asks for that of the inner call, which is the result of count
// again, and so unknown. The union of a number and unknown is unknown. That is less
// than could be said, but it leaves out no value.

// maxDepth bounds a chain of types that each wait for the next. Past it a type is
// unknown, which keeps Go's stack small.
const maxDepth = 2000

type inferrer struct {
	*Result
	definitions []definition
	// decls holds the Decl nodes, which get their variable's type at the end.
	decls []syntax.NodeID
	// unknown is any value that the language has.
	unknown Type
	// next is the node that the loop in [inferrer.computeAll] has come to.
	next syntax.NodeID
	// depth counts the types that are being worked out.
	depth int
}

// Infer starts to work out the types of a resolved tree. See [Result.Wait].
func Infer(language *lang.Language, tree *syntax.Tree, names *resolve.Result, env *lang.Environment) *Result {
	r := &Result{
		language:  language,
		tree:      tree,
		names:     names,
		types:     make([]Type, len(tree.Nodes)),
		reaching:  make([]syntax.NodeID, len(tree.Nodes)),
		variables: make([]variable, len(names.Bindings)),

		mayBeMissing: make([]bool, len(tree.Nodes)),
	}
	w := walk(r)
	for id, outside := range names.Outside {
		v := &r.variables[id]
		if outside.IsPredefined() {
			v.predefined = outside
		}
		// A program that declares its own `eval` before any use never reaches the library's.
		r.Evaluates = r.Evaluates || outside.Evaluates && (!v.declared || v.usedEarly)
	}
	r.Open = r.Evaluates || env.HasEntries()

	in := &inferrer{
		Result:      r,
		definitions: w.definitions,
		decls:       make([]syntax.NodeID, 0, len(names.Bindings)),
		unknown:     ofKinds(language.Values()),
	}
	in.linkClasses()
	r.rankClasses()
	r.indexMembers(w.sites)
	r.start(in.computeAll)
	return r
}

func (in *inferrer) computeAll() {
	// Children come before parents, so most types that a node needs are ready.
	types := in.types
	for n := range syntax.NodeID(len(types)) {
		in.next = n
		types[n] = in.compute(n)
		if n%stepSize == stepSize-1 {
			in.progress.advance(uint32(n) + 1)
		}
	}
	for id := range in.variables {
		in.ofBinding(resolve.BindingID(id))
	}
	for _, n := range in.decls {
		types[n] = in.variables[in.names.Of[n]].holds
	}
	in.finishMembers()
}

// of returns the type of a node whose value is used, which is never empty.
func (in *inferrer) of(n syntax.NodeID) Type {
	if t := in.types[n]; t.Kinds != 0 {
		return t
	}
	return in.onDemand(n)
}

// onDemand works out the type of a node that the loop has not come to yet.
func (in *inferrer) onDemand(n syntax.NodeID) Type {
	if n == syntax.None || n < in.next { // the type of a statement that the loop has passed stays empty: lint may be reading it
		return in.unknown
	}
	return in.memoized(&in.types[n], func() Type { return in.compute(n) })
}

// memoized returns the type in memo. If that is still empty, it computes it first.
func (in *inferrer) memoized(memo *Type, compute func() Type) Type {
	if memo.Kinds != 0 {
		return *memo
	}
	if in.depth >= maxDepth {
		return in.unknown
	}
	*memo = in.unknown // what a cycle finds
	in.depth++
	computed := compute()
	in.depth--
	if computed.Kinds != 0 {
		*memo = computed
	}
	return *memo
}

// compute returns a node's type, by the rule for its kind. That of a statement is empty.
func (in *inferrer) compute(n syntax.NodeID) Type {
	t := in.tree
	switch t.Kind(n) {
	case syntax.Nil:
		return ofKinds(lang.NilType)
	case syntax.True, syntax.False:
		return ofBool(t.Kind(n) == syntax.True)
	case syntax.Number, syntax.Repeat:
		return ofKinds(lang.FloatType)
	case syntax.Integer:
		return ofKinds(lang.IntType)
	case syntax.String, syntax.Interpolation:
		return ofKinds(lang.StringType)
	case syntax.Quoted:
		return ofKinds(lang.SymbolType)
	case syntax.Constant, syntax.Error:
		return in.unknown
	case syntax.ListOf:
		return in.list(n)
	case syntax.Array:
		return ofKinds(lang.ArrayType)
	case syntax.Index:
		if in.of(t.Child(n, 0)).Kinds == lang.StringType {
			return ofKinds(lang.StringType)
		}
		return in.unknown

	case syntax.Name:
		return in.name(n)
	case syntax.Decl:
		in.decls = append(in.decls, n) // its type depends on code further down
	case syntax.This:
		return in.ofBinding(in.names.Of[n])
	case syntax.Get, syntax.Super:
		result := in.property(n)
		if name := t.Child(n, 1); name != syntax.None {
			in.types[name] = result
		}
		return result
	case syntax.Unary:
		return in.unary(n)
	case syntax.Binary:
		return in.binary(n)
	case syntax.And, syntax.Or:
		return in.shortCircuit(t.Children(n), t.Kind(n) == syntax.Or)
	case syntax.Call:
		return in.call(t.Child(n, 0))
	case syntax.If:
		return in.conditional(n)
	case syntax.Assign:
		if t.Op(n) != syntax.NoOp {
			return in.binary(n)
		}
		return in.of(t.LastChild(n))
	case syntax.Group, syntax.Sequence, syntax.Body, syntax.Let, syntax.NamedLet, syntax.MacroUse:
		return in.of(t.LastChild(n))

	case syntax.Lambda, syntax.Function, syntax.Method:
		in.result(n) // for [Result.ResultOf], even if nothing calls it
		if t.Kind(n) == syntax.Lambda {
			return declared(lang.FunctionType, n)
		}
	case syntax.Block, syntax.Property:
		return in.types[n] // keep what its function or its Get has stored there
	default:
	}
	return Type{}
}

func (in *inferrer) conditional(n syntax.NodeID) Type {
	_, then, otherwise := in.tree.If(n)
	if in.tree.Kind(then).IsStatement() {
		return Type{}
	}
	return join(in.of(then), in.of(otherwise))
}

// list returns the type of a ListOf: a pair, unless all its elements are splices, which may be empty.
func (in *inferrer) list(n syntax.NodeID) Type {
	children := in.tree.Children(n)
	for _, element := range children[:max(len(children)-1, 0)] {
		if in.tree.Kind(element) != syntax.Splice {
			return ofKinds(lang.PairType)
		}
	}
	return in.unknown
}

func (in *inferrer) unary(n syntax.NodeID) Type {
	operand := in.tree.Child(n, 0)
	switch in.tree.Op(n) {
	case syntax.Not:
		return in.of(operand).not()
	case syntax.NonZero:
		operand = in.tree.Unwrap(operand)
		if in.tree.Kind(operand) == syntax.Number {
			return ofBool(math.Abs(in.tree.Number(operand)) > 0)
		}
		return ofKinds(lang.BoolType)
	default:
		return ofKinds(lang.FloatType)
	}
}

// binary returns the type of a Binary, or of an Assign that applies an operator.
func (in *inferrer) binary(n syntax.NodeID) Type {
	left, right := in.tree.Pair(n)
	switch in.tree.Op(n) {
	case syntax.Add:
		if kinds := in.of(left).Kinds & in.of(right).Kinds & Addable; kinds != 0 {
			return ofKinds(kinds)
		}
		return in.unknown // it fails, and one warning is enough
	case syntax.Concat:
		return in.concatenation(in.of(left), in.of(right))
	case syntax.Equal:
		return equal(in.of(left), in.of(right))
	case syntax.NotEqual:
		return equal(in.of(left), in.of(right)).not()
	case syntax.Less, syntax.LessEqual, syntax.Greater, syntax.GreaterEqual:
		return ofKinds(lang.BoolType)
	default:
		return ofKinds(lang.FloatType)
	}
}

// concatenation returns the type of a `+` that yields a string if either operand is one.
func (in *inferrer) concatenation(a, b Type) Type {
	if kinds := a.Kinds&b.Kinds&lang.FloatType | (a.Kinds|b.Kinds)&lang.StringType; kinds != 0 {
		return ofKinds(kinds)
	}
	return in.unknown // it fails
}

// Addable holds the kinds of which [syntax.Add] takes two alike.
const Addable = lang.FloatType | lang.StringType

// shortCircuit returns the type of an Or, which stops at the first true operand,
// or an And, which stops at the first false one. So in `a or b`, a gives only
// its true values, and b gives all of its own.
func (in *inferrer) shortCircuit(operands []syntax.NodeID, stopsAt bool) Type {
	var result Type
	for i, operand := range operands {
		t := in.of(operand)
		if i == len(operands)-1 || t.IsAlways(stopsAt) {
			return join(result, t)
		}
		result = join(result, t.when(stopsAt))
	}
	return in.unknown
}
