package vm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
)

// Errorf returns a run-time error, to which the machine adds the place and the calls.
func Errorf(code diag.Code, format string, args ...any) *diag.Diagnostic {
	return &diag.Diagnostic{Code: code, Message: fmt.Sprintf(format, args...)}
}

// node returns the syntax that an instruction came from.
func (m *Machine) node(pc *instruction) (*syntax.Tree, syntax.NodeID) {
	u, at := m.locate(codeAddress(pc))
	return u.Tree, u.Nodes[at]
}

// nameAt returns the name that an instruction uses: its variable's, its callee's
// or its property's.
func (m *Machine) nameAt(pc *instruction) (*syntax.Tree, syntax.NodeID) {
	t, n := m.node(pc)
	if t.Kind(n) == syntax.Call || t.Kind(n) == syntax.Assign {
		n = t.Unwrap(t.Child(n, 0))
	}
	if t.Kind(n) == syntax.Get || t.Kind(n) == syntax.Super {
		n = t.Child(n, 1)
	}
	return t, n
}

func (m *Machine) describe(v Value) string { return m.Library.Describe(m, v) }

// place completes an error with where it happened, and the calls that led there.
func (m *Machine) place(d *diag.Diagnostic) {
	narrowed := d.Span
	if lookup, pc := m.deferredLookupError(); lookup != nil {
		*d, m.pc, narrowed = *lookup, codeAddress(pc), lookup.Span
	}
	d.Stack = m.trace()
	if len(d.Stack) == 0 {
		return
	}
	if u, _ := m.locate(m.pc); u != nil && !u.Hidden && narrowed != (source.Span{}) && d.Stack[0].Span.Covers(narrowed) {
		d.Stack[0].Span = narrowed
	}
	d.Location = d.Stack[0].Location
}

// deferredLookupError returns the error that would have come first, had the
// callee been looked up before the argument that failed.
func (m *Machine) deferredLookupError() (*diag.Diagnostic, *instruction) {
	u, at := m.locate(m.pc)
	if u == nil {
		return nil, nil
	}
	at = u.InlinePosition(at)
	for _, lookup := range u.Lookups {
		if at < lookup.Start || at >= lookup.Call {
			continue
		}
		pc := &u.Code[lookup.Call]
		if op := m.opOf(pc); op == bytecode.Invoke {
			var d *diag.Diagnostic
			if _, err := m.shapeFor(pc, op); errors.As(err, &d) {
				return d, pc
			}
		} else if m.global(pc.C) == Unbound {
			return m.unboundAt(pc), pc
		}
	}
	return nil, nil
}

func (m *Machine) unbound() error { return m.unboundAt(instructionAt(m.pc)) }

func (m *Machine) unboundAt(pc *instruction) *diag.Diagnostic {
	t, n := m.nameAt(pc)
	name := t.Name(n)
	d := Errorf(diag.UnboundName, "`%s` is not defined", name)
	d.Span, d.Book = t.Span(n), fmt.Sprintf("Undefined variable '%s'.", name)
	if m.opOf(pc) == bytecode.CheckBound || m.declares(t, name) {
		d.Message = fmt.Sprintf("`%s` is used before its definition has run", name)
		d.Help = "move the definition above this use"
		return d
	}
	if global := m.Environment.Lookup(name); global != nil && global.Kind == lang.Macro {
		d.Message, d.Help = fmt.Sprintf("`%s` is a macro, not a value", name), "it stands first in a list; to pass it on, wrap it in a `lambda`"
		return d
	}
	if row := m.Language.Foreign.Name(name); row != nil {
		d.Help = row.Advice(m.Language.Title)
		if row.Extension != "" {
			m.askFor(row.Extension, t, d)
		}
		return d
	}
	var names []string
	frame, _ := m.frameAt(codeAddress(pc), m.offset())
	for _, v := range m.Variables(frame) {
		names = append(names, v.Name)
	}
	for global := range m.Globals() {
		names = append(names, global)
	}
	suggest(d, name, names)
	if extension := m.Language.ExtensionWith(name); extension != nil {
		m.askFor(extension.Name, t, d)
	}
	return d
}

// askFor makes the error for an undefined name say how to turn on the extension that has it.
func (m *Machine) askFor(extension string, t *syntax.Tree, d *diag.Diagnostic) {
	d.File = t.File
	d.Message += fmt.Sprintf(" without the `%s` extension", extension)
	m.Language.AskFor(extension, d)
}

// declares reports whether a tree's file declares a global. The environment
// lacks the macros whose definitions have not run.
func (m *Machine) declares(t *syntax.Tree, name string) bool {
	for macro := range t.Templates {
		if t.Name(t.Child(macro, 0)) == name {
			return true
		}
	}
	global := m.Environment.Lookup(name)
	return global != nil && global.Declared.File == t.File
}

func suggest(d *diag.Diagnostic, name string, candidates []string) {
	if near := diag.Nearest(name, slices.Values(candidates)); near != "" {
		d.Help = fmt.Sprintf("did you mean `%s`?", near)
	}
}

