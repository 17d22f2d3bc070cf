package analysis_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/internal/test/testenv"
)

var updateFormatted = flag.Bool("update-formatted", false, "rewrite the golden files of testdata/format")

func formatText(language *lang.Language, text string) (string, error) {
	return analysis.Analyze(language, source.NewFile("test", text), lang.ParseOptions{}).Format()
}

type sample struct {
	path, text string
	language   *lang.Language
}

// samplesIn returns the programs under a folder that have no syntax error.
func samplesIn(t testing.TB, folder string) (samples []sample) {
	t.Helper()
	for _, file := range testenv.Files(t, folder) {
		language, _ := analysis.LanguageOf(file.Name)
		if _, refusal := formatText(language, file.Text); refusal == nil {
			samples = append(samples, sample{file.Name, file.Text, language.For(source.NewFile(file.Name, file.Text))})
		}
	}
	if len(samples) == 0 {
		t.Fatalf("no program in %s can be formatted", folder)
	}
	return samples
}

func TestFormatGoldenFiles(t *testing.T) {
	goldens, _ := filepath.Glob(filepath.Join(testenv.Root(t), "testdata", "format", "*.golden"))
	samples := samplesIn(t, filepath.Join(testenv.Root(t), "testdata", "format"))
	if len(samples) != len(goldens) && !*updateFormatted {
		t.Errorf("%d programs can be formatted, but there are %d golden files", len(samples), len(goldens))
	}
	for _, s := range samples {
		got, _ := formatText(s.language, s.text)
		if *updateFormatted {
			if err := os.WriteFile(s.path+".golden", []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile(s.path + ".golden")
		if err != nil || got != string(want) {
			t.Errorf("%s: %v\n%s", s.path, err, udiff.Unified("want", "got", string(want), got))
		}
		for _, lineBreak := range []string{"\r\n", "\r"} {
			saved := func(text string) string { return source.ByteOrderMark + strings.ReplaceAll(text, "\n", lineBreak) }
			if got, _ := formatText(s.language, saved(s.text)); got != saved(string(want)) {
				t.Errorf("%s with a byte order mark and %q:\n%q", s.path, lineBreak, got)
			}
		}
	}
}

// tokenTexts returns a text's tokens and comments.
func tokenTexts(language *lang.Language, text string) (texts []string) {
	for token := range language.For(source.NewFile("", text)).Scan(text) {
		texts = append(texts, text[token.Span.Start:token.Span.End])
	}
	return texts
}

// checkFormat checks what holds of any formatted text, and returns it.
func checkFormat(t *testing.T, language *lang.Language, text string) string {
	t.Helper()
	once, err := formatText(language, text)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	if !slices.Equal(tokenTexts(language, text), tokenTexts(language, once)) {
		t.Fatalf("tokens or comments changed:\n%s", udiff.Unified("before", "after", text, once))
	}
	twice, err := formatText(language, once)
	if err != nil && len(analysis.Analyze(language, source.NewFile("test", text), lang.ParseOptions{}).Errors) > 0 {
		return once // in the new layout, an unknown name may look like the result of a mistake
	}
	if twice != once {
		t.Fatalf("a second formatting differs (%v):\n%s", err, udiff.Unified("once", "twice", once, twice))
	}
	return once
}

// respace returns a text with each gap between tokens replaced.
func respace(s sample, gap func(index int, old string) string) string {
	var out strings.Builder
	end, index := source.CodeStart(s.text), 0
	out.WriteString(s.text[:end])
	for token := range s.language.Scan(s.text) {
		out.WriteString(gap(index, s.text[end:token.Span.Start]) + s.text[token.Span.Start:token.Span.End])
		end, index = int(token.Span.End), index+1
	}
	return out.String()
}

func checkFormatProperties(t *testing.T, samples []sample) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, s := range samples {
		formatted := checkFormat(t, s.language, s.text)
		if len(s.text) > 8<<10 {
			continue // such a file repeats itself
		}
		remark := s.language.LineComment + " c"
		for _, share := range []float64{0.05, 0.3, 1} {
			checkFormat(t, s.language, respace(s, func(index int, old string) string {
				if random.Float64() >= share || index == 0 {
					return old
				}
				forms := []string{" %s%d\n", "\n%s%d\n", "\n\n%s%d\n\n", "%s%d\n%[1]s\n"}
				return old + fmt.Sprintf(forms[random.IntN(len(forms))], remark, index)
			}))
		}
		wider := respace(s, func(_ int, old string) string { return old + strings.Repeat(" \t", random.IntN(3)) })
		if got := checkFormat(t, s.language, wider); got != formatted {
			t.Errorf("%s: spaces change the result:\n%s", s.path, udiff.Unified("plain", "spaced", formatted, got))
		}
	}
}

func TestFormatProperties(t *testing.T) {
	checkFormatProperties(t, samplesIn(t, filepath.Join(testenv.Root(t), "testdata")))
}

func TestFormatPropertiesOnSharedSuites(t *testing.T) {
	for _, suite := range []string{"lox-suite", "lox-bench", "kaleidoscope-suite"} {
		checkFormatProperties(t, samplesIn(t, testenv.Shared(t, suite)))
	}
}

func TestFormatWithACommentInEachGap(t *testing.T) {
	for _, s := range samplesIn(t, filepath.Join(testenv.Root(t), "testdata", "format")) {
		for at := 1; at < len(tokenTexts(s.language, s.text)); at++ {
			checkFormat(t, s.language, respace(s, func(index int, old string) string {
				if index != at {
					return old
				}
				return old + " " + s.language.LineComment + " c\n"
			}))
		}
	}
}

func TestFormatEdges(t *testing.T) {
	for _, c := range []struct{ language, text, want string }{
		{"lox", "", ""},
		{"lox", " \n\n", ""},
		{"lox", "#!lectern", "#!lectern\n"},
		{"lox", "\n\n// caf\xe9  ", "// caf\xe9  \n"},
		{"lox", "print\"a\r\n \xff\";\nprint 1;", "print \"a\r\n \xff\";\nprint 1;\n"},
		{"lox", "{var a=a;}", "{\n  var a = a;\n}\n"},
		{"crisp", "`( , @a ,@ b . c )(if)", "`(, @a ,@b . c)\n(if)\n"},
		{"kaleidoscope", "\n#!a comment\nf(x)", " #!a comment\nf(x)\n"},
	} {
		if got := checkFormat(t, analysis.LanguageNamed(c.language), c.text); got != c.want {
			t.Errorf("%q is formatted as %q, want %q", c.text, got, c.want)
		}
	}
}

func TestFormatKeepsTheLinesThatCommentsName(t *testing.T) {
	for _, c := range []struct{ language, text, want string }{
		{"lox", "fun f(event){print 1;} // lectern:ignore unused-parameter\nf( );",
			"fun f(event) { print 1; } // lectern:ignore unused-parameter\nf();\n"},
		{"lox", "// lectern:ignore unused-parameter\nfun f(a,\nb){}",
			"// lectern:ignore unused-parameter\nfun f(a,\n  b\n) {}\n"},
		{"lox", "{-nil;} // expect runtime error: type", "{ -nil; } // expect runtime error: type\n"},
		{"lox", "if (a)\n-nil; // expect runtime error: type", "if (a)\n  -nil; // expect runtime error: type\n"},
		{"lox", "\n{print 1;}\n\n\nreturn;\n{}{}// [line 5] Error at 'return': no", "\n{ print 1; }\n\n\nreturn;\n{}\n{} // [line 5] Error at 'return': no\n"},
		{"kaleidoscope", "def f(x) var y in 1; f(1); # lectern:ignore unused-variable", "def f(x) var y in 1; f(1); # lectern:ignore unused-variable\n"},
		{"crisp", "(defun f (x) (g) (h)) ; lectern:ignore unused-parameter", "(defun f (x) (g) (h)) ; lectern:ignore unused-parameter\n"},
	} {
		if got := checkFormat(t, analysis.LanguageNamed(c.language), c.text); got != c.want {
			t.Errorf("%q is formatted as %q, want %q", c.text, got, c.want)
		}
	}
}

// With a comment that silences them on random lines, the same warnings are left after formatting.
func TestFormatKeepsWarningsSilenced(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	warnings := func(language *lang.Language, text string) (codes []diag.Code) {
		for _, d := range analysis.Analyze(language, source.NewFile("test", text), lang.ParseOptions{}).Diagnostics() {
			if strings.HasPrefix(string(d.Code), "unused") {
				codes = append(codes, d.Code)
			}
		}
		return codes
	}
	for _, s := range samplesIn(t, filepath.Join(testenv.Root(t), "testdata", "format")) {
		for range 10 {
			text := respace(s, func(index int, old string) string {
				if index == 0 || random.IntN(12) > 0 {
					return old
				}
				before, code := []string{" ", "\n"}[random.IntN(2)], []string{"unused-parameter", "unused-variable"}[random.IntN(2)]
				return old + before + s.language.LineComment + " lectern:ignore " + code + "\n"
			})
			if formatted := checkFormat(t, s.language, text); !slices.Equal(warnings(s.language, text), warnings(s.language, formatted)) {
				t.Fatalf("the warnings differ:\n%s", udiff.Unified("before", "after", text, formatted))
			}
		}
	}
}

func TestFormatRefusesASyntaxError(t *testing.T) {
	_, err := formatText(analysis.LanguageNamed("lox"), "print 1;\nprint (2;")
	if refusal := new(analysis.FormatError); !errors.As(err, &refusal) || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("got %v", err)
	}
}

