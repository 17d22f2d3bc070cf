package crisp_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lectern/analysis/crisp"
	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/internal/test/recoverytest"
)

func programs(t testing.TB) (texts []string) {
	t.Helper()
	textbook, _ := filepath.Glob("../../testdata/crisp/programs/*.crisp")
	benchmarks, _ := filepath.Glob("../../bench/crisp/*.crisp")
	for _, path := range append(textbook, benchmarks...) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	return texts
}

func corpus(t *testing.T) recoverytest.Corpus {
	return recoverytest.Corpus{
		Language: crisp.Language,
		Programs: programs(t),
		Seeds:    1, // nearly every place in a form is a candidate, so a case is slow
		Mistaken: map[string][]string{
			"define": {"def", "defien", "defun"}, "defun": {"defn", "define", "fun"}, "defvar": {"var", "defun"},
			"lambda": {"fn", "lamda"}, "let": {"flet", "lte"}, "cond": {"case", "if"}, "if": {"when", "cond"},
			"set!": {"setq", "set"}, "else": {"t", "otherwise"}, "defmacro": {"define-macro", "defun"},
		},
		Strays: []string{"(", ")", ".", ",", "'", `"`, "]", "x", "1", "else", "if"},
		Least:  recoverytest.Shares{OneError: 0.98, Near: 0.98, Repaired: 0.6},
	}
}

func TestOneMistakeGivesOneError(t *testing.T) { recoverytest.Run(t, corpus(t)) }

func TestOneMistakeGivesOneErrorAsTyped(t *testing.T) {
	c := corpus(t)
	c.Indent, c.Least = indentAsTyped, recoverytest.Shares{OneError: 0.98, Near: 0.95, Repaired: 0.6, TwoErrors: 0.8}
	recoverytest.Run(t, c)
}

// indentAsTyped gives each line two spaces for each list that is open, as an editor would.
func indentAsTyped(text string) string {
	var edits []source.Edit
	depth, end := 0, int32(0)
	for token := range crisp.Language.Scan(text) {
		if lineBreak := strings.LastIndexByte(text[end:token.Span.Start], '\n'); lineBreak >= 0 {
			margin := source.Span{Start: end + int32(lineBreak) + 1, End: token.Span.Start}
			edits = append(edits, source.Edit{Span: margin, Text: strings.Repeat("  ", depth)})
		}
		switch token.Class {
		case syntax.OpenToken:
			depth++
		case syntax.CloseToken:
			depth = max(depth-1, 0)
		}
		end = token.Span.End
	}
	return source.Apply(text, edits)
}

// In each text the indentation follows the mistake, so only the meaning shows where it is.
func TestParenthesesAsTyped(t *testing.T) {
	for evidence, m := range map[string]mistake{
		"a definition after the result": {"(defun f (x)\n  (* x x)«»\n  (defun g (y)\n    (f y))", "is missing", ""},
		"a blank line":                  {"(defun f (x)\n  (print x)«»\n\n  (print 2)", "is missing", ""},
		"the shape of `if`":             {"(defun f (n)\n  (if (= n 0«»\n    1\n    (* n (f (- n 1)))))", "is missing", ""},
		"the shape of `let`":            {"(let ((a 1)\n    (b 2)«»\n    (print a b))", "is missing", ""},
		"an argument count":             {"(defun f (a) a)\n(print (f 1«»\n    2)", "is missing", ""},
		"a count from further down":     {"(defun g ()\n  (print (f 1«»\n      2))\n\n  (defun f (a) a)", "is missing", ""},
		"a name out of scope":           {"(defun f (x)\n  (print 1)\n  (print x)«»\n  (f 2)", "is missing", ""},
		"an endless recursion":          {"(defun sq (n)\n  (* n n))\n  (print (sq 2))«)»", "one too many", ""},
		"a form that was closed early":  {"(defun f (x)\n  (print 1)«)»\n(print x))\n\n(f 1)", "one too many", ""},
	} {
		m.fixed = strings.NewReplacer("«»", ")", "«)»", "").Replace(m.text)
		if !m.holds(t, diag.Syntax) {
			t.Errorf("%s was missed", evidence)
		}
	}
}

func TestAMistakeIsFoundAnywhereInALongFunction(t *testing.T) {
	const inner = "  (defun step (n)\n    (if (= n 0)\n        1\n        (* n (step (- n 1)))))\n\n"
	for _, count := range []int{5, 20, 50, 200, 400} {
		for _, before := range []int{0, count / 2, count} {
			for _, mistaken := range []string{"(= n 0\n", "(= n 0))\n"} {
				program := func(middle string) string {
					return "(defun main ()\n" + strings.Repeat(inner, before) + middle + strings.Repeat(inner, count-before) + "  (step 3))\n\n(main)\n"
				}
				file := analyze(program(strings.Replace(inner, "(= n 0)\n", mistaken, 1)))
				if len(file.Errors) != 1 || fixed(file) != program(inner) {
					t.Errorf("%q after %d of %d functions: got the errors %v", mistaken, before, count, file.Errors)
				}
			}
		}
	}
}

