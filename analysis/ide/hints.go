package ide

import (
	"cmp"
	"slices"
	"strings"

	"lectern/analysis"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A Hint names the parameter that the argument at an offset is for.
type Hint struct {
	Offset    int
	Parameter string
}

// ParameterHints returns, in order, the hints for the arguments that start in a
// span. It leaves out those that would say nothing: an argument that is spelled
// like its parameter, the only argument of a library function, and operands.
func ParameterHints(f *analysis.File, span source.Span) []Hint {
	d := open(f)
	var hints []Hint
	d.walkTouching(span, func(p path) bool {
		call := p.up(0)
		if d.tree.Kind(call) != syntax.Call || !d.isWrittenCall(call) {
			return true
		}
		function, sure := d.called(d.tree.Child(call, 0))
		if _, arguments := d.tree.Call(call); sure && len(arguments) > 0 {
			parameters := function.Parameters
			if function.IsPredefined() && (function.Variadic || len(parameters) == 1) {
				return true
			}
			for i, argument := range arguments[:min(len(arguments), len(parameters))] {
				if at := d.tree.Span(argument); span.Touches(int(at.Start)) && d.needsHint(argument, parameters[i]) {
					hints = append(hints, Hint{int(at.Start), parameters[i]})
				}
			}
		}
		return true
	})
	slices.SortFunc(hints, func(a, b Hint) int { return cmp.Compare(a.Offset, b.Offset) })
	return slices.Compact(hints) // a macro may use its argument twice
}

func (d document) needsHint(argument syntax.NodeID, parameter string) bool {
	if parameter == "" || !d.isWritten(argument) || d.tree.Span(argument).Len() == 0 {
		return false
	}
	if d.tree.Kind(argument) == syntax.Get {
		argument = d.tree.Child(argument, 1)
	}
	return d.tree.Kind(argument) == syntax.Quoted || !strings.EqualFold(d.tree.Name(argument), parameter)
}
