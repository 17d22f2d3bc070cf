// Package runner runs programs against the `expect` comments in them, by the
// rules of the test runner of Crafting Interpreters. It tests either lectern's
// own VM, in this process, or another interpreter.
//
// [Runner.Load] reads tests and [Runner.Run] runs them. [Runner.Observe] runs any
// text, and [Runner.WriteTest] makes a test of what it did.
package runner

import (
	"cmp"
	"context"
	"iter"
	"time"

	"lectern/analysis/book"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/internal/parallel"
)

// A Runner says how tests are run. The zero value tests lectern itself.
type Runner struct {
	// With is the command of another interpreter, from [ParseCommand]. A test's path is added to it.
	With []string
	// Folder is where that interpreter runs, if not in the current one.
	Folder string
	// HideAnswers gives that interpreter a copy of each test, without its name and its expectations.
	HideAnswers bool
	// Chapter keeps the tests that should pass after a chapter of the book. 0 is none.
	Chapter book.Chapter
	// Skip holds patterns for the paths of tests to leave out.
	Skip []string
	// Lenient checks only the output, and whether there was an error.
	Lenient bool
	// Update writes the expectations of a test that has none, from lectern's own run.
	Update bool
	// Language, if any, is that of every test, whatever its extension.
	Language *lang.Language
	// LanguageOf, if set, gives the dialect of each test by its path, and stands in for Language.
	LanguageOf func(path string) *lang.Language
	// Timeout is how long one test may take. 0 is for ever.
	Timeout time.Duration
	// Workers is how many tests run at once. 0 is one for each processor.
	Workers int
}

// A Result says how one test went. It passed if it was not skipped and has no Problems.
type Result struct {
	*Test
	// Problems holds a paragraph for each way in which the test failed.
	Problems []string
	// Notes are what else its reader should know.
	Notes []string
	// OnlyWording means that the test failed, but would pass a lenient runner.
	OnlyWording bool
	// Updated means that expectations were written into the file.
	Updated bool
	// Ending and LeftChildren are those of the run's [Observation].
	Ending       Ending
	LeftChildren bool
	Elapsed      time.Duration

	wasRun bool
	// line is the one, from 1, that the first problem is about, or 0.
	line int
}

// Failed reports whether the test was to be run and did not pass.
func (r Result) Failed() bool { return len(r.Problems) > 0 }

func failure(t *Test, problems ...string) Result { return Result{Test: t, Problems: problems} }

// Run yields the results of tests in their order. They are worked out in
// parallel as they are asked for, until ctx is done.
func (r Runner) Run(ctx context.Context, tests []*Test) iter.Seq[Result] {
	limit := &timeLimit{full: r.Timeout}
	return parallel.MapOn(ctx, cmp.Or(r.Workers, parallel.Processors()), tests, func(ctx context.Context, t *Test) Result {
		switch {
		case t.Skipped != "":
			return Result{Test: t}
		case len(t.Mistakes) > 0:
			return failure(t, t.Mistakes...)
		case r.Update && t.want.isEmpty():
			return r.update(ctx, t)
		case r.With != nil:
			return r.runWithin(ctx, t, limit)
		default:
			return r.run(ctx, t)
		}
	})
}

// RunText runs one test that is not on disk.
func (r Runner) RunText(ctx context.Context, file *source.File) Result {
	t := r.newTest(file)
	for result := range r.Run(ctx, []*Test{t}) {
		return result
	}
	return failure(t, context.Cause(ctx).Error())
}

// runWithin runs a test under a limit that all the tests share.
func (r Runner) runWithin(ctx context.Context, t *Test, limit *timeLimit) Result {
	timeout, err := limit.next()
	if err != nil {
		return Result{Test: t, Problems: []string{err.Error()}, Ending: NotRun}
	}
	isShortened := timeout < r.Timeout
	r.Timeout = timeout
	result := r.run(ctx, t)
	limit.record(result.Ending, result.Elapsed)
	if result.Ending == Hung && isShortened {
		result.Notes = append(result.Notes, "the time limit was shortened, since earlier tests hung")
	}
	return result
}

func (r Runner) run(ctx context.Context, t *Test) Result {
	start := time.Now()
	got := r.observe(ctx, t)
	result := Result{Test: t, Ending: got.Ending, LeftChildren: got.LeftChildren, Elapsed: time.Since(start), wasRun: true}

	problems := t.want.check(got, r.imitated())
	if len(problems) == 0 {
		return result
	}
	if remaining := t.want.checkLeniently(got, r.imitated()); r.Lenient {
		problems = remaining
	} else {
		result.OnlyWording = r.With != nil && len(remaining) == 0
	}
	for _, p := range problems {
		result.Problems, result.line = append(result.Problems, p.text), cmp.Or(result.line, p.line)
	}
	if got.Ending == Hung && got.hasTrace {
		result.Notes = append(result.Notes, "DEBUG_TRACE_EXECUTION makes a long test far slower, so turn it off and try again")
	} else if result.Failed() && got.Listing != "" {
		if note := compareBytecode(got.Listing, t.file, r.Chapter); note != "" {
			result.Notes = append(result.Notes, note)
		}
	}
	return result
}

// imitated returns the interpreter of the book whose own errors are expected, if
// any. Lectern follows neither to the letter.
func (r Runner) imitated() interpreter {
	if r.With == nil {
		return eitherInterpreter
	}
	return interpreterOf(r.Chapter)
}
