package crisp

import "lectern/analysis/lang"

// habits are the words of other Lisps that are only undefined names in crisp.
var habits = []lang.Habit{
	{Words: []string{"#t", "#true", "True"}, Instead: "true", Certain: true},
	{Words: []string{"#f", "#false", "False"}, Instead: "false", Certain: true},
	{Words: []string{"null", "empty", "None"}, Instead: "nil"},
	{Words: []string{"first"}, Instead: "car"},
	{Words: []string{"second"}, Instead: "cadr"},
	{Words: []string{"third"}, Instead: "caddr"},
	{Words: []string{"empty?", "nil?"}, Instead: "null?"},
	{Words: []string{"eqv?", "eq", "eql"}, Instead: "eq?"},
	{Words: []string{"equal", "string=?"}, Instead: "equal?"},
	{Words: []string{"=="}, Instead: "=", Help: "`=` compares numbers, and `equal?` any two values"},
	{Words: []string{"!=", "/=", "not="}, Help: "write `(not (= a b))`"},
	{Words: []string{"mod", "%"}, Instead: "modulo"},
	{Words: []string{"integer?"}, Instead: "int?"},
	{Words: []string{"boolean?"}, Instead: "bool?"},
	{Words: []string{"procedure?"}, Instead: "function?"},
	{Words: []string{"exact->inexact"}, Instead: "float"},
	{Words: []string{"mapcar"}, Instead: "map"},
	{Words: []string{"reduce", "fold", "foldl"}, Help: "crisp has `(fold-left f init list)`, which calls `(f acc x)`"},
	{Words: []string{"foldr"}, Instead: "fold-right"},
	{Words: []string{"println", "displayln"}, Instead: "print"},
	{Words: []string{"funcall"}, Help: "a variable that holds a function is called like any other: `(f x)`"},
	{Words: []string{"+1", "1+", "add1", "inc"}, Help: "write `(+ x 1)`; a space must follow the `+`"},
	{Words: []string{"1-", "sub1", "dec"}, Help: "write `(- x 1)`"},
	{Words: []string{"set-car!", "set-cdr!"}, Help: "pairs cannot be changed; make a new one with `cons`"},

	{Form: true, Words: []string{"setq", "setf"}, Instead: "set!"},
	{Form: true, Words: []string{"progn"}, Instead: "begin"},
	{Form: true, Words: []string{"def", "defparameter", "defconstant"}, Instead: "define"},
	{Form: true, Words: []string{"defn"}, Instead: "defun"},
	{Form: true, Words: []string{"fn", "λ"}, Instead: "lambda"},
	{Form: true, Words: []string{"letrec", "letrec*", "labels", "flet"}, Help: "`define` the functions in a body, where they can call each other"},
	{Form: true, Words: []string{"case"}, Help: "crisp has no `case`: use `cond`"},
	{Form: true, Words: []string{"do", "loop", "dolist", "dotimes", "while", "for"}, Help: "loop with a named `let`, as in `(let loop ((i 0)) ...)`, or with `for-each`"},
	{Form: true, Words: []string{"define-syntax", "define-macro"}, Help: "a macro is defined with `defmacro` and a template"},
}
