package crisp

import (
	"fmt"
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/syntax"
)

// A scope holds what names mean around the form being expanded. The resolver
// finds bindings; this is only for special forms, macros and hygiene.
type scope struct {
	words []word // by Symbol
	// private holds the symbols of the locals that templates bind.
	private map[localName]syntax.Symbol
	// bound holds the locals, outermost first.
	bound []localName
	// usesSeen counts the forms of bodies that may be macro uses.
	usesSeen int
}

// A word is what is known of one spelling.
type word struct {
	special *specialForm
	macro   *macro
	// unreserved is the form that it names until a program defines it, and isUsedAsForm says that it has.
	unreserved   *specialForm
	isUsedAsForm bool
	// isGlobal and isLocal mean that the text, and not a template, binds it so.
	isGlobal, isLocal bool
	// looksForeign means that it starts as a string or a list of another language does.
	looksForeign bool
	// isKnown means that the environment has been asked about it.
	isKnown bool
	// isPlain sums up the other fields: it is known, and names no form and no macro.
	isPlain bool
	// private counts the locals of this spelling that templates bind.
	private int32
}

// A localName is a spelling as one expansion, or the text itself, wrote it.
type localName struct {
	spelling syntax.Symbol
	from     *expansion
}

// spelling returns the symbol of a Symbol's text.
func (x *expander) spelling(d *Datum) syntax.Symbol {
	if d.symbol != 0 {
		return d.symbol
	}
	return x.b.Intern(d.Text)
}

// word returns what is known of a Symbol. It is valid until the next call.
func (x *expander) word(d *Datum) *word {
	if int(d.symbol) < len(x.words) && x.words[d.symbol].isKnown {
		return &x.words[d.symbol]
	}
	return x.learnWord(x.spelling(d))
}

// isPlainName reports whether a symbol is known to be nothing but a variable's name.
func (s *scope) isPlainName(symbol syntax.Symbol) bool {
	return int(symbol) < len(s.words) && s.words[symbol].isPlain
}

func (x *expander) learnWord(symbol syntax.Symbol) *word {
	w := x.wordAt(symbol)
	if w.isKnown {
		return w
	}
	name := x.b.Names[symbol]
	m, inherited := x.inherited[name]
	if global := x.env.Lookup(name); global != nil && !inherited {
		m, _ = global.Template.(*macro)
		if global.Kind == lang.Macro && global.Origin == lang.FromLibrary {
			w.unreserved = formNamed(unreservedForms[:], name)
		}
	}
	w.special, w.macro, w.isLocal = specialFormNamed(name), m, slices.Contains(x.env.Locals, name)
	w.looksForeign, w.isKnown = opensLiteral(name), symbol != 0 // 0 also stands for a datum that has no symbol yet
	w.updatePlain()
	return w
}

func (w *word) updatePlain() {
	w.isPlain = w.isKnown && w.special == nil && w.macro == nil && w.unreserved == nil && !w.looksForeign
}

// wordAt returns the place of a symbol's word, which may not be known yet.
func (x *expander) wordAt(symbol syntax.Symbol) *word {
	if len(x.words) <= int(symbol) {
		x.words = append(x.words, make([]word, max(len(x.b.Names), 2*len(x.words))-len(x.words))...)
	}
	return &x.words[symbol]
}

// bind makes a symbol local until leave. One from a template gets a symbol of
// its own, so it captures no name in an argument.
func (x *expander) bind(d *Datum) {
	if d.Kind != Symbol {
		return
	}
	name, w := localName{x.spelling(d), d.from()}, x.word(d)
	switch {
	case d.made == nil && !w.isLocal:
		w.isLocal = true
	case d.made != nil && x.private[name] == 0:
		if x.private == nil {
			x.private = map[localName]syntax.Symbol{}
		}
		w.private++
		x.private[name] = x.b.Fresh(d.Text)
	default:
		return
	}
	x.bound = append(x.bound, name)
}

// leave drops the locals that were bound since bound had this length.
func (s *scope) leave(outer int) {
	for _, name := range s.bound[outer:] {
		if name.from == nil {
			s.words[name.spelling].isLocal = false
		} else {
			s.words[name.spelling].private--
			delete(s.private, name)
		}
	}
	s.bound = s.bound[:outer]
}

