package runner

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/docker/go-units"

	"lectern/analysis/source"
)

// The words that begin an expectation, after a comment mark and a space.
const (
	expectOutput       = "expect:"
	expectErrorCode    = "expect error: "
	expectRuntimeError = "expect runtime error: "
	expectTrace        = "expect trace: "
	chapterWord        = "chapter: "
	hintWord           = "hint: "
	memoryWord         = "memory: "
	pointsWord         = "points: "
)

// An expectation is a text, with the line of the program, from 1, that it is about.
type expectation struct {
	line int
	text string
}

// A bookError is a static error in the book's words, perhaps of one interpreter only.
type bookError struct {
	expectation
	only interpreter
}

// expectations are what the comments of a test say.
type expectations struct {
	output     []expectation
	bookErrors []bookError
	// errorCode is the code of the first static error.
	errorCode *expectation
	// runtimeError is a code, or a message in the book's words.
	runtimeError *expectation
	// trace holds the lines that follow that message, if the test checks them all.
	trace []string

	chapters     chapters
	hint, points string
	notATest     bool
	// memory is the most that another interpreter may use, in bytes, or 0.
	memory int64
	// comments holds, for each line that says anything to the runner, all that follows its comment mark.
	comments []source.Span
	// mistakes are what is wrong with the comments themselves.
	mistakes []string
}

func (e *expectations) isEmpty() bool {
	return len(e.output)+len(e.bookErrors) == 0 && e.errorCode == nil && e.runtimeError == nil
}

var bookErrorComment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\[(?:(java|c) )?line (\d+)\] )?(Error(?::| at ).*)`)
})

// readExpectations looks at lines, not tokens, as the book's runner does: a test
// of an unclosed string has its expectation inside that string.
func readExpectations(file *source.File, commentMark string) expectations {
	var e expectations
	for line := range file.LineCount() {
		e.readLine(file, line, commentMark)
	}
	isForBoth := func(want bookError) bool { return want.only == eitherInterpreter }
	if e.runtimeError != nil && (slices.ContainsFunc(e.bookErrors, isForBoth) || e.errorCode != nil) {
		e.mistakes = append(e.mistakes, "the test expects both a static error and a run-time error, but a program with a static error does not run")
	}
	return e
}

// readLine takes in the comments of a line, from 0. A remark may have another comment after it.
func (e *expectations) readLine(file *source.File, line int, commentMark string) {
	span := file.LineSpan(line)
	rest, start := file.Slice(span), span.End
	for isExpectation := false; !isExpectation; {
		var found bool
		_, rest, found = strings.Cut(rest, commentMark+" ")
		if !found {
			break
		}
		isExpectation = e.read(line+1, rest)
		if isExpectation || e.readRemark(rest) {
			start = min(start, span.End-int32(len(" "+rest)))
		}
	}
	if start < span.End {
		e.comments = append(e.comments, source.Span{Start: start, End: span.End})
	}
}

// readRemark takes in a comment that has no bearing on whether the test passes, and reports whether it is one.
func (e *expectations) readRemark(comment string) bool {
	if hint, ok := strings.CutPrefix(comment, hintWord); ok {
		e.hint = strings.TrimSpace(e.hint + " " + hint)
		return true
	}
	points, ok := strings.CutPrefix(comment, pointsWord)
	if ok {
		e.points, _, _ = strings.Cut(strings.TrimSpace(points), " ")
	}
	return ok
}

// blanked returns a test's text with those comments emptied, and its lines in place.
func (e *expectations) blanked(text string) string {
	edits := make([]source.Edit, len(e.comments))
	for i, comment := range e.comments {
		edits[i].Span = comment
	}
	return source.Apply(text, edits)
}

// read takes in one comment, and reports whether it says anything to the runner.
func (e *expectations) read(line int, comment string) bool {
	if text, ok := strings.CutPrefix(comment, expectOutput); ok {
		e.output = append(e.output, expectation{line, strings.TrimPrefix(text, " ")})
	} else if code, ok := strings.CutPrefix(comment, expectErrorCode); ok {
		if e.errorCode == nil {
			e.errorCode = &expectation{line, strings.TrimSpace(code)}
		}
	} else if text, ok := strings.CutPrefix(comment, expectRuntimeError); ok {
		e.runtimeError = &expectation{line, strings.TrimRight(text, " \t")}
	} else if text, ok := strings.CutPrefix(comment, expectTrace); ok {
		e.trace = append(e.trace, strings.TrimRight(text, " \t"))
	} else if match := bookErrorComment().FindStringSubmatch(comment); match != nil {
		if named, err := strconv.Atoi(match[2]); err == nil {
			line = named
		}
		e.bookErrors = append(e.bookErrors, bookError{expectation{line, strings.TrimRight(match[3], " \t")}, interpreter(match[1])})
	} else if list, ok := strings.CutPrefix(comment, chapterWord); ok {
		var err error
		e.chapters, err = parseChapters(list)
		if err != nil {
			e.mistakes = append(e.mistakes, fmt.Sprintf("the comment on line %d names no chapter: %v", line, err))
		}
	} else if limit := parseMemory(comment); limit > 0 {
		e.memory = limit
	} else if strings.HasPrefix(comment, "nontest") {
		e.notATest = true
	} else {
		return false
	}
	return true
}

// parseMemory returns the size in a comment such as "memory: 128 MiB", and 0 for any other.
func parseMemory(comment string) int64 {
	text, ok := strings.CutPrefix(strings.TrimSpace(comment), memoryWord)
	if !ok || !strings.HasSuffix(text, "B") {
		return 0
	}
	size, _ := units.RAMInBytes(text)
	return max(size, 0)
}
