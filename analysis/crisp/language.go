// Package crisp is the front end of crisp.
//
// It works in two stages. The reader turns text into data with spans, a
// [Datum] for each form, after unbalanced text has been repaired. The expander
// turns data into the shared tree: special forms become nodes, and macro uses
// their templates. Most lists are read only when the expander comes to them.
// `eval` enters at the second stage, through [Expand].
package crisp

import (
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
)

// Language describes crisp.
var Language = &lang.Language{
	Name:           "crisp",
	Title:          "crisp",
	FileExtensions: []string{".crisp"},
	Calls:          lang.CalleeInside,
	LineComment:    ";",
	Keywords:       keywords,
	Foreign:        foreignSyntax,
	Scan:           scan,
	Parse:          parse,
	Layout:         format,
	Fillers:        fillers,
	Signature:      signature,
	Rules:          lang.Rules{TailCalls: true, DuplicateParameter: diag.BadForm},
	Help:           lang.Help{SiblingInLet: "the values of a `let` cannot see its names; in a `let*`, each sees those before it"},
	Types:          lang.AnyType &^ (lang.ClassType | lang.InstanceType | lang.ArrayType),
	Library:        library,
}

// signature writes a function as a call of it, with optional parameters in brackets.
func signature(function *lang.Global) string {
	words := []string{function.Name}
	fixed := len(function.Parameters)
	if function.Variadic {
		fixed--
	}
	for i, parameter := range function.Parameters {
		switch {
		case i == fixed:
			parameter = restMarker + " " + parameter
		case i >= fixed-function.Optional:
			parameter = "[" + parameter + "]"
		}
		words = append(words, parameter)
	}
	return "(" + strings.Join(words, " ") + ")"
}

// The places of special forms.
const (
	asDefinition = lang.AtHead | lang.AtItem
	asExpression = asDefinition | lang.AtOperand
)

// A snippet starts after the opening parenthesis, which the user has typed.
var keywords = []lang.Keyword{
	{Word: "define", Places: asDefinition, Snippet: "define (${1:name} ${2:parameters})\n  $0",
		Doc: "`(define name value)` binds a variable, and `(define (name a b) body ...)` a function. It yields the name."},
	{Word: "defvar", Places: asDefinition, Snippet: "defvar ${1:name} $0",
		Doc: "`(defvar name value)` binds a variable, and yields its name. At top level it replaces any earlier binding."},
	{Word: "defun", Places: asDefinition, Snippet: "defun ${1:name} (${2:parameters})\n  $0",
		Doc: "`(defun name (a b) body ...)` binds a function. A string at the start of a longer body is its documentation."},
	{Word: "defmacro", Places: asDefinition, Snippet: "defmacro ${1:name} (${2:parameters})\n  `($0)",
		Doc: "`(defmacro name (a b) template)` defines a macro at top level. The template starts with a backquote; a use is replaced by it, with `,a` and `,@a` standing for the argument forms."},
	{Word: "lambda", Places: asExpression, Snippet: "lambda (${1:parameters}) $0",
		Doc: "`(lambda (a b) body ...)` makes a function, which shares the variables around it. `(lambda all body ...)` takes any number of arguments, as a list."},
	{Word: "set!", Places: asExpression, Snippet: "set! ${1:name} $0",
		Doc: "`(set! name value)` assigns to an existing variable, and yields the value."},
	{Word: "if", Places: asExpression, Snippet: "if ${1:test} ${2:then} ${0:else}",
		Doc: "`(if test then else)` evaluates one branch. Only `false` and the empty list count as false. A missing `else` gives `false`."},
	{Word: "cond", Places: asExpression, Snippet: "cond (${1:test} ${2:body})\n      (else $0)",
		Doc: "`(cond (test body ...) ... (else body ...))` runs the first clause whose test is true, and gives `false` if there is none."},
	{Word: "else", Places: lang.AtHead, Within: "cond", Doc: "Starts the last clause of a `cond`, which runs if no other does."},
	{Word: "and", Places: asExpression, Doc: "`(and form ...)` yields the first value that is false, or else the last. `(and)` is `true`."},
	{Word: "or", Places: asExpression, Doc: "`(or form ...)` yields the first value that is true, or else the last. `(or)` is `false`."},
	{Word: "when", Places: asExpression, Snippet: "when ${1:test}\n  $0",
		Doc: "`(when test body ...)` runs the body if the test is true, and otherwise gives `false`."},
	{Word: "unless", Places: asExpression, Snippet: "unless ${1:test}\n  $0",
		Doc: "`(unless test body ...)` runs the body if the test is false, and otherwise gives `false`."},
	{Word: "begin", Places: asExpression, Doc: "`(begin body ...)` runs forms in order, and yields the last."},
	{Word: "let", Places: asExpression, Snippet: "let ((${1:name} ${2:value}))\n  $0",
		Doc: "`(let ((name value) ...) body ...)` binds variables together. `(let loop (...) body ...)` also names the body as a function of them."},
	{Word: "let*", Places: asExpression, Snippet: "let* ((${1:name} ${2:value}))\n  $0",
		Doc: "`(let* ((name value) ...) body ...)` binds variables in order, so each value sees the names before it."},
	{Word: "quote", Places: asExpression, Doc: "`(quote form)`, or `'form`, is the form as data."},
	{Word: "quasiquote", Places: asExpression, Doc: "`(quasiquote form)`, or a backquote, is the form as data, except that `,e` inserts a value and `,@e` the elements of a list."},
	{Word: "unquote", Places: lang.AtHead, Within: "quasiquote", Doc: "`(unquote e)`, or `,e`, inserts a value into a quasiquote."},
	{Word: "unquote-splicing", Places: lang.AtHead, Within: "quasiquote", Doc: "`(unquote-splicing e)`, or `,@e`, inserts the elements of a list into a quasiquote."},
	{Word: restMarker, Doc: "In a list of parameters, the name after it takes the remaining arguments as a list."},
	{Word: "true", IsValue: true, Places: lang.AtOperand, Doc: "The true Bool."},
	{Word: "false", IsValue: true, Places: lang.AtOperand, Doc: "The false Bool. It and the empty list are the only values that count as false."},
	{Word: "#t", IsValue: true, Places: lang.AtOperand, Doc: "Another spelling of `true`."},
	{Word: "#f", IsValue: true, Places: lang.AtOperand, Doc: "Another spelling of `false`."},
}
