package ide

import (
	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// PausedVariables returns the names in a span whose values are worth showing while
// a program is paused at an offset: those of the paused function, down to that line.
// A debugger looks each up by its spelling, so one that means another variable at the
// pause is left out.
func PausedVariables(f *analysis.File, within source.Span, offset int) (names []source.Span) {
	d := open(f)
	c := d.cursorAt(int32(offset))
	meant := map[syntax.Symbol]resolve.BindingID{}
	for id := range d.visibleBindings(c) {
		if b := &d.Names.Bindings[id]; meant[b.Name] == 0 && b.Space == resolve.Variables {
			meant[b.Name] = id
		}
	}
	function := d.innermost(c.around, syntax.Function, syntax.Method, syntax.Lambda)
	if function == syntax.None {
		function = d.tree.Root
	}
	within.End = min(within.End, d.Source.LineSpan(d.Source.Line(offset)).End)
	d.tree.Walk(function, func(n syntax.NodeID) bool {
		span, kind := d.tree.Span(n), d.tree.Kind(n)
		if span.End < within.Start || span.Start >= within.End {
			return false
		}
		b := d.Names.Binding(n)
		isVariable := b != nil && (b.Kind == lang.Variable || b.Kind == lang.Parameter)
		if (kind == syntax.Name || kind == syntax.Decl) && isVariable && meant[b.Name] == d.Names.Of[n] && d.isWritten(n) {
			names = append(names, span)
		}
		return n == function || kind != syntax.Function && kind != syntax.Method && kind != syntax.Lambda
	})
	return names
}
