package crisp

import (
	"slices"
	"strings"

	"lectern/analysis/layout"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

const (
	// enoughRoom is the columns in which any nested form can be laid out well.
	enoughRoom = 32
	// shortHead is the length up to which a call's arguments always stay beside its head.
	shortHead = 4
)

type formatter struct {
	*layout.Printer
	file *source.File
	// bodyMacros holds the count of fixed parameters of each macro that takes a body.
	bodyMacros map[string]int
}

// A style writes a datum as one sort of thing: code, quoted data, a binding or a clause.
type style func(*Datum)

// fillers are for [lang.Language.Fillers].
var fillers = []string{"x"}

func format(tree *syntax.Tree, p *layout.Printer) {
	f := &formatter{p, tree.File, map[string]int{}}
	tree.Definitions(tree.Root, func(n syntax.NodeID) {
		if name, parameters, _ := tree.Function(n); tree.Kind(n) == syntax.Macro && tree.IsVariadic(n) {
			f.bodyMacros[tree.Name(name)] = len(parameters) - 1
		}
	})
	for _, form := range Read(tree.File) {
		f.Break()
		f.code(form)
	}
}

func (f *formatter) code(d *Datum) {
	if !isPlainList(d) || len(d.Items) < 2 || d.Dotted {
		f.column(d, f.code)
		return
	}
	head, last := d.Items[0], d.Items[len(d.Items)-1]
	switch name := head.Text; {
	case head.Kind != Symbol:
		f.column(d, f.code)
	case name == "quote":
		f.call(d, f.data, f.Line)
	case name == "cond" && len(d.Items) > 2:
		f.call(d, f.clause, f.Break)
	case name == "cond":
		f.call(d, f.clause, f.Line)
	case name == "if" && slices.ContainsFunc(d.Items[2:], isBranching):
		f.call(d, f.code, f.Break)
	case name == "let" && d.Items[1].Kind == Symbol:
		f.block(d, true, f.code, f.bindings)
	case name == "let" || name == "let*" || name == "letrec" || name == "letrec*":
		f.block(d, true, f.bindings)
	case name == "defun" || name == "defmacro":
		f.block(d, !isShallow(last), f.code, f.parameters)
	case name == "define" || name == "defvar":
		f.block(d, d.Items[1].Kind == List && !isShallow(last), f.parameters)
	case name == "lambda":
		f.block(d, startsWith(last, "lambda"), f.parameters)
	case name == "when" || name == "unless":
		f.block(d, false, f.code)
	case name == "begin":
		f.block(d, false)
	default:
		if fixed, takesBody := f.bodyMacros[name]; takesBody && fixed > 0 {
			f.block(d, false, slices.Repeat([]style{f.code}, min(fixed, len(d.Items)))...)
		} else {
			f.call(d, f.code, nil)
		}
	}
}

func (f *formatter) data(d *Datum) {
	if isPlainList(d) && !isShallow(d) && d.Items[0].Kind == Symbol && !d.Dotted {
		f.call(d, f.data, nil)
	} else {
		f.column(d, f.data)
	}
}

func (f *formatter) parameters(d *Datum) { f.column(d, f.data) }

// bindings gives each binding a line, unless they are all as plain as `(i 0)`.
func (f *formatter) bindings(d *Datum) {
	if isPlainList(d) && slices.ContainsFunc(d.Items, func(binding *Datum) bool { return !isShallow(binding) }) {
		f.list(func() { f.items(d, 0, f.binding, f.Break) })
	} else {
		f.column(d, f.binding)
	}
}

func (f *formatter) binding(d *Datum) {
	if isPlainList(d) && len(d.Items) == 2 && d.Items[0].Kind == Symbol && !d.Dotted {
		f.call(d, f.code, f.Line)
	} else {
		f.code(d)
	}
}

func (f *formatter) clause(d *Datum) {
	if isPlainList(d) && len(d.Items) > 2 {
		f.list(func() { f.items(d, 0, f.code, f.Break) })
	} else {
		f.column(d, f.code)
	}
}

// column writes any datum. The items of a list that is too long go under the first.
func (f *formatter) column(d *Datum, item style) {
	switch {
	case d.Kind != List:
		f.Token()
	case d.Marked:
		f.marked(d)
	default:
		f.list(func() { f.items(d, 0, item, nil) })
	}
}

func (f *formatter) marked(d *Datum) {
	mark, operand := d.Items[0], d.Items[1]
	f.Token()
	if mark.is("unquote") && strings.HasPrefix(f.Peek(), "@") {
		f.Space() // or the two would read as `,@`
	}
	if mark.is("quote") {
		f.data(operand)
	} else {
		f.code(operand)
	}
}

// call writes a list whose arguments go under the first, if it is too long.
func (f *formatter) call(d *Datum, argument style, separate func()) {
	room := 1
	if len(d.Items[0].Text) > shortHead {
		for _, item := range d.Items[1:] {
			room = max(room, f.room(item))
		}
	}
	f.list(func() {
		f.Token()
		f.LineForRoom(room)
		f.Align(func() { f.items(d, 1, argument, separate) })
	})
}

// block writes a form whose first arguments stay on the line of its head, each
// in its own style, and whose body is indented under them.
func (f *formatter) block(d *Datum, ownLine bool, leading ...style) {
	leading = leading[:min(len(leading), len(d.Items)-1)]
	body := d.Items[1+len(leading):]
	separate := f.Line
	if ownLine || len(body) > 1 {
		separate = f.Break
	}
	f.list(func() {
		f.Token()
		for i, write := range leading {
			if i < 2 {
				f.Space()
				write(d.Items[1+i])
			} else {
				f.Hang(layout.Step+1, func() { write(d.Items[1+i]) })
			}
		}
		f.Indent(layout.Step-1, func() {
			for _, form := range body {
				separate()
				f.code(form)
			}
			f.Comments()
		})
	})
}

// list writes a pair of parentheses, whose content lines up after the first.
func (f *formatter) list(content func()) {
	f.Group(func() {
		f.Token()
		f.Align(func() {
			if f.AtComment() {
				f.SoftLine()
			}
			content()
		})
		f.Token()
	})
}

// items writes a list's items from an index on. Without a separator, atoms fill
// their lines, and other items get a line each if they do not all fit on one.
func (f *formatter) items(d *Datum, from int, item style, separate func()) {
	items := d.Items[from:]
	filled := separate == nil && !slices.ContainsFunc(items, func(d *Datum) bool { return !isAtom(d) || d.Kind == String })
	// What leads up to a last lambda is like the head of a block.
	leading := separate == nil && len(items) > 0 && startsWith(items[len(items)-1], "lambda") &&
		!slices.ContainsFunc(items[:len(items)-1], func(d *Datum) bool { return !isShallow(d) })
	if separate == nil {
		separate = f.Line
	}
	for i, next := range items {
		write := func() {
			if d.Dotted && i == len(items)-1 {
				f.Word()
			}
			item(next)
		}
		switch {
		case i == 0:
			write()
		case filled || leading && i < len(items)-1:
			f.Fill(write)
		default:
			separate()
			write()
		}
	}
	f.Comments()
}

// room returns the columns that a datum needs.
func (f *formatter) room(d *Datum) int {
	if d.Kind != List {
		return layout.Columns(f.file.Slice(d.Span))
	}
	return min(f.width(d, enoughRoom), enoughRoom)
}

// width returns the columns of a datum on one line, or any number from limit up if it is wider.
func (f *formatter) width(d *Datum, limit int) int {
	if d.Kind != List {
		return layout.Columns(f.file.Slice(d.Span))
	}
	width := 1
	for i := 0; i < len(d.Items) && width < limit; i++ {
		width += f.width(d.Items[i], limit-width) + 1
	}
	return width
}

func isPlainList(d *Datum) bool { return d.Kind == List && !d.Marked }

// isAtom reports whether a datum holds no list with anything in it.
func isAtom(d *Datum) bool { return len(d.Items) == 0 || d.Marked && len(d.Items[1].Items) == 0 }

// isShallow reports whether a datum is an atom or a list of them.
func isShallow(d *Datum) bool {
	if d.Marked {
		d = d.Items[1]
	}
	return !slices.ContainsFunc(d.Items, func(item *Datum) bool { return !isAtom(item) })
}

func startsWith(d *Datum, symbol string) bool { return len(d.Items) > 0 && d.Items[0].is(symbol) }

func isBranching(d *Datum) bool { return startsWith(d, "if") || startsWith(d, "cond") }
