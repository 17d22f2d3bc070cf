package runner_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"lectern/analysis"
	"lectern/analysis/source"
	"lectern/course/runner"
	"lectern/internal/sourcefile"
	"lectern/internal/test/testenv"
)

// These tests run in this process, so that they also test a build with the tag
// `checked`, or one for another processor. Both are slow.
const patience = 5 * time.Minute

func passAll(t *testing.T, folder string) {
	t.Helper()
	var tally runner.Tally
	r := runner.Runner{Timeout: patience}
	roots := []string{folder}
	for result := range r.Run(t.Context(), r.Load(t.Context(), sourcefile.Find(roots, analysis.IsProgram), roots)) {
		tally.Add(result)
		if result.Failed() {
			t.Error(result.Text(false))
		}
	}
	if tally.Passed == 0 {
		t.Errorf("no test passed in %s", folder)
	}
	t.Log(tally.Text(false))
}

func TestPrograms(t *testing.T) {
	for _, language := range analysis.Languages {
		t.Run(language.Name, func(t *testing.T) { passAll(t, filepath.Join(testenv.Root(t), "testdata", language.Name)) })
	}
}

func TestExamples(t *testing.T) { passAll(t, filepath.Join(testenv.Root(t), "examples")) }

func TestSharedSuites(t *testing.T) {
	for _, name := range []string{"lox-suite", "kaleidoscope-suite"} {
		t.Run(name, func(t *testing.T) { passAll(t, testenv.Shared(t, name)) })
	}
}

func TestDocumentation(t *testing.T) {
	root := testenv.Root(t)
	pages, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	if err != nil {
		t.Fatal(err)
	}
	readme, _ := filepath.Glob(filepath.Join(root, "README.md"))
	fence, examples := regexp.MustCompile("(?ms)^ *```(\\w*)\n(.*?)^ *```$"), 0
	for _, page := range append(pages, readme...) {
		if filepath.Base(page) == "diagnostics.md" {
			continue // its examples are meant to be wrong, and are tested with the table of codes
		}
		data, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		text := source.NormalizeNewlines(string(data))
		for _, at := range fence.FindAllStringSubmatchIndex(text, -1) {
			language := analysis.LanguageNamed(text[at[2]:at[3]])
			if language == nil {
				continue
			}
			examples++
			name := filepath.Base(page) + ":" + strconv.Itoa(strings.Count(text[:at[0]], "\n")+1)
			runner := runner.Runner{Language: language, Timeout: patience}
			if result := runner.RunText(t.Context(), source.NewFile(name, text[at[4]:at[5]])); result.Failed() {
				t.Error(result.Text(false))
			}
		}
	}
	if examples == 0 {
		t.Error("found no example in the docs")
	}
}
