package main

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/lint"
	"lectern/analysis/source"
	"lectern/internal/test/testenv"
	"lectern/interp/engine"
)

func TestPageIsCurrent(t *testing.T) {
	written, err := os.ReadFile(pagePath)
	if err != nil || source.NormalizeNewlines(string(written)) != source.NormalizeNewlines(page()) {
		t.Error("docs/diagnostics.md is out of date; run: go generate ./cmd/codesdoc")
	}
}

func TestCodesAndPagesMatch(t *testing.T) {
	constant := regexp.MustCompile(`\bCode(?: += |\()"([^"]+)"`)
	var declared []diag.Code
	err := filepath.WalkDir(testenv.Root(t), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "node_modules" {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		text, err := os.ReadFile(path)
		for _, match := range constant.FindAllSubmatch(text, -1) {
			code := diag.Code(match[1])
			if _, explained := diag.Explain(code); !explained {
				t.Errorf("%s: the code %s needs the page analysis/diag/codes/%[2]s.md", path, code)
			}
			declared = append(declared, code)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, code := range diag.Codes() {
		if !slices.Contains(declared, code) {
			t.Errorf("the page of %s has no constant", code)
		}
	}
}

// try returns the diagnostics of an example, and the code with which a run of it fails.
func try(t *testing.T, e diag.Example, want diag.Code) (found []diag.Diagnostic, failure diag.Code) {
	language := analysis.LanguageNamed(e.Language)
	if language == nil {
		t.Fatalf("the fence names the unknown language %q", e.Language)
	}
	options := engine.Options{Language: language}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	switch want {
	case diag.OutOfMemory:
		options.MaxMemory = 16 << 20
	case diag.Timeout:
		ctx, cancel = context.WithTimeout(ctx, 50*time.Millisecond)
		defer cancel()
	case diag.Interrupted:
		time.AfterFunc(50*time.Millisecond, cancel)
	}
	interpreter := engine.New(options)
	file := interpreter.Analyze(source.NewFile("example", e.Text), lang.ParseOptions{})
	found = file.Diagnostics()
	if d := analysis.OtherLanguage(file.Source); want == analysis.WrongLanguage && d != nil {
		found = []diag.Diagnostic{*d}
	}
	outcome := interpreter.Run(ctx, file, engine.RunOptions{})
	if outcome.Ending == engine.Exited {
		return found, "exit"
	}
	return found, outcome.Code()
}

func TestExamples(t *testing.T) {
	for _, code := range diag.Codes() {
		t.Run(string(code), func(t *testing.T) {
			explanation, _ := diag.Explain(code)
			examples := explanation.Examples
			switch code {
			case "internal", "input", "bad-settings", "interpreter-differs":
				return // no program causes it by itself
			case diag.TooLarge:
				examples = []diag.Example{{Language: "lox", Text: strings.Repeat(" ", source.MaxSize+1)}} // no page can hold it
			}
			if len(examples) == 0 {
				t.Fatal("the page has no example")
			}
			found, failure := try(t, examples[0], code)
			i := slices.IndexFunc(found, func(d diag.Diagnostic) bool { return d.Code == code })
			if failure != code && (i < 0 || lint.WillFail(found[i])) {
				t.Errorf("the example gives %d other diagnostics, and its run fails with %q", len(found), failure)
			}
			for _, corrected := range examples[1:] {
				if found, failure := try(t, corrected, ""); len(found) > 0 {
					t.Errorf("the corrected example gives: %s", found[0].Message)
				} else if failure != "" {
					t.Errorf("the corrected example fails with %s", failure)
				}
			}
		})
	}
}
