package runner

import (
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

// compare returns the ways in which a run differs from what is expected.
func (e *expectations) compare(got observation, d dialect) []string {
	stderr := splitLines(got.stderr)
	if got.cutShort != "" {
		return []string{got.cutShort + quoted("; its standard error:", stderr)}
	}
	var problems []string
	var status int
	switch {
	case e.errorCode == nil && e.hasStaticError(stderr, d):
		problems, status = e.compareBookErrors(stderr, d), staticErrorStatus
	case e.runtimeError != nil:
		problems, status = e.compareRuntimeError(got, stderr), runtimeErrorStatus
	case e.errorCode != nil:
		problems, status = compareCode(*e.errorCode, "error", got, stderr), staticErrorStatus
	default:
		problems = e.compareBookErrors(stderr, d)
	}
	if got.status != status {
		problems = append(problems, fmt.Sprintf("expected exit status %d, but got %d", status, got.status))
	}
	return append(e.compareOutput(splitLines(got.stdout)), problems...)
}

func splitLines(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(source.NormalizeNewlines(text), "\n"), "\n")
}

func (e *expectations) compareOutput(got []string) []string {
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
		return []string{fmt.Sprintf("the output differs from what line %d expects (- expected, + got):\n%s", e.output[same].line, difference(want, got, same))}
	case same < len(got):
		return []string{"there is more output than expected (+ got):\n" + difference(want, got, same)}
	default:
		return nil
	}
}

// isRequired reports whether an interpreter of a dialect must report the error.
func (b bookError) isRequired(d dialect) bool { return b.only == eitherDialect || b.only == d }

// isAllowed reports whether it may. One whose dialect is unknown may follow jlox or clox.
func (b bookError) isAllowed(d dialect) bool { return b.isRequired(d) || d == eitherDialect }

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
func (e *expectations) hasStaticError(stderr []string, d dialect) bool {
	reported := reportedIn(stderr)
	return slices.ContainsFunc(e.bookErrors, func(want bookError) bool {
		return want.isRequired(d) || want.isAllowed(d) && reported[want.expectation]
	})
}

// compareBookErrors wants exactly the expected errors on standard error, in any order.
func (e *expectations) compareBookErrors(stderr []string, d dialect) []string {
	var missing, unexpected []string
	reported, allowed := reportedIn(stderr), map[expectation]bool{}
	for _, want := range e.bookErrors {
		if want.isAllowed(d) {
			allowed[want.expectation] = true
		}
		if want.isRequired(d) && !reported[want.expectation] {
			missing = append(missing, fmt.Sprintf("[line %d] %s", want.line, want.text))
		}
	}
	for _, line := range stderr {
		if line != "" && !allowed[parseError(line)] {
			unexpected = append(unexpected, line)
		}
	}
	problems := []string{quoted("missing from standard error:", missing), quoted("not expected on standard error:", unexpected)}
	return slices.DeleteFunc(problems, func(problem string) bool { return problem == "" })
}

func (e *expectations) compareRuntimeError(got observation, stderr []string) []string {
	want := *e.runtimeError
	if len(stderr) == 0 || stderr[0] != want.text {
		if _, isCode := diag.Explain(diag.Code(want.text)); isCode || len(got.errors) > 0 && string(got.errors[0].Code) == want.text {
			return compareCode(want, "run-time error", got, stderr)
		}
		return []string{expectedButGot(want, "run-time error", stderr)}
	}
	match := reportedFrame().FindStringSubmatch(strings.Join(stderr[1:], "\n"))
	switch {
	case match == nil:
		return []string{fmt.Sprintf("expected `[line %d]` on a line after the run-time error's message", want.line) + quoted(", but got:", stderr[1:])}
	case match[1] != strconv.Itoa(want.line):
		return []string{fmt.Sprintf("expected the run-time error on line %d, but it was on line %s", want.line, match[1])}
	default:
		return nil
	}
}

// compareCode wants the first error to have a code. Of another interpreter, whose
// messages have no fixed form, it asks only that standard error names the code.
func compareCode(want expectation, noun string, got observation, stderr []string) []string {
	if len(got.errors) == 0 {
		if namesCode(got, want.text) {
			return nil
		}
		return []string{expectedButGot(want, noun, stderr)}
	}
	first := &got.errors[0]
	if string(first.Code) == want.text && first.File != nil && first.LineNumber() == want.line {
		return nil
	}
	return []string{expectedButGot(want, noun, splitLines(diag.Renderer{Format: diag.Short}.Render(first)))}
}

// namesCode reports whether standard error has a code as a word of its own: `range`
// is not in `arrange`, nor in the path of the test, such as range.crisp.
func namesCode(got observation, code string) bool {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && r != '-' }
	text := strings.NewReplacer(got.path, " ", filepath.Base(got.path), " ").Replace(got.stderr)
	return slices.Contains(strings.FieldsFunc(text, isSeparator), code)
}

func expectedButGot(want expectation, noun string, got []string) string {
	expected := fmt.Sprintf("expected the %s `%s` on line %d", noun, visible(want.text), want.line)
	if len(got) == 0 {
		return expected + ", but standard error is empty"
	}
	return expected + quoted(", but got:", got)
}
