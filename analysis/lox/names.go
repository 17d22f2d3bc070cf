package lox

import "lectern/analysis/lang"

// habits are the words of other languages that parse as plain names in Lox.
var habits = []lang.Habit{
	{Words: []string{"null", "NULL", "None", "nullptr"}, Instead: "nil", Certain: true},
	{Words: []string{"undefined", "none", "Null", "Nil", "NIL"}, Instead: "nil"},
	{Words: []string{"True", "TRUE"}, Instead: "true", Certain: true},
	{Words: []string{"False", "FALSE"}, Instead: "false", Certain: true},
	{Words: []string{"self"}, Instead: "this", Certain: true, Help: "in a method, Lox calls the instance `this`"},
	{
		Words:   []string{"console", "System", "println", "printf", "puts", "echo", "Print"},
		Instead: "print", Help: "Lox writes output with a statement: `print value;`",
	},
	{Words: []string{"break"}, Help: "Lox has no `break`: end the loop through its condition, or `return` from a function around it"},
	{Words: []string{"continue"}, Help: "Lox has no `continue`: put the rest of the loop's body in an `if`"},
	{Words: []string{"pass"}, Help: "Lox has no `pass`: a block may be empty, as in `{}`"},
	{Words: []string{"str", "toString", "tostring", "String"}, Help: "Lox cannot turn other values into strings: `print` each by itself"},
	{Words: []string{"input", "readLine", "prompt"}, Help: "Lox reads its input a character at a time, with `getc()`"},
	{Words: []string{"len", "Math", "Array", "List", "range"}, Help: "Lox has no arrays and almost no library: define it yourself"},
}