// lookup returns the symbol of a name, and whether a template binds it. A name
// that its template does not bind means what it would in place of the macro use.
func (x *expander) lookup(d *Datum) (symbol syntax.Symbol, private bool) {
	spelling := x.spelling(d)
	if d.made != nil && x.word(d).private > 0 {
		for e := d.from(); e != nil; e = e.parent {
			x.budget--
			if symbol := x.private[localName{spelling, e}]; symbol != 0 {
				return symbol, true
			}
		}
	}
	return spelling, false
}

func (x *expander) isLocal(d *Datum) bool {
	_, private := x.lookup(d)
	return private || x.word(d).isLocal
}

// isDefined reports whether anything so far gives a Symbol a meaning.
func (x *expander) isDefined(d *Datum) bool {
	return x.word(d).isGlobal || x.isLocal(d) || x.env.Lookup(d.Text) != nil
}

// defineGlobal records a top-level definition: of a macro, or with nil of anything else.
func (x *expander) defineGlobal(name *Datum, m *macro) {
	w := x.word(name)
	if w.macro != m || w.unreserved != nil {
		x.macros[name.Text] = m
	}
	if w.isUsedAsForm && w.unreserved != nil {
		x.retaken = append(x.retaken, name.Text)
	}
	w.macro, w.unreserved, w.isGlobal = m, nil, true
	w.updatePlain()
}

// declare binds a local and adds its Decl.
func (x *expander) declare(form, d *Datum) syntax.NodeID {
	x.bind(d)
	return x.declaration(form, d)
}

// declaration adds the Decl of a datum that must be a name for a form to be right.
func (x *expander) declaration(form, d *Datum) syntax.NodeID {
	switch {
	case d.Kind == Bool || d.Kind == Symbol && x.word(d).special != nil:
		x.reject(form, d, diag.Diagnostic{Message: fmt.Sprintf("`%s` is reserved, so it cannot be bound", d.Text), Help: "choose another name"})
	case d.Kind != Symbol:
		x.reject(form, d, diag.Diagnostic{Message: "a name is needed here, not " + d.describe(), Help: x.adviceOnName(d)})
	default:
		return x.name(syntax.Decl, d)
	}
	return x.add(syntax.Error, d)
}

// hoist binds what a body defines, and returns its forms with the macro uses
// among them expanded, since those may be definitions too. The definitions in
// plain sight come first, as they may hide a macro.
func (x *expander) hoist(forms []*Datum) []*Datum {
	uses := x.usesSeen
	x.bindDefinitions(forms, false)
	if x.usesSeen == uses {
		return forms
	}
	return x.bindDefinitions(forms, true)
}

func (x *expander) bindDefinitions(forms []*Datum, expanding bool) []*Datum {
	result, shared := forms, true
	for i, d := range forms {
		if isCall := x.isPlainName(d.symbol); d.Kind != List || isCall || !x.descend(d) {
			continue
		}
		mark, wasUnread := x.reader.mark(), d.isUnread()
		if replacement := x.bindDefinition(d, expanding); replacement != d {
			if shared {
				result, shared = slices.Clone(forms), false
			}
			result[i] = replacement
		} else if wasUnread && len(forms) > longBody {
			x.reader.forgetInside(d, mark) // to keep them all would cost more than to read them again
		}
		x.depth--
	}
	return result
}

func (x *expander) bindDefinition(d *Datum, expanding bool) *Datum {
	if expanding {
		if use := x.expandUse(d); use != d {
			x.depth-- // the result takes the place of the use
			use.Items[1] = x.hoist(use.Items[1:])[0]
			x.depth++
			return use
		}
	}
	items, tail := x.packedElements(d)
	if tail != nil || len(items) == 0 || items[0].Kind != Symbol {
		return d
	}
	if x.word(items[0]).macro != nil {
		x.usesSeen++
	}
	if len(items) == 1 {
		return d
	}
	switch items[0].Text {
	case "define", "defvar", "defun":
		name := items[1]
		if head, _ := x.packedElements(name); len(head) > 0 {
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
