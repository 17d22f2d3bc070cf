package crisp

import (
	"fmt"
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/syntax"
)

// A scope holds the locals around the form being expanded. The resolver finds
// bindings; this is only for hygiene, and for locals that hide a macro.
type scope struct {
	locals map[localName]syntax.Symbol
	// bound holds the keys of locals, outermost first.
	bound []localName
	// private counts, by spelling, the locals that templates bind.
	private map[string]int
}

// A localName is a spelling as one expansion, or the text itself, wrote it.
type localName struct {
	text string
	from *expansion
}

// bind makes a symbol local until leave. One from a template gets a symbol of
// its own, so it captures no name in an argument.
func (x *expander) bind(d *Datum) {
	name := localName{d.Text, d.from()}
	if d.Kind != Symbol || x.locals[name] != 0 {
		return
	}
	x.bound = append(x.bound, name)
	if d.made == nil {
		x.locals[name] = x.b.Intern(d.Text)
		return
	}
	if x.private == nil {
		x.private = map[string]int{}
	}
	x.private[d.Text]++
	x.locals[name] = x.b.Fresh(d.Text)
}

// leave drops the locals that were bound since bound had this length.
func (s *scope) leave(outer int) {
	for _, name := range s.bound[outer:] {
		delete(s.locals, name)
		if name.from != nil {
			s.private[name.text]--
		}
	}
	s.bound = s.bound[:outer]
}

// lookup returns the symbol of a name, and whether a template binds it. A name
// that its template does not bind means what it would in place of the macro use.
func (x *expander) lookup(d *Datum) (symbol syntax.Symbol, private bool) {
	if d.made != nil && x.private[d.Text] > 0 {
		for e := d.from(); e != nil; e = e.parent {
			x.budget--
			if symbol := x.locals[localName{d.Text, e}]; symbol != 0 {
				return symbol, true
			}
		}
	}
	return x.b.Intern(d.Text), false
}

func (x *expander) isLocal(d *Datum) bool {
	_, private := x.lookup(d)
	return private || x.locals[localName{text: d.Text}] != 0 || slices.Contains(x.env.Locals, d.Text)
}

// defineGlobal records a top-level definition: of a macro, or with nil of anything else.
func (x *expander) defineGlobal(name string, m *macro) {
	if !x.trial {
		x.globals[name] = m
	}
}

// declare binds a local and adds its Decl.
func (x *expander) declare(d *Datum) syntax.NodeID {
	x.bind(d)
	return x.declaration(d)
}

// declaration adds the Decl of a datum that must be a name.
func (x *expander) declaration(d *Datum) syntax.NodeID {
	switch {
	case d.Kind == Bool || d.Kind == Symbol && specialFormNamed(d.Text) != nil:
		x.report(d, diag.Diagnostic{Message: fmt.Sprintf("`%s` is reserved, so it cannot be bound", d.Text), Help: "choose another name"})
	case d.Kind != Symbol:
		x.report(d, diag.Diagnostic{Message: "a name is needed here, not " + d.describe(), Help: adviceOnName(d)})
	default:
		return x.name(syntax.Decl, d)
	}
	return x.add(syntax.Error, d)
}

// hoist binds what a body defines, and returns its forms with the macro uses
// among them expanded, since those may be definitions too. The definitions in
// plain sight come first, as they may hide a macro.
func (x *expander) hoist(forms []*Datum) []*Datum {
	x.bindDefinitions(forms, false)
	return x.bindDefinitions(forms, true)
}

func (x *expander) bindDefinitions(forms []*Datum, expanding bool) []*Datum {
	result, shared := forms, true
	for i, d := range forms {
		if d.Kind != List || !x.descend(d) {
			continue
		}
		if replacement := x.bindDefinition(d, expanding); replacement != d {
			if shared {
				result, shared = slices.Clone(forms), false
			}
			result[i] = replacement
		}
		x.depth--
	}
	return result
}

func (x *expander) bindDefinition(d *Datum, expanding bool) *Datum {
	if expanding {
		if use := x.expandUse(d); use != d {
			x.inPlaceOf(use, func() { use.Items[1] = x.hoist(use.Items[1:])[0] })
			return use
		}
	}
	items, proper := x.proper(d)
	if !proper || len(items) < 2 || items[0].Kind != Symbol {
		return d
	}
	switch items[0].Text {
	case "define", "defvar", "defun":
		name := items[1]
		if head, _ := x.elements(name); len(head) > 0 {
			name = head[0]
		}
		x.bind(name)
	case "begin":
		if hoisted := x.bindDefinitions(items, expanding); &hoisted[0] != &items[0] {
			return &Datum{Kind: List, Span: d.Span, Items: hoisted, made: d.made}
		}
	}
	return d
}