func (m *Machine) undefinedProperty(pc *instruction, receiver Value) error {
	names := m.Methods(receiver)
	for field := range m.Fields(receiver) {
		names = append(names, field)
	}
	if !receiver.has(instanceTag) {
		d := m.missingMember(pc, fmt.Sprintf("the class `%s` has no field or static method", m.Name(receiver)), names)
		if word, _ := m.layoutOf(receiver).findMethod(pc.N); word != 0 {
			d.Help = "that method is not static: call it on an instance"
		}
		return d
	}
	d := m.missingMember(pc, fmt.Sprintf("this instance of `%s` has no property", m.Name(receiver)), names)
	if class := *receiver.word(classWord); m.hasProperty(class, pc.N) {
		d.Help = fmt.Sprintf("it belongs to the class: write `%s.%s`", m.Name(class), m.PropertyName(pc.N))
	}
	return d
}

func (m *Machine) undefinedInSuperclass(pc *instruction, l *layout) error {
	if l.isMetaclass() {
		return m.missingMember(pc, "the superclass has no static method", m.methodNames(l))
	}
	return m.missingMember(pc, fmt.Sprintf("the superclass `%s` has no method", l.name), m.methodNames(l))
}

// missingMember ends a message with the name of an instruction's property, and suggests another.
func (m *Machine) missingMember(pc *instruction, message string, known []string) *diag.Diagnostic {
	t, n := m.nameAt(pc)
	name := t.Name(n)
	d := Errorf(diag.UndefinedProperty, "%s `%s`", message, name)
	d.Span, d.Book = t.Span(n), fmt.Sprintf("Undefined property '%s'.", name)
	suggest(d, name, known)
	return d
}

func (m *Machine) notAnInstance(pc *instruction, receiver Value, stores bool) error {
	t, n := m.nameAt(pc)
	verb, book := "read", "Only instances have properties."
	if stores {
		verb, book = "set", "Only instances have fields."
	}
	d := Errorf(diag.Type, "cannot %s `%s` on %s: only instances have properties", verb, t.Name(n), m.describe(receiver))
	d.Span, d.Book = t.Span(n), book
	return d
}

func (m *Machine) notCallable(callee Value) error {
	d := Errorf(diag.NotCallable, "cannot call %s: it is not a function", m.describe(callee))
	d.Book = "Can only call functions and classes."
	return d
}

// signatureOf returns the parameters of a closure.
func (m *Machine) signatureOf(closure Value) *lang.Global {
	u, f := m.functionOf(closure)
	if builtin := m.libraryEntry(u, f); builtin != nil {
		return builtin
	}
	signature := &lang.Global{Parameters: make([]string, f.Parameters), Variadic: f.Variadic}
	if !u.Hidden {
		name, parameters := u.Tree.Pair(f.Node)
		signature.Origin, signature.Declared = lang.FromProgram, u.Tree.Location(cmp.Or(name, parameters))
	}
	return signature
}

// libraryEntry returns the descriptor's entry for a function of the prelude.
func (m *Machine) libraryEntry(u *unit, f *bytecode.Function) *lang.Global {
	if !m.isPrelude(u) {
		return nil
	}
	return m.Language.InLibrary(f.Name)
}

func (m *Machine) isPrelude(u *unit) bool { return isPrelude(u.Unit, m.Library.Prelude) }

func isPrelude(u *bytecode.Unit, prelude string) bool { return u.Hidden && u.Tree.File.Text == prelude }

func (m *Machine) wrongCount(callee Value, signature *lang.Global, argc int) error {
	most := len(signature.Parameters)
	takes := diag.Plural(most, "argument")
	switch {
	case signature.Variadic:
		takes = "at least " + diag.Plural(most-signature.Optional-1, "argument")
	case signature.Optional > 0:
		takes = fmt.Sprintf("%d to %s", most-signature.Optional, takes)
	}
	subject := "this function"
	if name := m.Name(callee); name != "" {
		subject = "`" + name + "`"
	}
	d := Errorf(diag.ArgumentCount, "%s takes %s, but this call gives %d", subject, takes, argc)
	d.Book = fmt.Sprintf("Expected %d arguments but got %d.", most, argc)
	if signature.Origin == lang.FromProgram {
		d.Labels = []diag.Label{{Location: signature.Declared, Message: "declared here"}}
	}
	return d
}

func (m *Machine) badOperand(operand Value) error {
	d := Errorf(diag.Type, "`-` needs a number, but this is %s", m.describe(operand))
	d.Book = "Operand must be a number."
	return d
}

func (m *Machine) badOperands(left, right Value, adds bool) error {
	t, n := m.node(instructionAt(m.pc))
	needs, book := "two numbers", "Operands must be numbers."
	if adds {
		needs, book = "two numbers or two strings", "Operands must be two numbers or two strings."
	}
	if adds && t.Op(n) == syntax.Concat {
		needs = "two numbers, or a string on either side"
	}
	d := Errorf(diag.Type, "`%v` needs %s, but these are %s and %s", t.Op(n), needs, m.describe(left), m.describe(right))
	d.Book = book
	if adds && left.IsString() != right.IsString() {
		d.Help = "nothing is turned into a string by itself: print the two values one after the other"
		if extension := m.Language.Help.Concatenation; extension != "" {
			d.Help += fmt.Sprintf(", or turn on the `%s` extension", extension)
		}
	}
	if adds && left.IsArray() {
		d.Help = "`append(list, value)` adds an element to a list"
	}
	return d
}
