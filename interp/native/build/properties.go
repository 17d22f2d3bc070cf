package build

import (
	"math/bits"
	"slices"

	"lectern/interp/bytecode"
	"lectern/interp/native/cpu"
	"lectern/interp/native/ir"
	"lectern/interp/vm"
)

// An instruction that names a property is compiled for the shapes that it has met:
//
//	one       a guard on the shape, and then one load, or a call that can be inlined
//	a few     a test for each: a polymorphic inline cache
//	many      a search in the machine's member cache, as the interpreter does

// mostShapes returns how many are "a few". A call has to jump somewhere by the shape
// anyway, so its tests cost less, and they let trivial methods be inlined.
func mostShapes(in *bytecode.Instruction) int {
	if in.Op.IsCall() {
		return 16
	}
	return 6
}

// mostShapeFailures is how often a site may meet new shapes before it counts as having many.
const mostShapeFailures = 3

func (b *builder) property(in *bytecode.Instruction) {
	// The shape is in an instance's header. For `super`, it is in the class's template.
	var seen []vm.Shape
	if site := b.site(); site != nil {
		seen = site.shapes
	}
	if isSuper(in) {
		class := in.A
		if in.Op == bytecode.InvokeSuperGetter {
			class = in.B + bytecode.OwnClosure
		}
		b.propertyByShape(in, wordKey(ir.Load32, b.assume(b.get(class), objectKind), vm.TemplateWord, shapes), seen)
		return
	}

	// A class has its properties in an instance, its statics.
	ofInstances, ofStatics := make([]vm.Shape, 0, 8), []vm.Shape(nil)
	for _, s := range seen {
		if b.members[keyOf(s, in)].isOfStatics {
			ofStatics = append(ofStatics, s)
		} else {
			ofInstances = append(ofInstances, s)
		}
	}
	ofClass := func() {
		class := b.expect(b.get(in.C), objectKind)
		if v, _ := b.knownValue(b.get(in.C)); b.objects[v].template == 0 {
			b.guard(b.isClass(class))
		}
		statics := b.expect(b.load(class, vm.StaticsWord, immutable), instanceKind)
		b.propertyByShape(in, wordKey(ir.Load32, statics, 0, shapes), ofStatics)
	}
	if len(ofStatics) > 0 || kindOf(b.get(in.C)) == objectKind {
		b.when(b.is(b.get(in.C), instanceKind).not(), ofClass)
	}
	if !b.path.hasEnded {
		b.propertyByShape(in, wordKey(ir.Load32, b.expect(b.get(in.C), instanceKind), 0, shapes), ofInstances)
	}
}

func isSuper(in *bytecode.Instruction) bool {
	return in.Op == bytecode.GetSuper || in.Op == bytecode.InvokeSuperGetter
}

// propertyByShape translates an instruction, given the word that has its shape and the shapes that it has met.
func (b *builder) propertyByShape(in *bytecode.Instruction, shapeKey factKey, seen []vm.Shape) {
	holder, shape := shapeKey.a, b.loadOnce(shapeKey, ir.Raw)
	if shape.Op == ir.Constant {
		if _, isKnown := b.members[keyOf(vm.Shape(shape.Imm), in)]; isKnown {
			b.member(in, holder, vm.Shape(shape.Imm))
			return
		}
		if !b.CompilesUnreached && b.failures() <= mostShapeFailures {
			b.leave(Failed) // which notes the shape for the next snapshot
			return
		}
		shape = b.emit(ir.Load32, ir.Raw, holder)
		shape.Imm = int64(shapeKey.offset)
		b.searchMemberCache(in, holder, shape)
		return
	}

	if len(seen) == 0 && b.leaveIfUnreached() {
		return
	}
	if len(seen) == 0 || len(seen) > mostShapes(in) || b.failures() > mostShapeFailures {
		b.searchMemberCache(in, holder, shape)
		return
	}

	groups := b.groupShapes(in, seen)
	if len(groups) > 2 { // so many callees would use up the budget, and each is seldom the one
		defer func(old bool) { b.inlinesOnlyTrivial = old }(b.inlinesOnlyTrivial)
		b.inlinesOnlyTrivial = true
	}
	for i, group := range groups {
		var paths []*path
		for j, s := range group {
			found := func() {
				b.path.learn(shapeKey, b.shapeNode(s))
				paths = b.setAside(paths)
			}
			if i < len(groups)-1 || j < len(group)-1 {
				b.when(same(shape, b.shapeNode(s)), found)
			} else {
				b.guard(same(shape, b.shapeNode(s)))
				found()
			}
		}
		if rest := b.path; b.rejoin(paths) {
			b.member(in, holder, group[0])
			b.resume(rest)
		}
	}
}

