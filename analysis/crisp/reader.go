package crisp

import (
	"fmt"
	"math"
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
	r := &reader{unpacks: true}
	r.start(syntax.NewBuilder(file, 0), tokens)
	var forms []*Datum
	for r.more() {
		forms = append(forms, r.datum())
	}
	return forms
}

// A reader turns tokens whose parentheses balance into data.
type reader struct {
	b      *syntax.Builder
	text   string // that of b's file, which is three pointers away
	tokens []token
	// next is the index of the first that is not yet read, and formStart that of the top-level form's first.
	next, formStart int
	// packs means that it may make runs, which needs tokens that no repair has changed.
	// Unpacks means that it reads the items of the scanner's runs at once.
	packs, unpacks bool
	errors         []diag.Diagnostic
	// unclosedString is the error for one, which explains any others in its form.
	unclosedString *diag.Diagnostic

	depth int
	// items holds the items of the lists that are open.
	items []*Datum
	memory
}

// start readies a reader, which may have been used before, for some tokens.
func (r *reader) start(b *syntax.Builder, tokens []token) {
	r.b, r.text, r.tokens, r.next = b, b.File.Text, tokens, 0
}

// forget lets the reader use the memory of the data that it has returned for the next ones.
func (r *reader) forget() {
	r.release(memoryMark{})
	r.errors, r.unclosedString, r.formStart = nil, nil, r.next
}

func (r *reader) more() bool { return r.next < len(r.tokens) && !r.b.TooDeep() }

// peek returns the kind of the next token.
func (r *reader) peek() tokenKind {
	if r.next < len(r.tokens) {
		return r.tokens[r.next].kind
	}
	return tokenEnd
}

func (r *reader) take() token {
	r.next++
	return r.tokens[r.next-1]
}

func (r *reader) report(span source.Span, d diag.Diagnostic) {
	if last := len(r.errors) - 1; last >= 0 && r.errors[last].Span.End == span.Start && span.Len() == 1 {
		return // as in `'.`, where one stray token leaves two out of place
	}
	d.Code, d.Location = diag.Syntax, r.b.File.At(span)
	r.errors = append(r.errors, d)
}

var atomKinds = [...]Kind{
	tokenInt: Int, tokenFloat: Float, tokenBool: Bool, tokenRun: run, tokenString: String, tokenUnclosedString: String,
}

func (r *reader) datum() *Datum {
	if length := unreadLength(r.tokens[r.next:], r.depth); length > 0 {
		r.next += length
		return r.unreadAt(r.next - length)
	}
	switch t := r.take(); t.kind {
	case tokenSymbol:
		name := r.text[t.span.Start:t.span.End]
		return r.newAtom(Symbol, t.span, name, r.b.Intern(name))
	case tokenOpen, tokenMark:
		return r.nested(t)
	default:
		return r.literal(t)
	}
}

func (r *reader) literal(t token) *Datum {
	d := r.newAtom(atomKinds[t.kind], t.span, r.text[t.span.Start:t.span.End], 0)
	switch t.kind {
	case tokenString:
		d.Text = r.unescape(source.Span{Start: t.span.Start + 1, End: t.span.End - 1})
	case tokenUnclosedString:
		d.Text = ""
		r.reportUnclosed(t.span)
	case tokenDot:
		d.Text = ""
		r.misplacedDot(t, "this `.` is not inside a list")
	default:
	}
	return d
}

func (r *reader) nested(first token) (d *Datum) {
	if r.depth == syntax.MaxNesting {
		r.b.ReportTooDeep(first.span, syntax.MaxNesting)
		r.next = len(r.tokens)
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
	if next := r.peek(); next == tokenClose || next == tokenEnd || next == tokenDot {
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
			Fixes:   diag.Offer("Remove the quote mark", source.Edit{Span: mark.span}),
		})
		return &Datum{Span: mark.span}
	}
	head, operand := r.newAtom(Symbol, mark.span, name, 0), r.datum()
	d := r.newList(mark.span.To(operand.Span), head, operand)
	d.Marked = true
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
	first, packFrom := len(r.items), max(r.formStart+largeForm, r.next+longList)
	r.readItems(first, packFrom)
	dotted := r.peek() == tokenDot && r.dottedTail(first)
	d := r.newList(open.span, r.items[first:]...)
	d.Dotted = dotted
	r.items = r.items[:first]
	if r.unpacks {
		d.Items = unpack(r.b, d.Items)
	}
	if r.peek() == tokenClose {
		d.Span.End = r.take().span.End
	}
	return d
}

// readItems reads the items of an open list up to its dot or its end. They are those from first
// on. Once it has come to the token at packFrom, it makes runs.
func (r *reader) readItems(first, packFrom int) {
	for r.next < len(r.tokens) {
		switch kind := r.peek(); {
		case kind == tokenClose || kind == tokenDot:
			return
		case r.next >= packFrom && r.packs:
			r.packedItem(first)
		default:
			item := r.datum()
			r.items = append(r.items, item)
		}
	}
}

// dottedTail reads the rest of an open list from a dot on, and reports whether the dot is in its place.
func (r *reader) dottedTail(first int) bool {
	dot, before := r.take(), len(r.items)-first
	r.readItems(first, math.MaxInt)
	for r.peek() == tokenDot {
		dot, before = r.take(), -1
		r.readItems(first, math.MaxInt)
	}
	return !r.b.TooDeep() && r.checkDot(dot, before, len(r.items)-first-before)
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
		d.Fixes = diag.Offer("Add `\"`", source.Insert(span.End, `"`))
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
		Fixes:   diag.Offer("Escape the backslash", source.Insert(span.Start, `\`)),
	})
}
