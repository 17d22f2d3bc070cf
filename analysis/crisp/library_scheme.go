package crisp

import "lectern/analysis/lang"

// fromScheme is the part of the library that Structure and Interpretation of Computer Programs assumes.
var fromScheme = []lang.Global{
	{Name: "set-car!", Parameters: []string{"pair", "value"}, Takes: []lang.Types{lang.PairType, anyValue}, Yields: aBool,
		Doc: "Replaces the first half of a pair. It yields `false`."},
	{Name: "set-cdr!", Parameters: []string{"pair", "value"}, Takes: []lang.Types{lang.PairType, anyValue}, Yields: aBool,
		Doc: "Replaces the second half of a pair. It yields `false`."},

	{Name: "letrec", Kind: lang.Macro, Parameters: []string{"bindings", "form", "more"}, Variadic: true,
		Doc: "`(letrec ((name value) ...) body ...)` binds variables that are in scope in all the values, so that functions can call each other."},
	{Name: "letrec*", Kind: lang.Macro, Parameters: []string{"bindings", "form", "more"}, Variadic: true,
		Doc: "Another name for `letrec`, which also evaluates its values in order."},
	{Name: "delay", Kind: lang.Macro, Parameters: []string{"form"},
		Doc: "A promise: a function of no arguments that evaluates the form when it is first called, and remembers the result."},
	{Name: "force", Parameters: []string{"promise"},
		Doc: "The result of a promise. What is not a function is its own result."},
	{Name: "cons-stream", Kind: lang.Macro, Parameters: []string{"first", "rest"},
		Doc: "A stream: a pair of `first` and `(delay rest)`."},
	{Name: "stream-car", Parameters: []string{"stream"}, Takes: []lang.Types{lang.PairType},
		Doc: "The first element of a stream."},
	{Name: "stream-cdr", Parameters: []string{"stream"}, Takes: []lang.Types{lang.PairType},
		Doc: "A stream without its first element. This forces the promise that `cons-stream` made."},
	{Name: "stream-null?", Parameters: []string{"x"}, Yields: aBool,
		Doc: "Whether a value is the empty stream."},
	{Name: "empty-stream?", Parameters: []string{"x"}, Yields: aBool,
		Doc: "Another name for `stream-null?`."},
	{Name: "stream-pair?", Parameters: []string{"x"}, Yields: aBool,
		Doc: "Whether a value is a stream that has an element: a pair whose second half is a function."},
	{Name: "the-empty-stream", Kind: lang.Variable, Yields: lang.NilType, Doc: "The stream that has no elements, which is the empty list."},
	{Name: "stream-nil", Kind: lang.Variable, Yields: lang.NilType, Doc: "Another name for `the-empty-stream`."},

	{Name: "inc", Parameters: []string{"x"}, Takes: oneNumber, Yields: aNumber, Doc: "One more than a number."},
	{Name: "dec", Parameters: []string{"x"}, Takes: oneNumber, Yields: aNumber, Doc: "One less than a number."},
	{Name: "1+", Parameters: []string{"x"}, Takes: oneNumber, Yields: aNumber, Doc: "Another name for `inc`."},
	{Name: "-1+", Parameters: []string{"x"}, Takes: oneNumber, Yields: aNumber, Doc: "Another name for `dec`."},
	{Name: "square", Parameters: []string{"x"}, Takes: oneNumber, Yields: aNumber, Doc: "A number times itself."},
	{Name: "cube", Parameters: []string{"x"}, Takes: oneNumber, Yields: aNumber, Doc: "A number to the third power."},
	{Name: "identity", Parameters: []string{"x"}, Doc: "Its argument."},
	{Name: "exact->inexact", Parameters: []string{"x"}, Takes: oneNumber, Yields: lang.FloatType, Doc: "Another name for `float`."},

	{Name: "integer?", Parameters: []string{"x"}, Yields: aBool, Doc: "Whether a value is an Int, or a Float that is a whole number."},
	{Name: "boolean?", Parameters: []string{"x"}, Yields: aBool, Doc: "Another name for `bool?`."},
	{Name: "procedure?", Parameters: []string{"x"}, Yields: aBool, Doc: "Another name for `function?`."},
	{Name: "eqv?", Parameters: []string{"a", "b"}, Yields: aBool, Doc: "Another name for `eq?`."},
	{Name: "string=?", Parameters: []string{"a", "b"}, Takes: []lang.Types{aString, aString}, Yields: aBool,
		Doc: "Whether two strings have the same code points."},

	{Name: "assq", Parameters: []string{"key", "pairs"}, Takes: []lang.Types{anyValue, aList}, Yields: lang.PairType | aBool,
		Doc: "The first of the pairs whose `car` is `eq?` to the key, or `false`."},
	{Name: "assv", Parameters: []string{"key", "pairs"}, Takes: []lang.Types{anyValue, aList}, Yields: lang.PairType | aBool,
		Doc: "Another name for `assq`."},
	{Name: "list-tail", Parameters: []string{"list", "count"}, Takes: []lang.Types{aList, anInt},
		Doc: "A list without its first `count` elements."},
	{Name: "last-pair", Parameters: []string{"list"}, Takes: []lang.Types{lang.PairType}, Yields: lang.PairType,
		Doc: "The pair that holds the last element of a list."},
}

var oneNumber = []lang.Types{aNumber}
