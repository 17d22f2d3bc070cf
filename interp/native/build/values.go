package build

import (
	"math/bits"

	"lectern/interp/bytecode"
	"lectern/interp/native/ir"
	"lectern/interp/vm"
)

// A value is boxed in memory, and stays so until its type has been checked. From
// then on the path has its unboxed form, whose representation shows the type:
//
//	kind      check of the word v                unboxed as
//	double    v <= NaN, unsigned                 the same bits, in a float register
//	int       v - IntZero fits in 48 bits        v - IntZero
//	pointer   v - tag has no bit above the 48th  v - tag
//
// An unboxed int may use all 64 bits. So (modulo (* a b) m) stays fast when only
// the product is large. It is checked again, to be small, before it is boxed.

// A kind is a type that values can be unboxed for. The zero kind is any value, boxed.
type kind struct {
	rep ir.Rep
	tag uint64
}

var (
	floatKind    = kind{rep: ir.Float}
	intKind      = kind{rep: ir.Int}
	pairKind     = kind{ir.Pointer, uint64(vm.PairTag)}
	stringKind   = kind{ir.Pointer, uint64(vm.StringTag)}
	closureKind  = kind{ir.Pointer, uint64(vm.ClosureTag)}
	instanceKind = kind{ir.Pointer, uint64(vm.InstanceTag)}
	objectKind   = kind{ir.Pointer, uint64(vm.ObjectTag)}
)

// smallBits is the size of an int that fits in a value.
const smallBits = vm.TagShift

func kindOf(v *ir.Node) kind {
	switch {
	case v.Rep == ir.Float || v.Rep == ir.Int:
		return kind{rep: v.Rep}
	case v.Tag != 0:
		return kind{ir.Pointer, v.Tag}
	default:
		return kind{}
	}
}

func kindOfValue(v vm.Value) kind {
	switch {
	case v.IsFloat():
		return floatKind
	case v.IsSmallInt():
		return intKind
	case v >= vm.PairTag:
		return kind{ir.Pointer, uint64(v &^ vm.PayloadMask)}
	default:
		return kind{}
	}
}

// constantNode returns the one node for a constant, so that equal constants are equal nodes.
func (b *builder) constantNode(rep ir.Rep, imm int64) *ir.Node {
	if b.constants[rep] == nil {
		b.constants[rep] = map[int64]*ir.Node{}
	}
	n := b.constants[rep][imm]
	if n == nil {
		n = b.Graph.New(ir.Constant, rep)
		n.Imm, n.Bits = imm, uint8(bits.Len64(uint64(imm^imm>>63))+1)
		if rep == ir.Tagged {
			n.Tag = kindOfValue(vm.Value(imm)).tag
		}
		b.constants[rep][imm] = n
	}
	return n
}

func (b *builder) raw(n int64) *ir.Node        { return b.constantNode(ir.Raw, n) }
func (b *builder) bits(v vm.Value) *ir.Node    { return b.raw(int64(v)) }
func (b *builder) integer(n int64) *ir.Node    { return b.constantNode(ir.Int, n) }
func (b *builder) double(f float64) *ir.Node   { return b.value(vm.Float(f)) }
func (b *builder) boolean(holds bool) *ir.Node { return b.value(vm.Bool(holds)) }

// value returns the node of a value that never moves.
func (b *builder) value(v vm.Value) *ir.Node {
	switch {
	case v.IsFloat():
		return b.constantNode(ir.Float, int64(v))
	case v.IsSmallInt():
		return b.integer(v.SmallInt())
	default:
		return b.constantNode(ir.Tagged, int64(v))
	}
}

// Objects move, so code cannot hold their addresses. It holds a recipe for finding
// one instead: a constant global, or a word of another object that never changes.
// An inlined call seldom needs its closure, so mostly only Go follows the recipe, at an exit.

// constantGlobal returns the node of a global that keeps its value.
func (b *builder) constantGlobal(global bytecode.Register, v vm.Value) *ir.Node {
	b.Globals = appendNew(b.Globals, global)
	k := kindOfValue(v)
	if k.rep != ir.Pointer {
		return b.value(v)
	}
	if b.recipes[global] == nil {
		n := b.Graph.New(ir.Recipe, ir.Tagged)
		n.Imm, n.Tag = int64(global), k.tag
		b.recipes[global] = n
	}
	return b.recipes[global]
}

// wordRecipe returns the recipe for a word of an object.
func (b *builder) wordRecipe(object *ir.Node, word int32, k kind) *ir.Node {
	n := b.Graph.New(ir.Recipe, ir.Tagged, object)
	n.Imm, n.Tag = int64(word), k.tag
	return n
}

// isConstant reports whether a node has the same value throughout, and so outlasts a call.
func isConstant(v *ir.Node) bool { return v.Op == ir.Constant || v.Op == ir.Recipe && len(v.Args) == 0 }

// knownValue returns the value that a constant had at the snapshot.
func (b *builder) knownValue(v *ir.Node) (_ vm.Value, isKnown bool) {
	switch {
	case !isConstant(v) || v.Rep != ir.Tagged:
		return vm.Nil, false
	case v.Op == ir.Recipe:
		return b.globals[bytecode.Register(v.Imm)].value, true
	default:
		return vm.Value(v.Imm), true
	}
}

