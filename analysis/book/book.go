// Package book knows the chapters of Crafting Interpreters: which interpreter
// each one builds, and which parts of Lox that has by then.
package book

import (
	"errors"
	"slices"
	"strconv"

	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A Chapter is one at whose end there is something to test. Zero means none in particular.
type Chapter int

// The chapters at which the book's two interpreters change in kind.
const (
	JavaScanner   Chapter = 4
	JavaParser    Chapter = 6
	JavaEvaluator Chapter = 7
	JavaLast      Chapter = 13
	CEvaluator    Chapter = 17
	CStatements   Chapter = 21
	CLast         Chapter = 30
)

// Set reads a chapter's number.
func (c *Chapter) Set(text string) error {
	number, _ := strconv.Atoi(text)
	n := Chapter(number)
	if n == JavaScanner || JavaParser <= n && n <= JavaLast || n.IsC() {
		*c = n
		return nil
	}
	return errors.New("the chapters with tests are 4, 6 to 13 (jlox) and 17 to 30 (clox)")
}

func (c *Chapter) String() string { return strconv.Itoa(int(*c)) }

// Type names the value in a flag's help.
func (*Chapter) Type() string { return "N" }

// IsC reports whether clox compiles Lox in this chapter.
func (c Chapter) IsC() bool { return CEvaluator <= c && c <= CLast }

// Has reports whether the chapter's interpreter has a feature.
func (c Chapter) Has(f Feature) bool {
	if c.IsC() {
		return f.C <= c
	}
	return f.Java <= c
}

// A Feature is a part of Lox, as the chapter in which each interpreter gains it.
type Feature struct{ Java, C Chapter }

// Never comes after all chapters.
const Never = CLast + 1

// The features.
var (
	Arithmetic  = Feature{7, 17}
	OtherValues = Feature{7, 18} // nil, Booleans and comparisons
	Strings     = Feature{7, 19}
	Statements  = Feature{8, 21}
	Blocks      = Feature{8, 22}
	ControlFlow = Feature{9, 23}
	Functions   = Feature{10, 24}
	Closures    = Feature{10, 25}
	Resolution  = Feature{11, 22}
	Classes     = Feature{12, 27}
	Methods     = Feature{12, 28}
	Inheritance = Feature{13, 29}
	// Challenges stands for whatever the book leaves to its readers.
	Challenges = Feature{Never, Never}
)

// And returns the feature of having both.
func (f Feature) And(other Feature) Feature {
	return Feature{max(f.Java, other.Java), max(f.C, other.C)}
}

// FeatureOf returns the feature that a node's own syntax belongs to.
func FeatureOf(t *syntax.Tree, n syntax.NodeID) Feature {
	if isExtended(t, n) {
		return Challenges
	}
	switch t.Kind(n) {
	case syntax.Missing, syntax.Error, syntax.Program, syntax.List, syntax.Decl, syntax.Property, syntax.Statement:
		return Feature{} // these only hold or name others
	case syntax.Number, syntax.Group:
		return Arithmetic
	case syntax.Nil, syntax.True, syntax.False:
		return OtherValues
	case syntax.Unary, syntax.Binary:
		return featureOfOperator(t.Op(n))
	case syntax.String:
		return Strings
	case syntax.Name, syntax.Assign, syntax.Var, syntax.Print:
		return Statements
	case syntax.Block:
		return Blocks
	case syntax.If, syntax.While, syntax.For, syntax.And, syntax.Or:
		return ControlFlow
	case syntax.Function, syntax.Call, syntax.Return:
		return Functions
	case syntax.Get:
		return Classes
	case syntax.Class:
		if _, superclass, _ := t.Class(n); superclass != syntax.None {
			return Inheritance
		}
		return Classes
	case syntax.Method, syntax.This:
		return Methods
	case syntax.Super:
		return Inheritance
	default:
		return Challenges
	}
}

// isExtended reports whether an extension has changed a node of a kind that the book has too.
func isExtended(t *syntax.Tree, n syntax.NodeID) bool {
	switch t.Kind(n) {
	case syntax.Assign, syntax.If, syntax.Var:
		return t.Op(n) != syntax.NoOp
	case syntax.Method:
		return t.Op(n) == syntax.Getter || t.Has(n, syntax.Static)
	case syntax.String: // with an escape
		return source.NormalizeNewlines(t.File.Slice(t.Span(n))) != `"`+t.Text(n)+`"`
	default:
		return false
	}
}

func featureOfOperator(op syntax.Op) Feature {
	switch {
	case slices.Contains([]syntax.Op{syntax.Negate, syntax.Add, syntax.Subtract, syntax.Multiply, syntax.Divide}, op):
		return Arithmetic
	case op == syntax.Not || syntax.Equal <= op && op <= syntax.GreaterEqual:
		return OtherValues
	default:
		return Challenges
	}
}
