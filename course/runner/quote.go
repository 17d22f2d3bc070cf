package runner

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"lectern/analysis/diag"
)

// difference compares two lists of lines around the first that differs.
func difference(want, got []string, first int) string {
	const context, most = 2, 20
	window := func(lines []string) string {
		var text strings.Builder
		for _, line := range lines[max(first-context, 0):min(first+most, len(lines))] {
			text.WriteString(strconv.Quote(line) + "\n")
		}
		return text.String()
	}
	var shown []string
	for _, line := range splitLines(udiff.Unified("", "", window(want), window(got)))[3:] {
		if text, err := strconv.Unquote(line[1:]); err == nil {
			shown = append(shown, "  "+line[:1]+" "+visible(text))
		} else {
			shown = append(shown, "  ...")
		}
	}
	if max(len(want), len(got)) > first+most {
		shown = append(shown, fmt.Sprintf("  ... (%s expected, %d got)", diag.Plural(len(want), "line"), len(got)))
	}
	return strings.Join(shown, "\n")
}

// visible shows a line of output, in quotes if it has spaces that could be missed.
func visible(line string) string {
	const longest = 200
	shown := diag.Harmless(diag.Abridge(line, longest))
	if line == "" || strings.HasSuffix(line, " ") {
		return `"` + shown + `"`
	}
	return shown
}

// quoted returns a heading and the first few lines below it, or "" if there are no lines.
func quoted(heading string, lines []string) string {
	const most = 10
	if len(lines) == 0 {
		return ""
	}
	for _, line := range lines[:min(len(lines), most)] {
		heading += "\n  " + visible(line)
	}
	if len(lines) > most {
		heading += "\n  ... " + diag.Plural(len(lines)-most, "more line")
	}
	return heading
}

// excerpt returns the lines of a test around one of them, from 1, which it marks.
// A short test is shown whole, but for its chapter and its hint.
func (t *Test) excerpt(marked int) string {
	const most = 14
	file := t.file.Source
	var numbers []int
	for line := range file.LineCount() {
		comment := strings.TrimPrefix(strings.TrimSpace(file.Slice(file.LineSpan(line))), t.file.Language.LineComment+" ")
		if comment != "" && !strings.HasPrefix(comment, chapterWord) && !strings.HasPrefix(comment, hintWord) {
			numbers = append(numbers, line+1)
		}
	}
	if len(numbers) > most {
		if marked == 0 && t.stored != nil {
			return "" // nothing says which part matters, and the reader has the file
		}
		at, _ := slices.BinarySearch(numbers, marked)
		end := min(max(at+3, most/2), len(numbers))
		numbers = numbers[end-most/2 : end]
	}
	var lines []string
	for _, number := range numbers {
		mark := " "
		if number == marked {
			mark = ">"
		}
		const longest = 120
		code := diag.Abridge(strings.ReplaceAll(file.Slice(file.LineSpan(number-1)), "\t", "  "), longest)
		lines = append(lines, fmt.Sprintf("%s %*d | %s", mark, len(strconv.Itoa(numbers[len(numbers)-1])), number, code))
	}
	return strings.Join(lines, "\n")
}
