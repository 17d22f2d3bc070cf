package ide_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/ide"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/internal/test/testenv"
)

// validPrograms returns the small programs under a folder that have no static error.
func validPrograms(t *testing.T, language *lang.Language) (files []*analysis.File) {
	t.Helper()
	for _, text := range testenv.Texts(t, "testdata/"+language.Name) {
		if f := analyze(language, text); len(text) < 4000 && len(f.Errors) == 0 {
			files = append(files, f)
		}
	}
	if len(files) == 0 {
		t.Fatalf("no valid programs in %s", language.Title)
	}
	return files
}

// wordsToOffer returns a program's keywords, and its uses of names that are declared above.
func wordsToOffer(f *analysis.File) (words []source.Span) {
	uses, data := map[source.Span]bool{}, map[source.Span]bool{}
	f.Tree.Walk(f.Tree.Root, func(n syntax.NodeID) bool {
		if kind := f.Tree.Kind(n); kind == syntax.Name || kind == syntax.Property {
			span := f.Tree.Span(n)
			found := ide.Definition(f, int(span.Start))
			uses[span] = len(found) > 0 && found[0].Span.Start < span.Start || f.Names.Outside[f.Names.Of[n]] != nil
		} else if kind == syntax.Quoted {
			data[f.Tree.Span(n)] = true
		}
		return f.Tree.Kind(n) != syntax.Macro
	})
	for token := range f.Language.Scan(f.Source.Text) {
		if token.Class == syntax.KeywordToken && !data[token.Span] || token.Class == syntax.NameToken && uses[token.Span] {
			words = append(words, token.Span)
		}
	}
	return words
}

// Words of whole programs are typed again: none, one or two of their letters, with
// or without the rest of the line. A parser may guess wrongly at a line that is
// cut short, so a few misses are allowed.
func TestCompletionOffersWhatWasWritten(t *testing.T) {
	const trials, mostMisses = 200, 6
	for _, language := range analysis.Languages {
		t.Run(language.Name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(3, 4))
			programs := validPrograms(t, language)
			var misses []string
			for asked := 0; asked < trials; {
				f := programs[random.IntN(len(programs))]
				text, words := f.Source.Text, wordsToOffer(f)
				for range min(len(words), 5) {
					word := words[random.IntN(len(words))]
					cursor := int(min(word.Start+random.Int32N(3), word.End))
					rest := source.LineEnd(text, cursor)
					if cursor > int(word.Start) && random.IntN(2) == 0 {
						rest = int(word.End)
					}
					items := ide.Completion(analyze(language, text[:cursor]+text[rest:]), cursor).Items
					asked++
					if !slices.Contains(labels(items), f.Source.Slice(word)) {
						misses = append(misses, fmt.Sprintf("%s:%d: %s", f.Source.Name, f.Source.Line(cursor)+1, f.Source.Slice(word)))
					}
				}
			}
			if len(misses) > mostMisses {
				t.Errorf("not offered:\n%s", strings.Join(misses, "\n"))
			}
		})
	}
}
