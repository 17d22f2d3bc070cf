package runner

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/interp/engine"
)

// The exit statuses of the book's interpreters.
const (
	staticErrorStatus  = engine.StatusStaticError
	runtimeErrorStatus = engine.StatusRuntimeError
)

var (
	reportedError = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[.*line (\d+)\] (Error.+)`) })
	reportedFrame = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[line (\d+)\]`) })
)

// A problem is one way in which a run differs from what is expected.
type problem struct {
	line int // of the test, from 1, or 0 if it is about none
	text string
}

func problemAt(line int, format string, args ...any) []problem {
	return []problem{{line, fmt.Sprintf(format, args...)}}
}

// check returns the ways in which a run differs from what is expected.
func (e *expectations) check(got Observation, tested interpreter) []problem {
	stderr := splitLines(got.Stderr)
	if got.Ending != Exited {
		problems := problemAt(0, "%s%s", got.Reason, quoted("; its standard error:", stderr))
		if got.Ending == Flooded { // any other has lost the output that was in its buffer
			problems = append(problems, e.checkOutput(splitLines(got.Stdout))...)
		}
		return problems
	}
	var problems []problem
	var status int
	switch {
	case e.errorCode == nil && e.hasStaticError(stderr, tested):
		problems, status = e.checkBookErrors(stderr, tested), staticErrorStatus
	case e.runtimeError != nil:
		problems, status = e.checkRuntimeError(got, stderr), runtimeErrorStatus
	case e.errorCode != nil:
		problems, status = checkCode(*e.errorCode, "error", got, stderr), staticErrorStatus
	default:
		problems = e.checkBookErrors(stderr, tested)
	}
	if got.Status != status {
		problems = append(problems, problemAt(0, "expected exit status %d, but got %d", status, got.Status)...)
	}
	return slices.Concat(e.checkOutput(splitLines(got.Stdout)), problems, e.checkMemory(got))
}

func (e *expectations) checkMemory(got Observation) []problem {
	if e.memory == 0 || got.memory <= e.memory {
		return nil
	}
	return problemAt(0, "it used %d MiB of memory, and should need under %.4g", got.memory>>20, float64(e.memory)/(1<<20))
}

// checkLeniently is check for an interpreter with messages and statuses of its own.
func (e *expectations) checkLeniently(got Observation, tested interpreter) []problem {
	if got.Ending != Exited {
		return e.check(got, tested)
	}
	required, isAllowed := cmp.Or(e.errorCode, e.runtimeError), false
	for _, want := range e.bookErrors {
		if want.isRequired(tested) {
			required = cmp.Or(required, &want.expectation)
		}
		isAllowed = isAllowed || want.isAllowed(tested)
	}
	problems := append(e.checkOutput(splitLines(got.Stdout)), e.checkMemory(got)...)
	switch {
	case required != nil && !got.HadError():
		return append(problems, problemAt(required.line, "expected an error on line %d, but there was none", required.line)...)
	case required == nil && !isAllowed && got.HadError():
		stderr := quoted(", and on standard error:", splitLines(got.Stderr))
		return append(problems, problemAt(0, "expected no error, but got exit status %d%s", got.Status, stderr)...)
	default:
		return problems
	}
}

func splitLines(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(source.NormalizeNewlines(text), "\n"), "\n")
}

func (e *expectations) checkOutput(got []string) []problem {
	want := make([]string, len(e.output))
	for i, line := range e.output {
		want[i] = line.text
	}
	if len(got) > len(want) && got[len(got)-1] == "" {
		got = got[:len(got)-1] // the book's runner forgives one blank line at the end
	}
	same := 0
	for same < min(len(want), len(got)) && want[same] == got[same] {
		same++
	}
	switch {
	case same < len(want):
		line := e.output[same].line
		return problemAt(line, "the output differs from what line %d expects (- expected, + got):\n%s", line, difference(want, got, same))
	case same < len(got):
		return problemAt(0, "there is more output than expected (+ got):\n%s", difference(want, got, same))
	default:
		return nil
	}
}

// isRequired reports whether an interpreter must report the error.
func (b bookError) isRequired(tested interpreter) bool {
	return b.only == eitherInterpreter || b.only == tested
}

// isAllowed reports whether it may. One that is not known to follow jlox or clox may follow either.
func (b bookError) isAllowed(tested interpreter) bool {
	return b.isRequired(tested) || tested == eitherInterpreter
}

// parseError reads a line of standard error such as "[line 3] Error at end: Expect ';'.".
// For any other line it returns the zero value.
func parseError(line string) expectation {
	match := reportedError().FindStringSubmatch(line)
	if match == nil {
		return expectation{}
	}
	number, _ := strconv.Atoi(match[1])
	return expectation{number, match[2]}
}

