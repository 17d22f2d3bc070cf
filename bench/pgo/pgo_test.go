package pgo

import (
	"testing"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/internal/test/testenv"
	"lectern/internal/test/typingtest"
	"lectern/interp"
)

func check(file *source.File) {
	language, _ := analysis.LanguageOf(file.Name)
	analysis.Analyze(language, file, lang.ParseOptions{}).Diagnostics()
}

// BenchmarkCheck checks programs of many kinds.
func BenchmarkCheck(b *testing.B) {
	files := testenv.Files(b, "examples", "bench")
	for b.Loop() {
		for _, file := range files {
			check(file)
		}
	}
}

// BenchmarkType checks a large program after each key.
func BenchmarkType(b *testing.B) {
	for b.Loop() {
		for _, sample := range typingtest.Samples {
			p := sample.Program(10_000, false)
			for _, key := range p.Keys(typingtest.Plain) {
				p.Text = key.Apply(p.Text)
				check(source.NewFile(sample.File, p.Text))
			}
		}
	}
}

// BenchmarkCompile compiles a large program, which does little when it runs.
func BenchmarkCompile(b *testing.B) {
	var texts []string
	for _, sample := range typingtest.Samples {
		texts = append(texts, sample.Program(50_000, false).Text)
	}
	for b.Loop() {
		for i, sample := range typingtest.Samples {
			in, err := interp.New(interp.Options{Language: sample.Language})
			if err == nil {
				_, err = in.Eval(b.Context(), sample.File, texts[i])
			}
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}
