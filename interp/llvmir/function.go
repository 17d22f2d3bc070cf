package llvmir

import (
	"fmt"
	"strconv"
	"strings"

	"lectern/analysis"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// A value is a register, or a constant if it has no register.
type value struct {
	register string
	constant float64
}

func (v value) isConstant() bool { return v.register == "" }

func (v value) String() string {
	if v.isConstant() {
		return literal(v.constant)
	}
	return v.register
}

// A variable is just its value unless it changes. Then it is a slot on the
// stack, which LLVM's mem2reg pass turns back into values.
type variable struct {
	value value
	slot  string
}

// A function is one that is being written. Its registers and blocks have the
// names that the LLVM tutorial gives them.
type function struct {
	*writer
	tree      *syntax.Tree
	names     *resolve.Result
	variables map[resolve.BindingID]variable
	// taken holds the local names in use, each with the last number tried after it.
	taken map[string]int

	slots, code strings.Builder
	block       string
}

func (w *writer) function(file *analysis.File, symbol, attributes string, parameters []syntax.NodeID, body syntax.NodeID) string {
	f := &function{
		writer: w, tree: file.Tree, names: file.Names,
		variables: map[resolve.BindingID]variable{}, taken: map[string]int{},
	}
	registers, list := make([]string, len(parameters)), make([]string, len(parameters))
	for i, parameter := range parameters {
		registers[i] = "%" + f.fresh(f.tree.Name(parameter))
		list[i] = "double " + registers[i]
	}
	entry := f.fresh("entry")
	f.block = entry
	for i, parameter := range parameters {
		f.bind(parameter, value{register: registers[i]}, false)
	}
	f.emit("ret double %s", f.value(body))
	return fmt.Sprintf("define double %s(%s)%s {\n%s:\n%s%s}\n", symbol, strings.Join(list, ", "), attributes, entry, &f.slots, &f.code)
}

const longestStem = 100

// fresh returns an unused name for a register or a block.
func (f *function) fresh(stem string) string {
	// LLVM cuts a local name off at 1,024 bytes, and two would then be the same.
	stem = stem[:min(len(stem), longestStem)]
	for name := stem; ; name = stem + strconv.Itoa(f.taken[stem]) {
		if _, used := f.taken[name]; !used {
			f.taken[name] = 0
			return name
		}
		f.taken[stem]++
	}
}

func (f *function) emit(format string, operands ...any) {
	fmt.Fprintf(&f.code, "  "+format+"\n", operands...)
}

// compute emits an instruction that has a result.
func (f *function) compute(stem, format string, operands ...any) value {
	register := "%" + f.fresh(stem)
	f.emit("%s = %s", register, fmt.Sprintf(format, operands...))
	return value{register: register}
}

func (f *function) begin(block string) {
	f.block = block
	fmt.Fprintf(&f.code, "\n%s:\n", block)
}

func (f *function) bind(name syntax.NodeID, initial value, changes bool) {
	v := variable{value: initial}
	if changes || f.names.Binding(name).Is(resolve.Assigned) {
		v.slot = "%" + f.fresh(f.tree.Name(name)+".addr")
		fmt.Fprintf(&f.slots, "  %s = alloca double\n", v.slot)
	}
	f.variables[f.names.Of[name]] = v
	if v.slot != "" {
		f.store(name, initial)
	}
}

func (f *function) load(name syntax.NodeID) value {
	v := f.variables[f.names.Of[name]]
	if v.slot == "" {
		return v.value
	}
	return f.compute(f.tree.Name(name), "load double, ptr %s", v.slot)
}

func (f *function) store(name syntax.NodeID, v value) {
	f.emit("store double %s, ptr %s", v, f.variables[f.names.Of[name]].slot)
}

func (f *function) value(n syntax.NodeID) value {
	t := f.tree
	n = t.Unwrap(n)
	switch t.Kind(n) {
	case syntax.Number:
		return value{constant: t.Number(n)}
	case syntax.Name:
		return f.load(n)
	case syntax.Assign:
		v := f.value(t.Child(n, 1))
		f.store(t.Unwrap(t.Child(n, 0)), v)
		return v
	case syntax.Binary:
		left := f.value(t.Child(n, 0))
		return f.binary(t.Op(n), left, f.value(t.Child(n, 1)))
	case syntax.Call:
		return f.call(n)
	case syntax.If:
		return f.conditional(n)
	case syntax.Repeat:
		return f.loop(n)
	case syntax.Let:
		_, vars, body := t.Let(n)
		for _, v := range vars {
			f.bind(t.Child(v, 0), f.value(t.Child(v, 1)), false)
		}
		return f.value(body)
	default:
		panic("llvmir: no IR for a " + t.Kind(n).String())
	}
}

func (f *function) binary(op syntax.Op, left, right value) value {
	if op == syntax.Above {
		op, left, right = syntax.Below, right, left
	}
	if left.isConstant() && right.isConstant() {
		return value{constant: fold(op, left.constant, right.constant)}
	}
	if op == syntax.Below {
		less := f.compute("cmptmp", "fcmp ult double %s, %s", left, right)
		return f.compute("booltmp", "uitofp i1 %s to double", less)
	}
	word := [...]string{syntax.Add: "add", syntax.Subtract: "sub", syntax.Multiply: "mul", syntax.Divide: "div"}[op]
	return f.compute(word+"tmp", "f%s double %s, %s", word, left, right)
}

func fold(op syntax.Op, left, right float64) float64 {
	switch op {
	case syntax.Add:
		return left + right
	case syntax.Subtract:
		return left - right
	case syntax.Multiply:
		return left * right
	case syntax.Divide:
		return left / right
	}
	if left >= right {
		return 0
	}
	return 1
}

func (f *function) call(n syntax.NodeID) value {
	callee, arguments := f.tree.Call(n)
	list := make([]string, len(arguments))
	for i, argument := range arguments {
		list[i] = "double " + f.value(argument).String()
	}
	stem := "calltmp"
	switch f.tree.Op(n) {
	case syntax.PrefixCall:
		stem = "unop"
	case syntax.OperatorCall:
		stem = "binop"
	}
	name := f.tree.Name(callee)
	if !f.called[name] {
		f.called[name], f.callOrder = true, append(f.callOrder, name)
	}
	return f.compute(stem, "call double %s(%s)", f.symbol(name), strings.Join(list, ", "))
}

// isTrue returns the i1 that says whether a double is neither zero nor NaN.
func (f *function) isTrue(stem string, v value) string {
	if v.isConstant() {
		return strconv.FormatBool(v.constant < 0 || v.constant > 0)
	}
	return f.compute(stem, "fcmp one double %s, %s", v, value{}).register
}

func (f *function) conditional(n syntax.NodeID) value {
	condition, then, otherwise := f.tree.If(n)
	test := f.isTrue("ifcond", f.value(f.tree.Child(condition, 0)))
	thenBlock, elseBlock, join := f.fresh("then"), f.fresh("else"), f.fresh("ifcont")
	f.emit("br i1 %s, label %%%s, label %%%s", test, thenBlock, elseBlock)
	branch := func(block string, n syntax.NodeID) string {
		f.begin(block)
		v := f.value(n)
		f.emit("br label %%%s", join)
		return fmt.Sprintf("[ %s, %%%s ]", v, f.block)
	}
	first := branch(thenBlock, then)
	second := branch(elseBlock, otherwise)
	f.begin(join)
	return f.compute("iftmp", "phi double %s, %s", first, second)
}

func (f *function) loop(n syntax.NodeID) value {
	counter, test, step, body := f.tree.Loop(n)
	name, start := f.tree.Pair(counter)
	f.bind(name, f.value(start), true)
	loop := f.fresh("loop")
	f.emit("br label %%%s", loop)
	f.begin(loop)
	f.value(body)
	stride := value{constant: 1}
	if step != syntax.None {
		stride = f.value(step)
	}
	again := f.isTrue("loopcond", f.value(f.tree.Child(test, 0)))
	f.store(name, f.compute("nextvar", "fadd double %s, %s", f.load(name), stride))
	after := f.fresh("afterloop")
	f.emit("br i1 %s, label %%%s, label %%%s", again, loop, after)
	f.begin(after)
	return value{}
}
