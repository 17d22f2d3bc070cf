package crisp

import (
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A Kind says what a Datum is.
type Kind uint8

// The kinds of datum.
const (
	Invalid Kind = iota // stands where a syntax error has been reported
	Symbol
	Int
	Float
	Bool
	String
	List
	Opaque // a run-time value that has no text, such as a function

	expanded // a macro use and what it became, as its two Items
	run      // items of a long list that are not read yet: see run.go
)

// A Datum is a form as it was written: what the reader makes, the formatter
// lays out and the expander turns into a tree.
type Datum struct {
	Kind Kind
	// Dotted is for a List whose last item stands after a dot.
	Dotted bool
	// Marked is for a List written with a quote mark, as 'x is for (quote x).
	// Its first item has the span of the mark.
	Marked bool
	// Constant is the [Host]'s index for a List, Opaque or String that a running program made.
	// Zero means none.
	Constant uint32
	Span     source.Span
	// Text is a String's value, and the spelling of any other atom.
	Text  string
	Items []*Datum

	// symbol is a Symbol's in the tree being built, if the reader made the datum, and else 0.
	// A List that was left unread has that of its first item.
	symbol syntax.Symbol
	// inside is for a List that was left unread: the index of the token after its `(`. It is 0 for any other.
	inside int32
	// made is for a datum that a template made, which has the span of the macro use.
	made *provenance
}

// A provenance is the expansion that a datum is part of, and its place in the template.
type provenance struct {
	from   *expansion
	origin *source.Location
}

// from returns the expansion that made a datum, or nil.
func (d *Datum) from() *expansion {
	if d.made == nil {
		return nil
	}
	return d.made.from
}

func (d *Datum) is(symbol string) bool { return d.Kind == Symbol && d.Text == symbol }

func (d *Datum) isDefiner() bool { return d.Kind == Symbol && isDefiner(d.Text) }

func isDefiner(name string) bool {
	return name == "define" || name == "defun" || name == "defvar" || name == "defmacro"
}

func (d *Datum) isUnread() bool { return d.inside != 0 && d.Items == nil }

func (d *Datum) isEmptyList() bool { return d.Kind == List && len(d.Items) == 0 && d.inside == 0 }

func (d *Datum) hasComma() bool { return d.Marked && d.Items[0].is("unquote") }

// describe names a datum for a message.
func (d *Datum) describe() string {
	switch d.Kind {
	case Symbol, Bool:
		return "`" + d.Text + "`"
	case Int, Float:
		return "a number"
	case String:
		return "a string"
	case Opaque:
		return "a function"
	default:
		return "a list"
	}
}
