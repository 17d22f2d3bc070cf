// Package runner runs programs against the `expect` comments in them, by the
// rules of the test runner of Crafting Interpreters. It tests either lectern's
// own VM, in this process, or another interpreter.
package runner

import (
	"cmp"
	"context"
	"iter"
	"time"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/internal/parallel"
	"lectern/internal/sourcefile"
)

// A Runner says how tests are run. The zero value tests lectern itself.
type Runner struct {
	// With is the command of another interpreter. A test's path is added to it.
	With []string
	// Chapter keeps the tests that should pass after a chapter of the book. 0 is none.
	Chapter Chapter
	// Skip holds patterns for the paths of tests to leave out.
	Skip []string
	// Update writes the expectations of a test that has none, from lectern's own run.
	Update bool
	// Language, if any, is that of every test, whatever its extension.
	Language *lang.Language
	// Timeout is how long one test may take. 0 is for ever.
	Timeout time.Duration
}

// A Result says how one test went. It passed if it has no Skipped and no Problems.
type Result struct {
	Path string
	// Skipped says why the test was not run, in words that follow a count.
	Skipped string
	// Problems holds a paragraph for each way in which the test failed.
	Problems []string
	// Updated means that expectations were written into the file.
	Updated bool
	Elapsed time.Duration
}

// Failed reports whether the test was run and did not pass.
func (r Result) Failed() bool { return len(r.Problems) > 0 }

// Run finds the tests that the paths name. Their results, in order, are worked
// out in parallel as they are asked for, until ctx is done.
func (r Runner) Run(ctx context.Context, paths []string) (count int, results iter.Seq[Result]) {
	tests := sourcefile.Find(paths, analysis.IsProgram)
	return len(tests), parallel.Map(ctx, tests, func(ctx context.Context, path string) Result {
		if skips(r.Skip, paths, path) {
			return Result{Path: path, Skipped: "by --skip"}
		}
		return r.runFile(ctx, path)
	})
}

func (r Runner) runFile(ctx context.Context, path string) Result {
	stored, err := sourcefile.Read(path)
	if err != nil {
		return Result{Path: path, Problems: []string{err.Error()}}
	}
	t := r.newTest(stored.File)
	if !t.want.isEmpty() || r.reasonToSkip(t) != "" {
		return r.run(ctx, t)
	}
	// In a file of another language, the comments are not found either.
	if r.Language == nil {
		if d := analysis.OtherLanguage(stored.File); d != nil {
			return Result{Path: path, Problems: []string{d.Message}}
		}
	}
	if r.Update {
		return r.update(ctx, t, stored)
	}
	return r.run(ctx, t)
}

// RunText runs one test, which need not be on disk unless the runner has With.
func (r Runner) RunText(ctx context.Context, file *source.File) Result {
	return r.run(ctx, r.newTest(file))
}

// A test is a program and what it should do.
type test struct {
	*analysis.File
	want expectations
	kind kind
}

func (r Runner) newTest(file *source.File) *test {
	language, _ := analysis.LanguageOf(file.Name)
	language = cmp.Or(r.Language, language)
	t := &test{want: readExpectations(file, language.LineComment)}
	t.File = analysis.Analyze(language, file, lang.ParseOptions{Book: t.want.errorCode == nil})
	t.classify()
	return t
}

func (r Runner) run(ctx context.Context, t *test) Result {
	result := Result{Path: t.Source.Name, Skipped: r.reasonToSkip(t), Problems: t.want.mistakes}
	if result.Skipped != "" {
		result.Problems = nil
	} else if !result.Failed() {
		start := time.Now()
		got := r.observe(ctx, t, nil)
		result.Problems, result.Elapsed = t.want.compare(got, r.dialect()), time.Since(start)
	}
	return result
}

// dialect returns the interpreter of the book whose own errors are expected, if
// any. Lectern follows neither to the letter.
func (r Runner) dialect() dialect {
	if r.With == nil {
		return eitherDialect
	}
	return r.Chapter.dialect()
}
