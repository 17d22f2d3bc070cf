package llvmir

import (
	"fmt"
	"maps"
	"slices"

	"lectern/analysis/syntax"
)

// A REPL can replace a function, but a module has one body for each name. So the
// expressions that ran before are given copies of the functions as they were:
//
//	def f() 1;  f();    calls @f.v1, which returns 1
//	def f() 2;  f();    calls @f, which returns 2

// A history is the finished IR of such expressions and functions.
type history struct {
	parts                 []string
	expressions, versions int
	// libraryCalls holds the externs of the library's functions that they call.
	libraryCalls map[string]item
	needsFailure bool
}

func (m *Module) replacesFunction(it item) bool {
	_, known := m.declared[it.name()]
	return it.kind() == syntax.Function && known
}

// moveExpressionsToHistory writes the expressions so far, and all that they call.
func (m *Module) moveExpressionsToHistory() {
	isExpression := func(it item) bool { return it.kind() == syntax.Print }
	if !slices.ContainsFunc(m.items, isExpression) {
		return
	}
	past := &m.past
	if past.libraryCalls == nil {
		past.libraryCalls = map[string]item{}
	}
	past.versions++
	w := newWriter(m)
	w.attributes, w.suffix = definitionAttributes, fmt.Sprint(".v", past.versions)
	for _, it := range m.items {
		if isExpression(it) {
			past.parts = append(past.parts, w.expression(it, expressionSymbol(past.expressions)))
			past.expressions++
		}
	}
	for i := 0; i < len(w.callOrder); i++ { //nolint:intrange // writing a function adds its callees
		switch it := m.function(w.callOrder[i]); {
		case it.kind() == syntax.Function:
			past.parts = append(past.parts, w.definition(it))
		case it.isLibraryExtern():
			past.libraryCalls[it.name()] = it
		default:
			past.parts = append(past.parts, w.extern(it))
		}
	}
	past.needsFailure = past.needsFailure || w.needsFailure

	m.items = slices.DeleteFunc(m.items, isExpression)
	for index, it := range m.items {
		m.declared[it.name()] = index
	}
}

// pastParts returns the history, and declares the library's functions that only it still calls.
func (m *Module) pastParts() []string {
	parts := slices.Clone(m.past.parts)
	for _, name := range slices.Sorted(maps.Keys(m.past.libraryCalls)) {
		if !m.function(name).isLibraryExtern() && !isInRuntime(name) {
			parts = append(parts, fmt.Sprintf("declare double @%s(%s)\n", name, parameterTypes(m.past.libraryCalls[name])))
		}
	}
	return parts
}