func TestLongFormsAreNotBlamedForALaterMistake(t *testing.T) {
	for _, count := range []int{100, 300, 3000} {
		for _, before := range []string{
			"(defun main ()\n" + strings.Repeat("  (print 1)\n", count) + "  (print 2))\n\n",
			"(print 0)\n" + strings.Repeat("  (defun main ()\n    (print 2))\n\n", count) + "  ",
		} {
			if errors := analyze(before + "(main))\n").Errors; len(errors) != 1 || int(errors[0].Span.Start) < len(before) {
				t.Errorf("%.30q, %d times: got the errors %v", before, count, errors)
			}
		}
	}
}

func TestAGuessSaysSoAndOffersTheOtherPlaces(t *testing.T) {
	const text = "(defun greet ()\n  (print 1)\n  (print 2)"
	d := analyze(text).Errors[0]
	var results []string
	for _, fix := range d.Fixes {
		results = append(results, source.Apply(text, fix.Edits))
		if fix.Safe {
			t.Errorf("%q is marked as safe", fix.Title)
		}
	}
	if want := []string{text + ")", strings.Replace(text, "1)", "1))", 1)}; !slices.Equal(results, want) {
		t.Errorf("the fixes give %q, want %q", results, want)
	}
	if !strings.Contains(d.Help, "guess") || len(d.Labels) != 1 || d.Labels[0].Span != source.SpanOf(0, 1) {
		t.Errorf("got the help %q and the labels %v", d.Help, d.Labels)
	}
}

func TestTheFixPutsALostParenthesisBack(t *testing.T) {
	const every, least = 7, 0.85
	cases, restored := 0, 0
	for _, text := range programs(t) {
		seen := 0
		for token := range crisp.Language.Scan(text) {
			if token.Class != syntax.OpenToken && token.Class != syntax.CloseToken {
				continue
			}
			seen++
			if seen%every != 0 {
				continue
			}
			cases++
			if damaged := source.Apply(text, []source.Edit{{Span: token.Span}}); fixed(analyze(damaged)) == text {
				restored++
			}
		}
	}
	t.Logf("%d of %d restored", restored, cases)
	if float64(restored) < least*float64(cases) {
		t.Errorf("want at least %.0f%%", 100*least)
	}
}

func TestFormsAfterAnUnbalancedOneAreAnalysed(t *testing.T) {
	file := analyze("(defun f (x)\n  (+ x 1)\n\n(defun g (y y) y)\n")
	if len(file.Errors) != 2 || file.Errors[0].Code != diag.Syntax || file.Errors[1].Code != diag.BadForm {
		t.Errorf("errors = %v, want the missing `)` and then the repeated parameter", file.Errors)
	}
}

func TestIndentationMeansNothingInBalancedText(t *testing.T) {
	if file := analyze("(defun f (x)\n  (print x)\n\n(defun g () x)\n(g))\n      (f 1)"); len(file.Errors) > 0 {
		t.Errorf("unexpected error: %s", file.Errors[0].Message)
	}
}

func TestMistakesThatCancelOutAreFoundOnlyInAFormWithAnError(t *testing.T) {
	for text, want := range map[string][]diag.Code{
		"(print 0)\n (defun f (x)\n   (if x 1 2\n\n(print (f 1))\n(print 5)))":            {diag.Syntax, diag.Syntax},
		"(defun f (x)\n  x\n\n(defun g (y)\n  y))\n\n(if)\n\n(defun h (x)\n  x\n\n(h 1))": {diag.BadForm},
	} {
		var got []diag.Code
		for _, d := range analyze(text).Errors {
			got = append(got, d.Code)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestUnfinished(t *testing.T) {
	for text, want := range map[string]bool{
		"(+ 1": true, "(defun f (x)\n(cond\n(else 1)": true, `(print "a` + "\n(b": true, "(f) '": true, "(f ; )": true,
		"": false, "(f)": false, "(f))": false, ") (f": false, "(if)\n(f": false, "(f ')": false, strings.Repeat("(", 1001): false,
	} {
		if got := analyze(text).Tree.Unfinished; got != want {
			t.Errorf("%.30q: Unfinished = %v, want %v", text, got, want)
		}
	}
}

// A malformed form is not expanded, so it must not win by hiding the penalties of a long body.
func TestARepairWithAnErrorLoses(t *testing.T) {
	text := "(define (f r)\n  (let ((a r))\n    «»display a)\n" + strings.Repeat("    (g (h a))\n", 12) + "    (g a)))"
	mistake{text, "a `(` is missing", strings.Replace(text, "«»", "(", 1)}.holds(t, diag.Syntax)
}