func TestFormatAtTheLimits(t *testing.T) {
	const long, deep = syntax.MaxDepth / 2, syntax.MaxNesting - 1
	for _, c := range []struct {
		language, before, middle, after, end string
		times                                int
	}{
		{"lox", "1+", "1", "", ";", long},
		{"lox", "a=", "1", "", ";", long},
		{"lox", "", "a", ".b()", ";", long},
		{"lox", "if(a)b;else ", "b", "", ";", long},
		{"lox", "f(1,", "1", ")", ";", deep},
		{"lox", "{", "", "}", "", deep},
		{"crisp", "(some-function 1 ", "1", ")", "", deep},
		{"crisp", "(1)", "", "", "", long},
		{"kaleidoscope", "1+", "1", "", "", long},
		{"kaleidoscope", "if 1 then 1 else ", "1", "", "", long},
		{"kaleidoscope", "var a in ", "1", "", "", deep},
	} {
		text := strings.Repeat(c.before, c.times) + c.middle + strings.Repeat(c.after, c.times) + c.end
		got, err := formatText(analysis.LanguageNamed(c.language), text)
		if err != nil || strings.Join(strings.Fields(got), "") != strings.Join(strings.Fields(text), "") || len(got) > 200*len(text) {
			t.Errorf("%q...%q: %d bytes from %d, %v", c.before, c.after, len(got), len(text), err)
		}
	}
}

func FuzzFormat(f *testing.F) {
	for _, s := range samplesIn(f, filepath.Join(testenv.Root(f), "testdata", "format")) {
		f.Add(uint8(slices.Index(analysis.LanguageNames(), s.language.Name)), s.text)
	}
	f.Fuzz(func(t *testing.T, index uint8, text string) {
		language := analysis.Languages[int(index)%len(analysis.Languages)]
		if _, err := formatText(language, text); err == nil {
			checkFormat(t, language, text)
		}
	})
}

func BenchmarkFormat(b *testing.B) {
	for _, s := range samplesIn(b, filepath.Join(testenv.Root(b), "testdata", "format")) {
		if !strings.Contains(s.path, "comments") {
			continue
		}
		text := strings.Repeat(s.text, 100_000/strings.Count(s.text, "\n"))
		file := analysis.Analyze(s.language, source.NewFile("large", text), lang.ParseOptions{})
		b.Run(s.language.Name, func(b *testing.B) {
			for b.Loop() {
				if _, err := file.Format(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
