package analysis_test

import (
	"fmt"
	"testing"

	"lectern/internal/test/typingtest"
)

// eachTyping visits the programs of a size, each with the keys that type a function into it.
func eachTyping(lines int, visit func(name, file, text string, keys []typingtest.Key)) {
	for _, sample := range typingtest.Samples {
		for _, shape := range []string{"flat", "nested"} {
			if shape == "nested" && !sample.Nests() {
				continue
			}
			p := sample.Program(lines, shape == "nested")
			for _, editor := range []typingtest.Editor{typingtest.Plain, typingtest.Pairing} {
				visit(fmt.Sprintf("%s/%s/%s", sample.Name, shape, editor), sample.File, p.Text, p.Keys(editor))
			}
		}
	}
}

func TestTypingStartsAndEndsWithoutAnError(t *testing.T) {
	eachTyping(100, func(name, file, text string, keys []typingtest.Key) {
		if found := analyze(file, text).Diagnostics(); len(found) > 0 {
			t.Errorf("%s: before the first key, got %v", name, found)
		}
		for _, key := range keys {
			text = key.Apply(text)
		}
		if found := analyze(file, text).Errors; len(found) > 0 {
			t.Errorf("%s: after the last key, got %v", name, found)
		}
	})
}

// BenchmarkTyping times the analysis after each key in 20,000 lines. It is for
// profiles: bench/lsp times the same keys from the editor's side.
func BenchmarkTyping(b *testing.B) {
	eachTyping(20_000, func(name, file, start string, keys []typingtest.Key) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				text := start
				for _, key := range keys {
					text = key.Apply(text)
					analyze(file, text).Diagnostics()
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(keys)), "ms/key")
		})
	})
}
