// Package grade marks the interpreters of a class. It builds each submission,
// runs the tests on it, and writes the marks as a table or in a service's format.
//
// Nothing that a submission does stops the others from being marked. It gets
// each test without its answers, but it is not kept in a sandbox.
package grade

import (
	"context"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"time"

	"lectern/course/runner"
	"lectern/internal/parallel"
	"lectern/internal/sourcefile"
)

// A Grader says how submissions are marked.
type Grader struct {
	Rubric *Rubric
	// Runner has the options for the tests. The grader adds each submission's interpreter.
	Runner runner.Runner
	// With is the command line of the interpreter, in a submission's folder.
	With string
	// Build, if any, is a shell's command line that runs there first, for at most BuildTimeout.
	Build        string
	BuildTimeout time.Duration
	// Progress, if any, is told of each further number of tests that are dealt with. It is called from several goroutines.
	Progress func(tests int)
}

// A Mark is what one submission earned.
type Mark struct {
	Submission string
	// Results has one for each of the rubric's tests, in order.
	Results []runner.Result
	// Reason says what went wrong apart from wrong answers, or is "". It may have several lines.
	Reason string
}

// Grade yields the marks of the submissions in some folders, in order, until ctx is done.
func (g Grader) Grade(ctx context.Context, folders []string) iter.Seq[Mark] {
	// More processes than processors would bring each nearer to its time limit.
	g.Runner.Workers = max(parallel.Processors()/max(len(folders), 1), 1)
	g.Runner.HideAnswers = true
	return parallel.Map(ctx, folders, g.grade)
}

func (g Grader) grade(ctx context.Context, folder string) Mark {
	mark := Mark{Submission: filepath.Clean(folder)}
	command, err := g.prepare(ctx, folder)
	if err != nil {
		mark.Reason = err.Error()
		for _, test := range g.Rubric.Tests {
			mark.Results = append(mark.Results, runner.Result{Test: test, Ending: runner.NotRun, Problems: []string{"it was not run: " + firstLine(mark.Reason)}})
		}
		g.advance(len(mark.Results))
		return mark
	}
	g.Runner.With, g.Runner.Folder = command, folder
	var tally runner.Tally
	for result := range g.Runner.Run(ctx, g.Rubric.Tests) {
		mark.Results = append(mark.Results, result)
		tally.Add(result)
		g.advance(1)
	}
	if findings := tally.Findings(); findings != "" {
		mark.Reason = "the interpreter " + findings
	}
	for _, result := range mark.Results {
		if result.Ending == runner.NotRun {
			mark.Reason += "\n" + result.Problems[0]
			break
		}
	}
	return mark
}

// prepare builds a submission, and returns the command of its interpreter.
func (g Grader) prepare(ctx context.Context, folder string) ([]string, error) {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("the submission is missing: there is no folder %s", folder)
	}
	if g.Build != "" {
		if err := runner.RunScript(ctx, g.Build, folder, g.BuildTimeout); err != nil {
			return nil, fmt.Errorf("the build failed: %w", err)
		}
	}
	return runner.ParseCommandIn(folder, g.With)
}

func (g Grader) advance(tests int) {
	if g.Progress != nil {
		g.Progress(tests)
	}
}

// CheckHidden returns an error if a test lies in a submission's folder, where
// the interpreter would find it, answers and all, and the student could change it.
func CheckHidden(tests []*runner.Test, folders []string) error {
	submissions := map[string]string{}
	for _, folder := range folders {
		submissions[sourcefile.RealPath(folder)] = folder
	}
	for _, test := range tests {
		// A test may be a link, in the folder or into it.
		for _, path := range []string{sourcefile.RealPath(filepath.Dir(test.Path)), sourcefile.RealPath(test.Path)} {
			for below := ""; path != below; below, path = path, filepath.Dir(path) {
				if folder, ok := submissions[path]; ok {
					return fmt.Errorf("the test %s is inside the submission %s, whose interpreter could read the answers; keep the tests elsewhere", test.Path, folder)
				}
			}
		}
	}
	return nil
}
