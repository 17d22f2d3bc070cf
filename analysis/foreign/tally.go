package foreign

import (
	"fmt"
	"strings"

	"lectern/analysis/diag"
)

// Tally gives each construct of a file one error: that of its first use, with a count of
// the rest, and with one fix for them all. Uses are of one construct if their messages are the same.
func Tally(uses []diag.Diagnostic) (errors []diag.Diagnostic) {
	counts, indexOf := map[string]int{}, map[string]int{}
	for _, use := range uses {
		counts[use.Message]++
		if counts[use.Message] == 1 {
			indexOf[use.Message], errors = len(errors), append(errors, use)
		} else if first := &errors[indexOf[use.Message]]; len(first.Fixes) > 0 && len(use.Fixes) > 0 {
			extendFix(first, use.Fixes[0])
		}
	}
	for i, d := range errors {
		if more := counts[d.Message] - 1; more > 0 {
			errors[i].Message += fmt.Sprintf(" (and in %s)", diag.Plural(more, "more place"))
		}
	}
	return errors
}

// extendFix makes an error's first fix do the work of a later one too. If they overlap, that is left for the next round.
func extendFix(d *diag.Diagnostic, later diag.Fix) {
	const likewise = ", and likewise elsewhere"
	fix := d.Fixes[0]
	last, next := fix.Edits[len(fix.Edits)-1].Span, later.Edits[0].Span
	if next.Start >= last.End && next != last {
		title := strings.TrimSuffix(fix.Title, likewise) + likewise
		d.Fixes = []diag.Fix{{Title: title, Edits: append(fix.Edits, later.Edits...), Safe: fix.Safe && later.Safe}}
	}
}
