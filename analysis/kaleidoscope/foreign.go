package kaleidoscope

import (
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/repair"
	"lectern/analysis/source"
)

// The places that a row can be In, and the ways to read one for which nothing is Meant.
const (
	inHead, beforeOperand, afterOperand = "head", "prefix", "infix"

	anOperand, anOperator, aName = repair.Unknown, "+", "name"
	unreadable                   = "?" // ends the reading of its paragraph
)

const (
	sequenceHelp = "to do one thing after another, define `def binary: 1 (a b) b;` and write `first : second`"
	andHelp      = "for \"and\", define `def binary& 6 (a b) if a then b else 0;` above and write `a & b`"
	orHelp       = "for \"or\", define `def binary| 5 (a b) if a then a else b;` above and write `a | b`"
	powerHelp    = "for a power, declare `extern pow(x y);` and call it"
	countHelp    = "to count, write `x = x + 1` or `x = x - 1`"
	notHelp      = "for \"not\", define `def unary!(v) if v then 0 else 1;` above and write `!x`"
	returnHelp   = "a function yields the value of its body"
	commentHelp  = "a comment starts with `#` and runs to the end of its line; division is a single `/`"
	notAComment  = "`%s` does not start a comment in Kaleidoscope"
	minusHelp    = "subtract from zero, or define `def unary-(v) 0 - v;` above"
	noMinus      = "there is no built-in prefix `-`"
	notBinary    = "`%s` is not a binary operator here"
	tooLong      = "there is no operator `%s`: an operator is one character"
	notAPrefix   = "`%s` is not a prefix operator here"
	anyOperator  = "[-!$%&*+/:<=>?@\\\\^`|~]"
	doubled      = `(.(.))` // the key may have bounced
	onlyNumbers  = "every value is a number"
)