// follow emits the loads of a recipe. It returns any other node as it is.
func (b *builder) follow(v *ir.Node) *ir.Node {
	switch {
	case v.Op != ir.Recipe:
		return v
	case len(v.Args) == 0:
		// The fact is kept apart from loads, so that it stays boxed.
		key := factKey{factClass: factClass{op: ir.Recipe}, a: v}
		if known := b.path.find(key); known != nil {
			return known.value
		}
		n := b.emitLoad(ir.Tagged, b.pins[ir.Globals], v.Imm*vm.WordSize)
		b.path.learn(key, n)
		return n
	default:
		return b.follow(b.load(b.assume(v.Args[0], kindOf(v.Args[0])), int32(v.Imm), immutable))
	}
}

// is returns the test of whether a value has a kind.
func (b *builder) is(v *ir.Node, k kind) test {
	switch known := kindOf(v); {
	case known != (kind{}):
		return b.always(known == k)
	case v.Op == ir.Constant: // a number may have been boxed
		return b.always(kindOfValue(vm.Value(v.Imm)) == k)
	case k == floatKind:
		return test{unsigned(ir.Less | ir.Equal), v, b.bits(vm.NaN)}
	case k == intKind:
		return b.isSmall(b.unbox(v, k))
	default:
		return b.hasNone(b.unbox(v, k), ^vm.PayloadMask)
	}
}

func (b *builder) isSmall(n *ir.Node) test {
	return test{ir.Condition{Comparison: ir.FitsIn, Outcomes: ir.Equal}, n, b.raw(smallBits)}
}

// unbox checks nothing. For a value of another kind, it gives junk that [builder.is] refuses.
func (b *builder) unbox(v *ir.Node, k kind) *ir.Node {
	var n *ir.Node
	switch k.rep {
	case ir.Float:
		n = b.compute(ir.BitsToFloat, ir.Float, v)
	case ir.Int:
		n = b.compute(ir.Subtract, ir.Int, v, b.bits(vm.IntZero))
	default:
		n = b.compute(ir.Subtract, ir.Pointer, v, b.raw(int64(k.tag)))
		n.Tag = k.tag
	}
	if n.Op != ir.Constant {
		n.Origin, n.Bits = v.Origin, smallBits
	}
	return n
}

// assume returns a value in the representation of a kind that it is known to have.
func (b *builder) assume(v *ir.Node, k kind) *ir.Node {
	v = b.follow(v)
	switch {
	case k == kind{}:
		return b.box(v)
	case v.Rep == k.rep && v.Tag == k.tag:
		return v
	}
	unboxed := b.unbox(b.box(v), k)
	if v.Op != ir.Constant {
		b.replace(v, unboxed)
	}
	return unboxed
}

// expect is assume behind a guard.
func (b *builder) expect(v *ir.Node, k kind) *ir.Node {
	b.guard(b.is(v, k))
	return b.assume(v, k)
}

// box returns a value as the interpreter would store it.
func (b *builder) box(v *ir.Node) *ir.Node {
	// A boxed form that was made just now is worth keeping in its register a little longer.
	const recent = 16
	v = b.narrow(b.follow(v))
	if v.Origin.Rep == ir.Tagged && (v == v.Origin || b.Graph.Nodes-int(v.Origin.ID) < recent) {
		return v.Origin
	}
	switch v.Rep {
	case ir.Float:
		return b.compute(ir.FloatToBits, ir.Tagged, v)
	case ir.Int:
		return b.compute(ir.Add, ir.Tagged, v, b.bits(vm.IntZero))
	case ir.Pointer:
		return b.compute(ir.Add, ir.Tagged, v, b.raw(int64(v.Tag)))
	default:
		return v
	}
}

// storable is box for a store, which can take a double straight from its register.
func (b *builder) storable(v *ir.Node) *ir.Node {
	if v.Rep == ir.Float {
		return v
	}
	return b.box(v)
}

// narrow guards that an int is small. It returns any other value as it is.
func (b *builder) narrow(v *ir.Node) *ir.Node {
	if v.Rep != ir.Int || v.Bits <= smallBits {
		return v
	}
	b.exitUnless(b.isSmall(v), WideInt)
	return b.assumeSmall(v)
}

// assumeSmall returns a new node, since the old one is not known to be small on other paths.
func (b *builder) assumeSmall(v *ir.Node) *ir.Node {
	if v.Bits <= smallBits {
		return v
	}
	small := b.compute(ir.Copy, ir.Int, v)
	small.Origin, small.Bits = v.Origin, smallBits
	b.replace(v, small)
	return small
}

// functionOf returns the function of a value that is known to be a closure of it, or nil.
func (b *builder) functionOf(v *ir.Node) *Function {
	if kindOf(v) != closureKind {
		return nil
	}
	if closure, isKnown := b.knownValue(v); isKnown {
		return b.use(b.objects[closure].function)
	}
	if entry := b.path.find(wordKey(ir.Load, v, vm.EntryWord, immutable)); entry != nil && entry.value.Op == ir.Constant {
		return b.functions[uint64(entry.value.Imm)]
	}
	return b.methods[v]
}

func (b *builder) learnFunction(closure *ir.Node, f *Function) {
	b.path.learn(wordKey(ir.Load, closure, vm.EntryWord, immutable), b.raw(int64(f.entry())))
}

// addressOf returns the address of an instruction in the current unit.
func (b *builder) addressOf(at int32) *ir.Node {
	return b.raw(int64(vm.AddressOf(&b.frame.function.Unit.Code[at])))
}

// use notes that the code relies on a function's unit. It returns the function, which may be nil.
func (b *builder) use(f *Function) *Function {
	if f != nil {
		b.Units = appendNew(b.Units, f.Unit)
	}
	return f
}
