// Package llvmir writes programs as LLVM IR, in the text form that LLVM 15 and
// later read. A module means what the VM does, and `lli` runs it as it stands.
package llvmir

import (
	"fmt"
	"slices"
	"strings"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/syntax"
)

// Supports reports whether a language can be written as IR, which needs every
// value to be a double and every callee to be known.
func Supports(language *lang.Language) bool {
	return language.Rules.FunctionNameSpace && language.Values() == lang.FloatType
}

// A Module gathers a file, or the entries of a REPL. The zero value is empty.
type Module struct {
	// items holds one declaration of each function, and the top-level expressions.
	items []item
	// declared holds the index in items of each function.
	declared map[string]int
	// past holds the expressions that ran before a function was replaced.
	past history
}

type item struct {
	file *analysis.File
	node syntax.NodeID
}

func (it item) kind() syntax.Kind { return it.file.Tree.Kind(it.node) }

func (it item) name() string { return it.file.Tree.Name(it.file.Tree.Child(it.node, 0)) }

// isLibraryExtern reports whether an item declares a function that the library has.
func (it item) isLibraryExtern() bool {
	return it.kind() == syntax.Extern && it.file.Language.InLibrary(it.name()) != nil
}

// itemsOf returns a file's items, unless they use the variables of a paused call.
func itemsOf(file *analysis.File) (items []item) {
	if len(file.Names.Paused) == 0 {
		for _, n := range file.Tree.Children(file.Tree.Root) {
			items = append(items, item{file, n})
		}
	}
	return items
}

// Add adds a file that has no static error, in a language that the package
// [Supports]. A definition replaces an earlier one of its name, for the expressions that follow.
func (m *Module) Add(file *analysis.File) {
	if m.declared == nil {
		m.declared = map[string]int{}
	}
	items := itemsOf(file)
	if slices.ContainsFunc(items, m.replacesFunction) {
		m.moveExpressionsToHistory()
	}
	for _, it := range items {
		index, known := m.declared[it.name()]
		switch {
		case it.kind() == syntax.Print:
			m.items = append(m.items, it)
		case !known:
			m.declared[it.name()] = len(m.items)
			m.items = append(m.items, it)
		case it.kind() == syntax.Function:
			m.items[index] = it
		}
	}
}

func (m *Module) function(name string) item { return m.items[m.declared[name]] }

// An Item is the IR of one top-level item, as a REPL shows it.
type Item struct {
	Node  syntax.NodeID
	Title string // such as "Read extern:"
	Text  string // whole lines
}

// String returns the title on a line, and then the IR.
func (it Item) String() string { return it.Title + "\n" + it.Text }

// Items returns the IR of each item of a file that has been added.
func (m *Module) Items(file *analysis.File) (shown []Item) {
	w := newWriter(m)
	for _, it := range itemsOf(file) {
		switch it.kind() {
		case syntax.Function:
			shown = append(shown, Item{it.node, "Read function definition:", w.definition(it)})
		case syntax.Extern:
			shown = append(shown, Item{it.node, "Read extern:", w.declaration(it)})
		default:
			shown = append(shown, Item{it.node, "Read top-level expression:", w.expression(it, expressionSymbol(0))})
		}
	}
	return shown
}

// String returns the whole module, with a `main` that runs the top-level expressions.
func (m *Module) String() string {
	w := newWriter(m)
	w.attributes = definitionAttributes
	parts := make([]string, len(m.items))
	expressions := m.past.expressions
	for i, it := range m.items {
		switch it.kind() {
		case syntax.Function:
			parts[i] = w.definition(it)
		case syntax.Print:
			parts[i] = w.expression(it, expressionSymbol(expressions))
			expressions++
		}
	}
	// The externs come second, since they depend on what is called.
	for i, it := range m.items {
		if it.kind() == syntax.Extern {
			parts[i] = w.extern(it)
		}
	}
	parts = slices.Concat(m.pastParts(), parts, []string{mainFunction(expressions), runtime})
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	if w.needsFailure || m.past.needsFailure {
		parts = append(parts, failure)
	}
	return strings.Join(parts, "\n")
}

// A writer makes the IR of a module's items.
type writer struct {
	module *Module
	// called holds the functions that have been called, and callOrder lists them.
	called    map[string]bool
	callOrder []string
	// suffix follows the names of the program's functions.
	suffix       string
	needsFailure bool
	// attributes follow the parameters of each definition. A lone item is only read, and has none.
	attributes string
}

func newWriter(m *Module) *writer { return &writer{module: m, called: map[string]bool{}} }

// symbol returns the global name of one of the program's functions.
func (w *writer) symbol(name string) string {
	switch it := w.module.function(name); {
	case it.isLibraryExtern():
	case w.suffix != "":
		name += w.suffix
	case isReserved(name):
		name += ".own"
	}
	return "@" + identifier(name)
}

func (w *writer) definition(it item) string {
	_, parameters, body := it.file.Tree.Function(it.node)
	return w.function(it.file, w.symbol(it.name()), w.attributes, parameters, body)
}

func (w *writer) expression(it item, symbol string) string {
	return w.function(it.file, symbol, "", nil, it.file.Tree.Child(it.node, 0))
}

func (w *writer) declaration(it item) string {
	return fmt.Sprintf("declare double %s(%s)\n", w.symbol(it.name()), parameterTypes(it))
}

func parameterTypes(it item) string {
	_, parameters, _ := it.file.Tree.Function(it.node)
	return strings.Join(slices.Repeat([]string{"double"}, len(parameters)), ", ")
}

// extern returns what stands in the module for a function that the program does not define.
func (w *writer) extern(it item) string {
	switch name := it.name(); {
	case it.isLibraryExtern() && isInRuntime(name):
		return ""
	case it.isLibraryExtern() || !w.called[name]:
		return w.declaration(it)
	default:
		// Left to the linker, it would fail before the program starts, or reach some C function.
		w.needsFailure = true
		return unresolvedFunction(name, w.suffix, w.symbol(name), parameterTypes(it))
	}
}
