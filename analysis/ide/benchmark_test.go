package ide_test

import (
	"fmt"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/ide"
	"lectern/analysis/source"
)

const benchmarkUnit = `// Keeps a score.
class Score%[1]d {
  init(start) {
    this.score = start;
  }

  add(amount) {
    this.score = this.score + amount * 2;
    return this.score;
  }
}

// Works out the total.
fun total%[1]d(seed, depth) {
  var total = seed + Score%[1]d(seed).add(3);
  for (var i = 0; i < 5; i = i + 1) total = total + i * (seed - 1);
  if (depth > 0) total = total + total%[2]d(total, depth - 1);
  return total;
}

`

// BenchmarkQueries asks about a file of 100,000 lines, whose declarations are
// all global or all in one function.
func BenchmarkQueries(b *testing.B) {
	var flat strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&flat, benchmarkUnit, i, max(i-1, 0))
	}
	for _, shape := range [][2]string{{"flat", flat.String()}, {"nested", "fun main() {\n" + flat.String() + "}\n"}} {
		text := shape[1]
		f := analyze(analysis.LanguageNamed("lox"), text)
		f.Types()
		call := strings.Index(text, "total2500(total")
		method := strings.Index(text, "Score2500(seed).") + len("Score2500(seed).")
		whole, screen := source.SpanOf(0, len(text)), source.SpanOf(call, call+2000)
		for _, query := range []struct {
			name string
			ask  func()
		}{
			{"hover", func() { ide.Hover(f, call) }},
			{"definition", func() { ide.Definition(f, call) }},
			{"completion", func() { ide.Completion(f, call+len("tot")) }},
			{"completion-rare", func() { ide.Completion(f, call+len("total2500")) }},
			{"completion-member", func() { ide.Completion(f, method) }},
			{"signature", func() { ide.SignatureHelp(f, call+len("total2500(")) }},
			{"references", func() { ide.References(f, call, true) }},
			{"references-method", func() { ide.References(f, method, true) }},
			{"rename", func() { _, _ = ide.Rename(f, call, "renamed") }},
			{"symbols", func() { ide.Symbols(f) }},
			{"folding", func() { ide.Folding(f) }},
			{"hints", func() { ide.ParameterHints(f, screen) }},
			{"tokens", func() {
				for range ide.SemanticTokens(f, whole) {
				}
			}},
		} {
			b.Run(shape[0]+"/"+query.name, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					query.ask()
				}
			})
		}
	}
}
