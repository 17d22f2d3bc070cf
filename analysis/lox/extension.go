package lox

import "lectern/analysis/lang"

// The extensions. The plain grammar reaches their rules through tokens that the
// scanner makes only when they are on (extension_scan.go).
const (
	blockCommentsExtension lang.ExtensionSet = 1 << iota
	commaExtension
	ternaryExtension
	concatExtension
	breakExtension
	continueExtension
	lambdaExtension
	staticExtension
	gettersExtension
	interpolationExtension
	constExtension
	switchExtension
	escapesExtension
	moduloExtension
	compoundExtension
	listsExtension
	libraryExtension

	allExtensions lang.ExtensionSet = 1<<iota - 1
)

var extensions = []lang.Extension{
	{Name: "block-comments", Set: blockCommentsExtension, Example: "/* ... */", Doc: "Comments that can span lines. They nest."},
	{Name: "comma", Set: commaExtension, Example: "a, b", Doc: "Evaluates both operands, and yields the right one."},
	{Name: "ternary", Set: ternaryExtension, Example: "c ? a : b", Doc: "Yields `a` unless `c` is `false` or `nil`, and otherwise `b`."},
	{Name: "concat", Set: concatExtension, Example: `"n = " + 3`, Doc: "If either operand of `+` is a string, the other is written as `print` would."},
	{Name: "break", Set: breakExtension, Example: "break;", Doc: "Leaves the nearest loop.", Keywords: []lang.Keyword{
		{Word: "break", Places: lang.AtItem | lang.InLoop, Doc: "Leaves the nearest loop."},
	}},
	{Name: "continue", Set: continueExtension, Example: "continue;", Doc: "Goes on to the next pass of the nearest loop.", Keywords: []lang.Keyword{
		{Word: "continue", Places: lang.AtItem | lang.InLoop, Doc: "Goes on to the next pass of the nearest loop. A `for` runs its increment first."},
	}},
	{Name: "lambda", Set: lambdaExtension, Example: "fun (a) { ... }", Doc: "Functions without a name, as expressions.", Keywords: []lang.Keyword{
		{
			Word: "fun", Places: lang.AtItem | lang.AtOperand, Snippet: "fun ${1:name}($2) {\n\t$0\n}", OperandSnippet: "fun ($1) {\n\t$0\n}",
			Doc: "Declares a function, which keeps the variables around it alive. Without a name it is an expression: `fun (a) { ... }`.",
		},
	}},
	{Name: "static", Set: staticExtension, Example: "static f() { ... }", Doc: "Methods that are called on the class, and fields of a class.", Keywords: []lang.Keyword{
		{Word: "static", Contextual: true, Places: lang.AtMember, Doc: "Makes a method one of the class itself, which is then `this`.", Snippet: "static ${1:name}($2) {\n\t$0\n}"},
	}},
	{Name: "getters", Set: gettersExtension, Example: "area { ... }", Doc: "Methods without a parameter list, which run when they are read."},
	{Name: "interpolation", Set: interpolationExtension, Hints: []string{"${"}, Example: `"${a + b}"`, Doc: "Expressions in strings, written as `print` would."},
	{Name: "const", Set: constExtension, Example: "const x = 1;", Doc: "Variables that cannot be assigned.", Keywords: []lang.Keyword{
		{Word: "const", Places: lang.AtItem, Doc: "Declares a variable that cannot be assigned.", Snippet: "const ${1:name} = $0"},
	}},
	{Name: "switch", Set: switchExtension, Example: "switch (x) { case 1: ... }", Doc: "Runs the first case that equals a value.", Keywords: []lang.Keyword{
		{Word: "switch", Places: lang.AtItem, Doc: "Runs the first case that is `==` to a value. No case falls through to the next.", Snippet: "switch (${1:value}) {\n\tcase $2:\n\t\t$0\n}"},
		{Word: "case", Places: lang.AtItem | lang.InSwitch, Doc: "Begins what a `switch` runs if its value is `==` to this one.", Snippet: "case $0"},
		{Word: "default", Places: lang.AtItem | lang.InSwitch, Doc: "Begins what a `switch` runs if no case fits. It comes last."},
	}},
	{Name: "escapes", Set: escapesExtension, Hints: []string{`\n`, `\t`}, Example: `"a\n"`, Doc: "`\\n`, `\\t`, `\\r`, `\\0`, `\\\"`, `\\\\` and `\\$` in strings."},
	{Name: "modulo", Set: moduloExtension, Example: "a % b", Doc: "The remainder of a division, with the sign of `a`."},
	{Name: "compound", Set: compoundExtension, Example: "n += 1", Doc: "`+=`, `-=`, `*=` and `/=`, and the statements `n++` and `n--`."},
	{Name: "lists", Set: listsExtension, Example: "[1, 2][i]", Doc: "Lists that can grow, indexing, and functions for them.", Library: listLibrary, Types: lang.ArrayType},
	{Name: "library", Set: libraryExtension, Example: "str(sqrt(2))", Doc: "Functions for strings, numbers and input.", Library: commonLibrary},
}

// adapt gives a dialect the scanner of its extensions. The parser asks its environment for them.
func adapt(dialect *lang.Language) {
	enabled := dialect.Enabled
	dialect.Scan = func(text string) tokens { return scanWith(enabled, text) }
	dialect.Rules.StaticMembers = enabled.Has(staticExtension)
	dialect.Rules.Getters = enabled.Has(gettersExtension)
	dialect.Fillers = fillersWith(enabled)
}
