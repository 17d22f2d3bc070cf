package analysis_test

import (
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/source"
)

func TestOtherLanguage(t *testing.T) {
	const none = ""
	for _, c := range []struct{ want, text string }{
		{"kaleidoscope", "def f(x) x; f(1); f(2);"},
		{"kaleidoscope", "extern sin(x);"},
		{"kaleidoscope", "# four\n2 + 2;"},
		{"kaleidoscope", "def a(x) x;\ndef b(x) x +;\ndef c(x) x;"},
		{"kaleidoscope", strings.Repeat("extern sin(x);\n", 5000)},
		{"crisp", `(display "hello") (newline)`},
		{"crisp", "; squares\n(define (square x) (* x x))"},
		{"crisp", "#lang racket\n(define a 1)\n(define b #t)\n(define c 3)\n(displayln a)"},

		{none, ""},
		{none, "print 1;"},
		{none, "print 1"},
		{none, "1 + 2"},
		{none, "(1 + )"},
		{none, "var a = 1\nprint a"},
		{none, "f(1)\ng(2)"},
		{none, "# a comment\nprint 1;"},
		{none, "def f(a) { return a; }\nprint f(1);"},
		{none, "fun f() {\n" + strings.Repeat("  print (1 + 2);\n", 5000) + "}"},
		{none, "function first(a) {\n  return a[0];\n}"},
		{none, "def first(a):\n    return a[0]\n\nprint(first([1]))"},
		{none, "# Notes\n\nSome words (and more)."},
		{none, "# Tests\n\nThese are my tests.\n"},
	} {
		got := none
		if d := analysis.OtherLanguage(source.NewFile("a.txt", c.text)); d != nil {
			_, got, _ = strings.Cut(strings.TrimSuffix(d.Message, "`"), "--lang ")
		}
		if got != c.want {
			t.Errorf("%.60q looks like %q, want %q", c.text, got, c.want)
		}
		if d := analysis.OtherLanguage(source.NewFile("a.lox", c.text)); d != nil {
			t.Errorf("%.60q in a.lox: %s", c.text, d.Message)
		}
	}
}
