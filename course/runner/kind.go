package runner

import (
	"strings"

	"lectern/analysis/book"
	"lectern/analysis/diag"
	"lectern/analysis/syntax"
	"lectern/interp/view"
)

// A kind says what an interpreter is to do with a test's text.
type kind uint8

const (
	program    kind = iota
	tokenDump       // print its tokens
	treeDump        // print the tree of its one expression
	expression      // print the value of its one expression
)

// kindOf returns what the book's interpreter does with a text after a chapter.
func kindOf(c book.Chapter) kind {
	switch {
	case c == book.JavaScanner:
		return tokenDump
	case c == book.JavaParser:
		return treeDump
	case c == book.JavaEvaluator, book.CEvaluator <= c && c < book.CStatements:
		return expression
	default:
		return program
	}
}

// kindAfter is [kindOf], unless the chapter wants an expression and the text has statements.
func (t *Test) kindAfter(c book.Chapter) kind {
	if !t.file.Language.InBook || kindOf(c) != tokenDump && t.hasStatements() {
		return program
	}
	return kindOf(c)
}

// hasStatements goes by the tokens, so that it also knows a lone expression with a syntax error.
func (t *Test) hasStatements() bool {
	for token := range t.file.Language.Scan(t.file.Source.Text) {
		if token.Kind == "PRINT" || token.Kind == "SEMICOLON" || token.Kind == "LEFT_BRACE" {
			return true
		}
	}
	return false
}

// become sets a test's kind. A lone expression, which is no program, is analysed
// again as what it is.
func (t *Test) become(k kind) {
	t.kind = k
	if k == expression || k == treeDump {
		t.file = view.Analyze(t.file.Language, t.file.Source, diag.Book)
	}
}

// isLoneExpression reports whether the text is one whole expression with no `;`.
func (t *Test) isLoneExpression() bool {
	if !t.file.Language.InBook || len(t.file.Errors) == 0 {
		return false
	}
	entry := view.Analyze(t.file.Language, t.file.Source, diag.Book)
	return len(entry.Errors) == 0 && entry.Tree.Kind(entry.Tree.Child(entry.Tree.Root, 0)) == syntax.Statement
}

// classify works out a test's kind from its chapter, or else from what it expects.
func (t *Test) classify() {
	output, named := t.want.output, t.want.chapters
	isEarly := kindOf(named.Java) == expression || kindOf(named.C) == expression
	wantsValue := len(output) > 0 || t.want.runtimeError != nil || t.want.isEmpty() && isEarly
	switch {
	case !t.file.Language.InBook:
		t.become(program)
	case named.Java == book.JavaScanner, named.Java == book.JavaParser:
		t.become(kindOf(named.Java))
	case named.isExact:
		t.become(t.kindAfter(min(named.Java, named.C)))
	case t.expectsItsTokens():
		t.become(tokenDump)
	case !wantsValue || !t.isLoneExpression():
		t.become(program)
	case named.isEmpty() && len(output) == 1 && looksLikeTree(output[0].text):
		t.become(treeDump)
	default:
		t.become(expression)
	}
}

// expectsItsTokens tells a dump from a program that prints tokens, such as a
// scanner written in Lox: a dump has a line for each of its own.
func (t *Test) expectsItsTokens() bool {
	output := t.want.output
	if len(output) == 0 || output[len(output)-1].text != "EOF  null" {
		return false
	}
	lines, prints := 1, false
	for token := range t.file.Language.Scan(t.file.Source.Text) {
		if token.Class != syntax.CommentToken {
			lines, prints = lines+1, prints || token.Kind == "PRINT"
		}
	}
	return len(t.file.Errors) > 0 || !prints || lines == len(output)
}

// looksLikeTree tells a printed tree from a value, which has no parentheses
// around it and never ends in ".0".
func looksLikeTree(text string) bool {
	return strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") || strings.HasSuffix(text, ".0")
}
