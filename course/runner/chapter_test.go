package runner_test

import (
	"testing"

	"lectern/analysis/book"
	"lectern/analysis/source"
	"lectern/course/runner"
)

func TestFirstChapterOfATest(t *testing.T) {
	const never = 0
	for _, c := range []struct {
		java, c book.Chapter
		text    string
	}{
		{4, never, "a\n// expect: IDENTIFIER a null\n// expect: EOF  null"},
		{6, never, "-1\n// expect: (- 1.0)"},
		{7, 17, "-1\n// expect: -1"},
		{7, 18, "1 < 2\n// expect: true"},
		{7, 19, `-"a" // expect runtime error: Operand must be a number.`},
		{8, 21, `var a = "if"; print a; // expect: if`},
		{8, 21, "var this; // Error at 'this': Expect variable name."},
		{8, 21, `print "EOF  null"; // expect: EOF  null`},
		{8, 22, "{ var a; }"},
		{9, 23, "true or false;"},
		{9, 23, "if (true) class A {} // Error at 'class': Expect expression."},
		{10, 24, "fun f() { var a; return a; }"},
		{10, 25, "{ var a; fun f() { return a; } }"},
		{11, 22, "{ var a; var a; } // Error at 'a': Already a variable with this name in this scope."},
		{11, 24, "var a = 1; { fun f() { print a; } var a = 2; f(); } // expect: 1"},
		{12, 27, "class A {} A().x = 1;"},
		{12, 28, "class A { m() {} }"},
		{12, 28, "class A {} A(1); // expect runtime error: Expected 0 arguments but got 1."},
		{13, 29, "class A {} class B < A {}"},
		{never, 21, "print 0/0 == 0/0; // expect: false"},
		{never, 24, "fun f() { f(); } // expect runtime error: Stack overflow.\nf();"},
		{12, 21, "var a; // chapter: 12"},
		{never, 22, "class A {} class B < A {} // chapter: 22"},
		{10, 25, "var a; // chapter: 10, 25"},
		{10, 25, "var a; // chapter: 25,10"},
		{12, never, "var a; // chapter: 12 only"},
		{never, 26, "var a; // chapter: 26 only"},
		{7, 18, "(1 2 // Error at '2': Expect ')' after expression.\n// chapter: 7, 18"},
		{8, 21, "print 1; // expect: 1\n// chapter: 7, 17"},
	} {
		var java, clox book.Chapter
		for _, chapter := range []book.Chapter{4, 6, 7, 8, 9, 10, 11, 12, 13, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30} {
			first := &java
			if chapter > 13 {
				first = &clox
			}
			if *first != never {
				continue
			}
			result := runner.Runner{Chapter: chapter}.RunText(t.Context(), source.NewFile("a.lox", c.text))
			if result.Skipped == "" {
				*first = chapter
			}
			if result.Failed() {
				t.Errorf("%q at chapter %d:\n%s", c.text, chapter, result.Text(false))
			}
		}
		if java != c.java || clox != c.c {
			t.Errorf("%q first runs at chapters %d and %d, want %d and %d", c.text, java, clox, c.java, c.c)
		}
	}
}
