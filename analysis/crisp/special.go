package crisp

import (
	"fmt"
	"math"
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A specialForm says what a reserved name takes.
type specialForm struct {
	name  string
	shape string
	// needs describes each part that must be there, and most bounds their count.
	needs []string
	most  int
}

const unlimited = math.MaxInt

var specialForms = [...]specialForm{
	{"define", "(define name value)", []string{"a name", "a value"}, unlimited},
	{"if", "(if test then else)", []string{"a test", "a form to run when the test is true"}, 3},
	{"let", "(let ((name value) ...) body ...)", []string{"a list of bindings", "a body"}, unlimited},
	{"quote", "(quote form)", []string{"a form"}, 1},
	{"lambda", "(lambda (parameter ...) body ...)", []string{"a list of parameters", "a body"}, unlimited},
	{"cond", "(cond (test body ...) ... (else body ...))", nil, unlimited},
	{"defun", "(defun name (parameter ...) body ...)", []string{"a name", "a list of parameters", "a body"}, unlimited},
	{"defvar", "(defvar name value)", []string{"a name", "a value"}, 2},
	{"set!", "(set! name value)", []string{"a name", "a value"}, 2},
	{"and", "(and form ...)", nil, unlimited},
	{"or", "(or form ...)", nil, unlimited},
	{"when", "(when test body ...)", []string{"a test", "a body"}, unlimited},
	{"unless", "(unless test body ...)", []string{"a test", "a body"}, unlimited},
	{"begin", "(begin body ...)", []string{"a body"}, unlimited},
	{"let*", "(let* ((name value) ...) body ...)", []string{"a list of bindings", "a body"}, unlimited},
	{"quasiquote", "(quasiquote form)", []string{"a form"}, 1},
	{"unquote", "(unquote form)", nil, unlimited},
	{"unquote-splicing", "(unquote-splicing form)", nil, unlimited},
	{"defmacro", "(defmacro name (parameter ...) template)", []string{"a name", "a list of parameters", "a template"}, 3},
}

func (s *specialForm) help() string { return fmt.Sprintf("it is written `%s`", s.shape) }

func specialFormNamed(name string) *specialForm { return formNamed(specialForms[:], name) }

func formNamed(forms []specialForm, name string) *specialForm {
	for i := range forms {
		if forms[i].name == name {
			return &forms[i]
		}
	}
	return nil
}

func specialFormNames(yield func(string) bool) {
	for i := range specialForms {
		if !yield(specialForms[i].name) {
			return
		}
	}
}

func isKeyword(name string) bool {
	return specialFormNamed(name) != nil || name == "else" || name == restMarker
}

// A form is a use of a special form.
type form struct {
	*Datum
	rule    *specialForm
	keyword string
	parts   []*Datum // all but the keyword
	place   place
}

func newForm(d *Datum, s *specialForm, parts []*Datum, p place) *form {
	return &form{d, s, s.name, parts, p}
}

func (x *expander) special(d *Datum, s *specialForm, parts []*Datum, p place) syntax.NodeID {
	f := newForm(d, s, x.unpacked(d, parts), p)
	switch f.keyword {
	case "define", "defvar", "defun", "defmacro":
		return x.definition(s, f)
	}
	if !x.checkParts(s, f) {
		return x.operation(syntax.Error, f.Datum, f.parts)
	}
	switch f.keyword {
	case "if":
		return x.branch(f)
	case "cond":
		return x.cond(f)
	case "and":
		return x.connective(f, syntax.And, syntax.True)
	case "or":
		return x.connective(f, syntax.Or, syntax.False)
	case "when", "unless":
		return x.guarded(f)
	case "begin":
		return x.parent(syntax.Node{Kind: syntax.Sequence, Span: f.Span}, f.Datum, f.parts, f.place)
	case "lambda":
		return x.lambda(f)
	case "let", "let*":
		return x.let(f)
	case "set!":
		return x.assignment(f)
	case "quote", "quasiquote":
		return x.quotation(f)
	default:
		return x.strayUnquote(f)
	}
}

// checkParts reports whether a form has the right number of parts.
func (x *expander) checkParts(s *specialForm, f *form) bool {
	switch count := len(f.parts); {
	case count < len(s.needs):
		x.report(f.Datum, diag.Diagnostic{Message: fmt.Sprintf("this `%s` needs %s", f.keyword, s.needs[count]), Help: s.help()})
	case count > s.most:
		help := s.help()
		if f.keyword == "if" {
			help += "; to do several things in a branch, put them in a `begin`"
		}
		x.reject(f.Datum, f.parts[s.most], diag.Diagnostic{
			Message: fmt.Sprintf("this `%s` has %d parts, but takes at most %d", f.keyword, count, s.most),
			Hint:    "one too many",
			Help:    help,
		})
	default:
		return true
	}
	return false
}

func (x *expander) branch(f *form) syntax.NodeID {
	if len(f.parts) == 2 {
		return x.add(syntax.If, f.Datum, x.expression(f.parts[0]), x.expression(f.parts[1]), x.implied(syntax.False, f.Datum))
	}
	return x.operation(syntax.If, f.Datum, f.parts)
}

func (x *expander) guarded(f *form) syntax.NodeID {
	test, then, otherwise := x.expression(f.parts[0]), x.sequence(f.Datum, f.parts[1:]), x.implied(syntax.False, f.Datum)
	if f.keyword == "unless" {
		then, otherwise = otherwise, then
	}
	return x.add(syntax.If, f.Datum, test, then, otherwise)
}

// sequence expands the forms at the end of a list, in which nothing may be defined.
func (x *expander) sequence(list *Datum, forms []*Datum) syntax.NodeID {
	if len(forms) == 1 {
		return x.expression(forms[0])
	}
	return x.parent(syntax.Node{Kind: syntax.Sequence, Span: forms[0].Span}, list, forms, inExpression)
}

func (x *expander) connective(f *form, kind, empty syntax.Kind) syntax.NodeID {
	if len(f.parts) == 0 {
		return x.add(empty, f.Datum)
	}
	return x.operation(kind, f.Datum, f.parts)
}

// checkClauses reports whether those of a cond are well formed.
func (x *expander) checkClauses(f *form) bool {
	for i, d := range f.parts {
		switch items, proper := x.proper(d); {
		case !proper || len(items) == 0 || items[0].Kind == Symbol && x.word(items[0]).special != nil:
			x.reject(f.Datum, d, x.withBrackets(f.Datum, d, diag.Diagnostic{
				Message: "a clause of `cond` must be a list that starts with a test",
				Help:    "write each clause as `(test body ...)`, where the test has parentheses of its own, and the last as `(else body ...)`",
			}))
		case !items[0].is("else"):
			continue
		case i < len(f.parts)-1:
			x.reject(f.Datum, items[0], diag.Diagnostic{
				Message: "the `else` clause must be the last of its `cond`",
				Help:    "no clause after it could ever be reached",
			})
		case len(items) == 1:
			x.reject(f.Datum, d, diag.Diagnostic{Message: "this `else` clause needs a body"})
		default:
			continue
		}
		return false
	}
	return true
}

// cond makes a chain of Ifs and Ors, the first of which has the form's span.
func (x *expander) cond(f *form) syntax.NodeID {
	if !x.checkClauses(f) {
		return x.operation(syntax.Error, f.Datum, f.parts)
	}
	type clause struct{ test, body syntax.NodeID }
	clauses := make([]clause, 0, len(f.parts))
	rest := syntax.None
	for _, d := range f.parts {
		switch items, _ := x.elements(d); {
		case items[0].is("else"):
			rest = x.sequence(d, items[1:])
		case len(items) == 1:
			clauses = append(clauses, clause{test: x.expression(items[0])})
		default:
			clauses = append(clauses, clause{x.expression(items[0]), x.sequence(d, items[1:])})
		}
	}
	if rest == syntax.None {
		rest = x.implied(syntax.False, f.Datum)
	}
	if len(clauses) == 0 {
		return x.add(syntax.Sequence, f.Datum, rest)
	}
	for i, c := range slices.Backward(clauses) {
		d := f.parts[i]
		if i == 0 {
			d = f.Datum
		}
		if c.body == syntax.None {
			rest = x.add(syntax.Or, d, c.test, rest)
		} else {
			rest = x.add(syntax.If, d, c.test, c.body, rest)
		}
	}
	return rest
}

func (x *expander) assignment(f *form) syntax.NodeID {
	target := f.parts[0]
	if target.Kind != Symbol {
		return x.malformed(f.Datum, target, diag.Diagnostic{
			Message: "`set!` needs the name of a variable, not " + target.describe(),
			Help:    x.adviceOnName(target),
		})
	}
	return x.add(syntax.Assign, f.Datum, x.variable(target), x.expression(f.parts[1]))
}

func (x *expander) strayUnquote(f *form) syntax.NodeID {
	d := diag.Diagnostic{
		Message: fmt.Sprintf("this `%s` is not inside a quasiquote", f.keyword),
		Help:    "it inserts a value into a template that starts with a backquote",
	}
	if f.hasComma() {
		d.Message = "this `,` is not inside a quasiquote"
		d.Help = "arguments are separated by spaces alone; a comma inserts a value into a template that starts with a backquote"
		d.Fixes = diag.Offer("Remove the comma", removal(x.b.File.Text, f.Items[0].Span))
	}
	x.report(f.Datum, d)
	return x.operation(syntax.Error, f.Datum, f.parts)
}

// removal returns the edit that removes a token, and keeps its neighbours apart.
func removal(text string, span source.Span) source.Edit {
	if span.Start > 0 && !endsAtom(text, int(span.Start)-1) && !endsAtom(text, int(span.End)) {
		return source.Edit{Span: span, Text: " "}
	}
	return source.Edit{Span: span}
}
