package build

import (
	"math"
	"slices"

	"lectern/interp/native/ir"
	"lectern/interp/vm"
)

// A path remembers what it has computed, loaded and checked, so that it does none
// of that twice. The technique is value numbering. In
//
//	p.x = 1; print p.x + p.y;
//
// the shape of p is checked once, and p.x is never loaded.

// A fact says that an operation on some nodes has a known value. For a Guard, it
// says that the condition holds.
type fact struct {
	factKey
	value *ir.Node
}

type factKey struct {
	factClass
	a, b *ir.Node
}

// A factClass is the part of a key that is the same in every attempt.
type factClass struct {
	op        ir.Op
	region    region
	condition ir.Condition
	offset    int32
}

// A region is a sort of word on the heap. A store changes no word of another sort.
type region uint8

const (
	immutable region = iota
	fields
	boxes
	shapes
	pairs
	// arrays are the length of an array, and the word that refers to its elements.
	arrays
)

// These bound the time that a search takes, and the values that are kept in registers.
// A loop with much inlined in it needs more facts, or it would check everything in each round.
const (
	fewFacts, manyFacts = 40, 160
	budgetForManyFacts  = 1000
)

func (f *fact) isStoredDouble() bool {
	return f.op == ir.Load && f.region != immutable && f.value.Rep == ir.Float
}

func (p *path) find(key factKey) *fact {
	for i := len(p.facts) - 1; i >= 0; i-- {
		if f := &p.facts[i]; f.a == key.a && f.factKey == key {
			return f
		}
	}
	return nil
}

func (p *path) learn(key factKey, value *ir.Node) {
	if known := p.find(key); known != nil {
		known.value = value
		return
	}
	if len(p.facts) == p.mostFacts {
		oldest := slices.IndexFunc(p.facts, func(f fact) bool { return f.region != shapes })
		p.facts = slices.Delete(p.facts, max(oldest, 0), max(oldest, 0)+1)
	}
	p.facts = append(p.facts, fact{key, value})
}

// emit adds a node to the current block.
func (b *builder) emit(op ir.Op, rep ir.Rep, args ...*ir.Node) *ir.Node {
	n := b.Graph.New(op, rep, args...)
	n.Source = b.source()
	b.path.block.Nodes = b.Graph.Append(b.path.block.Nodes, n)
	return n
}

// compute is emit for an operation whose result depends only on its one or two arguments.
func (b *builder) compute(op ir.Op, rep ir.Rep, args ...*ir.Node) *ir.Node {
	x, y := args[0], args[len(args)-1]
	if x.Op == ir.Constant && y.Op == ir.Constant {
		if bits, folded := fold(op, x.Imm, y.Imm); folded {
			return b.constantNode(rep, bits)
		}
	}
	key := factKey{factClass{op: op}, x, y}
	if known := b.path.find(key); known != nil && known.value.Rep == rep {
		return known.value
	}
	n := b.emit(op, rep, args...)
	b.path.learn(key, n)
	return n
}

// fold does an operation on constants at once.
func fold(op ir.Op, x, y int64) (_ int64, folded bool) {
	f, g := math.Float64frombits(uint64(x)), math.Float64frombits(uint64(y))
	float := func(f float64) (int64, bool) { return int64(vm.Float(f)), true }
	switch op {
	case ir.Add:
		return x + y, true
	case ir.Subtract:
		return x - y, true
	case ir.Multiply:
		return x * y, true
	case ir.And:
		return x & y, true
	case ir.ShiftRight:
		return int64(uint64(x) >> y), true
	case ir.FloatAdd:
		return float(f + g)
	case ir.FloatSubtract:
		return float(f - g)
	case ir.FloatMultiply:
		return float(f * g)
	case ir.FloatDivide:
		return float(f / g)
	case ir.FloatNegate:
		return float(-f)
	case ir.IntToFloat:
		return float(float64(x))
	case ir.FloatToBits, ir.BitsToFloat:
		return x, true
	default:
		return 0, false
	}
}

func (b *builder) emitLoad(rep ir.Rep, base *ir.Node, offset int64) *ir.Node {
	n := b.emit(ir.Load, rep, base)
	n.Imm = offset
	return n
}

func (b *builder) loadContext(word int64) *ir.Node {
	return b.emitLoad(ir.Raw, b.pins[ir.Context], word*vm.WordSize)
}

func (b *builder) storeContext(word int64, v *ir.Node) {
	b.emit(ir.Store, ir.NoValue, b.pins[ir.Context], v).Imm = word * vm.WordSize
}

func wordKey(op ir.Op, object *ir.Node, word int32, in region) factKey {
	return factKey{factClass: factClass{op: op, region: in, offset: word * vm.WordSize}, a: object}
}

func (b *builder) loadOnce(key factKey, rep ir.Rep) *ir.Node {
	if known := b.path.find(key); known != nil {
		return known.value
	}
	n := b.emit(key.op, rep, key.a)
	n.Imm = int64(key.offset)
	b.path.learn(key, n)
	return n
}

// load returns the value in a word of an object.
func (b *builder) load(object *ir.Node, word int32, in region) *ir.Node {
	return b.loadOnce(wordKey(ir.Load, object, word, in), ir.Tagged)
}

// loadRaw returns a word that is no value and never changes, such as a closure's entry address.
func (b *builder) loadRaw(object *ir.Node, word int32) *ir.Node {
	return b.loadOnce(wordKey(ir.Load, object, word, immutable), ir.Raw)
}

// store puts a value in a word of an object, and forgets the same word of each that may be that object.
func (b *builder) store(object *ir.Node, word int32, in region, v *ir.Node) {
	key := wordKey(ir.Load, object, word, in)
	b.emit(ir.Store, ir.NoValue, object, b.storable(v)).Imm = int64(key.offset)
	if in != immutable {
		b.path.facts = slices.DeleteFunc(b.path.facts, func(f fact) bool { return f.factClass == key.factClass && mayAlias(f.a, object) })
	}
	b.path.learn(key, v)
}

// mayAlias reports whether two pointers can be equal. A pointer that is older than an object cannot point to it.
func mayAlias(x, y *ir.Node) bool {
	if x.ID > y.ID {
		x, y = y, x
	}
	return x == y || y.Op != ir.Allocate
}

// allocate returns a new object, whose words are zero. Its first use must be a store to its first word.
func (b *builder) allocate(k kind, bytes *ir.Node) *ir.Node {
	object := b.emit(ir.Allocate, ir.Pointer, bytes)
	object.Tag, object.Exit = k.tag, b.exit(HeapFull)
	object.Exit.Values = b.Graph.Append(object.Exit.Values, bytes)
	return object
}

// newObject returns an object that holds the given words. The first is a header, but for a pair.
func (b *builder) newObject(k kind, in region, words ...*ir.Node) *ir.Node {
	for i, v := range words {
		words[i] = b.narrow(v)
	}
	object := b.allocate(k, b.raw(int64(len(words))*vm.WordSize))
	for i, v := range words {
		if v.Rep == ir.Raw {
			b.store(object, int32(i), immutable, v)
		} else {
			b.store(object, int32(i), in, v)
		}
	}
	return object
}
