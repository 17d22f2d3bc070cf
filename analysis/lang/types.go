package lang

import (
	"cmp"
	"iter"
)

// Values returns the run-time types that the language's values can have.
func (l *Language) Values() Types { return cmp.Or(l.Types, AnyType) }

// WithMembers returns the types of the values that can have properties.
func (l *Language) WithMembers() Types {
	if l.Rules.StaticMembers {
		return InstanceType | ClassType
	}
	return InstanceType
}

// TypeWords yields the fewest words that name a set of types, each with the types that it names.
func (l *Language) TypeWords(types Types) iter.Seq2[Types, string] {
	emptyWord := "nil"
	if l.Types&PairType != 0 {
		emptyWord = "empty list"
	}
	return func(yield func(Types, string) bool) {
		left := types & l.Values()
		for _, entry := range [...]struct {
			types Types
			word  string
		}{
			{NumberType, "number"}, {IntType, "integer"}, {FloatType, "float"},
			{StringType, "string"}, {BoolType, "boolean"}, {SymbolType, "symbol"},
			{FunctionType, "function"}, {ClassType, "class"}, {InstanceType, "instance"}, {ArrayType, "list"},
			{PairType | NilType, "list"}, {PairType, "pair"}, {NilType, emptyWord},
		} {
			named := entry.types
			if named == NumberType {
				named &= l.Values() // with one sort of number, that is its name
			}
			if left&named == named {
				left &^= named
				if !yield(named, entry.word) {
					return
				}
			}
		}
	}
}
