package grade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clipperhouse/displaywidth"
	"github.com/fatih/color"

	"lectern/analysis/book"
	"lectern/analysis/diag"
)

// Table returns the marks by chapter for a terminal, with the reasons below them.
func (r *Rubric) Table(marks []Mark, colors diag.Colors) string {
	maximum := r.Maximum()
	heading := []string{"submission", "score"}
	for _, chapter := range r.Chapters {
		heading = append(heading, chapterHeading("", chapter))
	}
	rows := [][]string{heading, cells("(out of)", maximum)}
	for _, mark := range marks {
		rows = append(rows, cells(diag.Harmless(mark.Submission), r.Score(mark)))
	}
	widths := make([]int, len(heading))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], displaywidth.String(cell))
		}
	}

	var text strings.Builder
	for y, row := range rows {
		for x, cell := range row {
			padding := strings.Repeat(" ", widths[x]-displaywidth.String(cell))
			switch {
			case y == 0:
				cell = colors.Paint(cell, color.Bold)
			case y == 1:
				cell = colors.Paint(cell, color.Faint)
			case x > 0 && cell != rows[1][x]:
				cell = colors.Paint(cell, color.FgRed)
			}
			if x == 0 {
				text.WriteString(cell + padding)
			} else {
				text.WriteString("  " + padding + cell)
			}
		}
		text.WriteString("\n")
	}
	for _, mark := range marks {
		if mark.Reason != "" {
			// The indentation keeps what a submission wrote from passing for a row of the table.
			reason := strings.ReplaceAll(diag.HarmlessLines(mark.Reason), "\n", "\n  ")
			fmt.Fprintf(&text, "\n%s: %s\n", colors.Paint(diag.Harmless(mark.Submission), color.Bold), reason)
		}
	}
	return text.String() + r.passedByNone(marks)
}

// passedByNone names the tests that a whole class failed, since the mistake may be in them.
func (r *Rubric) passedByNone(marks []Mark) string {
	var paths []string
	for i, test := range r.Tests {
		if !slices.ContainsFunc(marks, func(mark Mark) bool { return !mark.Results[i].Failed() }) {
			paths = append(paths, diag.Harmless(test.Path))
		}
	}
	if len(marks) < 2 || len(paths) == 0 {
		return ""
	}
	const most = 5
	if len(paths) > most {
		paths = append(paths[:most], fmt.Sprintf("and %d more", len(paths)-most))
	}
	return "\nNo submission passed " + strings.Join(paths, ", ") + ". Check the tests and the command with `lectern test`.\n"
}

func cells(name string, score Score) []string {
	row := []string{name, score.Total.String()}
	for _, points := range score.ByChapter {
		row = append(row, points.String())
	}
	return row
}

func chapterHeading(prefix string, chapter book.Chapter) string {
	if chapter == 0 {
		return "other"
	}
	return prefix + chapter.String()
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return strings.TrimSuffix(line, ":")
}
