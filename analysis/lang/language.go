// Package lang says what a language is to the rest of the analysis: one
// descriptor. Code that is given a descriptor never asks which language it has.
package lang

import (
	"iter"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A Language describes the front end of one language.
type Language struct {
	Name      string // in lower case; also the language id in LSP
	Title     string // as written in prose
	Extension string // with its dot
	// InBook means that Crafting Interpreters builds it, so that its tests have chapters.
	InBook bool
	// Prompt is the REPL's, if the language has one of its own.
	Prompt string
	// ItemSeparator, if set, is a token that only ever stands between top-level items.
	// The REPL then drops the items that have a static error, and not their whole entry.
	ItemSeparator string

	LineComment string
	Keywords    []Keyword
	Habits      []Habit

	// Scan yields the tokens of any text, comments included.
	Scan func(text string) iter.Seq[syntax.Token]
	// Parse returns a tree for any text.
	Parse func(file *source.File, options ParseOptions) *syntax.Tree
	// Format returns the text of a tree that has no syntax error in the
	// language's one style, with the line ends that it has.
	Format func(tree *syntax.Tree) string
	// Signature writes a function's head as the language does, such as
	// "fun add(a, b)". The parameters appear in it in order.
	Signature func(function *Global) string

	Rules   Rules
	Library []Global
	// Types holds the run-time types that its values can have. Zero means all.
	Types Types
}

// ParseOptions says what surrounds a text.
type ParseOptions struct {
	// Environment holds earlier operators and macros. It is never nil.
	Environment *Environment
	// Interactive is for a REPL entry or an evaluation, whose last expression
	// needs no terminator and whose functions may replace earlier ones.
	Interactive bool
	// Book asks for the errors of Crafting Interpreters, cascades included.
	Book bool
	// Hasty lets a parser skip the search for the likeliest repair of each error.
	// It is for asking only whether a text is whole, unfinished or wrong.
	Hasty bool
	// After lets a REPL entry start with the `else` of the entry before it.
	After OpenIf
}

// An OpenIf says how an entry's last `if` went, when that had no `else`.
type OpenIf uint8

// The ways that it can have gone.
const (
	NoOpenIf  OpenIf = iota
	IfTaken          // a branch ran, so an `else` is passed over
	IfUntaken        // none did, so an `else` runs
)

// Rules are the scope rules that the tree does not spell out.
type Rules struct {
	// StaticFunctions gives functions a name space of their own and leaves no
	// global variables. A call must follow a declaration and agree with it, a
	// library function needs an Extern, and a Function holds from the file's start.
	StaticFunctions bool
	// TailCalls means that a call in tail position uses no stack.
	TailCalls bool
	// DuplicateParameter is the code for a name that is twice in one list.
	DuplicateParameter diag.Code
}

// A Keyword is a reserved word.
type Keyword struct {
	Word string
	Doc  string
	// Snippet is the construct that the word begins, in LSP's snippet syntax, if any.
	Snippet string
	Places  Place
	// Within is the keyword that must head the list around this one's own, if any.
	Within string
	// IsValue means that the word is an expression by itself, as `true` is.
	IsValue bool
}

// A Place is a set of spots in a program where a keyword may stand.
type Place uint8

// The places. The first three say where; the others add a condition.
const (
	AtItem       Place = 1 << iota // where a top-level item, statement or definition starts
	AtOperand                      // where an expression starts
	AfterOperand                   // after a whole expression or statement, as `and` or `else`
	InFunction
	InMethod
	AtHead // first in a list, as the name of a special form is
)

// Keyword returns the keyword that a word is, or nil.
func (l *Language) Keyword(word string) *Keyword {
	for i := range l.Keywords {
		if keyword := &l.Keywords[i]; keyword.Word == word {
			return keyword
		}
	}
	return nil
}
