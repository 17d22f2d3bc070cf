package crisp

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// Read returns the top-level forms of a file that has no syntax error.
func Read(file *source.File) []*Datum {
	tokens, _ := scanAll(file.Text, nil, neverOverruns)
	r := &reader{b: syntax.NewBuilder(file, 0), tokens: tokens, unpacks: true}
	var forms []*Datum
	for r.more() {
		forms = append(forms, r.datum())
	}
	return forms
}

// A reader turns tokens whose parentheses balance into data.
type reader struct {
	b      *syntax.Builder
	tokens []token // those not yet read
	// unpacks means that it reads the atoms of each run at once.
	unpacks bool
	errors  []diag.Diagnostic
	// unclosedString is the error for one, which explains any others in its form.
	unclosedString *diag.Diagnostic

	depth int
	// items holds the items of the lists that are open.
	items []*Datum
	// Data and their Items are cut from these blocks, which is much faster than allocating each.
	data  []Datum
	lists []*Datum
}

// nextBlock returns the length of the block to follow one that is full.
func nextBlock(last int) int { return min(2*last+16, 4096) }

// forget lets the reader use the memory of the data that it has returned for the next ones.
func (r *reader) forget() {
	r.data, r.lists = r.data[:0], r.lists[:0]
	r.errors, r.unclosedString = nil, nil
}

func (r *reader) newDatum(kind Kind, span source.Span) *Datum {
	if len(r.data) == cap(r.data) {
		r.data = make([]Datum, 0, nextBlock(cap(r.data)))
	}
	r.data = append(r.data, Datum{})
	d := &r.data[len(r.data)-1]
	d.Kind, d.Span = kind, span
	return d
}

// keep returns a copy of a list's items.
func (r *reader) keep(items ...*Datum) []*Datum {
	if len(r.lists)+len(items) > cap(r.lists) {
		r.lists = make([]*Datum, 0, max(len(items), nextBlock(cap(r.lists))))
	}
	first := len(r.lists)
	r.lists = append(r.lists, items...)
	return slices.Clip(r.lists[first:])
}

func (r *reader) more() bool { return len(r.tokens) > 0 && !r.b.TooDeep() }

func (r *reader) atClose() bool { return !r.more() || r.tokens[0].kind == tokenClose }

func (r *reader) take() token {
	t := r.tokens[0]
	r.tokens = r.tokens[1:]
	return t
}

func (r *reader) report(span source.Span, d diag.Diagnostic) {
	if last := len(r.errors) - 1; last >= 0 && r.errors[last].Span.End == span.Start && span.Len() == 1 {
		return // as in `'.`, where one stray token leaves two out of place
	}
	d.Code, d.Location = diag.Syntax, r.b.File.At(span)
	r.errors = append(r.errors, d)
}

var atomKinds = [...]Kind{tokenInt: Int, tokenFloat: Float, tokenBool: Bool, tokenSymbol: Symbol, tokenRun: run, tokenString: String}

func (r *reader) datum() *Datum {
	t := r.take()
	switch t.kind {
	case tokenOpen, tokenMark:
		return r.nested(t)
	case tokenUnclosedString:
		r.reportUnclosed(t.span)
		return r.newDatum(String, t.span)
	case tokenDot:
		r.misplacedDot(t, "this `.` is not inside a list")
		return r.newDatum(Invalid, t.span)
	default:
		return r.atom(t)
	}
}

func (r *reader) atom(t token) *Datum {
	d := r.newDatum(atomKinds[t.kind], t.span)
	d.Text = r.b.File.Slice(t.span)
	switch d.Kind {
	case Symbol:
		d.symbol = r.b.Intern(d.Text)
	case String:
		d.Text = r.unescape(source.Span{Start: t.span.Start + 1, End: t.span.End - 1})
	}
	return d
}

func (r *reader) nested(first token) (d *Datum) {
	if r.depth == syntax.MaxNesting {
		r.b.ReportTooDeep(first.span, syntax.MaxNesting)
		return &Datum{Span: first.span}
	}
	r.depth++
	if first.kind == tokenMark {
		d = r.marked(first)
	} else {
		d = r.list(first)
	}
	r.depth--
	return d
}

func (r *reader) marked(mark token) *Datum {
	name := "quote"
	switch r.b.File.Slice(mark.span) {
	case "`":
		name = "quasiquote"
	case ",":
		name = "unquote"
	case ",@":
		name = "unquote-splicing"
	}
	if r.atClose() || r.tokens[0].kind == tokenDot {
		if text, found := r.singleQuoted(mark); found {
			r.report(text, diag.Diagnostic{
				Message: "crisp strings take double quotes",
				Help:    "a `'` quotes the one form after it, and is never closed",
				Fixes:   foreign.Requote(r.b.File.At(text)),
			})
			return &Datum{Span: mark.span}
		}
		r.report(mark.span, diag.Diagnostic{
			Message: "this quote mark has nothing after it",
			Hint:    fmt.Sprintf("short for `(%s ...)`", name),
			Help:    "a quote mark stands before one form and is never closed; strings go between `\"` and `\"`",
			Fixes:   []diag.Fix{{Title: "Remove the quote mark", Edits: []source.Edit{{Span: mark.span}}}},
		})
		return &Datum{Span: mark.span}
	}
	head, operand := r.newDatum(Symbol, mark.span), r.datum()
	head.Text = name
	d := r.newDatum(List, mark.span.To(operand.Span))
	d.Marked, d.Items = true, r.keep(head, operand)
	return d
}

