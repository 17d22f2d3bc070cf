package infer

import (
	"math"

	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// maxDemand bounds a chain of facts that each wait for one further down the
// text. Past it a type is unknown, which keeps the stack small.
const maxDemand = 2000

// An inferrer works out each type when it is first needed. One that is being
// worked out reads as unknown, which ends every cycle on the safe side.
type inferrer struct {
	*Result
	stores []store
	decls  []syntax.NodeID
	// unknown is any value that the language has.
	unknown Type
	demand  int
}

// Infer works out the types of a resolved tree.
func Infer(language *lang.Language, tree *syntax.Tree, names *resolve.Result, env *lang.Environment) *Result {
	r := &Result{
		language:  language,
		tree:      tree,
		names:     names,
		types:     make([]Type, len(tree.Nodes)),
		reaching:  make([]syntax.NodeID, len(tree.Nodes)),
		variables: make([]variable, len(names.Bindings)),
	}
	for id, outside := range names.Outside {
		if outside.IsPredefined() {
			r.variables[id].native = outside
		}
	}
	s := &surveyor{
		Result:  r,
		stores:  make([]store, 1, 1+len(tree.Nodes)/8),
		regions: make([]region, 1, 1+len(tree.Nodes)/8),
		class:   noClass,
	}
	s.all(tree.Children(tree.Root))
	for id, outside := range names.Outside {
		// A program that has an `eval` of its own may never reach the library's.
		v := &r.variables[id]
		r.Evaluates = r.Evaluates || outside.Evaluates && (!v.declared || v.usedEarly)
	}
	r.Open = r.Evaluates || env.HasEntries()

	in := &inferrer{Result: r, stores: s.stores, decls: make([]syntax.NodeID, 0, len(names.Bindings)), unknown: ofKinds(language.Values())}
	in.linkClasses()
	r.indexMembers(s.sites)
	// Children come before parents, so this order seldom has to look ahead.
	for n := range tree.Nodes {
		r.types[n] = in.compute(syntax.NodeID(n))
	}
	for id := range r.variables {
		in.ofBinding(resolve.BindingID(id))
	}
	for _, n := range in.decls {
		r.types[n] = r.OfBinding(names.Of[n])
	}
	in.finishMembers()
	return r
}

// of returns the type of a node whose value is used, which is never empty.
func (in *inferrer) of(n syntax.NodeID) Type {
	if t := in.types[n]; t.Kinds != 0 {
		return t
	}
	return in.lookAhead(n)
}

func (in *inferrer) lookAhead(n syntax.NodeID) Type {
	if n == syntax.None {
		return in.unknown
	}
	return in.once(&in.types[n], func() Type { return in.compute(n) })
}

// once returns the type in memo, having first computed it if need be.
func (in *inferrer) once(memo *Type, compute func() Type) Type {
	if memo.Kinds != 0 {
		return *memo
	}
	if in.demand >= maxDemand {
		return in.unknown
	}
	*memo = in.unknown
	in.demand++
	if t := compute(); t.Kinds != 0 {
		*memo = t
	}
	in.demand--
	return *memo
}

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
	case syntax.String:
		return ofKinds(lang.StringType)
	case syntax.Quoted:
		return ofKinds(lang.SymbolType)
	case syntax.Constant, syntax.Error:
		return in.unknown
	case syntax.ListOf:
		return in.list(n)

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
	case syntax.Group, syntax.Assign, syntax.Sequence, syntax.Body, syntax.Let, syntax.NamedLet, syntax.MacroUse:
		return in.of(t.Child(n, len(t.Children(n))-1))

	case syntax.Lambda, syntax.Function, syntax.Method:
		in.result(n)
		if t.Kind(n) == syntax.Lambda {
			return declared(lang.FunctionType, n)
		}
	case syntax.Block, syntax.Property:
		return in.types[n] // its parent sets it, and may have been needed already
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
		if operand = in.tree.Unwrap(operand); in.tree.Kind(operand) == syntax.Number {
			return ofBool(math.Abs(in.tree.Number(operand)) > 0)
		}
		return ofKinds(lang.BoolType)
	default:
		return ofKinds(lang.FloatType)
	}
}

func (in *inferrer) binary(n syntax.NodeID) Type {
	left, right := in.tree.Pair(n)
	switch in.tree.Op(n) {
	case syntax.Add:
		if kinds := in.of(left).Kinds & in.of(right).Kinds & Addable; kinds != 0 {
			return ofKinds(kinds)
		}
		return in.unknown // it fails, and one warning is enough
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

// Addable holds the kinds of which [syntax.Add] takes two alike.
const Addable = lang.FloatType | lang.StringType

// shortCircuit types operands of which the first with this outcome is the result.
func (in *inferrer) shortCircuit(operands []syntax.NodeID, outcome bool) Type {
	var result Type
	for i, operand := range operands {
		t := in.of(operand)
		if i == len(operands)-1 || t.IsAlways(outcome) {
			return join(result, t)
		}
		result = join(result, t.when(outcome))
	}
	return in.unknown
}