// groupShapes puts together the shapes for which an instruction has the same code.
// A trivial method is still inlined for each, as it gains most from knowing the shape.
func (b *builder) groupShapes(in *bytecode.Instruction, all []vm.Shape) (groups [][]vm.Shape) {
	areAlike := func(s, t vm.Shape) bool {
		m, n := b.members[keyOf(s, in)], b.members[keyOf(t, in)]
		switch {
		case !m.isFound || !n.isFound || m.Kind != n.Kind || m.Word != n.Word:
			return false
		case m.Kind == vm.InClass:
			return m == n && m.method != nil && !m.method.isTrivial()
		default:
			return m.Kind == vm.InInstance && vm.Shape(m.Detail) == s && vm.Shape(n.Detail) == t
		}
	}
	for _, s := range all {
		if i := slices.IndexFunc(groups, func(group []vm.Shape) bool { return areAlike(group[0], s) }); i >= 0 {
			groups[i] = append(groups[i], s)
		} else {
			groups = append(groups, []vm.Shape{s})
		}
	}
	return groups
}

func (b *builder) shapeNode(s vm.Shape) *ir.Node {
	b.Shapes = appendNew(b.Shapes, s)
	return b.raw(int64(uint32(s)))
}

// member translates an instruction for a holder of one shape: an instance, or for `super` a class.
func (b *builder) member(in *bytecode.Instruction, holder *ir.Node, s vm.Shape) {
	m := b.members[keyOf(s, in)]
	switch {
	case !m.isFound: // an error, or a store that needs a new shape or more room
		if !b.leaveIfUnreached() {
			b.askGo()
		}
	case m.Kind == vm.InClass, m.Kind == vm.InGetter && (in.Op == bytecode.InvokeGetter || in.Op == bytecode.InvokeSuperGetter):
		class := holder
		if !isSuper(in) {
			class = b.wordRecipe(holder, vm.ClassWord, objectKind)
		}
		for range m.Hops {
			class = b.wordRecipe(class, vm.OuterWord, objectKind)
		}
		method := b.wordRecipe(class, m.Word, closureKind)
		b.methods[method] = b.use(m.method)
		if m.Kind == vm.InGetter {
			b.callClosure(method, b.receiverOf(in), nil)
		} else {
			b.useMethod(in, method)
		}
	case m.Kind != vm.InInstance && m.Kind != vm.InRecord:
		b.leave(Unsupported)
	default:
		if m.Kind == vm.InRecord {
			holder = b.assume(b.load(holder, int32(m.Detail), fields), objectKind)
		}
		if in.Op != bytecode.SetField {
			b.useField(in, b.load(holder, m.Word, fields))
			return
		}
		b.store(holder, m.Word, fields, b.narrow(b.get(in.A)))
		if next := vm.Shape(m.Detail); m.Kind == vm.InInstance && next != s {
			b.changeShape(holder, b.shapeNode(s), b.shapeNode(next))
		}
		b.goOn()
	}
}

// changeShape stores an instance's new shape. Any other that may have had the old one may be the same instance.
func (b *builder) changeShape(instance, from, to *ir.Node) {
	b.emit(ir.Store32, ir.NoValue, instance, to)
	key := wordKey(ir.Load32, instance, 0, shapes)
	b.path.facts = slices.DeleteFunc(b.path.facts, func(f fact) bool {
		if f.factClass != key.factClass || !mayAlias(f.a, instance) {
			return false
		}
		return f.value == from || f.value.Op != ir.Constant || from.Op != ir.Constant
	})
	b.path.learn(key, to)
}

// useField finishes an instruction that reads a property, which is a field.
func (b *builder) useField(in *bytecode.Instruction, field *ir.Node) {
	switch in.Op {
	case bytecode.GetField, bytecode.InvokeGetter:
		b.finish(field)
	case bytecode.Invoke:
		b.callValue(field)
	default:
		b.set(in.B+bytecode.OwnClosure, b.value(vm.Nil))
		b.set(in.B+bytecode.Receiver, field)
		b.goOn()
	}
}