// foreignSyntax is what people bring to Kaleidoscope from other languages.
var foreignSyntax = foreign.Table{
	// Comments and literals.
	{Role: foreign.Syntax, Written: []string{"//"}, Extent: foreign.RestOfLine, Meant: "#", ReadAs: foreign.Nothing, Message: notAComment, Help: commentHelp},
	{Role: foreign.Syntax, Written: []string{"/*"}, Extent: foreign.BlockComment, Message: notAComment, Help: commentHelp},
	{Role: foreign.Syntax, Written: append([]string{`"`, "'"}, foreign.CurlyQuotes...), Extent: foreign.Quoted, ReadAs: anOperand,
		Message: "there are no strings in Kaleidoscope", Help: onlyNumbers + "; `putchard(72)` writes the character with code 72"},
	{Role: foreign.Syntax, In: beforeOperand, Written: []string{"["}, Extent: foreign.Bracketed, ReadAs: anOperand, Message: "there are no lists in Kaleidoscope", Help: onlyNumbers},
	{Role: foreign.Syntax, In: afterOperand, Written: []string{"["}, Extent: foreign.Bracketed, Message: "there are no lists in Kaleidoscope", Help: onlyNumbers},
	{Role: foreign.Syntax, Pattern: foreign.NumberWithLetters, ReadAs: unreadable, Code: diag.Syntax,
		Message: "`%s` is not a number", Help: "a number has only digits and a dot, and a product needs a `*`"},
	{Role: foreign.Syntax, In: beforeOperand, Written: []string{"{"}, Extent: foreign.Bracketed, ReadAs: anOperand, Fix: roundBrackets,
		Message: "there are no blocks in Kaleidoscope", Help: "a body is one expression, which needs no brackets; " + sequenceHelp},
	{Role: foreign.Syntax, Pattern: `\d*\.\d*\.[\d.]*`, ReadAs: anOperand, Code: diag.Syntax, Message: "this number has more than one dot", Help: "write it as `7`, `7.5` or `.5`"},
	{Role: foreign.Syntax, Pattern: `\d+\.`, Meant: "${0}0", Certain: true, ReadAs: anOperand, Code: diag.Syntax, Message: "a dot in a number needs a digit after it"},
	{Role: foreign.Syntax, Written: []string{"."}, Pattern: `\.\w+`, Code: diag.Syntax, Message: "a `.` can only be part of a number", Help: "there are no fields or methods: " + onlyNumbers},
	{Role: foreign.Syntax, Pattern: foreign.NameWithAccents, ReadAs: aName, Code: diag.Syntax,
		Message: "the name `%s` has a letter that is not ASCII", Help: "a name is made of `a` to `z`, `A` to `Z`, digits and `_`"},

	// The head of a function.
	{Role: foreign.Syntax, In: inHead, Written: []string{","}, Pattern: `(,)\s*[a-zA-Z_]`, Certain: true, Code: diag.Syntax,
		Message: "parameters have no commas between them", Help: "write `def f(a b)`; only the arguments of a call have commas"},
	{Role: foreign.Syntax, In: inHead, Written: []string{":"}, Certain: true,
		Message: "a function's body does not start with `:`", Help: "a body follows the parameters directly, as in `def twice(x) x * 2`"},

	// Binary operators. A program may define any that is one character.
	binaryRow(tooLong, "`=` assigns; for equality, define `def binary~ 9 (a b) if a < b then 0 else if b < a then 0 else 1;` and write `a ~ b`", "=="),
	binaryRow(tooLong, "write `(a < b) + (b < a)`, which is 0 only if they are equal", "!=", "<>"),
	binaryRow(tooLong, "write `1 - (b < a)` for `a <= b`", "<="),
	binaryRow(tooLong, "write `1 - (a < b)` for `a >= b`", ">="),
	{Role: foreign.Syntax, In: afterOperand, Written: []string{"++", "--"}, Pattern: doubled, Meant: "$2", ReadAs: anOperator, Code: diag.Syntax, Message: tooLong, Help: countHelp},
	{Role: foreign.Syntax, In: afterOperand, Written: []string{"++", "--"}, Code: diag.Syntax, Message: tooLong, Help: countHelp},
	{Role: foreign.Syntax, In: afterOperand, Written: []string{"<<", ">>"}, Pattern: doubled, Meant: "$2", ReadAs: anOperator, Code: diag.Syntax,
		Message: tooLong, Help: "there are no bitwise operators"},
	binaryRow(tooLong, "write the assignment out, as in `x = x + y`", "+=", "-=", "*=", "/="),
	binaryRow(tooLong, "`=` assigns, and `var x = 1 in ...` makes a variable", ":="),
	binaryRow(notBinary, andHelp, "&&", "&"),
	binaryRow(notBinary, orHelp, "||", "|"),
	{Role: foreign.Syntax, In: afterOperand, Written: []string{"**"}, Meant: "*", Code: diag.Syntax, Message: notBinary, Help: powerHelp},
	binaryRow(notBinary, powerHelp, "^"),
	binaryRow(notBinary, "for a remainder, declare `extern fmod(x y);` and call it", "%"),
	binaryRow(notBinary, sequenceHelp, ":"),
	{Role: foreign.Syntax, In: afterOperand, Written: []string{"and"}, ReadAs: anOperator, Help: andHelp},
	{Role: foreign.Syntax, In: afterOperand, Written: []string{"or"}, ReadAs: anOperator, Help: orHelp},
	{Role: foreign.Syntax, In: afterOperand, Written: []string{"?"}, ReadAs: unreadable, Code: diag.Syntax, Message: notBinary, Help: "write `if condition then a else b`"},
	{Role: foreign.Syntax, In: afterOperand, Pattern: anyOperator, ReadAs: anOperator, Code: diag.Syntax, Message: notBinary, Help: "define it above, as in `def binary%s 30 (a b) ...`"},

	// Prefix operators.
	{Role: foreign.Syntax, In: beforeOperand, Written: []string{"-"}, Pattern: `(-([\w.]+))(?:[^(\w.]|$)`, Meant: "(0 - $2)", ReadAs: anOperand,
		Code: diag.Syntax, Message: noMinus, Help: minusHelp},
	{Role: foreign.Syntax, In: beforeOperand, Written: []string{"-"}, Code: diag.Syntax, Message: noMinus, Help: minusHelp},
	{Role: foreign.Syntax, In: beforeOperand, Written: []string{"!"}, Code: diag.Syntax, Message: notAPrefix, Help: notHelp},
	{Role: foreign.Syntax, Written: []string{"not"}, Help: notHelp},
	{Role: foreign.Syntax, In: beforeOperand, Pattern: anyOperator, Code: diag.Syntax,
		Message: notAPrefix, Help: "give it a left side, or define it above, as in `def unary%s(v) ...`"},

	// Keywords.
	{Role: foreign.Syntax, Written: []string{"function", "func", "fun", "fn", "define", "defun"}, Meant: "def", Certain: true},
	{Role: foreign.Syntax, Written: []string{"double", "int", "void"}, Meant: "def", Message: "a declaration in Kaleidoscope names no type"},
	{Role: foreign.Syntax, Written: []string{"external", "import", "declare"}, Meant: "extern", Certain: true},
	{Role: foreign.Syntax, Written: []string{"let", "local"}, Meant: "var", Certain: true},
	{Role: foreign.Syntax, Written: []string{"const", "val"}, Meant: "var", Message: "Kaleidoscope has no constants, so `%s` is not a keyword"},
	{Role: foreign.Syntax, Written: []string{"elif", "elsif", "elseif"}, Meant: "else if", Certain: true},
	{Role: foreign.Syntax, Written: []string{"otherwise"}, Meant: "else"},
	{Role: foreign.Syntax, Written: []string{"do"}, Meant: "in", Certain: true},
	{Role: foreign.Syntax, Written: []string{"foreach", "loop"}, Meant: "for"},
	{Role: foreign.Syntax, Written: []string{"operator", "infix"}, Meant: "binary"},
	{Role: foreign.Syntax, Written: []string{"prefix"}, Meant: "unary"},
	{Role: foreign.Syntax, Written: []string{"return"}, Certain: true, Help: returnHelp},
	{Role: foreign.Syntax, Written: []string{"end", "endif"}, Certain: true, Help: "an `if`, `for` or `def` ends where its last expression does"},
	{Role: foreign.Syntax, Written: []string{"while", "until"}, ReadAs: unreadable,
		Help: "the only loop is `for i = start, test, step in body`, which runs its body before the test"},
	{Role: foreign.Syntax, Written: []string{"class", "new", "extends"}, ReadAs: unreadable, Help: "there are no objects: " + onlyNumbers},
	{Role: foreign.Syntax, Written: printWords, ReadAs: unreadable, Help: printHelp},

	// Words that parse as names, which the resolver reports.
	{Written: []string{"return"}, Help: returnHelp},
	{Written: []string{"break", "continue"}, Help: "a `for` ends only when its test is false"},
	{Written: []string{"true", "false", "True", "False"}, Help: "0 is false, and any other number is true"},
	{Written: []string{"null", "nil", "None"}, Help: onlyNumbers},
	{Written: []string{"self", "this"}, Help: "there are no objects: " + onlyNumbers},
	{Written: printWords, Help: printHelp},
}

var printWords = []string{"print", "println", "printf", "puts"}

const printHelp = "declare `extern printd(x);` and call that; a top-level expression also shows its value"

// binaryRow returns the row for some binary operators that Kaleidoscope lacks.
func binaryRow(message, help string, written ...string) foreign.Row {
	return foreign.Row{Role: foreign.Syntax, In: afterOperand, Written: written, ReadAs: anOperator, Code: diag.Syntax, Message: message, Help: help}
}

// roundBrackets is the fix for a block that holds one expression.
func roundBrackets(at source.Location) []diag.Fix {
	inside := at.File.Text[at.Span.Start+1 : at.Span.End-1]
	first, rest, _ := strings.Cut(inside, ";")
	if strings.TrimSpace(rest) != "" {
		return nil
	}
	return diag.Offer("Change to round brackets", source.Edit{Span: at.Span, Text: "(" + first + rest + ")"})
}
