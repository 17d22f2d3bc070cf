package kaleidoscope_test

import (
	"testing"

	"lectern/analysis/kaleidoscope"
	"lectern/internal/test/sliptest"
	"lectern/internal/test/testenv"
)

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
	sliptest.Run(t, corpus(testenv.Texts(t, "testdata/kaleidoscope/programs")))
}

func TestOneSlipInASharedBenchmarkGivesOneError(t *testing.T) {
	sliptest.Run(t, corpus(testenv.Texts(t, testenv.Shared(t, "kaleidoscope-bench"))))
}
