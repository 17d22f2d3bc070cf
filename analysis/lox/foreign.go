package lox

import (
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/repair"
	"lectern/analysis/source"
)

// foreignSyntax is what people bring to Lox from other languages.
//
// The parser reads a Syntax row as its ReadAs or its Meant, in which `…` stands for
// a name or an operand that nothing is known about. The row applies only if that
// lets it read on, so `let` stays an ordinary name in `let = 1;`. In is as in
// the table of common mistakes (candidates.go). A row with an Extension is first
// read with that turned on (extension_off.go), and does not apply once it is on.
var foreignSyntax = foreign.Table{
	// Operators.
	{Role: foreign.Syntax, Written: []string{"&&"}, Meant: "and", Certain: true},
	{Role: foreign.Syntax, Written: []string{"||"}, Meant: "or", Certain: true},
	{Role: foreign.Syntax, Written: []string{"==="}, Meant: "==", Certain: true},
	{Role: foreign.Syntax, Written: []string{"!==", "<>"}, Meant: "!=", Certain: true},
	{Role: foreign.Syntax, Written: []string{"~="}, Meant: "!="},
	{Role: foreign.Syntax, Written: []string{":="}, Meant: "="},
	{Role: foreign.Syntax, Written: []string{"=<"}, Meant: "<=", Certain: true},
	{Role: foreign.Syntax, Written: []string{"not"}, Meant: "!"}, // `not a == b` is not `!a == b`
	{Role: foreign.Syntax, Written: []string{"&", "|"}, ReadAs: "*", Message: noBitwise, Help: "conditions are joined with `and` and `or`"},
	{Role: foreign.Syntax, Written: []string{"<<", ">>"}, Pattern: `(.(.))`, Meant: "$2", ReadAs: "<", Message: noBitwise}, // the key may have bounced
	{Role: foreign.Syntax, Written: []string{"~"}, ReadAs: "-", Message: noBitwise, Help: "a condition is negated with `!`"},
	{Role: foreign.Syntax, Written: []string{"**"}, Meant: "*", Message: noOperator, Help: "for a power, multiply in a loop"},
	{Role: foreign.Syntax, Written: []string{"^"}, ReadAs: "*", Message: noOperator, Help: "for a power, multiply in a loop"},
	{Role: foreign.Syntax, Written: []string{"%="}, ReadAs: "=", Message: noOperator, Help: remainderHelp, Extension: "modulo"},
	{Role: foreign.Syntax, Written: []string{"%="}, ReadAs: "=", Message: noOperator, Help: updateHelp, Extension: "compound"},
	{Role: foreign.Syntax, Written: []string{"%"}, ReadAs: "*", Message: noOperator, Help: remainderHelp, Extension: "modulo"},
	{Role: foreign.Syntax, Written: []string{"+=", "-=", "*=", "/="}, ReadAs: "=", Message: noOperator, Help: updateHelp, Extension: "compound"},
	{Role: foreign.Syntax, Written: []string{"++"}, Pattern: `(\+\+([\w.]+))[;)]`, Meant: "$2 = $2 + 1", ReadAs: "… = …", Certain: true, Message: "Lox has no prefix `++`"},
	{Role: foreign.Syntax, Written: []string{"++", "--"}, Pattern: step, Message: noOperator, Help: updateHelp, Extension: "compound"},
	{Role: foreign.Syntax, Written: []string{"++", "--"}, Pattern: step, Message: "`%s` can only follow a variable, as a whole statement", Help: "write the assignment out, as in `n += 1`"},
	{Role: foreign.Syntax, Written: []string{","}, ReadAs: "or", Message: noOperator, Help: "make each part a statement of its own", Extension: "comma"},
	{Role: foreign.Syntax, Written: []string{"?"}, Pattern: `\?(?:"[^"]*"|[^":;])*:`, ReadAs: "and … or", Extension: "ternary",
		Message: "Lox has no `?:` operator", Help: "use `if` and `else`, or `condition and a or b` if `a` is never `false` or `nil`"},
	{Role: foreign.Syntax, Written: []string{"new"}, Pattern: `(new)\s+\w+\s*\(`, Certain: true, Help: "calling a class makes an instance"},
	{Role: foreign.Syntax, Written: []string{"new"}, Help: "calling a class makes an instance, as in `Point()`"},

	// Comments and literals.
	{Role: foreign.Syntax, Written: []string{"/*"}, Extent: foreign.BlockComment, Fix: lineCommentFix, Message: "Lox has no `/* */` comments", Help: commentHelp, Extension: "block-comments"},
	// A line with a brace is left alone, since the brace is paired already.
	{Role: foreign.Syntax, Written: []string{"#"}, Pattern: `[^{}\r\n]*(?:[\r\n]|$)`, Extent: foreign.RestOfLine, Meant: "//", Message: "`#` does not start a comment in Lox", Help: commentHelp},
	{Role: foreign.Syntax, Written: []string{"'", "`"}, Extent: foreign.Quoted, ReadAs: "…", Fix: foreign.Requote, Message: "Lox strings take double quotes"},
	{Role: foreign.Syntax, Written: foreign.CurlyQuotes, Extent: foreign.Quoted, ReadAs: "…", Fix: foreign.Requote, Message: "Lox strings take straight quotes, not curly ones"},
	{Role: foreign.Syntax, Written: []string{`"`}, Pattern: `"(?:[^"\\\n]|\\.)*\\"(?:[^"\\\n]|\\.)*"`, ReadAs: "…", Extension: "escapes",
		Message: "a `\\\"` ends a string in Lox", Help: "join a quote in with `+ chr(34) +`"},
	{Role: foreign.Syntax, Written: []string{`"`}, Pattern: `"[^"]*\$\{[^}"]*"[^}]*\}[^"]*"`, ReadAs: "…", Extension: "interpolation",
		Message: "Lox has no `${ }` in strings", Help: "join the parts with `+`"},
	{Role: foreign.Syntax, Written: []string{"["}, Extent: foreign.Bracketed, ReadAs: "…", Message: "Lox has no lists", Help: listHelp, Extension: "lists"},
	{Role: foreign.Syntax, Written: []string{"["}, Extent: foreign.Bracketed, ReadAs: ". …", Message: "Lox has no indexing with `[ ]`", Help: listHelp, Extension: "lists"},
	{Role: foreign.Syntax, Written: []string{"{", ".{"}, Pattern: mapStart, Extent: foreign.Bracketed, ReadAs: "…",
		Message: "Lox has no maps or object literals", Help: mapHelp},
	{Role: foreign.Syntax, Written: []string{"{"}, Pattern: mapStart, Extent: foreign.Bracketed, ReadAs: ". …", // after a class's name
		Message: "Lox has no maps or object literals", Help: mapHelp},
	{Role: foreign.Syntax, Written: []string{"fun", "function", "func", "fn"}, Pattern: `\w+\s*\(`, Extent: throughBlock, ReadAs: "…", Extension: "lambda",
		Message: "Lox has no anonymous functions", Help: "declare the function with a name first, and use that name here"},
	{Role: foreign.Syntax, Pattern: `\.\d+`, Meant: "0$0", ReadAs: "…", Certain: true, Message: "a number needs a digit before its point"},
	{Role: foreign.Syntax, Pattern: `(\d+\.)(?:\W|$)`, Meant: "${1}0", ReadAs: "…", Certain: true, Message: "a number needs a digit after its point"},
	{Role: foreign.Syntax, Pattern: foreign.NumberWithLetters, ReadAs: "…", Message: "a number is written with digits and a point only, and a name cannot start with a digit"},
	{Role: foreign.Syntax, Pattern: foreign.NameWithAccents, ReadAs: "name", Message: "a name in Lox can hold only ASCII letters, digits and `_`"},

	// Declarations.
	{Role: foreign.Syntax, In: "method", Written: []string{"public", "private", "protected"}, Pattern: `\w+\s+(?:var|let)\b[^;{}]*;`,
		Message: "Lox has no `%s` fields", Help: fieldHelp},
	{Role: foreign.Syntax, In: "method", Written: []string{"fun", "function", "def", "fn", "func", "void", "public", "private"}, Certain: true, Message: "a method starts with its name, without `%s`"},
	{Role: foreign.Syntax, In: "method", Written: []string{"static", "class"}, Message: "Lox has no static methods", Help: "use a function outside the class", Extension: "static"},
	{Role: foreign.Syntax, In: "method", Written: []string{"get", "set"}, Message: "`%s` does not start a method in Lox", Help: "write a plain method, and call it"},
	{Role: foreign.Syntax, In: "method", Written: []string{"{"}, Meant: "() {", ReadAs: "( ) {", Message: "Lox has no getters", Help: "give the method a parameter list", Extension: "getters"},
	{Role: foreign.Syntax, In: "method", Written: []string{"{"}, Meant: "() {", ReadAs: "( ) {", Message: "this method needs a parameter list"}, // `init` is no getter
	{Role: foreign.Syntax, Written: []string{"function", "def", "fn", "func"}, Meant: "fun", Certain: true},
	{Role: foreign.Syntax, Written: []string{"let", "auto", "local"}, Meant: "var", Certain: true},
	{Role: foreign.Syntax, Written: []string{"const"}, Meant: "var", Message: "Lox has no constants", Help: "declare a variable with `var`", Extension: "const"},
	{Role: foreign.Syntax, Written: []string{"final", "val"}, Meant: "var", Message: "`%s` is not a keyword in Lox", Help: "declare a variable with `var`"},
	{Role: foreign.Syntax, Written: typeNames, Meant: "var", Certain: true, Message: noTypes},
	{Role: foreign.Syntax, Written: typeNames, Meant: "fun", Certain: true, Message: noTypes},
	{Role: foreign.Syntax, In: "fun", Written: typeNames, Message: noTypes},
	{Role: foreign.Syntax, In: "method", Written: typeNames, Message: noTypes},
	{Role: foreign.Syntax, Written: []string{"struct"}, Meant: "class"},
	{Role: foreign.Syntax, In: "class", Written: []string{"extends", "inherits", ":"}, Meant: "<", Certain: true},
	{Role: foreign.Syntax, In: "class", Written: []string{"(", "<"}, Pattern: `((?:<\s*)?\([\w\s,]*\))\s*\{\s*(?://.*\s*)*(?:\}|\w+\([\w\s,]*\)\s*\{)`, ReadAs: "< …", // before a method or `}`, or `fun` was meant
		Message: "a class's head has no parentheses in Lox", Help: "a superclass is written `class B < A`, and parameters belong to the method `init`"},
	{Role: foreign.Syntax, In: "var", Written: []string{","}, Pattern: `(,)\s*[a-zA-Z_]\w*\s*[=,;]`, Meant: "; var", Message: "a `var` declares only one variable"},

	// Statements.
	{Role: foreign.Syntax, Written: []string{"echo", "puts", "println"}, Meant: "print"},
	{Role: foreign.Syntax, In: "print", Written: []string{","}, Pattern: restOfGroup, ReadAs: "+ …",
		Message: "`print` takes only one value", Help: "join strings with `+`, or print each value by itself"},
	{Role: foreign.Syntax, Written: []string{"elif", "elsif", "elseif"}, Meant: "else if", Certain: true},
	{Role: foreign.Syntax, Written: []string{"elif", "elsif", "elseif", "otherwise"}, Meant: "else"},
	{Role: foreign.Syntax, Written: []string{"foreach"}, Meant: "for"},
	{Role: foreign.Syntax, In: "for", Written: []string{"in", "of", ":"}, Pattern: restOfGroup, ReadAs: "= … ; ;",
		Message: "Lox has no loop over a collection", Help: "count instead, as in `for (var i = 0; i < n; i = i + 1)`"},
	{Role: foreign.Syntax, Written: []string{"until"}, ReadAs: "while", Help: "use `while` with the opposite condition"},
	{Role: foreign.Syntax, Written: []string{"unless"}, ReadAs: "if", Help: "use `if` with the opposite condition"},
	{Role: foreign.Syntax, Written: []string{"switch"}, Extent: throughBlock, ReadAs: "… ;", Help: "use `if` and `else if`", Extension: "switch"},
	{Role: foreign.Syntax, Written: []string{"do"}, Extent: doLoop, ReadAs: "… ;", Help: "use `while`"},
	{Role: foreign.Syntax, Written: []string{"try", "catch", "finally"}, Extent: throughBlock, ReadAs: "… ;", Message: "Lox has no exceptions", Help: "a run-time error always ends the program"},
	{Role: foreign.Syntax, Written: []string{"throw"}, Extent: foreign.RestOfLine, ReadAs: "… ;", Help: "call `print_error` and `exit`"},
	{Role: foreign.Syntax, Written: []string{"import"}, Extent: foreign.RestOfLine, ReadAs: "… ;", Help: "a program is one file"},
	{Role: foreign.Syntax, Written: []string{":"}, Pattern: `(:)[ \t]*(?://|[\r\n]|$)`, Message: "a block in Lox does not start with `:`", Help: "put its statements between `{` and `}`"},

	// Words that parse as names.
	{Written: []string{"null", "NULL", "None", "nullptr"}, Meant: "nil", Certain: true},
	{Written: []string{"undefined", "none", "Null", "Nil", "NIL"}, Meant: "nil"},
	{Written: []string{"True", "TRUE"}, Meant: "true", Certain: true},
	{Written: []string{"False", "FALSE"}, Meant: "false", Certain: true},
	{Written: []string{"self"}, Meant: "this", Certain: true, Help: "in a method, Lox calls the instance `this`"},
	{
		Written: []string{"console", "System", "println", "printf", "puts", "echo", "Print"},
		Meant:   "print", Help: "Lox writes output with a statement: `print value;`",
	},
	{Written: []string{"break"}, Help: "end the loop through its condition, or `return` from a function around it", Extension: "break"},
	{Written: []string{"continue"}, Help: "put the rest of the loop's body in an `if`", Extension: "continue"},
	{Written: []string{"pass"}, Help: "Lox has no `pass`: a block may be empty, as in `{}`"},
	{Written: []string{"toString", "tostring", "String"}, Help: "`print` each value by itself, or use `str` from the `library` extension"},
	{Written: []string{"readLine", "prompt"}, Help: "read a character with `getc()`, or a line with `input()` from the `library` extension"},
	{Written: []string{"Math", "Array", "List", "range"}, Help: "define it yourself, or see the `lists` and `library` extensions"},
}

