package ide_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/ide"
	"lectern/analysis/lang"
	"lectern/analysis/source"
)

// entries analyses texts as a REPL would, and returns the last.
func entries(language string, locals []string, texts ...string) (last *analysis.File) {
	l := analysis.LanguageNamed(language)
	env := lang.NewEnvironment(l).WithLocals(locals)
	for _, text := range texts {
		if last != nil {
			last.Export(env)
		}
		last = analysis.Analyze(l, source.NewFile("entry", text), lang.ParseOptions{Environment: env, Interactive: true})
	}
	return last
}

func TestCompletionOfAnEntry(t *testing.T) {
	for _, test := range []struct {
		file *analysis.File
		want string
	}{
		{entries("lox", nil, "var cold = 1;", "fun count() {}", "co"), "count cold clock"},
		{entries("lox", []string{"this", "thing"}, "var third;", "thi"), "thing third this"},
		{entries("kaleidoscope", nil, "extern sin(x)", "def size(x) x", "def binary| 5 (a b) a", "1 | si"), "size sin"},
		{entries("crisp", nil, "(defmacro whenever (c) `,c)", "(when"), "when whenever"},
	} {
		text := test.file.Source.Text
		if got := strings.Join(labels(ide.Completion(test.file, len(text)).Items), " "); got != test.want {
			t.Errorf("%q: got %q, want %q", text, got, test.want)
		}
	}
}

func TestNameFromAnEarlierEntry(t *testing.T) {
	f := entries("lox", nil, "// Counts.\nfun count(from) {}", "count(1)")
	if info, _ := ide.Hover(f, 0); info.Signature != "fun count(from)" || info.Doc != "Counts." {
		t.Errorf("hover: %+v", info)
	}
	if found := ide.Definition(f, 0); len(found) != 1 || found[0].File == f.Source || found[0].File.Slice(found[0].Span) != "count" {
		t.Errorf("definition: %v", found)
	}
}

func TestCompletionIsCapped(t *testing.T) {
	var text strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&text, "var name%d; var unnamed%[1]d;\n", i)
	}
	for typed, want := range map[string]struct {
		first      string
		incomplete bool
	}{"n": {"name999", true}, "name12": {"name12", false}} {
		f := analyze(analysis.LanguageNamed("lox"), text.String()+"print "+typed)
		c := ide.Completion(f, len(f.Source.Text))
		names := slices.DeleteFunc(c.Items, func(item ide.Item) bool { return item.Kind == ide.Keyword })
		if names[0].Label != want.first || c.Incomplete != want.incomplete || c.Incomplete != (len(names) == ide.MaxCompletions) {
			t.Errorf("%q: %d names from %s, incomplete %v", typed, len(names), names[0].Label, c.Incomplete)
		}
	}
}

func TestSavedFormsGiveTheSameAnswers(t *testing.T) {
	for _, c := range markedCases(t) {
		answers := func(text string) string {
			other := &markedCase{file: analyze(c.file.Language, text)}
			var all []string
			for _, m := range c.markers {
				if slices.Contains([]string{"hover", "doc", "complete", "signature", "symbols", "folds", "definition"}, m.query) {
					m.offset = other.file.Source.Offset(c.file.Source.Position(m.offset, source.Bytes), source.Bytes)
					all = append(all, queries[m.query](other, m))
				}
			}
			return strings.Join(all, "\n")
		}
		want := answers(c.file.Source.Text)
		for _, lineEnd := range []string{"\r\n", "\r"} {
			if got := answers(strings.ReplaceAll(c.file.Source.Text, "\n", lineEnd)); got != want {
				t.Errorf("%s with %q:\n%s\nwant:\n%s", c.name, lineEnd, got, want)
			}
		}
	}
}
