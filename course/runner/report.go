package runner

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fatih/color"

	"lectern/analysis/diag"
)

// Text returns what a person should be told of a result: nothing, if it just passed.
func (r Result) Text(colors diag.Colors) string {
	if r.Updated {
		return colors.Paint("UPDATED", color.FgYellow, color.Bold) + " " + diag.Harmless(r.Path) + "\n"
	}
	if !r.Failed() {
		return ""
	}
	var out strings.Builder
	out.WriteString(colors.Paint("FAIL", color.FgRed, color.Bold) + " " + diag.Harmless(r.Path) + "\n")
	for line := range strings.SplitSeq(strings.Join(r.Problems, "\n"), "\n") {
		line = diag.Harmless(line)
		if strings.HasPrefix(line, "  - ") {
			line = colors.Paint(line, color.FgGreen)
		} else if strings.HasPrefix(line, "  + ") {
			line = colors.Paint(line, color.FgRed)
		}
		out.WriteString("  " + line + "\n")
	}
	return out.String() + "\n"
}

// A Tally counts results.
type Tally struct {
	Passed, Failed, Skipped int
	reasons                 map[string]int
}

// Add counts a result.
func (t *Tally) Add(r Result) {
	switch {
	case r.Skipped != "":
		if t.reasons == nil {
			t.reasons = map[string]int{}
		}
		t.reasons[r.Skipped]++
		t.Skipped++
	case r.Failed():
		t.Failed++
	default:
		t.Passed++
	}
}

// Score returns "N passed, N failed".
func (t *Tally) Score() string { return fmt.Sprintf("%d passed, %d failed", t.Passed, t.Failed) }

// Text returns the lines that end a report. The last is the score.
func (t *Tally) Text(colors diag.Colors) string {
	var skipped string
	if t.Skipped > 0 {
		var counts []string
		for _, reason := range slices.Sorted(maps.Keys(t.reasons)) {
			counts = append(counts, fmt.Sprintf("%d %s", t.reasons[reason], reason))
		}
		skipped = fmt.Sprintf("%d skipped: %s\n", t.Skipped, strings.Join(counts, ", "))
	}
	tint := color.FgGreen
	if t.Failed > 0 {
		tint = color.FgRed
	}
	return skipped + colors.Paint(t.Score(), tint, color.Bold) + "\n"
}
