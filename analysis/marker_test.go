package analysis_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/internal/test/testenv"
)

// The files of testdata/check state their diagnostics in comments, on the line
// where each starts. One that is not stated fails the test, as does a missing one.
//
//	want CODE "the start of its text" ["words of its message, help or labels"] [fix|safe "the line after its first fix"]
//	holds "the last such text on this line" "its type in words"
//
// A line that holds only a comment of three dashes starts a new program.
var (
	wantMarker = regexp.MustCompile(`want ([a-z-]+) ` + quoted + `(?: ` + quoted + `)?(?: (fix|safe) ` + quoted + `)?`)
	typeMarker = regexp.MustCompile(`holds ` + quoted + ` ` + quoted)
	separator  = regexp.MustCompile(`(?m)^[/#;]+ ---.*$`)
)

const quoted = `("(?:[^"\\]|\\.)*")`

func unquote(text string) string {
	plain, _ := strconv.Unquote(text)
	return plain
}

func analyze(name, text string) *analysis.File {
	language, _ := analysis.LanguageOf(name)
	return analysis.Analyze(language, source.NewFile(name, text), lang.ParseOptions{})
}

// markedPrograms returns the programs of testdata/check, each with its lines numbered as in its file.
func markedPrograms(t testing.TB) (programs []*analysis.File) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Root(t), "testdata", "check", "*.*"))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		above := 0
		for _, text := range separator.Split(string(data), -1) {
			programs = append(programs, analyze(filepath.Base(path), strings.Repeat("\n", above)+text))
			above += strings.Count(text, "\n")
		}
	}
	if len(programs) == 0 {
		t.Fatal("no programs in testdata/check")
	}
	return programs
}

func TestMarkers(t *testing.T) {
	for _, f := range markedPrograms(t) {
		left := slices.Clone(f.VerifiedDiagnostics())
		for _, comment := range f.Tree.Comments {
			line := f.Source.Line(int(comment.Start))
			for _, want := range wantMarker.FindAllStringSubmatch(f.Source.Slice(comment), -1) {
				i := slices.IndexFunc(left, func(d diag.Diagnostic) bool {
					return lineOf(d) == line && string(d.Code) == want[1] && strings.HasPrefix(f.Source.Slice(d.Span), unquote(want[2]))
				})
				if i < 0 {
					t.Errorf("%s:%d: missing: %s", f.Source.Name, line+1, want[0])
					continue
				}
				checkWording(t, f, left[i], unquote(want[3]))
				checkFirstFix(t, f, left[i], want[4], unquote(want[5]))
				left = slices.Delete(left, i, i+1)
			}
			for _, want := range typeMarker.FindAllStringSubmatch(f.Source.Slice(comment), -1) {
				code := source.Span{Start: f.Source.LineSpan(line).Start, End: comment.Start}
				if got := describeLast(f, code, unquote(want[1])); got != unquote(want[2]) {
					t.Errorf("%s:%d: %s is %q, want %s", f.Source.Name, line+1, want[1], got, want[2])
				}
			}
		}
		for _, d := range left {
			t.Errorf("%s:%d: unexpected %s at %q: %s", f.Source.Name, lineOf(d)+1, d.Code, f.Source.Slice(d.Span), d.Message)
		}
	}
}

func lineOf(d diag.Diagnostic) int { return d.File.Line(int(d.Span.Start)) }

func checkWording(t *testing.T, f *analysis.File, d diag.Diagnostic, want string) {
	t.Helper()
	words := d.Message + "\n" + d.Help
	for _, label := range d.Labels {
		words += "\n" + label.Message
	}
	if !strings.Contains(words, want) {
		t.Errorf("%s:%d: %q lacks %q", f.Source.Name, lineOf(d)+1, words, want)
	}
}

func checkFirstFix(t *testing.T, f *analysis.File, d diag.Diagnostic, kind, want string) {
	t.Helper()
	if isSafe := len(d.Fixes) > 0 && d.Fixes[0].Safe; isSafe != (kind == "safe") && d.Code != diag.Syntax {
		t.Errorf("%s:%d: whether the fix is safe: got %v", f.Source.Name, lineOf(d)+1, isSafe)
	}
	if kind == "" {
		return
	}
	var got string
	if len(d.Fixes) > 0 {
		fixed := source.NewFile("", source.Apply(f.Source.Text, d.Fixes[0].Edits))
		got, _, _ = strings.Cut(fixed.Slice(fixed.LineSpan(fixed.Line(int(d.Fixes[0].Edits[0].Span.Start)))), f.Language.LineComment+" ")
	}
	got = strings.TrimSpace(got)
	if got != want {
		t.Errorf("%s:%d: the fix gives %q, want %q", f.Source.Name, lineOf(d)+1, got, want)
	}
}

// describeLast returns the type of the last node within a span that has the given text.
func describeLast(f *analysis.File, within source.Span, text string) string {
	start := int(within.Start) + strings.LastIndex(f.Source.Slice(within), text)
	for n, node := range f.Tree.Nodes {
		if t := f.Types().Of(syntax.NodeID(n)); node.Span == source.SpanOf(start, start+len(text)) && t.Kinds != 0 {
			return f.Types().Describe(t)
		}
	}
	return "no expression"
}
