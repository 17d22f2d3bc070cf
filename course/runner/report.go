package runner

import (
	"slices"
	"strings"

	"github.com/fatih/color"

	"lectern/analysis/diag"
)

// Text returns what a person should be told of a result: nothing, if it just passed.
func (r Result) Text(colors diag.Colors) string {
	var out strings.Builder
	switch {
	case r.Updated:
		out.WriteString(colors.Paint("UPDATED", color.FgYellow, color.Bold))
	case r.Failed():
		out.WriteString(colors.Paint("FAIL", color.FgRed, color.Bold))
	default:
		return ""
	}
	out.WriteString(" " + diag.Harmless(r.Path))
	if r.wasRun && r.Chapter != 0 {
		out.WriteString(colors.Paint(" (chapter "+r.Chapter.String()+")", color.Faint))
	}
	out.WriteString("\n")
	for _, line := range splitLines(r.Explanation()) {
		switch {
		case strings.HasPrefix(line, "  - "):
			line = colors.Paint(line, color.FgGreen)
		case strings.HasPrefix(line, "  + "):
			line = colors.Paint(line, color.FgRed)
		case strings.HasPrefix(line, "> "):
			line = colors.Paint(line, color.Bold)
		case strings.HasPrefix(line, hintWord):
			line = colors.Paint(line, color.FgCyan)
		}
		out.WriteString("  " + line + "\n")
	}
	if r.Failed() {
		out.WriteString("\n")
	}
	return out.String()
}

const noExpectations = "This file has no expectations. `lectern compare --with COMMAND FILE` needs none, and `lectern test --update FILE` writes them."

// Explanation returns the lines that lead from a failure to its cause: the code,
// the problems, the notes and the hint.
func (r Result) Explanation() string {
	wasRun := r.Failed() && r.wasRun
	var parts []string
	if wasRun {
		parts = append(parts, r.excerpt(r.line))
	}
	parts = append(parts, r.Problems...)
	for _, note := range r.Notes {
		parts = append(parts, "note: "+note)
	}
	switch {
	case wasRun && r.Hint() != "":
		parts = append(parts, hintWord+r.Hint())
	case wasRun && r.want.isEmpty() && r.stored != nil:
		parts = append(parts, hintWord+noExpectations)
	}
	return diag.HarmlessLines(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n"))
}

// Summary is [Result.Explanation] for a reader who may not see the test: how it failed, and the hint.
func (r Result) Summary() string {
	summary := map[Ending]string{
		Exited: "the interpreter did not do what is expected", Crashed: "the interpreter crashed",
		Hung: "the interpreter ran past the time limit", Flooded: "the interpreter wrote far too much", NotRun: "it was not run",
	}[r.Ending]
	if r.wasRun && r.Hint() != "" {
		summary += "\n" + hintWord + diag.Harmless(r.Hint())
	}
	return summary
}
