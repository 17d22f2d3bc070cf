package crisp

import (
	"fmt"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// The limits that stop a runaway expansion within a fraction of a second.
const (
	// maxGenerations bounds a chain of macro uses that each come from the template before.
	maxGenerations = 10_000
	// Visiting a datum costs 1, and adding a node nodeCost. A top-level form may
	// spend budgetPerUnit for each of its bytes (in `eval`, its items), and what
	// earlier forms left of spareBudget. That is enough to reach [syntax.MaxDepth],
	// and keeps the work for a file linear.
	spareBudget   = 10_000_000
	budgetPerUnit = 64
	nodeCost      = 4
	// A chain longer than usualGenerations is most likely endless, so copying its
	// templates costs lateCost times as much, and it is given up while it is small.
	usualGenerations = 100
	lateCost         = 64
)

// About the bytes that the passes use for a level of nesting, a node, a datum and a list's item.
const (
	memoryPerLevel = 1536
	memoryPerNode  = 96
	memoryPerDatum = 128
	memoryPerItem  = 32
)

// A macro is what [syntax.Tree.Templates] holds. It never changes.
type macro struct {
	name     string
	declared source.Location
	required int
	variadic bool
	// A damaged macro's definition has an error. Its uses are expanded in silence,
	// for the names that they define, unless it has no template at all.
	damaged  bool
	template *pattern
}

// A pattern is a part of a template: a parameter, or a datum to copy.
type pattern struct {
	datum  *Datum // with no Items; nil for a parameter
	origin *source.Location
	items  []*pattern

	parameter int
	spliced   bool
}

// An expansion is one use of a macro. Its address tells apart the names that it binds.
type expansion struct {
	macro *macro
	// parent is the expansion that made the use, if any.
	parent     *expansion
	generation int
}

// cost returns the budget that copying a part of the template takes.
func (e *expansion) cost() int {
	if e.generation > usualGenerations {
		return lateCost
	}
	return 1
}

func (e *expansion) isRecursive() bool {
	seen := map[*macro]bool{}
	for ; e != nil && !seen[e.macro]; e = e.parent {
		seen[e.macro] = true
	}
	return e != nil
}

// macroNamed returns the macro that a datum names, unless a local hides it.
func (x *expander) macroNamed(d *Datum) *macro {
	if d.Kind != Symbol {
		return nil
	}
	if w := x.word(d); x.isMacro(w, d) {
		return w.macro
	}
	return nil
}

// isMacro reports whether a Symbol, whose word is given, names one that no local hides.
func (x *expander) isMacro(w *word, d *Datum) bool { return w.macro != nil && !x.isLocal(d) }

// expandUse returns d itself unless it is a macro use. Then it expands it
// until it is none, and returns the use with its result.
func (x *expander) expandUse(d *Datum) *Datum {
	result := d
	for result.Kind == List {
		items, tail := x.packedElements(result)
		if tail != nil || len(items) == 0 {
			break
		}
		m := x.macroNamed(items[0])
		if m == nil {
			break
		}
		if result.made == nil {
			x.use = result.Span
		}
		if m.damaged {
			x.silence(result.Span)
		}
		result = x.instantiate(m, result, x.unpacked(result, items)[1:])
	}
	if result == d {
		return d
	}
	return &Datum{Kind: expanded, Span: d.Span, Items: []*Datum{d, result}, made: d.made}
}

// macroUse adds the nodes for a use. One that a template made leaves no
// MacroUse, so that a tree is only as deep as the code that it runs.
func (x *expander) macroUse(d *Datum, p place) syntax.NodeID {
	use, result := d.Items[0], d.Items[1]
	items, _ := x.packedElements(use)
	var n syntax.NodeID
	if result.Kind == Invalid {
		x.silence(use.Span) // the arguments need not be expressions
		n = x.operation(syntax.Error, use, items[1:])
	} else {
		x.depth-- // the result takes the place of the use
		n = x.form(result, p)
		x.depth++
	}
	if items[0].made != nil {
		return n
	}
	return x.add(syntax.MacroUse, use, x.name(syntax.Name, items[0]), n)
}

// instantiate returns a macro's template with the arguments in it, or an Invalid datum.
func (x *expander) instantiate(m *macro, use *Datum, arguments []*Datum) *Datum {
	e := &expansion{macro: m, parent: use.from()}
	if e.parent != nil {
		e.generation = e.parent.generation + 1
	}
	switch {
	case m.template == nil || x.abandoned:
	case e.generation > maxGenerations:
		x.runaway("it never ends")
	case x.budget < 0:
		x.overspent(e)
	case len(arguments) < m.required || len(arguments) > m.required && !m.variadic:
		takes := diag.Plural(m.required, "argument")
		if m.variadic {
			takes = "at least " + takes
		}
		x.report(use, diag.Diagnostic{
			Message: fmt.Sprintf("the macro `%s` takes %s, but this use gives %d", m.name, takes, len(arguments)),
			Labels:  []diag.Label{{Location: m.declared, Message: "defined here"}},
		})
	default:
		if m.variadic {
			rest := &Datum{Kind: List, Span: use.Span, Items: arguments[m.required:], made: &provenance{e, &m.declared}}
			arguments = append(arguments[:m.required:m.required], rest)
		}
		return x.fill(m.template, e, use.Span, arguments)
	}
	return &Datum{Span: use.Span}
}

func (x *expander) fill(p *pattern, e *expansion, span source.Span, arguments []*Datum) *Datum {
	if p.datum == nil {
		return arguments[p.parameter]
	}
	x.reserve(memoryPerDatum)
	d, made := x.made.data.one(), x.made.provenances.one()
	*d, *made = *p.datum, provenance{e, p.origin}
	d.Span, d.made, d.Items = span, made, x.made.lists.take(len(p.items))[:0]
	x.budget -= (len(p.items) + 1) * e.cost()
	for _, item := range p.items {
		if x.budget < 0 {
			x.overspent(e)
			return &Datum{Span: span}
		}
		filled := x.fill(item, e, span, arguments)
		if !item.spliced {
			d.Items = append(d.Items, filled)
			continue
		}
		items, proper := x.proper(filled)
		if !proper {
			x.reject(&Datum{Span: span}, filled, diag.Diagnostic{
				Message: fmt.Sprintf("the macro `%s` splices this argument with `,@`, so it must be a list", e.macro.name),
				Labels:  []diag.Label{{Location: e.macro.declared, Message: "defined here"}},
			})
			return &Datum{Span: span}
		}
		x.reserve(len(items) * memoryPerItem)
		d.Items = append(d.Items, items...)
	}
	if d.Dotted && len(d.Items) == 1 {
		return d.Items[0] // only empty lists were spliced before the dot
	}
	return d
}

// reserve asks the host, if there is one, for the memory used so far and for some more data.
func (x *expander) reserve(bytes int) {
	if x.host != nil {
		x.copied += bytes
		x.host.Reserve(x.copied + x.depth*memoryPerLevel + len(x.b.Nodes)*memoryPerNode)
	}
}

// overspent gives up a form that has used its budget by the time of an expansion, which may be nil.
func (x *expander) overspent(e *expansion) {
	reason := "it grows too large"
	if !x.abandoned && e != nil && e.generation > usualGenerations && e.isRecursive() {
		reason = "it never ends"
	}
	x.runaway(reason)
}

// runaway gives up the current top-level form. Only the first in a file is
// reported, since it may have left the later ones too little budget.
func (x *expander) runaway(reason string) {
	if !x.ranAway && !x.abandoned {
		x.ranAway = true
		x.report(&Datum{Span: x.use}, diag.Diagnostic{
			Message: "this form cannot be expanded: " + reason,
			Help:    "expanding a macro runs no code, so nothing can stop a macro that uses itself; put the recursion in a function",
		})
	}
	x.abandoned = true
}
