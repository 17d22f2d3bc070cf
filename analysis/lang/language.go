// Package lang says what a language is to the rest of the analysis: one
// descriptor. Code that is given a descriptor never asks which language it has.
package lang

import (
	"iter"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/layout"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A Language describes the front end of one language.
type Language struct {
	Name  string // in lower case; also the language id in LSP
	Title string // as written in prose
	// FileExtensions each have their dot. The first is the usual one.
	FileExtensions []string
	// InBook means that Crafting Interpreters builds it, so that its tests have chapters.
	InBook bool
	// Prompt is the REPL's, if the language has one of its own.
	Prompt string
	// ItemSeparator, if set, is a token that only ever stands between top-level items.
	// The REPL then drops the items that have a static error, and not their whole entry.
	ItemSeparator string

	// Terminator is the token that ends a statement or a top-level item, if there is one.
	Terminator string
	// Equality is the infix operator that tests for equality, if there is one.
	Equality string
	// Calls says how a call is written.
	Calls       CallNotation
	LineComment string
	Keywords    []Keyword
	Foreign     foreign.Table

	// Scan yields the tokens of any text, comments included.
	Scan func(text string) iter.Seq[syntax.Token]
	// Parse returns a tree for any text.
	Parse func(file *source.File, options ParseOptions) *syntax.Tree
	// Layout tells a printer the language's one style, for a tree that has no syntax error.
	Layout func(tree *syntax.Tree, printer *layout.Printer)
	// Fillers are words that, with closing brackets, can finish any text that ends
	// too soon, if the first that fits is added again and again. One is the name "x".
	Fillers []string
	// Signature writes a function's head as the language does, such as
	// "fun add(a, b)". The parameters appear in it in order.
	Signature func(function *Global) string
	// ClassHead writes a class's text up to its methods. The superclass may be "".
	// It is nil in a language without classes.
	ClassHead func(name, superclass string) string

	Rules   Rules
	Help    Help
	Library []Global
	// Types holds the run-time types that its values can have. Zero means all.
	Types Types

	// Extensions are all that it has, and Enabled those that are on: see [Language.With].
	Extensions []Extension
	Enabled    ExtensionSet
	// Ignored holds the codes that a dialect does not show: of warnings, or of foreign syntax.
	Ignored []diag.Code
	// Adapt changes the functions of a new dialect to suit its extensions.
	Adapt func(dialect *Language)
	// ScanAll is Scan with every extension on.
	ScanAll func(text string) iter.Seq[syntax.Token]
}

// A CallNotation is a way of writing a call.
type CallNotation uint8

// The notations.
const (
	CalleeOutside CallNotation = iota // f(a, b)
	CalleeInside                      // (f a b)
)

// StartsArgument reports whether an argument of a call can follow this character.
// An editor asks for signature help when such a character is typed.
func (n CallNotation) StartsArgument(character string) bool {
	if n == CalleeInside {
		return character == " "
	}
	return character == "(" || character == ","
}

// Help holds advice that shared passes give, but that names the language's own
// syntax. A language fills in the entries for the mistakes that it can have.
type Help struct {
	UndeclaredFunction string // for a call of a function that nothing declares
	FunctionBelow      string // for a call above its function's definition
	UnresolvedExtern   string // for a call of a function that is declared but never defined
	UnknownVariable    string // for a name that is no local, where there are no global variables
	Concatenation      string // the name of the extension that lets `+` join a string and any value
	SiblingInLet       string // for the value in a Let that names another of its variables
}

// ParseOptions says what surrounds a text.
type ParseOptions struct {
	// Environment holds earlier operators and macros, and its Language says which
	// extensions are on. It is never nil.
	Environment *Environment
	// Interactive is for a REPL entry or an evaluation, whose last expression
	// needs no terminator and whose functions may replace earlier ones.
	Interactive bool
	// Book asks for the errors of Crafting Interpreters, cascades included.
	Book bool
	// Hasty lets a parser skip the search for the likeliest repair of each error.
	// It is for asking only whether a text is whole, unfinished or wrong.
	Hasty bool
}

// Rules are the scope rules that the tree does not spell out.
type Rules struct {
	// FunctionNameSpace gives functions a name space of their own. A function is
	// then not a value: it is only ever called by name, and nothing can assign it.
	FunctionNameSpace bool
	// NoGlobalVariables means that a variable that is not local is a static error.
	NoGlobalVariables bool
	// DeclareBeforeCall means that a call must stand below a declaration of its
	// function, and agree with it in the number of arguments. A function of the
	// library needs an Extern, and no function is defined twice in one file.
	// It needs FunctionNameSpace, without which a callee is not known before the run.
	DeclareBeforeCall bool
	// HoistFunctions means that a top-level Function is defined from the start of
	// its file, and not only once the run has passed it.
	HoistFunctions bool
	// StaticMembers means that a class can have methods and fields of its own.
	StaticMembers bool
	// TailCalls means that a call in tail position uses no stack.
	TailCalls bool
	// Getters means that reading a property may run a method.
	Getters bool
	// DuplicateParameter is the code for a name that is twice in one list.
	DuplicateParameter diag.Code
}

// A Keyword is a reserved word.
type Keyword struct {
	Word string
	Doc  string
	// Snippet is the construct that the word begins, in LSP's snippet syntax, if any.
	// It has no terminator at its end: people type that, and editors would not overtype it.
	Snippet string
	// OperandSnippet, if set, takes its place where no statement can start.
	OperandSnippet string
	Places         Place
	// Within is the keyword that must head the list around this one's own, if any.
	Within string
	// Contextual means that the word is an ordinary name anywhere else.
	Contextual bool
	// IsValue means that the word is an expression by itself, as `true` is.
	IsValue bool
}

// A Place is a set of spots in a program where a keyword may stand.
type Place uint16

// The places. Those that start with In add a condition to the others.
const (
	AtItem       Place = 1 << iota // where a top-level item, statement or definition starts
	AtOperand                      // where an expression starts
	AfterOperand                   // after a whole expression or statement, as `and` or `else`
	InFunction
	InMethod
	InLoop
	InSwitch
	AtMember // where a method starts
	AtHead   // first in a list, as the name of a special form is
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

// InLibrary returns the library's global of a name, or nil.
func (l *Language) InLibrary(name string) *Global {
	for i := range l.Library {
		if global := &l.Library[i]; global.Name == name {
			return global
		}
	}
	return nil
}

// ClassOf returns the class of a text that is exactly one token, else InvalidToken.
func (l *Language) ClassOf(text string) syntax.TokenClass {
	for token := range l.Scan(text) {
		if token.Span.Len() == len(text) {
			return token.Class
		}
		break
	}
	return syntax.InvalidToken
}
