// Package compile turns an analysed file into bytecode, for every language.
//
// It makes one pass. Each node is compiled toward a [target], which says where
// its value goes, so that most values are computed in place. Registers are taken
// and freed in stack order. It relies on the resolver, and never on inference.
package compile

import (
	"slices"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
	"lectern/interp/vm"
)

// Options says how a file will be run.
type Options struct {
	// Outermost promises that the code runs in the machine's first frame, where
	// it can use globals as registers.
	Outermost bool
	// WholeProgram promises that the machine runs no other file, before or after.
	WholeProgram bool
	// Debug marks the places where a debugger may stop.
	Debug bool
	// Count, with Debug, counts the visits to each line instead of stopping there.
	Count bool
	// Inspectable lets a person read and assign every variable in scope, wherever the code pauses.
	Inspectable bool
	// Echo shows the host the value of each top-level form but the last, whose value is the result.
	Echo bool
	// Quiet leaves out the report of each top-level expression, in a language that has one.
	Quiet bool
	// Hidden is for code that is not the user's text: see [bytecode.Unit.Hidden].
	Hidden bool
	// Frozen is for a prelude, in which a builtin's name means that builtin for good.
	Frozen bool
	// Constants holds the values of the tree's Constant nodes.
	Constants []vm.Value
}

type compiler struct {
	Options
	m     *vm.Machine
	file  *analysis.File
	tree  *syntax.Tree
	names *resolve.Result
	unit  *bytecode.Unit

	rules lang.Rules
	// builtinsMayChange means that other code, such as a later entry or a form
	// given to eval, may replace a builtin that this code has inline.
	builtinsMayChange bool

	variables []variable // by BindingID
	effects   []effects  // by NodeID
	// properties holds one more than the machine's number for a name, by Symbol, once it has been asked for.
	properties []int32
	loops      map[syntax.NodeID]bool
	// macros holds the names that the file defines as macros.
	macros map[string]bool
	// getters holds the names that the file declares as getters.
	getters map[string]bool
	// defining is the Var whose initializer was begun last.
	defining syntax.NodeID

	// The code of the functions being compiled, outermost first. Each moves to
	// the unit when it is done.
	code  []bytecode.Instruction
	nodes []syntax.NodeID
	// locals holds those of the same functions, and inScope those whose scope is open.
	locals  []bytecode.Local
	inScope []openLocal

	*function
	ended []*function
}

// An openLocal is a local whose scope has not ended.
type openLocal struct {
	index   int // in the compiler's locals
	binding resolve.BindingID
}

// A function is the state of compiling one function.
type function struct {
	outer *function
	info  bytecode.Function
	// start is the position of its code in the compiler's buffer.
	start int32
	// Its locals and its scope start here in the compiler's lists.
	firstLocal, firstInScope int
	// free is the first register that is not in use.
	free bytecode.Register
	// self is the variable that holds this very closure, if that cannot change.
	self          resolve.BindingID
	isInitializer bool
	// line is the one that a debugger has been told of on every path to here, or noLine.
	line int32

	// exits are those of the innermost While or For.
	exits *loopExits

	captures     []resolve.BindingID
	captureIndex map[resolve.BindingID]int32

	fallbacks  []fallback
	intrinsics []bytecode.IntrinsicSite
	lookups    []bytecode.DeferredLookup
}

// Compile compiles a file that has no errors, for one machine. The unit's
// top-level code captures a box for each of the environment's Locals.
//
// It allocates on the machine's heap, so it needs a native or a Guard around it,
// and the unit must be loaded before the next collection.
func Compile(m *vm.Machine, file *analysis.File, options Options) *bytecode.Unit {
	t := file.Tree
	c := &compiler{
		Options:    options,
		m:          m,
		file:       file,
		tree:       t,
		names:      file.Names,
		rules:      file.Language.Rules,
		variables:  make([]variable, len(file.Names.Bindings)),
		effects:    make([]effects, len(t.Nodes)),
		properties: make([]int32, len(t.Names)),
		getters:    file.Getters(),
		unit: &bytecode.Unit{
			Tree:      t,
			Hidden:    options.Hidden,
			Functions: make([]bytecode.Function, 0, countFunctions(file.Names)),
		},
	}
	c.findGlobals()
	c.findMacros()

	c.begin(t.Root, "")
	for _, id := range file.Names.Paused {
		c.variables[id].boxed = true
		c.capture(id)
	}
	c.program(t.Root)
	c.end()
	return c.unit
}

// countFunctions returns how many a file has at most, with its top-level code.
func countFunctions(names *resolve.Result) int {
	count := 1
	for _, scope := range names.Scopes {
		if scope.Node == scope.Function {
			count++
		}
	}
	return count
}

