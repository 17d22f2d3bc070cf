package runner

import (
	"fmt"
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
