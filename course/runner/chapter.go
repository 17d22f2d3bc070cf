package runner

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/syntax"
	"lectern/interp/view"
)

// A Chapter is one of Crafting Interpreters at whose end there is something to test.
type Chapter int

// The chapters at which the book's two interpreters change in kind.
const (
	javaScanner    Chapter = 4
	javaParser     Chapter = 6
	javaEvaluator  Chapter = 7
	javaStatements Chapter = 8
	javaLast       Chapter = 13
	cEvaluator     Chapter = 17
	cStatements    Chapter = 21
	cLast          Chapter = 30
)

// Set reads a chapter's number.
func (c *Chapter) Set(text string) error {
	number, _ := strconv.Atoi(text)
	if n := Chapter(number); n == javaScanner || javaParser <= n && n <= javaLast || cEvaluator <= n && n <= cLast {
		*c = n
		return nil
	}
	return errors.New("the chapters with tests are 4, 6 to 13 (jlox) and 17 to 30 (clox)")
}

func (c *Chapter) String() string { return strconv.Itoa(int(*c)) }

// Type names the value in a flag's help.
func (*Chapter) Type() string { return "N" }

// A dialect is one of the book's interpreters, by its name in `[java line N]`.
type dialect string

const (
	eitherDialect dialect = ""
	javaDialect   dialect = "java"
	cDialect      dialect = "c"
)

func (c Chapter) dialect() dialect {
	switch {
	case c == 0:
		return eitherDialect
	case c <= javaLast:
		return javaDialect
	default:
		return cDialect
	}
}

// A kind says what an interpreter is to do with a test's text.
type kind uint8

const (
	program    kind = iota
	tokenDump       // print its tokens
	treeDump        // print the tree of its one expression
	expression      // print the value of its one expression
)

// kind returns what the book's interpreter does with a text after this chapter.
func (c Chapter) kind() kind {
	switch {
	case c == javaScanner:
		return tokenDump
	case c == javaParser:
		return treeDump
	case c == javaEvaluator, cEvaluator <= c && c < cStatements:
		return expression
	default:
		return program
	}
}

// classify works out a test's kind. A lone expression, which is no program, is
// analysed again as what it is.
func (t *test) classify() {
	output := t.want.output
	if !t.Language.InBook {
		return
	}
	if len(t.Errors) > 0 && (len(output) > 0 || t.want.runtimeError != nil) {
		entry := view.Analyze(t.Language, t.Source, diag.Book)
		if len(entry.Errors) == 0 && entry.Tree.Kind(entry.Tree.Child(entry.Tree.Root, 0)) == syntax.Statement {
			t.File, t.kind = entry, expression
		}
	}
	switch {
	case t.want.chapter == javaScanner, t.want.chapter == javaParser:
		t.kind = t.want.chapter.kind()
	case t.expectsItsTokens():
		t.kind = tokenDump
	case t.kind == expression && t.want.chapter == 0 && len(output) == 1 && looksLikeTree(output[0].text):
		t.kind = treeDump
	}
}

// expectsItsTokens tells a dump from a program that prints tokens, such as a
// scanner written in Lox: a dump has a line for each of its own.
func (t *test) expectsItsTokens() bool {
	output := t.want.output
	if len(output) == 0 || output[len(output)-1].text != "EOF  null" {
		return false
	}
	lines, prints := 1, false
	for token := range t.Language.Scan(t.Source.Text) {
		if token.Class != syntax.CommentToken {
			lines, prints = lines+1, prints || token.Kind == "PRINT"
		}
	}
	return len(t.Errors) > 0 || !prints || lines == len(output)
}

// looksLikeTree tells a printed tree from a value, which has no parentheses
// around it and never ends in ".0".
func looksLikeTree(text string) bool {
	return strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") || strings.HasSuffix(text, ".0")
}

// suits reports whether an interpreter should pass the test after a chapter.
func (t *test) suits(c Chapter) bool {
	if t.want.chapter > c {
		return false
	}
	if t.want.chapter.dialect() == c.dialect() {
		// Once there are statements, an interpreter no longer prints dumps or lone values.
		return t.kind == program || t.kind == c.kind()
	}
	if !t.Language.InBook || t.kind != c.kind() {
		return false
	}
	if t.kind == tokenDump || t.kind == treeDump {
		return true
	}
	needs := t.needs()
	if c.dialect() == javaDialect {
		return needs.java <= c
	}
	return needs.c <= c
}

// hasCloxLimit reports whether a test expects an error that comes of clox's small operands.
func (e *expectations) hasCloxLimit() bool {
	return slices.ContainsFunc(e.bookErrors, func(want bookError) bool {
		return slices.ContainsFunc(cloxLimits, func(message string) bool { return strings.HasSuffix(want.text, message) })
	})
}

var cloxLimits = []string{
	"Loop body too large.", "Too much code to jump over.", "Too many constants in one chunk.",
	"Too many local variables in function.", "Too many closure variables in function.",
}
