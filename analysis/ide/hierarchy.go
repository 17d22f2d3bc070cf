package ide

import (
	"slices"
	"sort"

	"lectern/analysis"
	"lectern/analysis/infer"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// The hierarchies are of the outline's symbols. A question names a symbol by the
// offset of its name. A class is called to make an instance, and top-level code
// calls as a symbol of its own, which has the file's name and no name span.

// A Call is one symbol's calls of another.
type Call struct {
	// Other is the caller of an incoming call, and the callee of an outgoing one.
	Other Symbol
	// Spans are those of the callee's name, in the caller.
	Spans []source.Span
}

// Callables returns the functions, methods, macros and classes that the name at an offset may stand for.
func Callables(f *analysis.File, offset int) []Symbol {
	return slices.DeleteFunc(open(f).symbolsDefining(offset), func(s Symbol) bool { return !isCallable(s) })
}

func isCallable(s Symbol) bool { return s.Kind != Variable && s.Kind != Field }

// IncomingCalls returns the callers of a symbol, in order.
func IncomingCalls(f *analysis.File, name int) (calls []Call) {
	// Only the places that name it can call it, which spares a look at every call.
	d, places, uses := open(f), map[source.Span]int{}, Highlights(f, name)
	holdsUse := func(span source.Span) bool {
		i := sort.Search(len(uses), func(i int) bool { return uses[i].Span.Start >= span.Start })
		return i < len(uses) && span.Covers(uses[i].Span)
	}
	d.eachCall(holdsUse, func(caller Symbol, callee source.Span) {
		isIt := func(s Symbol) bool { return s.NameSpan.Touches(name) }
		if holdsUse(callee) && slices.ContainsFunc(d.symbolsDefining(int(callee.Start)), isIt) {
			calls = addCall(calls, places, caller, callee)
		}
	})
	return calls
}

// OutgoingCalls returns what a symbol calls, in order. The library's functions are left out.
func OutgoingCalls(f *analysis.File, name source.Span) (calls []Call) {
	d, places := open(f), map[source.Span]int{}
	within := d.tree.Span(d.tree.Root)
	if s, found := d.symbolNamed(name); found {
		within = s.Span
	}
	overlaps := func(span source.Span) bool { return span.Start <= within.End && within.Start <= span.End }
	d.eachCall(overlaps, func(caller Symbol, callee source.Span) {
		if caller.NameSpan != name {
			return
		}
		for _, s := range d.symbolsDefining(int(callee.Start)) {
			if isCallable(s) {
				calls = addCall(calls, places, s, callee)
			}
		}
	})
	return calls
}

// addCall keeps one entry for each symbol. Places holds the index of each, by its name.
func addCall(calls []Call, places map[source.Span]int, other Symbol, at source.Span) []Call {
	i, found := places[other.NameSpan]
	if !found {
		i, places[other.NameSpan] = len(calls), len(calls)
		calls = append(calls, Call{Other: other})
	}
	calls[i].Spans = append(calls[i].Spans, at)
	return calls
}

// symbolNamed returns the symbol whose name has a span, without its children.
func (d document) symbolNamed(name source.Span) (symbol Symbol, found bool) {
	d.walkTouching(name, func(p path) bool {
		if n := p.up(0); d.tree.Span(d.tree.Child(n, 0)) == name && !found {
			symbol, found = d.symbolOf(n)
		}
		return !found
	})
	return symbol, found
}

// symbolsDefining returns the symbols that the name at an offset may stand for.
func (d document) symbolsDefining(offset int) (symbols []Symbol) {
	for _, at := range Definition(d.File, offset) {
		if s, found := d.symbolNamed(at.Span); found && at.File == d.Source {
			symbols = append(symbols, s)
		}
	}
	return symbols
}

// eachCall visits each call whose callee is a name in the text, with the innermost
// symbol around it. It skips the nodes whose spans are not wanted.
func (d document) eachCall(wanted func(source.Span) bool, visit func(caller Symbol, callee source.Span)) {
	t := d.tree
	var walk func(n syntax.NodeID, caller Symbol)
	walk = func(n syntax.NodeID, caller Symbol) {
		first := t.Child(n, 0)
		switch kind := t.Kind(n); {
		case kind.IsDeclaration():
			if s, found := d.symbolOf(n); found && isCallable(s) {
				caller = s
			}
		case kind == syntax.Call || kind == syntax.MacroUse:
			name := t.Unwrap(first)
			if t.Kind(name) == syntax.Get || t.Kind(name) == syntax.Super {
				name = t.Child(name, 1)
			}
			if t.Symbol(name) != 0 && d.isWritten(name) {
				visit(caller, t.Span(name))
			}
		}
		for _, child := range t.Children(n) {
			if !t.Kind(child).IsLeaf() && wanted(t.Span(child)) {
				walk(child, caller)
			}
		}
	}
	walk(t.Root, Symbol{Name: d.Source.Name, Span: source.SpanOf(0, len(d.Source.Text))})
}

// Classes returns the class that the name at an offset stands for, if it does.
func Classes(f *analysis.File, offset int) []Symbol {
	return slices.DeleteFunc(open(f).symbolsDefining(offset), func(s Symbol) bool { return s.Kind != Class })
}

// Superclasses returns the one of a class, if it is known.
func Superclasses(f *analysis.File, name int) []Symbol {
	return relatives(f, name, func(class *infer.Class) (from, to *infer.Class) { return class, class.Super })
}

// Subclasses returns the classes that inherit directly from one, in order.
func Subclasses(f *analysis.File, name int) []Symbol {
	return relatives(f, name, func(class *infer.Class) (from, to *infer.Class) { return class.Super, class })
}

// relatives follows the links between classes and their superclasses, from the class that has its name at an offset.
func relatives(f *analysis.File, name int, link func(subclass *infer.Class) (from, to *infer.Class)) (found []Symbol) {
	d, classes := open(f), f.Types().Classes
	for i := range classes {
		if classes[i].IsMeta || classes[i].Super == nil {
			continue
		}
		from, to := link(&classes[i])
		if !d.tree.Span(d.tree.Child(from.Node, 0)).Touches(name) {
			continue
		}
		if s, listed := d.symbolOf(to.Node); listed {
			found = append(found, s)
		}
	}
	return found
}
