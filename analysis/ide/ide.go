// Package ide answers an editor's questions about an analysed file.
//
// Each query is a function of a file and a byte offset, which may be any from 0
// to the length of the text, and works in code that has errors. Answers are
// plain values: their texts are the user's own, so whoever shows them escapes
// them. A query about one place reads only the nodes and tokens around it.
package ide

import (
	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/syntax"
)

// A Kind says what a name or a token stands for.
type Kind uint8

// The kinds. Those from Keyword on are not names.
const (
	Function Kind = iota
	Variable
	Parameter
	Class
	Macro
	Method
	Constructor
	Field
	Operator // one that the program defines, or could
	Keyword
	Comment
	String
	Number
)

func (k Kind) String() string {
	return [...]string{
		"function", "variable", "parameter", "class", "macro", "method", "constructor", "field",
		"operator", "keyword", "comment", "string", "number",
	}[k]
}

func kindOfName(kind lang.NameKind) Kind {
	return [...]Kind{
		lang.Function: Function, lang.Variable: Variable, lang.Parameter: Parameter,
		lang.Class: Class, lang.Macro: Macro, lang.Receiver: Keyword,
	}[kind]
}

// A document is a file with the helpers that the queries share.
type document struct {
	*analysis.File
	tree *syntax.Tree
}

func open(f *analysis.File) document { return document{f, f.Tree} }
