package kaleidoscope_test

import (
	"testing"

	"lectern/analysis/kaleidoscope"
	"lectern/internal/test/recoverytest"
	"lectern/internal/test/testenv"
)

func corpus(texts []string) recoverytest.Corpus {
	return recoverytest.Corpus{
		Language: kaleidoscope.Language,
		Programs: texts,
		Mistaken: map[string][]string{
			"def": {"function", "fn", "dfe", "Def"}, "extern": {"extren", "import"}, "var": {"let", "vra"},
			"if": {"fi", "If"}, "then": {"than", "theen"}, "else": {"elsse", "otherwise"},
			"for": {"foreach", "fro"}, "in": {"do", "ni"}, "binary": {"binray"}, "unary": {"unray"},
		},
		Strays: []string{")", "(", "}", "{", ",", ".", ";", "=", "+", "]", ":", "x", "1", "else"},
		Least:  recoverytest.Shares{OneError: 0.98, Repaired: 0.8},
	}
}

func TestOneMistakeGivesOneError(t *testing.T) {
	recoverytest.Run(t, corpus(testenv.Texts(t, "testdata/kaleidoscope/programs")))
}

func TestOneMistakeInASharedBenchmarkGivesOneError(t *testing.T) {
	recoverytest.Run(t, corpus(testenv.Texts(t, testenv.Shared(t, "kaleidoscope-bench"))))
}
