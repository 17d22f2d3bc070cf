// Package kaleidoscope is the front end of Kaleidoscope, the language of the LLVM tutorial.
//
// A top-level expression is a Print with the op Result. A condition is wrapped
// in NonZero. A program's own operator is a call of the function "unary!" or
// "binary|", whose name spans just the operator's character.
package kaleidoscope

import (
	"fmt"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
)

// Language describes Kaleidoscope.
var Language = &lang.Language{
	Name:           "kaleidoscope",
	Title:          "Kaleidoscope",
	FileExtensions: []string{".ks", ".kal"},
	Prompt:         "ready> ",
	ItemSeparator:  ";",
	Terminator:     ";",
	LineComment:    "#",
	Keywords:       keywords,
	Foreign:        foreignSyntax,
	Scan:           scan,
	Parse:          parse,
	Layout:         format,
	Fillers:        fillers,
	Signature:      signature,
	Rules:          rules,
	Help:           help,
	Library:        library,
	Types:          lang.FloatType,
}

var rules = lang.Rules{
	FunctionNameSpace:  true,
	NoGlobalVariables:  true,
	DeclareBeforeCall:  true,
	HoistFunctions:     true,
	DuplicateParameter: diag.DuplicateParameter,
}

var help = lang.Help{
	UndeclaredFunction: "put a `def` or an `extern` for it above",
	FunctionBelow:      "it is defined further down: move its `def` up, or declare it above with `extern`",
	UnresolvedExtern:   "give it a `def`: an `extern` reaches only this file and the library",
	UnknownVariable:    "a variable is a parameter, or is bound by `var` or `for` around its use",
}

func signature(function *lang.Global) string {
	keyword, name := "def", function.Name
	if function.Extern || function.IsPredefined() {
		keyword = "extern"
	}
	if function.Precedence > 0 {
		name = fmt.Sprintf("%s %d ", name, function.Precedence)
	}
	return fmt.Sprintf("%s %s(%s)", keyword, name, strings.Join(function.Parameters, " "))
}

var keywords = []lang.Keyword{
	{
		Word: "def", Places: lang.AtItem, Snippet: "def ${1:name}(${2:x})\n\t$0",
		Doc: "Defines a function or an operator. Its body is one expression, and its parameters have no commas.",
	},
	{
		Word: "extern", Places: lang.AtItem, Snippet: "extern ${1:name}(${2:x})$0",
		Doc: "Declares a function of the library, or one that is defined further down.",
	},
	{
		Word: "if", Places: lang.AtOperand, Snippet: "if ${1:condition} then ${2:1} else ${0:0}",
		Doc: "Yields one of two branches. A condition is false if it is 0 or NaN.",
	},
	{Word: "then", Places: lang.AfterOperand, Doc: "Starts the branch of an `if` for a true condition."},
	{Word: "else", Places: lang.AfterOperand, Doc: "Starts the branch of an `if` for a false condition. It reaches as far right as it can."},
	{
		Word: "for", Places: lang.AtOperand, Snippet: "for ${1:i} = ${2:1}, ${1:i} < ${3:n} in\n\t$0",
		Doc: "Runs its body, evaluates the step and the test, adds the step, and repeats if the test was true. Yields 0.",
	},
	{Word: "in", Places: lang.AfterOperand, Doc: "Starts the body of a `for` or a `var`. It reaches as far right as it can."},
	{
		Word: "var", Places: lang.AtOperand, Snippet: "var ${1:name} = ${2:0} in\n\t$0",
		Doc: "Binds variables in order, to 0 unless a value is given, and yields its body.",
	},
	{Word: "unary", Doc: "Names a prefix operator, as in `def unary!(v) ...`."},
	{Word: "binary", Doc: "Names a binary operator and its precedence from 1 to 100, as in `def binary| 5 (a b) ...`."},
}

var library = []lang.Global{
	{Name: "putchard", Parameters: []string{"c"}, Doc: "Writes the byte whose code is `c`, and returns 0."},
	{Name: "printd", Parameters: []string{"x"}, Doc: "Writes `x` with six decimals, then a newline, and returns 0."},
	{Name: "sin", Parameters: []string{"x"}, Doc: "The sine of `x` radians."},
	{Name: "cos", Parameters: []string{"x"}, Doc: "The cosine of `x` radians."},
	{Name: "tan", Parameters: []string{"x"}, Doc: "The tangent of `x` radians."},
	{Name: "atan", Parameters: []string{"x"}, Doc: "The angle, in radians, whose tangent is `x`."},
	{Name: "atan2", Parameters: []string{"y", "x"}, Doc: "The angle, in radians, of the point (`x`, `y`)."},
	{Name: "exp", Parameters: []string{"x"}, Doc: "The number e to the power `x`."},
	{Name: "log", Parameters: []string{"x"}, Doc: "The natural logarithm of `x`."},
	{Name: "sqrt", Parameters: []string{"x"}, Doc: "The square root of `x`."},
	{Name: "pow", Parameters: []string{"x", "y"}, Doc: "`x` to the power `y`."},
	{Name: "fabs", Parameters: []string{"x"}, Doc: "`x` without its sign."},
	{Name: "floor", Parameters: []string{"x"}, Doc: "The greatest whole number that is not above `x`."},
	{Name: "ceil", Parameters: []string{"x"}, Doc: "The least whole number that is not below `x`."},
	{Name: "fmod", Parameters: []string{"x", "y"}, Doc: "The remainder of `x` divided by `y`, with the sign of `x`."},
	{Name: "breakpoint", Doc: "Opens the REPL on the caller's variables, or pauses under the debugger. Returns 0."},
}