// reportedIn returns the set of the errors on standard error.
func reportedIn(stderr []string) map[expectation]bool {
	reported := map[expectation]bool{}
	for _, line := range stderr {
		reported[parseError(line)] = true
	}
	return reported
}

// hasStaticError reports whether the run should have ended with one of the book's
// errors: because one is required, or because it reported one that is allowed.
func (e *expectations) hasStaticError(stderr []string, tested interpreter) bool {
	reported := reportedIn(stderr)
	return slices.ContainsFunc(e.bookErrors, func(want bookError) bool {
		return want.isRequired(tested) || want.isAllowed(tested) && reported[want.expectation]
	})
}

// checkBookErrors wants exactly the expected errors on standard error, in any order.
func (e *expectations) checkBookErrors(stderr []string, tested interpreter) []problem {
	var missing, unexpected []string
	var missingOn, unexpectedOn int // the first line that each is about
	reported, allowed := reportedIn(stderr), map[expectation]bool{}
	for _, want := range e.bookErrors {
		if want.isAllowed(tested) {
			allowed[want.expectation] = true
		}
		if want.isRequired(tested) && !reported[want.expectation] {
			missing, missingOn = append(missing, fmt.Sprintf("[line %d] %s", want.line, want.text)), cmp.Or(missingOn, want.line)
		}
	}
	for _, line := range stderr {
		if line != "" && !allowed[parseError(line)] {
			unexpected, unexpectedOn = append(unexpected, line), cmp.Or(unexpectedOn, lineNamedIn(line))
		}
	}
	problems := []problem{
		{missingOn, quoted("missing from standard error:", missing)},
		{unexpectedOn, quoted("not expected on standard error:", unexpected)},
	}
	return slices.DeleteFunc(problems, func(p problem) bool { return p.text == "" })
}

// lineNamedIn returns the N of the first `[line N]` in a text, or 0.
func lineNamedIn(text string) int {
	match := reportedFrame().FindStringSubmatch(text)
	if match == nil {
		return 0
	}
	number, _ := strconv.Atoi(match[1])
	return number
}

func (e *expectations) checkRuntimeError(got Observation, stderr []string) []problem {
	want := *e.runtimeError
	if len(stderr) == 0 || stderr[0] != want.text {
		if _, isCode := diag.Explain(diag.Code(want.text)); isCode || len(got.errors) > 0 && string(got.errors[0].Code) == want.text {
			return checkCode(want, "run-time error", got, stderr)
		}
		return expectedButGot(want, "run-time error", stderr)
	}
	switch line := lineNamedIn(strings.Join(stderr[1:], "\n")); {
	case line == 0:
		return problemAt(want.line, "expected `[line %d]` on a line after the run-time error's message%s", want.line, quoted(", but got:", stderr[1:]))
	case line != want.line:
		return problemAt(want.line, "expected the run-time error on line %d, but it was on line %d", want.line, line)
	case e.trace != nil && !slices.Equal(e.trace, stderr[1:]):
		return problemAt(want.line, "the stack trace differs (- expected, + got):\n%s", difference(e.trace, stderr[1:], 0))
	default:
		return nil
	}
}

// checkCode wants the first error to have a code. Of another interpreter, whose
// messages have no fixed form, it asks only that standard error names the code.
func checkCode(want expectation, noun string, got Observation, stderr []string) []problem {
	if len(got.errors) == 0 {
		if namesCode(got, want.text) {
			return nil
		}
		return expectedButGot(want, noun, stderr)
	}
	first := &got.errors[0]
	if string(first.Code) == want.text && first.File != nil && first.LineNumber() == want.line {
		return nil
	}
	return expectedButGot(want, noun, splitLines(diag.Renderer{Format: diag.Short}.Render(first)))
}

// namesCode reports whether standard error has a code as a word of its own: `range`
// is not in `arrange`, nor in the path of the test, such as range.crisp.
func namesCode(got Observation, code string) bool {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && r != '-' }
	text := strings.NewReplacer(got.path, " ", filepath.Base(got.path), " ").Replace(got.Stderr)
	return slices.Contains(strings.FieldsFunc(text, isSeparator), code)
}

func expectedButGot(want expectation, noun string, got []string) []problem {
	expected := fmt.Sprintf("expected the %s `%s` on line %d", noun, visible(want.text), want.line)
	if len(got) == 0 {
		return problemAt(want.line, "%s, but standard error is empty", expected)
	}
	return problemAt(want.line, "%s%s", expected, quoted(", but got:", got))
}
