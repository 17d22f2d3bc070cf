package build

import (
	"slices"

	"lectern/interp/bytecode"
	"lectern/interp/native/internal/arena"
	"lectern/interp/native/ir"
	"lectern/interp/vm"
)

// A Snapshot is a copy of all that a build may ask about a running program. The builder
// has nothing else, so it can work on another goroutine while the interpreter goes on.
//
// Taking one is a breadth-first search from the root. It copies a function's instructions,
// with the interpreter's notes in them, and looks at the globals, callees and shapes that
// they name. That leads to more functions, which are copied if they may be inlined.
//
// A build can also come upon something that is not there, such as a shape that an
// instruction has not been seen with. Then it makes code that does not rely on it.
type Snapshot struct {
	Root
	*workspace
	// Effort counts the nodes that the build has made, those of abandoned attempts too.
	Effort int

	// code has the functions that can be translated.
	code map[*Function][]observation
	// functions also has those that are called but not inlined. Its keys are their entry addresses.
	functions  map[uint64]*Function
	globals    map[bytecode.Register]global
	objects    map[vm.Value]object
	members    map[memberKey]member
	hasClasses bool

	observations arena.Arena[observation]
	sites        arena.Arena[site]
	// queue holds the functions of code in the order in which they were found, and size adds up their sizes.
	queue []*Function
	size  int
}

// An observation is a copy of an instruction, and of its site if it has one.
type observation struct {
	bytecode.Instruction
	site *site
}

type global struct {
	// value only tells objects apart. It must not be followed, as they may have moved.
	value      vm.Value
	isConstant bool
}

// An object is what is known of a constant.
type object struct {
	// function is that of a closure, or of a class's initializer.
	function *Function
	// template is the header of a class's instances. It is zero for anything else.
	template vm.Value
	// words are those of a literal: its header, and its bytes if it is short.
	words []vm.Value
	// native describes a native, and is otherwise zero.
	native vm.Native
}

type memberKey struct {
	shape vm.Shape
	// name and op are those of an instruction. The second is this wide so that the key is hashed in one piece.
	name, op int32
}

func keyOf(s vm.Shape, in *bytecode.Instruction) memberKey { return memberKey{s, in.N, int32(in.Op)} }

type member struct {
	vm.Member
	isFound, isOfStatics bool
	method               *Function
}

// NoteTypes is for the root of a loop at which the machine stands. It records the types that its variables have.
func (p *Program) NoteTypes(root *Root) {
	root.types = make([]ir.Rep, root.Function.FrameSize)
	for r := range root.Function.FrameSize {
		root.types[r] = kindOfValue(*p.core.Register(r)).rep
	}
}

// Snapshot prepares to build from a root. The result is good until the next.
func (p *Program) Snapshot(root Root) *Snapshot {
	if p.snapshot == nil {
		p.snapshot = &Snapshot{
			workspace: &workspace{}, code: map[*Function][]observation{}, functions: map[uint64]*Function{},
			globals: map[bytecode.Register]global{}, objects: map[vm.Value]object{}, members: map[memberKey]member{},
		}
	}
	s := p.snapshot
	s.reset()
	s.Root, s.hasClasses = root, p.core.HasClasses()
	if !root.Function.isCompilable {
		return s
	}
	s.functions[root.Function.entry()] = root.Function
	s.add(root.Function)
	for i := 0; i < len(s.queue); i++ { //nolint:intrange // the queue grows meanwhile
		p.observe(s.queue[i])
	}
	return s
}

func (s *Snapshot) reset() {
	clear(s.code)
	clear(s.functions)
	clear(s.globals)
	clear(s.objects)
	clear(s.members)
	s.observations.Reset()
	s.sites.Reset()
	s.queue, s.size, s.Effort = s.queue[:0], 0, 0
}

func (s *Snapshot) add(f *Function) {
	s.code[f], s.queue = s.observations.Slice(int(f.End-f.Start)), append(s.queue, f)
}

// observe copies a function, and adds what its instructions name.
func (p *Program) observe(f *Function) {
	s := p.snapshot
	code := s.code[f]
	// A loop at the top level needs nothing from all the code around it.
	isPartial := s.IsLoop && f == s.Function && f.Function == f.Unit.Main()
	for at := f.Start; at < f.End; at++ {
		in := &f.Unit.Code[at]
		code[at-f.Start].Instruction = *in
		if place := f.Unit.InlinePosition(at); isPartial && (place < s.At || place >= s.End) {
			continue
		}
		for _, r := range [...]bytecode.Register{in.A, in.B, in.C} {
			if r < 0 && int(-r) <= p.core.GlobalCount() { // or it is an operand that is no register
				p.observeGlobal(r)
			}
		}
		switch {
		case in.Op.NamesProperty():
		case in.Op.IsCall():
			p.observeFunction(in.K)
		case in.Op == bytecode.Closure:
			p.observeFunction(vm.AddressOf(&f.Unit.Code[at+in.J]))
		case in.Op.Has('K'):
			p.observeObject(vm.Value(in.K))
		}
		if known := f.sites[at]; known != nil || hasShapes(in) || callsRegister(in) {
			code[at-f.Start].site = p.observeSite(in, known)
		}
	}
}

