// Package lox is the front end of Lox.
//
// The grammar (statement.go, expression.go) knows nothing of mistakes: it halts
// at the first token that does not fit. Recovery (recover.go) then goes back to
// the start of that statement, and searches for a small change to the tokens that
// lets the same grammar read on (search.go). Braces that do not pair up are
// repaired beforehand (braces.go).
package lox

import (
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
)

const title = "Lox"

// Language describes Lox.
var Language = &lang.Language{
	Name:           "lox",
	Title:          title,
	FileExtensions: []string{".lox"},
	InBook:         true,
	Terminator:     ";",
	Equality:       "==",
	LineComment:    "//",
	Keywords:       keywords,
	Foreign:        foreignSyntax,
	Scan:           func(text string) tokens { return scanWith(0, text) },
	ScanAll:        func(text string) tokens { return scanWith(allExtensions, text) },
	Extensions:     extensions,
	Adapt:          adapt,
	Parse:          parse,
	Layout:         format,
	Fillers:        fillers,
	Signature:      signature,
	ClassHead:      classHead,
	Rules:          lang.Rules{DuplicateParameter: diag.DuplicateVariable},
	Help:           lang.Help{Concatenation: "concat"},
	Library:        library,
	Types:          lang.AnyType &^ (lang.IntType | lang.SymbolType | lang.PairType | lang.ArrayType),
}

func signature(function *lang.Global) string {
	keyword := "fun "
	if function.Kind == lang.Class {
		keyword = "class "
	}
	return keyword + function.Name + "(" + strings.Join(function.Parameters, ", ") + ")"
}

func classHead(name, superclass string) string {
	if superclass == "" {
		return "class " + name
	}
	return "class " + name + " < " + superclass
}

var keywords = []lang.Keyword{
	{Word: "and", Places: lang.AfterOperand, Doc: "Yields the left operand if it is `false` or `nil`, and otherwise evaluates the right one."},
	{Word: "class", Places: lang.AtItem, Doc: "Declares a class. `class Child < Parent` inherits the methods of another.", Snippet: "class ${1:Name} {\n\tinit($2) {\n\t\t$0\n\t}\n}"},
	{Word: "else", Places: lang.AfterOperand, Doc: "Begins what an `if` runs when its condition is `false` or `nil`.", Snippet: "else {\n\t$0\n}"},
	{Word: "false", IsValue: true, Places: lang.AtOperand, Doc: "The Boolean false. Only it and `nil` fail a condition."},
	{Word: "for", Places: lang.AtItem, Doc: "A loop with an initializer, a condition and a step, each of which may be left out.", Snippet: "for (var ${1:i} = 0; $1 < ${2:count}; $1 = $1 + 1) {\n\t$0\n}"},
	{Word: "fun", Places: lang.AtItem, Doc: "Declares a function, which keeps the variables around it alive.", Snippet: "fun ${1:name}($2) {\n\t$0\n}"},
	{Word: "if", Places: lang.AtItem, Doc: "Runs a statement unless the condition is `false` or `nil`.", Snippet: "if (${1:condition}) {\n\t$0\n}"},
	{Word: "nil", IsValue: true, Places: lang.AtOperand, Doc: "No value: what a variable starts as, and what a function yields without `return`."},
	{Word: "or", Places: lang.AfterOperand, Doc: "Yields the left operand unless it is `false` or `nil`, and otherwise evaluates the right one."},
	{Word: "print", Places: lang.AtItem, Doc: "Writes a value and a line break to standard output.", Snippet: "print $0"},
	{Word: "return", Places: lang.AtItem | lang.InFunction, Doc: "Leaves the function, with a value or with `nil`.", Snippet: "return $0"},
	{Word: "super", Places: lang.AtOperand | lang.InMethod, Doc: "`super.name` is the superclass's method of that name, bound to `this`."},
	{Word: "this", IsValue: true, Places: lang.AtOperand | lang.InMethod, Doc: "The instance that the method was called on."},
	{Word: "true", IsValue: true, Places: lang.AtOperand, Doc: "The Boolean true."},
	{Word: "var", Places: lang.AtItem, Doc: "Declares a variable, which is `nil` unless it is given a value.", Snippet: "var ${1:name} = $0"},
	{Word: "while", Places: lang.AtItem, Doc: "Repeats a statement until the condition is `false` or `nil`.", Snippet: "while (${1:condition}) {\n\t$0\n}"},
}

var library = []lang.Global{
	{
		Name: "clock", Yields: lang.FloatType,
		Doc: "Returns the seconds that have elapsed. Subtract two readings to time some code.",
	},
	{
		Name: "getc", Yields: lang.FloatType,
		Doc: "Returns the next code point of standard input, or -1 at its end.",
	},
	{
		Name: "chr", Parameters: []string{"code"}, Takes: []lang.Types{lang.FloatType}, Yields: lang.StringType,
		Doc: "Returns the string of one code point.",
	},
	{
		Name: "exit", Parameters: []string{"status"}, Takes: []lang.Types{lang.FloatType}, Ends: true,
		Doc: "Ends the program with an exit status.",
	},
	{
		Name: "print_error", Parameters: []string{"text"}, Takes: []lang.Types{0}, Yields: lang.NilType,
		Doc: "Writes a line to standard error.",
	},
	{
		Name: "breakpoint", Yields: lang.NilType,
		Doc: "Opens the REPL on the caller's variables in a terminal, or pauses under the debugger. Otherwise it does nothing.",
	},
}