// singleQuoted returns the span of the 'text' that a stray mark seems to close:
// it starts at the last quoted item of the open list, on the same line.
func (r *reader) singleQuoted(mark token) (span source.Span, found bool) {
	const mostWords = 50
	for _, d := range slices.Backward(r.items[max(len(r.items)-mostWords, 0):]) {
		if d.Marked {
			span = d.Span.To(mark.span)
			inside := r.b.File.Slice(span)
			return span, inside[0] == '\'' && inside[len(inside)-1] == '\'' && !strings.ContainsAny(inside, "()\"\\\r\n")
		}
	}
	return span, false
}

func (r *reader) list(open token) *Datum {
	d := r.newDatum(List, open.span)
	first := len(r.items)
	var dot token
	beforeDot := 0
	for !r.atClose() {
		switch {
		case r.tokens[0].kind != tokenDot:
			item := r.datum()
			r.items = append(r.items, item)
		case dot.kind == tokenDot:
			dot, beforeDot = r.take(), -1
		default:
			dot, beforeDot = r.take(), len(r.items)-first
		}
	}
	d.Items, r.items = r.keep(r.items[first:]...), r.items[:first]
	if r.unpacks {
		d.Items = unpack(r.b, d.Items)
	}
	if r.more() {
		d.Span = d.Span.To(r.take().span)
	}
	if dot.kind == tokenDot && !r.b.TooDeep() {
		d.Dotted = r.checkDot(dot, beforeDot, len(d.Items)-beforeDot)
	}
	return d
}

// checkDot reports whether a dot is in its place, given the counts of the forms
// around it. A negative count before it means that it is not the first dot.
func (r *reader) checkDot(dot token, before, after int) bool {
	switch {
	case before < 0:
		r.misplacedDot(dot, "this list has more than one `.`")
	case before == 0:
		r.misplacedDot(dot, "this `.` has nothing before it")
	case after == 0:
		r.misplacedDot(dot, "this `.` has nothing after it")
	case after > 1:
		r.misplacedDot(dot, "this `.` has more than one form after it")
	default:
		return true
	}
	return false
}

func (r *reader) misplacedDot(dot token, message string) {
	r.report(dot.span, diag.Diagnostic{
		Message: message,
		Help:    "a dot stands before the last form of a list, as in `(a . b)` or `(a b . more)`",
	})
}

func (r *reader) reportUnclosed(span source.Span) {
	if r.unclosedString != nil {
		return
	}
	file := r.b.File
	d := &diag.Diagnostic{
		Code:     diag.Syntax,
		Location: file.At(span),
		Message:  "this string is never closed",
		Help:     "end it with `\"`; a quote inside it is written `\\\"`",
	}
	if strings.Contains(file.Slice(span), "”") {
		d.Help = "end it with a straight `\"`; a curly quote does not close a string"
	} else if span.Start == 0 || endsAtom(file.Text, int(span.Start)-1) {
		d.Fixes = []diag.Fix{{Title: "Add `\"`", Edits: []source.Edit{source.Insert(span.End, `"`)}}}
	}
	r.unclosedString = d
}

// unescape returns the value of a string whose text between the quotes has this span.
func (r *reader) unescape(span source.Span) string {
	rest := r.b.File.Slice(span)
	if !strings.Contains(rest, `\`) {
		return source.NormalizeNewlines(rest)
	}
	var value strings.Builder
	for {
		plain, escape, found := strings.Cut(rest, `\`)
		value.WriteString(source.NormalizeNewlines(plain))
		if !found {
			return value.String()
		}
		letter, size := utf8.DecodeRuneInString(escape)
		if i := strings.IndexRune(`ntr"\`, letter); i >= 0 {
			value.WriteByte("\n\t\r\"\\"[i])
		} else {
			backslash := int(span.End) - len(escape) - 1
			r.badEscape(source.SpanOf(backslash, backslash+1+size))
		}
		rest = escape[size:]
	}
}

func (r *reader) badEscape(span source.Span) {
	message := fmt.Sprintf("`%s` is not an escape", r.b.File.Slice(span))
	if spaceWidth(r.b.File.Text, int(span.Start)+1) > 0 {
		message, span.End = "this `\\` escapes nothing", span.Start+1
	}
	r.report(span, diag.Diagnostic{
		Message: message,
		Help:    "the escapes are `\\n`, `\\t`, `\\r`, `\\\"` and `\\\\`",
		Fixes:   []diag.Fix{{Title: "Escape the backslash", Edits: []source.Edit{source.Insert(span.Start, `\`)}}},
	})
}