func hasShapes(in *bytecode.Instruction) bool {
	return in.Op.NamesProperty() && in.Op != bytecode.Method
}

func callsRegister(in *bytecode.Instruction) bool {
	return in.Op == bytecode.Call || in.Op == bytecode.TailCall
}

// observeSite copies what is known of an instruction, if anything, and adds the shapes or builtins that the interpreter has seen.
func (p *Program) observeSite(in *bytecode.Instruction, known *site) *site {
	s := p.snapshot
	copied := s.sites.New()
	if known != nil {
		known.shapes = slices.DeleteFunc(known.shapes, func(shape vm.Shape) bool { return !p.core.IsShape(shape) })
		*copied = *known
	}
	if callsRegister(in) {
		copied.builtins = slices.DeleteFunc(p.core.BuiltinsCalled(in), func(r bytecode.Register) bool { return !p.IsConstant(r) })
		for _, r := range copied.builtins {
			p.observeGlobal(r)
		}
	}
	if !hasShapes(in) {
		return copied
	}
	copied.shapes = p.core.AppendShapesSeen(slices.Clone(copied.shapes), in)
	if known != nil {
		known.shapes = slices.Clone(copied.shapes) // the interpreter's table may lose them
	}
	for _, shape := range copied.shapes {
		if _, isKnown := s.members[keyOf(shape, in)]; isKnown {
			continue
		}
		m := member{isOfStatics: p.core.IsStatics(shape)}
		m.Member, m.isFound = p.core.FindMember(shape, in)
		if m.isFound && (m.Kind == vm.InClass || m.Kind == vm.InGetter) {
			m.method = p.observeFunction(p.core.MethodEntry(shape, in))
		}
		s.members[keyOf(shape, in)] = m
	}
	return copied
}

// observeFunction returns the function that starts at an address, or nil.
func (p *Program) observeFunction(entry uint64) *Function {
	s := p.snapshot
	if f := s.functions[entry]; f != nil {
		return f
	}
	f := p.functionAt(entry)
	if f == nil {
		return nil
	}
	s.functions[entry] = f
	fits := f.size <= largestInlined && f.size*nodesPerInstruction <= s.Budget && s.size <= s.Budget
	if f.isCompilable && s.Budget > 0 && (f.isTrivial() || fits) {
		s.add(f)
		s.size += f.size
	}
	return f
}

func (p *Program) observeGlobal(r bytecode.Register) {
	if _, isKnown := p.snapshot.globals[r]; !isKnown {
		g := global{*p.core.Global(r), p.IsConstant(r)}
		p.snapshot.globals[r] = g
		if g.isConstant {
			p.observeObject(g.value)
		}
	}
}

func (p *Program) observeObject(v vm.Value) {
	var o object
	switch {
	case v.IsNative():
		o.native = *p.core.Native(v)
	case kindOfValue(v) == closureKind:
		o.function = p.observeFunction(uint64(p.core.Word(v, vm.EntryWord)))
	case v.IsString():
		o.words = []vm.Value{p.core.Word(v, 0)}
		for i := 0; v.Len() <= vm.LongestCopied && i*vm.WordSize < v.Len(); i++ {
			o.words = append(o.words, p.core.Word(v, int32(i+1)))
		}
	case v.Kind() == vm.ClassKind:
		o.template = p.core.Word(v, vm.TemplateWord)
		if initializer := p.core.Word(v, vm.InitializerWord); initializer != vm.Nil {
			o.function = p.observeFunction(uint64(p.core.Word(initializer, vm.EntryWord)))
		}
	default:
		return
	}
	p.snapshot.objects[v] = o
}

// ReliesOn reports whether a build may rely on a unit or a shape for which a test holds.
func (s *Snapshot) ReliesOn(isUnit func(*bytecode.Unit) bool, isShape func(vm.Shape) bool) bool {
	for _, f := range s.functions {
		if isUnit(f.Unit) {
			return true
		}
	}
	for key, m := range s.members {
		if isShape(key.shape) || m.isFound && m.Kind == vm.InInstance && isShape(vm.Shape(m.Detail)) {
			return true
		}
	}
	for _, o := range s.objects {
		if o.template != 0 && isShape(vm.Shape(o.template)) {
			return true
		}
	}
	return false
}