// useMethod finishes an instruction that reads a property, which is a method.
func (b *builder) useMethod(in *bytecode.Instruction, method *ir.Node) {
	receiver := b.receiverOf(in)
	switch in.Op {
	case bytecode.GetField, bytecode.InvokeGetter, bytecode.InvokeSuperGetter:
		b.finish(b.newObject(objectKind, immutable, b.bits(vm.BoundHeader), method, receiver))
	case bytecode.Invoke:
		b.callClosure(method, receiver, nil)
	default:
		b.set(in.B+bytecode.OwnClosure, method)
		b.set(in.B+bytecode.Receiver, receiver)
		b.goOn()
	}
}

func (b *builder) receiverOf(in *bytecode.Instruction) *ir.Node {
	if in.Op == bytecode.InvokeSuperGetter {
		return b.get(in.B + bytecode.Receiver)
	}
	return b.get(in.C)
}

func (b *builder) bind(in *bytecode.Instruction) {
	method, receiver := b.get(in.B+bytecode.OwnClosure), b.get(in.B+bytecode.Receiver)
	b.finish(b.newObject(objectKind, immutable, b.bits(vm.BoundHeader), method, receiver))
}

// searchMemberCache finds fields in the instance and methods in its class. It asks
// Go for the rest, and for whatever the cache lacks.
func (b *builder) searchMemberCache(in *bytecode.Instruction, holder, shape *ir.Node) {
	raw := func(op ir.Op, x, y *ir.Node) *ir.Node { return b.emit(op, ir.Raw, x, y) }
	half := func(base *ir.Node, offset int64) *ir.Node {
		n := b.emit(ir.Load32, ir.Raw, base)
		n.Imm = offset
		return n
	}
	if in.Op == bytecode.SetField {
		b.narrow(b.get(in.A))
	}
	factor, addend := vm.MemberHash(in)
	index := raw(ir.And, raw(ir.Add, raw(ir.Multiply, shape, b.raw(factor)), b.raw(addend)), b.loadContext(cpu.MemberMask))
	entry := raw(ir.Add, raw(ir.ShiftLeft, index, b.raw(int64(bits.TrailingZeros64(uint64(vm.MemberSize))))), b.loadContext(cpu.Members))
	b.seldom(same(b.emitLoad(ir.Raw, entry, vm.MemberKey), raw(ir.Add, shape, b.raw(int64(in.N)<<32))).not(), b.askGo)

	use := raw(ir.And, half(entry, vm.MemberUse), b.raw(0xFFFF))
	isIn := func(k vm.MemberKind) test { return same(use, b.raw(int64(k)<<8|int64(in.Op))) }
	// The collector does not know these addresses, so nothing may allocate while they are in use.
	addressIn := func(object *ir.Node) *ir.Node {
		return raw(ir.Add, raw(ir.ShiftLeft, half(entry, vm.MemberWord), b.raw(3)), object)
	}
	if in.Op == bytecode.InvokeGetter {
		b.when(isIn(vm.InGetter), func() {
			b.seldom(same(half(entry, vm.MemberHops), b.raw(0)).not(), b.askGo)
			class := b.assume(b.load(holder, vm.ClassWord, immutable), objectKind)
			b.callClosure(b.assume(b.emitLoad(ir.Tagged, addressIn(class), 0), closureKind), b.get(in.C), nil)
		})
	} else if in.Op != bytecode.SetField {
		b.branch(isIn(vm.InClass), in.Op == bytecode.GetField, func() {
			b.seldom(same(half(entry, vm.MemberHops), b.raw(0)).not(), b.askGo)
			class := holder
			if !isSuper(in) {
				class = b.assume(b.load(holder, vm.ClassWord, immutable), objectKind)
			}
			b.useMethod(in, b.assume(b.emitLoad(ir.Tagged, addressIn(class), 0), closureKind))
		})
		b.path.block.Cold = b.path.block.Cold || in.Op != bytecode.GetField
	}
	b.seldom(isIn(vm.InInstance).not(), b.askGo)
	if in.Op != bytecode.SetField {
		b.useField(in, b.emitLoad(ir.Tagged, addressIn(holder), 0))
		return
	}
	b.emit(ir.Store, ir.NoValue, addressIn(holder), b.storable(b.get(in.A)))
	b.path.facts = slices.DeleteFunc(b.path.facts, func(f fact) bool { return f.region == fields })
	b.changeShape(holder, shape, half(entry, vm.MemberDetail))
	b.goOn()
}
