package lox_test

import (
	"slices"
	"strings"
	"testing"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// onlyError returns the error of a text that must have exactly one.
func onlyError(t *testing.T, text string) diag.Diagnostic {
	t.Helper()
	errors := errorsOf(text)
	if len(errors) != 1 {
		t.Fatalf("got %d errors, want 1: %v", len(errors), errors[:min(len(errors), 3)])
	}
	return errors[0]
}

// The `}` at `»` was never typed: it left no blank line, and the editor indented
// what follows. So only the meaning of the code can show its place.
func TestLostBraceIsPlacedByEvidence(t *testing.T) {
	for evidence, marked := range map[string]string{
		"a statement among methods": "class A {\nm() {}\nn() {}»\nprint A;\nprint 2;\n",
		"a method in a method":      "class A {\nm() {\nprint 1;\nprint 2;»\nn() {\nprint 3;\n}\n}\n",
		"code after a return":       "fun f(a) {\nif (a) {\nprint 1;\nreturn 1;»\nprint 2;\nreturn 2;\n}\n",
		"a name out of scope":       "fun f() {\nvar a = 1;\nprint 1;\nprint a;»\nf();\nprint 2;\n",
		"endless recursion":         "fun f(a) {\nprint a;»\nf(1);\nprint 2;\nprint 3;\n",
		"an else":                   "if (a) {\nprint 1;\nprint 2;»\nelse {\nprint 3;\n}\n",
		"a blank line":              "while (a) {\nprint 1;\nprint 2;»\n\nprint 3;\nvar b;\nfun g() {}\n",
		"a block on one line":       "if (a) { print 1;»\nprint 2;\nprint 3;\n",
	} {
		t.Run(evidence, func(t *testing.T) {
			before, after, _ := strings.Cut(marked, "»")
			d := onlyError(t, indentByBraces(before+after))
			if want := strings.Count(before, "\n") + 1; d.LineNumber() != want {
				t.Errorf("the error is on line %d, want %d", d.LineNumber(), want)
			}
			if len(d.Labels) != 1 || d.File.Slice(d.Labels[0].Span) != "{" {
				t.Errorf("the labels are %v, want one on the opening brace", d.Labels)
			}
		})
	}
}

func TestAGuessedBraceSaysSoAndOffersTheOtherPlaces(t *testing.T) {
	const text = "while (a) {\n  print 1;\n  print 2;\n  print 3;\n"
	d := onlyError(t, text)
	var fixed []string
	for _, fix := range d.Fixes {
		if fix.Safe {
			t.Errorf("the fix %q is marked safe", fix.Title)
		}
		fixed = append(fixed, source.Apply(text, fix.Edits))
	}
	other := "while (a) {\n  print 1;\n}\n  print 2;\n  print 3;\n"
	if !strings.Contains(d.Help, "guess") || fixed[0] != text+"}\n" || !slices.Contains(fixed, other) {
		t.Errorf("the help is %q, and the fixes give %q", d.Help, fixed)
	}

	if d := onlyError(t, "while (a) {\n  print 1;\nprint 2;\n"); d.Help != "" || len(d.Fixes) != 1 {
		t.Errorf("where the indentation shows the place, the help is %q, with %d fixes", d.Help, len(d.Fixes))
	}
}

func TestABraceIsPlacedInAVeryLongBlock(t *testing.T) {
	const lines = 6000
	filler := strings.Repeat("  if (a) {\n    print 1;\n  }\n", lines/3)
	for _, broken := range []string{"  if (a) {\n    print 2;\n", "  if (a)\n    print 2;\n  }\n", "  }\n"} {
		d := onlyError(t, "fun main() {\n"+filler+broken+filler+"}\n")
		if line := d.LineNumber() - lines; line != 2 && line != 3 {
			t.Errorf("%q is reported %d lines below the filler", broken, line)
		}
	}
}

func TestALongClassCanLoseEitherBrace(t *testing.T) {
	methods := strings.Repeat("  m(a) {\n    if (a and\n        a) {\n      print 1;\n    }\n  }\n", 1000)
	after := "class B {\n" + methods + "}\n"
	for text, want := range map[string]int{"class A {\n" + methods + after: 6001, after + "class A\n" + methods + "}\n": 6003} {
		if line := onlyError(t, text).LineNumber(); line != want {
			t.Errorf("the error is on line %d, want %d", line, want)
		}
	}
}

func TestAHalfTypedForHeaderIsOneMistake(t *testing.T) {
	if line := onlyError(t, "var a;\nfor (var i = 0; i < 2;\nprint i;\nprint a;\n}\n").LineNumber(); line != 2 {
		t.Errorf("the error is on line %d, want 2", line)
	}
}

func TestIndentationPlacesABraceAfterLocalsThatShadowGlobals(t *testing.T) {
	const text = "var a;\nvar b;\n{\n  var a;\n  var b;\nprint a;\nprint b;\nprint a;\n"
	if line := onlyError(t, text).LineNumber(); line != 5 {
		t.Errorf("the error is on line %d, want 5", line)
	}
}

func TestABraceIsPlacedAfterAVeryLongBlockThatLacksOneToo(t *testing.T) {
	class := "class A {\n  first() {\n    print 1;\n\n" + strings.Repeat("  m() {\n    print 2;\n  }\n", 1000) + "}\n"
	errors := errorsOf(class + "fun f() {\n  print 3;\n\nf();\nprint 4;\n")
	var lines []int
	for _, d := range errors {
		lines = append(lines, d.LineNumber())
	}
	if want := []int{3, 3007}; !slices.Equal(lines, want) {
		t.Errorf("the errors are on lines %v, want %v", lines, want)
	}
}
