package runner_test

import (
	"strings"
	"testing"

	"lectern/analysis/book"
	"lectern/analysis/source"
	"lectern/course/runner"
	"lectern/course/suite"
)

func TestWrittenTestsPassAndSayWhereTheBookDiffers(t *testing.T) {
	for _, c := range []struct {
		chapter         book.Chapter
		text, has, note string
	}{
		{4, "1 @", "// expect: NUMBER 1 1.0\n// expect: EOF  null\n// chapter: 4 only\n// [line 1] Error: Unexpected character.\n", ""},
		{6, "true", "// expect: true\n// chapter: 6 only\n", ""},
		{6, "(1 +", "// [line 4] Error at end: Expect expression.\n", ""},
		{7, "1 < 2", "1 < 2 // expect: true\n// chapter: 7, 18\n", ""},
		{7, "-nil", "-nil // expect runtime error: Operand must be a number.\n", ""},
		{17, "1 2", "Error at '2': Expect end of expression.", ""},
		{7, "1 2", "", "jlox passes over"},
		{0, "print 1.5; print -0;", "// expect: 1.5\n", ""},
		{0, "print 1/3;", "// note: clox writes", "clox writes 0.3333333333333333 as 0.333333"},
		{13, "print 1/3;", "", ""},
		{13, "print 1/0;", "", "jlox writes inf"},
		{0, `print "1234567";`, "", ""},
		{0, "print chr(65);", "", "have no `chr`"},
		{0, "print 0/0 == 0/0;", "", "NaN equals itself"},
		{0, "nil.f();", "", "Only instances have methods."},
		{0, "print nil +\n1;", "", "another line"},
		{0, "fun f(n) { if (n > 1) f(n - 1); } f(63);", "", ""},
		{0, "fun f(n) { if (n > 1) f(n - 1); } f(64);", "", "clox overflows"},
		{0, "fun f() { f(); } f();", "", "jlox leaves a stack overflow"},
		{0, strings.Repeat("1;", 257), "", "Too many constants"},
		{0, "{ print; }", "", "clox recovers"},
		{0, "fun f;", "", "clox recovers"},
		{0, "print;", "", ""},
	} {
		r, file := runner.Runner{Chapter: c.chapter, Timeout: patience}, source.NewFile("a.lox", c.text)
		text, notes, err := r.WriteTest(t.Context(), file, r.Observe(t.Context(), file, ""))
		noted := strings.Join(notes, "\n")
		if err != nil || !strings.Contains(text, c.has) || !strings.Contains(noted, c.note) || c.note == "" && noted != "" {
			t.Errorf("%.40q at chapter %d: got %q, %q, %v", c.text, c.chapter, text, notes, err)
		}
		if result := r.RunText(t.Context(), source.NewFile("a.lox", text)); result.Failed() || result.Skipped != "" {
			t.Errorf("%q: %s%s", text, result.Skipped, result.Text(false))
		}
	}
}

// Lectern words its errors as jlox does, so it stands in for clox only until that has errors of its own.
func TestBuiltInSuite(t *testing.T) {
	for _, chapter := range []book.Chapter{0, 4, 6, 7, 13, 20, 22} {
		r := runner.Runner{Chapter: chapter, Timeout: patience}
		var tally runner.Tally
		var previous book.Chapter
		for result := range r.Run(t.Context(), r.LoadTexts(t.Context(), suite.Tests())) {
			tally.Add(result)
			if result.Failed() || result.Chapter < previous {
				t.Errorf("chapter %d: %s comes after chapter %d\n%s", chapter, result.Path, previous, result.Text(false))
			}
			previous = result.Chapter
		}
		if tally.Passed < 10 {
			t.Errorf("chapter %d: %s", chapter, tally.Score())
		}
	}
}
