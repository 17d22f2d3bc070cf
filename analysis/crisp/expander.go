package crisp

import (
	"fmt"
	"strconv"

	"lectern/analysis/ahead"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// An expander turns data into the shared tree. It never changes a datum, since
// templates and arguments are shared. It goes on after an error as best it can,
// and findings.go decides which errors are shown.
type expander struct {
	b    *syntax.Builder
	env  *lang.Environment
	host Host
	// reader has the tokens of the lists that are unread.
	reader *reader
	helper *ahead.Helper[part]
	scope

	// macros holds the macros that the text so far has defined, and nil for each
	// name that has ceased to be one. Inherited holds those that held before the text.
	macros, inherited map[string]*macro
	// retaken holds the unreserved forms that the text uses above its own definition of their name.
	retaken []string
	// children holds those of the nodes that are not added yet.
	children []syntax.NodeID
	// made holds the data that templates make for the current top-level form.
	made struct {
		data        arena[Datum]
		lists       arena[*Datum]
		provenances arena[provenance]
	}
	// spareReader is kept for its memory, between one run and the next.
	spareReader *reader

	depth int
	// budget is the work that may yet be done: see [spareBudget].
	budget int
	// hasOverdrawn means that some top-level form has spent more than its own share.
	hasOverdrawn bool
	// hasAdoptedInBody means that the budget was charged a guess. If it is overdrawn too, the text is expanded again without the helper.
	hasAdoptedInBody bool
	// copied is about the bytes of the data that templates have made for a host.
	copied int
	// use is the span of the last macro use that was written in the text.
	use source.Span
	// abandoned means that the rest of this top-level form is skipped.
	abandoned, ranAway bool

	findings
	// doubtfulItems counts each `()`, and each name such as `[1`. Only a call that has one is checked for mistakes with them.
	doubtfulItems int
	// emptyLists holds the warnings that stand if the file leaves their builtin alone.
	emptyLists []emptyList
}

// A place says what may stand somewhere.
type place uint8

const (
	inExpression place = iota
	inBody             // definitions too
	atTopLevel         // macros too
)

func newExpander(b *syntax.Builder, env *lang.Environment) *expander {
	b.Docs, b.Templates = map[syntax.NodeID]string{}, map[syntax.NodeID]any{}
	return &expander{b: b, env: env, reader: &reader{}, budget: spareBudget, macros: map[string]*macro{}}
}

func (x *expander) topLevel(form *Datum) syntax.NodeID {
	x.budget = min(max(x.budget, 0), spareBudget) + budgetPerUnit*form.Span.Len()
	x.abandoned, x.use = x.b.TooDeep(), form.Span
	x.made.data.release(0)
	x.made.lists.release(0)
	x.made.provenances.release(0)
	origins, first := len(x.b.Origins), syntax.NodeID(len(x.b.Nodes))
	n := x.form(form, atTopLevel)
	if x.abandoned {
		x.b.Origins = x.b.Origins[:origins]
	}
	x.hasOverdrawn = x.hasOverdrawn || x.budget < spareBudget
	x.publishFindings(first)
	return n
}

func (x *expander) finish(items []syntax.NodeID) *syntax.Tree {
	x.warnOfEmptyLists()
	return x.b.Finish(items)
}

func (x *expander) expression(d *Datum) syntax.NodeID { return x.form(d, inExpression) }

// parent adds a node for a datum, whose children are some forms.
func (x *expander) parent(node syntax.Node, d *Datum, forms []*Datum, p place) syntax.NodeID {
	return x.addNode(node, d, x.forms(forms, p)...)
}

// forms adds some forms, and returns their nodes. The slice is valid until the next form is added.
func (x *expander) forms(forms []*Datum, p place) []syntax.NodeID {
	first := x.startChildren(forms)
	for _, item := range forms {
		var child syntax.NodeID
		switch item.Kind {
		case run:
			x.addRun(item, x.expression)
			continue
		case Symbol:
			child = x.variable(item)
		default:
			child = x.form(item, p)
		}
		x.children = append(x.children, child)
	}
	return x.takeChildren(first)
}

// operation adds a node whose children are some expressions.
func (x *expander) operation(kind syntax.Kind, d *Datum, operands []*Datum) syntax.NodeID {
	return x.parent(syntax.Node{Kind: kind, Span: d.Span}, d, operands, inExpression)
}

// takeChildren removes those from an index on. They are valid until the next is added.
func (x *expander) takeChildren(first int) []syntax.NodeID {
	taken := x.children[first:]
	x.children = x.children[:first]
	return taken
}

func (x *expander) form(d *Datum, p place) syntax.NodeID {
	if d.Kind == Symbol {
		return x.variable(d)
	}
	if d.Kind != List && d.Kind != expanded {
		return x.atom(d)
	}
	if !x.descend(d) {
		return x.add(syntax.Error, d)
	}
	n := x.list(d, p)
	x.depth--
	return n
}

// descend counts one more level of nesting, unless the form must be given up.
func (x *expander) descend(d *Datum) bool {
	switch {
	case x.abandoned:
	case x.budget < 0:
		x.overspent(d.from())
	case x.depth <= syntax.MaxDepth:
		x.depth++
		x.reserve(0)
		return true
	case d.from().isRecursive():
		x.runaway("it never ends")
	default:
		x.b.ReportTooDeep(d.Span, syntax.MaxDepth)
		x.abandoned = true
	}
	return false
}

// elements returns the items of a list and what follows its dot, if anything.
// It reads (a . (b c)) as (a b c).
func (x *expander) elements(d *Datum) (items []*Datum, tail *Datum) {
	items, tail = x.packedElements(d)
	return x.unpacked(d, items), tail
}

// packedElements is elements for a caller that can do with runs among the items.
func (x *expander) packedElements(d *Datum) (items []*Datum, tail *Datum) {
	if d.Kind == List && !d.Dotted && d.Constant == 0 {
		items = x.reader.itemsOf(d)
		x.budget -= len(items)
		return items, nil
	}
	for tail = d; tail != nil && tail.Kind == List; {
		if tail.Constant != 0 && tail.Items == nil {
			x.host.Open(tail)
			x.budget += budgetPerUnit * len(tail.Items)
		}
		more, dotted := x.reader.itemsOf(tail), tail.Dotted
		tail = nil
		if dotted {
			more, tail = more[:len(more)-1:len(more)-1], more[len(more)-1]
		}
		if items == nil {
			items = more
		} else {
			items = append(items, more...)
		}
	}
	x.budget -= len(items)
	return items, tail
}

// proper returns the items of a datum, and whether it is a list with no dot.
func (x *expander) proper(d *Datum) ([]*Datum, bool) {
	items, tail := x.elements(d)
	return items, tail == nil
}

func (x *expander) list(d *Datum, p place) syntax.NodeID {
	if d.Kind == expanded {
		return x.macroUse(d, p)
	}
	if d.inside != 0 && x.isPlainCall(int(d.inside), d.symbol) {
		return x.unreadCall(int(d.inside), d.symbol, p)
	}
	items, tail := x.packedElements(d)
	switch {
	case tail != nil:
		return x.malformed(d, d, diag.Diagnostic{
			Message: "a form with a `.` cannot be evaluated",
			Help:    "for a pair, write `'(a . b)` or `(cons a b)`; to spread a list over arguments, use `apply`",
		})
	case len(items) == 0:
		x.doubtfulItems++
		return x.add(syntax.False, d)
	case items[0].Kind == Symbol:
		w := x.word(items[0])
		if x.isMacro(w, items[0]) {
			return x.macroUse(x.expandUse(d), p)
		}
		if special := w.special; special != nil {
			return x.special(d, special, items[1:], p)
		}
		if w.unreserved != nil && !x.isLocal(items[0]) {
			return x.unreservedForm(d, items, p)
		}
	}
	if len(items) > 2 && items[0].Kind != List && items[1].isDefiner() {
		return x.strayBeforeDefinition(d, items, p)
	}
	return x.call(d, items, p)
}

func (x *expander) atom(d *Datum) syntax.NodeID {
	if d.Constant != 0 {
		return x.addNode(syntax.Node{Kind: syntax.Constant, Span: d.Span, Value: d.Constant}, d)
	}
	switch d.Kind {
	case Int:
		if small, fits := syntax.SmallInteger(d.Text); fits {
			return x.stamp(x.b.AddInt64(d.Span, int64(small)), d)
		}
		if small, err := strconv.ParseInt(d.Text, 10, 64); err == nil {
			return x.stamp(x.b.AddInt64(d.Span, small), d)
		}
		if value := ParseInt(d.Text); value != nil {
			return x.stamp(x.b.AddInteger(d.Span, value), d)
		}
		x.report(d, diag.Diagnostic{Code: diag.Range, Message: fmt.Sprintf("this Int has more than %d bits", MaxIntBits)})
	case Float:
		return x.stamp(x.b.AddNumber(d.Span, ParseFloat(d.Text)), d)
	case String:
		return x.stamp(x.b.AddString(d.Span, d.Text), d)
	case Bool:
		if d.Text == "true" || d.Text == "#t" {
			return x.add(syntax.True, d)
		}
		return x.add(syntax.False, d)
	}
	return x.add(syntax.Error, d)
}

func (x *expander) variable(d *Datum) syntax.NodeID {
	w := x.word(d)
	if w.looksForeign {
		x.doubtfulItems++
	}
	if w.special != nil || x.isMacro(w, d) {
		return x.notAValue(d)
	}
	return x.name(syntax.Name, d)
}

// notAValue reports a special form or a macro that stands as a variable.
func (x *expander) notAValue(d *Datum) syntax.NodeID {
	if special := x.word(d).special; special != nil {
		x.report(d, diag.Diagnostic{
			Message: fmt.Sprintf("`%s` is a special form, not a value", d.Text),
			Help:    fmt.Sprintf("it stands first in a list, as in `%s`; to pass it on, wrap it in a `lambda`", special.shape),
		})
		return x.add(syntax.Error, d)
	}
	x.report(d, diag.Diagnostic{
		Message: fmt.Sprintf("`%s` is a macro, not a value", d.Text),
		Help:    "it stands first in a list; to pass it on, wrap it in a `lambda`",
	})
	return x.add(syntax.Error, d, x.name(syntax.Name, d))
}

// name adds the Name or Decl of a symbol, as the scope so far has it.
func (x *expander) name(kind syntax.Kind, d *Datum) syntax.NodeID {
	symbol := d.symbol
	if symbol == 0 || d.made != nil {
		symbol, _ = x.lookup(d)
	}
	return x.stamp(x.b.AddLeaf(kind, 0, d.Span, uint32(symbol)), d)
}

// add adds the node that a datum stands for.
func (x *expander) add(kind syntax.Kind, d *Datum, children ...syntax.NodeID) syntax.NodeID {
	return x.addNode(syntax.Node{Kind: kind, Span: d.Span}, d, children...)
}

// addNode adds a node that is, or is part of, a datum. Its span is widened to
// hold its children, which a macro may have put in any order.
func (x *expander) addNode(node syntax.Node, d *Datum, children ...syntax.NodeID) syntax.NodeID {
	span, nodes := node.Span, x.b.Nodes
	for _, child := range children {
		if inner := nodes[child].Span; child != syntax.None {
			span.Start, span.End = min(span.Start, inner.Start), max(span.End, inner.End)
		}
	}
	// A new Node is cheaper than this one, which Go would copy through memory.
	return x.stamp(x.b.Add(syntax.Node{Kind: node.Kind, Op: node.Op, Flags: node.Flags, Span: span, Value: node.Value}, children...), d)
}

// isWritten reports whether a datum has text of its own.
func (x *expander) isWritten(d *Datum) bool { return d.made == nil && x.host == nil }

// after returns the span of what follows an item in a list.
func (x *expander) after(list, item *Datum) source.Span {
	if !x.isWritten(list) {
		return list.Span
	}
	return source.Span{Start: item.Span.End, End: list.Span.End}
}

// implied adds a leaf that a list leaves out, at its closing parenthesis.
func (x *expander) implied(kind syntax.Kind, d *Datum) syntax.NodeID {
	span := d.Span
	if x.isWritten(d) {
		span.Start = max(span.Start, span.End-1)
	}
	return x.addNode(syntax.Node{Kind: kind, Span: span, Flags: syntax.Generated}, d)
}

func (x *expander) stamp(n syntax.NodeID, d *Datum) syntax.NodeID {
	x.budget -= nodeCost
	if d.made != nil {
		x.b.MarkOrigin(n, d.made.origin)
	}
	return n
}

// malformed rejects a form for an error at one of its parts, and returns an
// Error that holds the names in it.
func (x *expander) malformed(form, at *Datum, d diag.Diagnostic) syntax.NodeID {
	x.reject(form, at, d)
	items, _ := x.packedElements(form)
	return x.operation(syntax.Error, form, items)
}
