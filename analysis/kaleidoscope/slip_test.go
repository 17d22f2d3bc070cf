package kaleidoscope_test

import (
	"os"
	"path/filepath"
	"testing"

	"lectern/analysis/kaleidoscope"
	"lectern/internal/sliptest"
	"lectern/internal/testenv"
)

// programs returns the texts of the files that match a pattern.
func programs(t testing.TB, pattern ...string) (texts []string) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(pattern...))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no file matches %s: %v", filepath.Join(pattern...), err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	return texts
}

func corpus(texts []string) sliptest.Corpus {
	return sliptest.Corpus{
		Language: kaleidoscope.Language,
		Programs: texts,
		Mistaken: map[string][]string{
			"def": {"function", "fn", "dfe", "Def"}, "extern": {"extren", "import"}, "var": {"let", "vra"},
			"if": {"fi", "If"}, "then": {"than", "theen"}, "else": {"elsse", "otherwise"},
			"for": {"foreach", "fro"}, "in": {"do", "ni"}, "binary": {"binray"}, "unary": {"unray"},
		},
		Strays: []string{")", "(", "}", "{", ",", ".", ";", "=", "+", "]", ":", "x", "1", "else"},
	}
}

func TestOneSlipGivesOneError(t *testing.T) {
	sliptest.Run(t, corpus(programs(t, testenv.Root(t), "testdata", "kaleidoscope", "programs", "*.ks")))
}

func TestOneSlipInASharedBenchmarkGivesOneError(t *testing.T) {
	sliptest.Run(t, corpus(programs(t, testenv.Shared(t, "kaleidoscope-bench"), "*.ks")))
}
