package lox

import "lectern/analysis/foreign"

// foreignSyntax are the words of other languages that parse as plain names in Lox.
var foreignSyntax = foreign.Table{
	{Written: []string{"null", "NULL", "None", "nullptr"}, Meant: "nil", Certain: true},
	{Written: []string{"undefined", "none", "Null", "Nil", "NIL"}, Meant: "nil"},
	{Written: []string{"True", "TRUE"}, Meant: "true", Certain: true},
	{Written: []string{"False", "FALSE"}, Meant: "false", Certain: true},
	{Written: []string{"self"}, Meant: "this", Certain: true, Help: "in a method, Lox calls the instance `this`"},
	{
		Written: []string{"console", "System", "println", "printf", "puts", "echo", "Print"},
		Meant:   "print", Help: "Lox writes output with a statement: `print value;`",
	},
	{Written: []string{"break"}, Help: "Lox has no `break`: end the loop through its condition, or `return` from a function around it"},
	{Written: []string{"continue"}, Help: "Lox has no `continue`: put the rest of the loop's body in an `if`"},
	{Written: []string{"pass"}, Help: "Lox has no `pass`: a block may be empty, as in `{}`"},
	{Written: []string{"str", "toString", "tostring", "String"}, Help: "Lox cannot turn other values into strings: `print` each by itself"},
	{Written: []string{"input", "readLine", "prompt"}, Help: "Lox reads its input a character at a time, with `getc()`"},
	{Written: []string{"len", "Math", "Array", "List", "range"}, Help: "Lox has no arrays and almost no library: define it yourself"},
}
