package crisp

import (
	"slices"
	"strings"

	"lectern/analysis/lang"
)

const (
	anyValue  = lang.Types(0)
	aBool     = lang.BoolType
	anInt     = lang.IntType
	aNumber   = lang.NumberType
	aString   = lang.StringType
	aList     = lang.ListType
	aFunction = lang.FunctionType
)

var library = slices.Concat(builtins, fromScheme, accessors())

// accessors returns caar to cddddr.
func accessors() []lang.Global {
	globals := make([]lang.Global, 0, 4+8+16)
	parameters, takes := []string{"pair"}, []lang.Types{lang.PairType}
	for steps := 2; steps <= 4; steps++ {
		for path := range 1 << steps {
			name, calls := "c", ""
			for step := steps - 1; step >= 0; step-- {
				letter := "ad"[path>>step&1:][:1]
				name, calls = name+letter, calls+"(c"+letter+"r "
			}
			doc := "Short for `" + calls + "pair" + strings.Repeat(")", steps) + "`."
			globals = append(globals, lang.Global{Name: name + "r", Parameters: parameters, Takes: takes, Doc: doc})
		}
	}
	return globals
}

var builtins = []lang.Global{
	{Name: "nil", Kind: lang.Variable, Yields: lang.NilType, Doc: "The empty list."},
	{Name: "t", Kind: lang.Variable, Yields: aBool, Doc: "Holds `true`."},

	{Name: "+", Parameters: []string{"numbers"}, Variadic: true, Takes: []lang.Types{aNumber}, Yields: aNumber,
		Doc: "The sum of the numbers; `(+)` is 0."},
	{Name: "-", Parameters: []string{"x", "numbers"}, Variadic: true, Takes: []lang.Types{aNumber, aNumber}, Yields: aNumber,
		Doc: "Subtracts the numbers from `x`; `(- x)` negates."},
	{Name: "*", Parameters: []string{"numbers"}, Variadic: true, Takes: []lang.Types{aNumber}, Yields: aNumber,
		Doc: "The product of the numbers; `(*)` is 1."},
	{Name: "/", Parameters: []string{"x", "numbers"}, Variadic: true, Takes: []lang.Types{aNumber, aNumber}, Yields: aNumber,
		Doc: "Divides `x` by the numbers; `(/ x)` inverts. An Int by an Int is an Int if that is exact, else a Float."},
	{Name: "quotient", Parameters: []string{"dividend", "divisor"}, Takes: []lang.Types{anInt, anInt}, Yields: anInt,
		Doc: "Divides two Ints, rounding toward zero."},
	{Name: "remainder", Parameters: []string{"dividend", "divisor"}, Takes: []lang.Types{anInt, anInt}, Yields: anInt,
		Doc: "What `quotient` leaves, with the sign of the dividend."},
	{Name: "modulo", Parameters: []string{"dividend", "divisor"}, Takes: []lang.Types{anInt, anInt}, Yields: anInt,
		Doc: "The remainder that has the sign of the divisor."},
	{Name: "gcd", Parameters: []string{"a", "b"}, Takes: []lang.Types{anInt, anInt}, Yields: anInt,
		Doc: "The greatest common divisor of two Ints, never negative."},
	{Name: "=", Parameters: []string{"a", "b", "more"}, Variadic: true, Takes: []lang.Types{aNumber, aNumber, aNumber}, Yields: aBool,
		Doc: "Whether each number equals the next."},
	{Name: "<", Parameters: []string{"a", "b", "more"}, Variadic: true, Takes: []lang.Types{aNumber, aNumber, aNumber}, Yields: aBool,
		Doc: "Whether each number is less than the next."},
	{Name: ">", Parameters: []string{"a", "b", "more"}, Variadic: true, Takes: []lang.Types{aNumber, aNumber, aNumber}, Yields: aBool,
		Doc: "Whether each number is greater than the next."},
	{Name: "<=", Parameters: []string{"a", "b", "more"}, Variadic: true, Takes: []lang.Types{aNumber, aNumber, aNumber}, Yields: aBool,
		Doc: "Whether each number is at most the next."},
	{Name: ">=", Parameters: []string{"a", "b", "more"}, Variadic: true, Takes: []lang.Types{aNumber, aNumber, aNumber}, Yields: aBool,
		Doc: "Whether each number is at least the next."},
	{Name: "abs", Parameters: []string{"x"}, Takes: []lang.Types{aNumber}, Yields: aNumber,
		Doc: "The magnitude of a number."},
	{Name: "min", Parameters: []string{"x", "more"}, Variadic: true, Takes: []lang.Types{aNumber, aNumber}, Yields: aNumber,
		Doc: "The least of the numbers; a Float if any of them is."},
	{Name: "max", Parameters: []string{"x", "more"}, Variadic: true, Takes: []lang.Types{aNumber, aNumber}, Yields: aNumber,
		Doc: "The greatest of the numbers; a Float if any of them is."},
	{Name: "expt", Parameters: []string{"base", "exponent"}, Takes: []lang.Types{aNumber, aNumber}, Yields: aNumber,
		Doc: "A power: exact for an Int raised to an Int that is not negative, else a Float."},
	{Name: "sqrt", Parameters: []string{"x"}, Takes: []lang.Types{aNumber}, Yields: lang.FloatType,
		Doc: "The square root, as a Float."},
	{Name: "exp", Parameters: []string{"x"}, Takes: []lang.Types{aNumber}, Yields: lang.FloatType,
		Doc: "e to the power of `x`, as a Float."},
	{Name: "log", Parameters: []string{"x"}, Takes: []lang.Types{aNumber}, Yields: lang.FloatType,
		Doc: "The natural logarithm, as a Float."},
	{Name: "sin", Parameters: []string{"x"}, Takes: []lang.Types{aNumber}, Yields: lang.FloatType,
		Doc: "The sine of an angle in radians, as a Float."},
	{Name: "cos", Parameters: []string{"x"}, Takes: []lang.Types{aNumber}, Yields: lang.FloatType,
		Doc: "The cosine of an angle in radians, as a Float."},
	{Name: "tan", Parameters: []string{"x"}, Takes: []lang.Types{aNumber}, Yields: lang.FloatType,
		Doc: "The tangent of an angle in radians, as a Float."},
	{Name: "atan", Parameters: []string{"y", "x"}, Optional: 1, Takes: []lang.Types{aNumber, aNumber}, Yields: lang.FloatType,
		Doc: "The arc tangent of `y`, or the angle of the point (`x`, `y`), in radians."},
	{Name: "float", Parameters: []string{"x"}, Takes: []lang.Types{aNumber}, Yields: lang.FloatType,
		Doc: "The nearest Float."},
	{Name: "floor", Parameters: []string{"x"}, Takes: []lang.Types{aNumber}, Yields: anInt,
		Doc: "The greatest Int that is not above `x`."},
	{Name: "ceiling", Parameters: []string{"x"}, Takes: []lang.Types{aNumber}, Yields: anInt,
		Doc: "The least Int that is not below `x`."},
	{Name: "round", Parameters: []string{"x"}, Takes: []lang.Types{aNumber}, Yields: anInt,
		Doc: "The nearest Int; a tie goes to the even one."},
	{Name: "truncate", Parameters: []string{"x"}, Takes: []lang.Types{aNumber}, Yields: anInt,
		Doc: "The Int that is left without the fraction."},
	{Name: "zero?", Parameters: []string{"x"}, Takes: []lang.Types{aNumber}, Yields: aBool,
		Doc: "Whether a number is zero."},
	{Name: "positive?", Parameters: []string{"x"}, Takes: []lang.Types{aNumber}, Yields: aBool,
		Doc: "Whether a number is above zero."},
	{Name: "negative?", Parameters: []string{"x"}, Takes: []lang.Types{aNumber}, Yields: aBool,
		Doc: "Whether a number is below zero."},
	{Name: "even?", Parameters: []string{"n"}, Takes: []lang.Types{anInt}, Yields: aBool,
		Doc: "Whether an Int is even."},
	{Name: "odd?", Parameters: []string{"n"}, Takes: []lang.Types{anInt}, Yields: aBool,
		Doc: "Whether an Int is odd."},

	{Name: "not", Parameters: []string{"x"}, Yields: aBool,
		Doc: "Whether a value is `false` or the empty list."},
	{Name: "int?", Parameters: []string{"x"}, Yields: aBool,
		Doc: "Whether a value is an Int."},
	{Name: "float?", Parameters: []string{"x"}, Yields: aBool,
		Doc: "Whether a value is a Float."},
	{Name: "number?", Parameters: []string{"x"}, Yields: aBool,
		Doc: "Whether a value is an Int or a Float."},
	{Name: "string?", Parameters: []string{"x"}, Yields: aBool,
		Doc: "Whether a value is a String."},
	{Name: "bool?", Parameters: []string{"x"}, Yields: aBool,
		Doc: "Whether a value is `true` or `false`."},
	{Name: "symbol?", Parameters: []string{"x"}, Yields: aBool,
		Doc: "Whether a value is a Symbol."},
	{Name: "pair?", Parameters: []string{"x"}, Yields: aBool,
		Doc: "Whether a value is a pair; the empty list is not one."},
	{Name: "null?", Parameters: []string{"x"}, Yields: aBool,
		Doc: "Whether a value is the empty list."},
	{Name: "list?", Parameters: []string{"x"}, Yields: aBool,
		Doc: "Whether a value is a chain of pairs that ends in the empty list, or is that list."},
	{Name: "function?", Parameters: []string{"x"}, Yields: aBool,
		Doc: "Whether a value is a function."},
	{Name: "atom?", Parameters: []string{"x"}, Yields: aBool,
		Doc: "Whether a value is an Int, Float, String or Bool."},
	{Name: "eq?", Parameters: []string{"a", "b"}, Yields: aBool,
		Doc: "Whether two values are the very same pair or function, or else have the same type and value."},
	{Name: "equal?", Parameters: []string{"a", "b"}, Yields: aBool,
		Doc: "Like `eq?`, but pairs are compared by what they hold."},

	{Name: "cons", Parameters: []string{"first", "rest"}, Yields: lang.PairType,
		Doc: "A new pair. With a list as `rest`, that list with one more element in front."},
	{Name: "car", Parameters: []string{"pair"}, Takes: []lang.Types{lang.PairType},
		Doc: "The first half of a pair: the first element of a list."},
	{Name: "cdr", Parameters: []string{"pair"}, Takes: []lang.Types{lang.PairType},
		Doc: "The second half of a pair: a list without its first element."},
	{Name: "pop", Parameters: []string{"pair"}, Takes: []lang.Types{lang.PairType},
		Doc: "Another name for `car`."},
	{Name: "rest", Parameters: []string{"pair"}, Takes: []lang.Types{lang.PairType},
		Doc: "Another name for `cdr`."},
	{Name: "list", Parameters: []string{"elements"}, Variadic: true, Yields: aList,
		Doc: "A list of the arguments."},
	{Name: "length", Parameters: []string{"list"}, Takes: []lang.Types{aList}, Yields: anInt,
		Doc: "The number of elements in a list."},
	{Name: "reverse", Parameters: []string{"list"}, Takes: []lang.Types{aList}, Yields: aList,
		Doc: "A list in the opposite order."},
	{Name: "append", Parameters: []string{"lists"}, Variadic: true, Takes: []lang.Types{aList}, Yields: aList,
		Doc: "Joins lists."},
	{Name: "list-ref", Parameters: []string{"list", "index"}, Takes: []lang.Types{aList, anInt},
		Doc: "The element at an index, counted from 0."},
	{Name: "range", Parameters: []string{"start", "end"}, Takes: []lang.Types{anInt, anInt}, Yields: aList,
		Doc: "The Ints from `start` up to, and not including, `end`."},
	{Name: "memq", Parameters: []string{"x", "list"}, Takes: []lang.Types{anyValue, aList}, Yields: lang.PairType | aBool,
		Doc: "The tail of the list that starts with an element `eq?` to `x`, or `false`."},
	{Name: "member", Parameters: []string{"x", "list"}, Takes: []lang.Types{anyValue, aList}, Yields: lang.PairType | aBool,
		Doc: "The tail of the list that starts with an element `equal?` to `x`, or `false`."},
	{Name: "assoc", Parameters: []string{"key", "pairs"}, Takes: []lang.Types{anyValue, aList}, Yields: lang.PairType | aBool,
		Doc: "The first of the pairs whose `car` is `equal?` to the key, or `false`."},
	{Name: "map", Parameters: []string{"f", "list", "lists"}, Variadic: true, Takes: []lang.Types{anyValue, aList, aList}, Yields: aList,
		Doc: "The results of calling `f` on the elements of the lists, in order, up to the end of the shortest."},
	{Name: "for-each", Parameters: []string{"f", "list", "lists"}, Variadic: true, Takes: []lang.Types{anyValue, aList, aList}, Yields: aBool,
		Doc: "Like `map`, but for the effects of `f` alone. It yields `false`."},
	{Name: "filter", Parameters: []string{"keep?", "list"}, Takes: []lang.Types{anyValue, aList}, Yields: aList,
		Doc: "The elements for which a function is true."},
	{Name: "fold-left", Parameters: []string{"f", "init", "list"}, Takes: []lang.Types{anyValue, anyValue, aList},
		Doc: "Calls `(f acc x)` for each element from the left; `acc` is `init`, then the last result."},
	{Name: "fold-right", Parameters: []string{"f", "init", "list"}, Takes: []lang.Types{anyValue, anyValue, aList},
		Doc: "Calls `(f x acc)` for each element from the right; `acc` is `init`, then the last result."},
	{Name: "apply", Parameters: []string{"f", "argument", "more"}, Variadic: true,
		Doc: "Calls `f`. The last argument is a list, whose elements follow the other arguments."},

	{Name: "string-append", Parameters: []string{"strings"}, Variadic: true, Takes: []lang.Types{aString}, Yields: aString,
		Doc: "Joins strings."},
	{Name: "string-length", Parameters: []string{"s"}, Takes: []lang.Types{aString}, Yields: anInt,
		Doc: "The number of code points in a string."},
	{Name: "substring", Parameters: []string{"s", "start", "end"}, Takes: []lang.Types{aString, anInt, anInt}, Yields: aString,
		Doc: "The code points from `start` up to, and not including, `end`."},
	{Name: "string<?", Parameters: []string{"a", "b"}, Takes: []lang.Types{aString, aString}, Yields: aBool,
		Doc: "Whether `a` comes before `b`, by code point."},
	{Name: "number->string", Parameters: []string{"x"}, Takes: []lang.Types{aNumber}, Yields: aString,
		Doc: "A number as it is printed."},
	{Name: "string->number", Parameters: []string{"s"}, Takes: []lang.Types{aString}, Yields: aNumber | aBool,
		Doc: "The number that the reader would make of a string, or `false`."},
	{Name: "symbol->string", Parameters: []string{"symbol"}, Takes: []lang.Types{lang.SymbolType}, Yields: aString,
		Doc: "The name of a symbol."},
	{Name: "string->symbol", Parameters: []string{"name"}, Takes: []lang.Types{aString}, Yields: lang.SymbolType,
		Doc: "The symbol that has a name."},
	{Name: "format", Parameters: []string{"template", "values"}, Variadic: true, Takes: []lang.Types{aString, anyValue}, Yields: aString,
		Doc: "The template with each `{n}` replaced by the display form of value `n`, counted from 0."},

	{Name: "print", Parameters: []string{"values"}, Variadic: true, Yields: aBool,
		Doc: "Prints the display forms of the values with nothing between them, then a newline."},
	{Name: "display", Parameters: []string{"x"}, Yields: aBool,
		Doc: "Prints a value with its strings bare, and no newline."},
	{Name: "write", Parameters: []string{"x"}, Yields: aBool,
		Doc: "Prints a value with its strings quoted, and no newline."},
	{Name: "newline", Yields: aBool,
		Doc: "Prints a newline."},
	{Name: "eval", Evaluates: true, Parameters: []string{"form"},
		Doc: "Runs a form, given as data, at top level."},
	{Name: "doc", Parameters: []string{"f"}, Takes: []lang.Types{aFunction}, Yields: aString | aBool,
		Doc: "A function's documentation, or `false`."},
	{Name: "error", Ends: true, Parameters: []string{"text", "values"}, Variadic: true,
		Doc: "Ends the program with an error. Its message is the text, then each value as `write` prints it."},
	{Name: "exit", Ends: true, Parameters: []string{"status"}, Takes: []lang.Types{anInt},
		Doc: "Ends the program with an exit status."},
	{Name: "random", Parameters: []string{"limit"}, Takes: []lang.Types{aNumber}, Yields: aNumber,
		Doc: "A random number of the same type as the limit: at least 0, and below the limit."},
	{Name: "runtime", Yields: lang.FloatType,
		Doc: "The seconds that have elapsed."},
	{Name: "breakpoint", Yields: aBool,
		Doc: "Pauses here under a debugger or in the REPL, and otherwise does nothing. It yields `false`."},
}