var typeNames = []string{"int", "float", "double", "bool", "boolean", "string", "String", "char", "void"}

const (
	// step matches `++` or `--`, but not in `a ++ b`, where a key has bounced.
	step = `(..)(?:[^ ]| [^\w"(!-]|$)`
	// restOfGroup matches up to the `)` that closes the group around it. It may hold calls.
	restOfGroup = `((?:[^;()]|\([^;()]*\))*)\)`
	// mapStart matches braces that are empty, or that start with a key and a `:`.
	mapStart = `\.?\{\s*(?:\}|(?:\w+|"[^"]*")\s*:)`

	noOperator    = "Lox has no `%s` operator"
	noBitwise     = "Lox has no bitwise operators, such as `%s`"
	noTypes       = "a declaration in Lox names no type"
	remainderHelp = "for a remainder, subtract in a loop: `while (a >= b) a = a - b;`"
	updateHelp    = "write the assignment out, as in `n = n + 1`"
	commentHelp   = "a comment starts with `//` and runs to the end of its line"
	fieldHelp     = "a class holds only methods; fields are set in them, as in `this.name = value;`"
	mapHelp       = "make an instance of a class, and set its fields"
	listHelp      = "chain instances together instead, each with a field for the next"
)

// throughBlock is the Extent of a statement up to the end of its first block.
func throughBlock(text string) int {
	const longestHead = 1024
	open := strings.IndexAny(text[:min(len(text), longestHead)], "{};")
	if open < 0 || text[open] != '{' || foreign.Bracketed(text[open:]) == 0 {
		return 0
	}
	return open + foreign.Bracketed(text[open:])
}

func doLoop(text string) int {
	end := throughBlock(text)
	if after := scanCode(text, int32(end)); end > 0 && after.kind == whileWord {
		return source.LineEnd(text, int(after.end))
	}
	return end
}

// lineCommentFix rewrites a block comment. One that is never closed has no sure end, and so no fix.
func lineCommentFix(at source.Location) []diag.Fix {
	layout, span, whole := repair.Layout{File: at.File}, at.Span, at.File.Text
	inner, isClosed := strings.CutSuffix(whole[span.Start+2:span.End], "*/")
	if !isClosed {
		return nil
	}
	var lines []string
	for line := range strings.Lines(source.NormalizeNewlines(strings.TrimSpace(strings.Trim(inner, "*")))) {
		lines = append(lines, strings.TrimSpace("// "+strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(line), "* "))))
	}
	if !layout.BreaksLine(span.End, scan(whole, span.End).start) {
		lines = append(lines, "") // the code after it goes on a new line
	}
	text := strings.Join(lines, source.LineBreak(whole)+layout.Margin(span.Start))
	if span.Start > 0 && !source.IsSpace(whole[span.Start-1]) {
		text = " " + text
	}
	return diag.Offer("Change to `//` comments", source.Edit{Span: span, Text: text})
}