func (c *compiler) program(n syntax.NodeID) {
	t := c.tree
	isHoisted := func(item syntax.NodeID) bool { return c.rules.HoistFunctions && t.Kind(item) == syntax.Function }
	items := t.Children(n)
	for _, item := range items {
		if isHoisted(item) {
			c.emit(item, discard)
		}
	}
	for i, item := range items {
		if isHoisted(item) {
			continue
		}
		c.step(item)
		if i == len(items)-1 && c.yieldsValue(item) {
			if t.Kind(item) == syntax.Statement {
				item = t.Child(item, 0)
			}
			// Not a tail call, so that the top level stays in every trace.
			c.add(item, bytecode.Instruction{Op: bytecode.Return, A: c.operand(item)})
			return
		}
		if c.Echo && c.isForm(item) {
			free := c.free
			c.add(item, bytecode.Instruction{Op: bytecode.Echo, A: c.operand(item)})
			c.free = free
		} else {
			c.emit(item, discard)
		}
	}
	c.constant(n, vm.Void, result)
}

// isForm reports whether an item is an expression in its own right, as in Lisp, and no statement.
func (c *compiler) isForm(item syntax.NodeID) bool {
	kind := c.tree.Kind(item)
	return kind != syntax.Statement && kind != syntax.Print && c.yieldsValue(item)
}

// yieldsValue reports whether a program's last item gives it a value.
func (c *compiler) yieldsValue(item syntax.NodeID) bool {
	switch c.tree.Kind(item) {
	case syntax.Var, syntax.Function, syntax.Macro:
		return c.tree.Has(item, syntax.YieldsName)
	case syntax.Print:
		return c.tree.Op(item) == syntax.Result
	case syntax.If:
		then := c.tree.Child(item, 1)
		return c.tree.Kind(then) != syntax.Statement && c.yieldsValue(then)
	case syntax.Block, syntax.While, syntax.For, syntax.Switch, syntax.Class, syntax.Extern:
		return false
	default:
		return true
	}
}

// begin starts a function inside the current one.
func (c *compiler) begin(n syntax.NodeID, name string) {
	f := c.spareFunction()
	*f = function{
		outer:        c.function,
		info:         bytecode.Function{Name: name, Node: n, FrameSize: bytecode.FirstArgument + 1},
		start:        int32(len(c.code)),
		firstLocal:   len(c.locals),
		firstInScope: len(c.inScope),
		free:         bytecode.FirstArgument,
		line:         noLine,

		captures: f.captures[:0], captureIndex: f.captureIndex,
		fallbacks: f.fallbacks[:0], intrinsics: f.intrinsics[:0], lookups: f.lookups[:0],
	}
	c.function = f
}

// spareFunction returns the state of one that has ended, if there is any, for its memory.
func (c *compiler) spareFunction() *function {
	last := len(c.ended) - 1
	if last < 0 {
		return &function{}
	}
	f := c.ended[last]
	c.ended = c.ended[:last]
	for _, id := range f.captures {
		delete(f.captureIndex, id)
	}
	return f
}

// end finishes the current function, and moves its code to the unit. The result is valid until the next begins.
func (c *compiler) end() *function {
	f, u := c.function, c.unit
	c.closeScope(scope{inScope: f.firstInScope})
	c.emitFallbacks()

	c.makeRoom(1 + len(c.code[f.start:]))
	u.Code, u.Nodes = append(u.Code, bytecode.Instruction{Op: bytecode.Prologue, J: 1}), append(u.Nodes, f.info.Node)
	f.info.Start = int32(len(u.Code))
	u.Code, u.Nodes = append(u.Code, c.code[f.start:]...), append(u.Nodes, c.nodes[f.start:]...)
	f.info.End = int32(len(u.Code))
	f.info.Locals, c.locals = slices.Clone(c.locals[f.firstLocal:]), c.locals[:f.firstLocal]
	u.Functions = append(u.Functions, f.info)
	for at := f.info.Start; at < f.info.End; at++ {
		if in := &u.Code[at]; in.Op == bytecode.Closure {
			u.FunctionAt(in.J).MadeAt = at
			in.J -= at
		}
	}

	shift := f.info.Start - f.start
	for _, site := range f.intrinsics {
		site.At, site.Fallback, site.FallbackEnd = site.At+shift, site.Fallback+shift, site.FallbackEnd+shift
		u.Intrinsics = append(u.Intrinsics, site)
	}
	for _, lookup := range f.lookups {
		u.Lookups = append(u.Lookups, bytecode.DeferredLookup{Start: lookup.Start + shift, Call: lookup.Call + shift})
	}
	c.code, c.nodes, c.function = c.code[:f.start], c.nodes[:f.start], f.outer
	c.ended = append(c.ended, f)
	return f
}

// makeRoom lets the unit take the instructions of the function that ends. In a large file it makes room
// for all the nodes after that too, at the rate so far. Append would copy the code many times.
func (c *compiler) makeRoom(instructions int) {
	const smallestSample = 4096
	u, done, all := c.unit, int(c.info.Node), len(c.tree.Nodes)
	if len(u.Code)+instructions <= cap(u.Code) {
		return
	}
	if len(u.Code) >= smallestSample {
		// The functions around this one have code too, which comes last.
		expected := min((len(u.Code)+len(c.code))*(all-done)/done, 4*(all-done))
		instructions = 1 + len(c.code) + expected + expected/16 + len(u.Code)/8
	}
	u.Code = slices.Grow(u.Code, instructions)
	u.Nodes = slices.Grow(u.Nodes, cap(u.Code)-len(u.Code))
}
