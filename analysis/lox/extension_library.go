package lox

import "lectern/analysis/lang"

const (
	anyValue    lang.Types = 0
	numberValue            = lang.FloatType
	stringValue            = lang.StringType
	listValue              = lang.ArrayType
)

// length is in both libraries.
var length = lang.Global{
	Name: "len", Parameters: []string{"value"}, Takes: []lang.Types{stringValue | listValue}, Yields: numberValue,
	Doc: "Returns how many code points a string has, or how many elements a list has.",
}

var listLibrary = []lang.Global{
	length,
	{
		Name: "append", Parameters: []string{"list", "value"}, Takes: []lang.Types{listValue, anyValue}, Yields: lang.NilType,
		Doc: "Adds an element at the end of a list.",
	},
	{
		Name: "pop", Parameters: []string{"list"}, Takes: []lang.Types{listValue},
		Doc: "Removes the last element of a list, and returns it.",
	},
	{
		Name: "insert", Parameters: []string{"list", "index", "value"}, Takes: []lang.Types{listValue, numberValue, anyValue}, Yields: lang.NilType,
		Doc: "Adds an element before the one at an index, or at the end if the index is the length.",
	},
	{
		Name: "remove", Parameters: []string{"list", "index"}, Takes: []lang.Types{listValue, numberValue},
		Doc: "Removes the element at an index, and returns it.",
	},
}

var commonLibrary = []lang.Global{
	length,
	{
		Name: "str", Parameters: []string{"value"}, Takes: []lang.Types{anyValue}, Yields: stringValue,
		Doc: "Returns a value as `print` would write it.",
	},
	{
		Name: "num", Parameters: []string{"text"}, Takes: []lang.Types{stringValue}, Yields: numberValue | lang.NilType,
		Doc: "Reads a decimal number, which may have a sign, an exponent and spaces around it. Returns `nil` for any other text.",
	},
	{
		Name: "substring", Parameters: []string{"text", "from", "to"}, Takes: []lang.Types{stringValue, numberValue, numberValue}, Yields: stringValue,
		Doc: "Returns the code points from one index up to another, which is left out.",
	},
	{
		Name: "ord", Parameters: []string{"text"}, Takes: []lang.Types{stringValue}, Yields: numberValue,
		Doc: "Returns the first code point of a string.",
	},
	{
		Name: "type", Parameters: []string{"value"}, Takes: []lang.Types{anyValue}, Yields: stringValue,
		Doc: "Returns `\"nil\"`, `\"boolean\"`, `\"number\"`, `\"string\"`, `\"list\"`, `\"function\"`, `\"class\"` or `\"instance\"`.",
	},
	{
		Name: "assert", Parameters: []string{"condition"}, Takes: []lang.Types{anyValue}, Yields: lang.NilType,
		Doc: "Ends the program with an error if the condition is `false` or `nil`.",
	},
	{
		Name: "input", Yields: stringValue | lang.NilType,
		Doc: "Returns the next line of standard input without its line break, or `nil` at the end.",
	},
	{Name: "sqrt", Parameters: []string{"x"}, Takes: oneNumber, Yields: numberValue, Doc: "Returns the square root of a number."},
	{Name: "floor", Parameters: []string{"x"}, Takes: oneNumber, Yields: numberValue, Doc: "Rounds a number down."},
	{Name: "ceil", Parameters: []string{"x"}, Takes: oneNumber, Yields: numberValue, Doc: "Rounds a number up."},
	{Name: "abs", Parameters: []string{"x"}, Takes: oneNumber, Yields: numberValue, Doc: "Returns a number without its sign."},
	{Name: "pow", Parameters: []string{"base", "exponent"}, Takes: twoNumbers, Yields: numberValue, Doc: "Raises a number to a power."},
	{Name: "min", Parameters: []string{"a", "b"}, Takes: twoNumbers, Yields: numberValue, Doc: "Returns the smaller of two numbers."},
	{Name: "max", Parameters: []string{"a", "b"}, Takes: twoNumbers, Yields: numberValue, Doc: "Returns the larger of two numbers."},
	{Name: "random", Yields: numberValue, Doc: "Returns a random number that is at least 0 and less than 1."},
}

var (
	oneNumber  = []lang.Types{numberValue}
	twoNumbers = []lang.Types{numberValue, numberValue}
)
