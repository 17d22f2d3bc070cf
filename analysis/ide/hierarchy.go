package ide

import (
	"slices"

	"lectern/analysis"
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
	return slices.DeleteFunc(newCallGraph(f).definedAt(offset), func(s Symbol) bool { return !isCallable(s) })
}

func isCallable(s Symbol) bool { return s.Kind != Variable && s.Kind != Field }

// IncomingCalls returns the callers of a symbol, in order.
func IncomingCalls(f *analysis.File, name int) (calls []Call) {
	g := newCallGraph(f)
	// Only the places that name it can call it, which spares a look at every call.
	uses := map[source.Span]bool{}
	for _, occurrence := range Highlights(f, name) {
		uses[occurrence.Span] = true
	}
	places := map[source.Span]int{}
	g.eachCall(func(caller Symbol, callee source.Span) {
		isIt := func(s Symbol) bool { return s.NameSpan.Touches(name) }
		if uses[callee] && slices.ContainsFunc(g.definedAt(int(callee.Start)), isIt) {
			calls = addCall(calls, places, caller, callee)
		}
	})
	return calls
}

// OutgoingCalls returns what a symbol calls, in order. The library's functions are left out.
func OutgoingCalls(f *analysis.File, name source.Span) (calls []Call) {
	g, places := newCallGraph(f), map[source.Span]int{}
	g.eachCall(func(caller Symbol, callee source.Span) {
		if caller.NameSpan != name {
			return
		}
		for _, s := range g.definedAt(int(callee.Start)) {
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

type callGraph struct {
	document
	byName map[source.Span]Symbol
}

func newCallGraph(f *analysis.File) callGraph {
	g := callGraph{open(f), map[source.Span]Symbol{}}
	for queue := Symbols(f); len(queue) > 0; queue = append(queue[1:], queue[0].Children...) {
		g.byName[queue[0].NameSpan] = queue[0]
	}
	return g
}

func (g callGraph) definedAt(offset int) (symbols []Symbol) {
	for _, at := range Definition(g.File, offset) {
		if s, found := g.byName[at.Span]; found && at.File == g.Source {
			symbols = append(symbols, s)
		}
	}
	return symbols
}

// eachCall visits each call whose callee is a name in the text, with the innermost symbol around it.
func (g callGraph) eachCall(visit func(caller Symbol, callee source.Span)) {
	t := g.tree
	var walk func(n syntax.NodeID, caller Symbol)
	walk = func(n syntax.NodeID, caller Symbol) {
		first := t.Child(n, 0)
		switch kind := t.Kind(n); {
		case kind.IsDeclaration():
			if s, found := g.byName[t.Span(first)]; found && isCallable(s) {
				caller = s
			}
		case kind == syntax.Call || kind == syntax.MacroUse:
			name := t.Unwrap(first)
			if t.Kind(name) == syntax.Get || t.Kind(name) == syntax.Super {
				name = t.Child(name, 1)
			}
			if t.Symbol(name) != 0 && g.isWritten(name) {
				visit(caller, t.Span(name))
			}
		}
		for _, child := range t.Children(n) {
			walk(child, caller)
		}
	}
	walk(t.Root, Symbol{Name: g.Source.Name, Span: source.SpanOf(0, len(g.Source.Text))})
}

// Classes returns the class that the name at an offset stands for, if it does.
func Classes(f *analysis.File, offset int) []Symbol {
	return slices.DeleteFunc(newCallGraph(f).definedAt(offset), func(s Symbol) bool { return s.Kind != Class })
}

// Superclasses returns the one of a class, if it is known.
func Superclasses(f *analysis.File, name int) []Symbol {
	return relatives(f, func(sub, super Symbol) (Symbol, bool) { return super, sub.NameSpan.Touches(name) })
}

// Subclasses returns the classes that inherit directly from one, in order.
func Subclasses(f *analysis.File, name int) []Symbol {
	return relatives(f, func(sub, super Symbol) (Symbol, bool) { return sub, super.NameSpan.Touches(name) })
}

// relatives picks from each pair of a class and its superclass.
func relatives(f *analysis.File, pick func(sub, super Symbol) (Symbol, bool)) (found []Symbol) {
	g := newCallGraph(f)
	symbolOf := func(class syntax.NodeID) Symbol { return g.byName[g.tree.Span(g.tree.Child(class, 0))] }
	for _, class := range f.Types().Classes {
		if class.IsMeta || class.Super == nil {
			continue
		}
		if s, wanted := pick(symbolOf(class.Node), symbolOf(class.Super.Node)); wanted && s.Name != "" {
			found = append(found, s)
		}
	}
	return found
}
