package crisp_test

import (
	"os"
	"path/filepath"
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

func TestOneSlipGivesOneError(t *testing.T) {
	recoverytest.Run(t, recoverytest.Corpus{
		Language: crisp.Language,
		Programs: programs(t),
		Mistaken: map[string][]string{
			"define": {"def", "defien", "defun"}, "defun": {"defn", "define", "fun"}, "defvar": {"var", "defun"},
			"lambda": {"fn", "lamda"}, "let": {"letrec", "lte"}, "cond": {"case", "if"}, "if": {"when", "cond"},
			"set!": {"setq", "set"}, "else": {"t", "otherwise"}, "defmacro": {"define-macro", "defun"},
		},
		Strays: []string{"(", ")", ".", ",", "'", `"`, "]", "x", "1", "else", "if"},
	})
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
			if seen++; seen%every != 0 {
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
