package crisp_test

import (
	"os"
	"path/filepath"
	"testing"

	"lectern/analysis/crisp"
	"lectern/internal/sliptest"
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
	sliptest.Run(t, sliptest.Corpus{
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
