package crisp

import (
	"fmt"
	"strconv"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// An expander turns data into the shared tree. It never changes a datum, since
// templates and arguments are shared.
type expander struct {
	b    *syntax.Builder
	env  *lang.Environment
	host Host
	scope

	// globals holds what the text so far has defined at top level: a macro, or
	// nil for anything else.
	globals map[string]*macro
	// trial means that a repair is being tried, with the globals of the real expander.
	trial   bool
	origins []origin

	depth int
	// budget is the work that may yet be done: see [spareBudget].
	budget int
	// copied is about the bytes of the data that templates have made for a host.
	copied int
	// use is the last macro use that was written in the text.
	use *Datum
	// abandoned means that the rest of this top-level form is skipped.
	abandoned, ranAway bool
	// damaged means that an error has been reported for the text being expanded.
	damaged bool
	// reported keeps an argument that a macro repeats from repeating its problems.
	reported map[reportKey]bool
	errors   int
}

type reportKey struct {
	span     source.Span
	severity diag.Severity
}

type origin struct {
	node syntax.NodeID
	at   *source.Location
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
	return &expander{
		b: b, env: env, budget: spareBudget,
		scope:   scope{locals: map[localName]syntax.Symbol{}},
		globals: map[string]*macro{}, reported: map[reportKey]bool{},
	}
}

func (x *expander) topLevel(form *Datum) syntax.NodeID {
	x.budget = min(max(x.budget, 0), spareBudget) + budgetPerUnit*form.Span.Len()
	x.abandoned, x.use = x.b.TooDeep(), form
	origins := len(x.origins)
	n := x.form(form, atTopLevel)
	if x.abandoned {
		x.origins = x.origins[:origins]
	}
	return n
}

func (x *expander) finish(items []syntax.NodeID) *syntax.Tree {
	x.b.Origins = make(map[syntax.NodeID]source.Location, len(x.origins))
	for _, o := range x.origins {
		x.b.Origins[o.node] = *o.at
	}
	return x.b.Finish(items)
}

func (x *expander) expression(d *Datum) syntax.NodeID { return x.form(d, inExpression) }

func (x *expander) forms(data []*Datum, p place) []syntax.NodeID {
	nodes := make([]syntax.NodeID, len(data))
	for i, d := range data {
		nodes[i] = x.form(d, p)
	}
	return nodes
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
	n := x.list(x.expandUse(d), p)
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
	for tail = d; tail != nil && tail.Kind == List; {
		if tail.Constant != 0 && tail.Items == nil {
			x.host.Open(tail)
			x.budget += budgetPerUnit * len(tail.Items)
		}
		more, dotted := tail.Items, tail.Dotted
		if tail = nil; dotted {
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
	items, proper := x.proper(d)
	switch {
	case !proper:
		return x.malformed(d, d, diag.Diagnostic{
			Message: "a form with a `.` cannot be evaluated",
			Help:    "for a pair, write `'(a . b)` or `(cons a b)`; to spread a list over arguments, use `apply`",
		})
	case len(items) == 0:
		return x.add(syntax.False, d)
	case items[0].Kind == Symbol:
		if special := specialFormNamed(items[0].Text); special != nil {
			return x.special(special, form{d, items[0].Text, items[1:], p})
		}
	}
	if len(items) > 2 && items[0].Kind != List && items[1].isDefiner() {
		return x.strayBeforeDefinition(d, items, p)
	}
	if x.isWritten(d) && x.checkLiterals(d, items) {
		return x.add(syntax.Error, d, x.salvage(items)...)
	}
	x.checkEmptyLists(items[0], items[1:])
	errors, reported := x.errors, len(x.b.Diagnostics)
	call := x.add(syntax.Call, d, x.forms(items, inExpression)...)
	if x.errors > errors {
		if meant := x.mistakenForm(items, reported); meant != nil {
			return x.quietly(meant, form{d, meant.name, items[1:], p})
		}
	}
	return call
}

func (x *expander) atom(d *Datum) syntax.NodeID {
	if d.Constant != 0 {
		return x.addNode(syntax.Node{Kind: syntax.Constant, Span: d.Span, Value: d.Constant}, d)
	}
	switch d.Kind {
	case Int:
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
		if d.Text == "true" {
			return x.add(syntax.True, d)
		}
		return x.add(syntax.False, d)
	}
	return x.add(syntax.Error, d)
}

func (x *expander) variable(d *Datum) syntax.NodeID {
	if special := specialFormNamed(d.Text); special != nil {
		x.report(d, diag.Diagnostic{
			Message: fmt.Sprintf("`%s` is a special form, not a value", d.Text),
			Help:    fmt.Sprintf("it stands first in a list, as in `%s`; to pass it on, wrap it in a `lambda`", special.shape),
		})
		return x.add(syntax.Error, d)
	}
	if x.macroNamed(d) != nil {
		x.report(d, diag.Diagnostic{
			Message: fmt.Sprintf("`%s` is a macro, not a value", d.Text),
			Help:    "it stands first in a list; to pass it on, wrap it in a `lambda`",
		})
		return x.add(syntax.Error, d, x.name(syntax.Name, d))
	}
	return x.name(syntax.Name, d)
}

// name adds the Name or Decl of a symbol, as the scope so far has it.
func (x *expander) name(kind syntax.Kind, d *Datum) syntax.NodeID {
	symbol, _ := x.lookup(d)
	return x.addNode(syntax.Node{Kind: kind, Span: d.Span, Value: uint32(symbol)}, d)
}

// add adds the node that a datum stands for.
func (x *expander) add(kind syntax.Kind, d *Datum, children ...syntax.NodeID) syntax.NodeID {
	return x.addNode(syntax.Node{Kind: kind, Span: d.Span}, d, children...)
}

// addNode adds a node that is, or is part of, a datum. Its span is widened to
// hold its children, which a macro may have put in any order.
func (x *expander) addNode(node syntax.Node, d *Datum, children ...syntax.NodeID) syntax.NodeID {
	for _, child := range children {
		if child != syntax.None {
			span := x.b.Span(child)
			node.Span = source.Span{Start: min(node.Span.Start, span.Start), End: max(node.Span.End, span.End)}
		}
	}
	return x.stamp(x.b.Add(node, children...), d)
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
	if x.damaged {
		x.b.Mark(n, syntax.Damaged)
	}
	if d.made != nil {
		x.origins = append(x.origins, origin{x.b.Mark(n, syntax.Generated), d.made.origin})
	}
	return n
}

// report records a problem with a datum; the code is bad-form unless it has one.
func (x *expander) report(at *Datum, d diag.Diagnostic) {
	if x.damaged || x.abandoned || x.reported[reportKey{at.Span, d.Severity}] {
		return
	}
	x.reported[reportKey{at.Span, d.Severity}] = true
	if d.Code == "" {
		d.Code = diag.BadForm
		x.errors++
	}
	if at.made != nil {
		d.Labels = append(d.Labels, diag.Label{Location: *at.made.origin, Message: fmt.Sprintf("in the template of `%s`", at.from().macro.name)})
	}
	if !x.isWritten(at) {
		d.Hint, d.Fixes = "", nil
	}
	x.b.Report(at.Span, d)
}

// malformed reports the problem with a form, which is at one of its parts, and
// returns an Error that holds the names in it.
func (x *expander) malformed(form, at *Datum, d diag.Diagnostic) syntax.NodeID {
	x.report(at, d)
	items, _ := x.elements(form)
	return x.add(syntax.Error, form, x.salvage(items)...)
}

// quietly expands a special form whose error has been reported.
func (x *expander) quietly(s *specialForm, f form) syntax.NodeID {
	damaged := x.damaged
	x.damaged = true
	n := x.special(s, f)
	x.damaged = damaged
	return n
}

// salvage expands the parts of a malformed form, in silence.
func (x *expander) salvage(data []*Datum) []syntax.NodeID {
	damaged := x.damaged
	x.damaged = true
	nodes := x.forms(data, inExpression)
	x.damaged = damaged
	return nodes
}
