package lox_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/lox"
	"lectern/analysis/source"
	"lectern/internal/test/testenv"
)

func TestBookErrorsMatchTheSuite(t *testing.T) {
	expected := regexp.MustCompile(`// (?:\[(?:java )?line (\d+)\] )?(Error.*)`)
	suite := os.DirFS(testenv.Shared(t, "lox-suite"))
	paths, _ := fs.Glob(suite, "*/*.lox")
	top, _ := fs.Glob(suite, "*.lox")
	if len(paths) == 0 {
		t.Fatal("the suite has no programs")
	}
	for _, path := range append(paths, top...) {
		if slices.Contains([]string{"limit", "scanning", "expressions"}, filepath.Dir(path)) {
			continue
		}
		text, err := fs.ReadFile(suite, path)
		if err != nil {
			t.Fatal(err)
		}
		var want, got []string
		for i, line := range strings.Split(string(text), "\n") {
			if m := expected.FindStringSubmatch(line); m != nil {
				if m[1] == "" {
					m[1] = fmt.Sprint(i + 1)
				}
				want = append(want, m[1]+" "+m[2])
			}
		}
		file := source.NewFile(path, string(text))
		for _, d := range analysis.Analyze(lox.Language, file, lang.ParseOptions{Book: true}).Errors {
			got = append(got, fmt.Sprint(file.Line(int(d.Span.End))+1, " ", d.Book))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}
