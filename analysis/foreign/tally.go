package foreign

import (
	"cmp"
	"fmt"
	"slices"

	"lectern/analysis/diag"
)

// A Tally gives each foreign construct of a file one error: that of its first
// use, with a count of the rest, and with one fix for them all. The zero value is ready.
type Tally struct {
	constructs []construct
	indexOf    map[string]int
}

type construct struct {
	first diag.Diagnostic
	more  int
	// sharesFix means that the fix has taken in the edits of later uses.
	sharesFix bool
}

// Count counts the error for a use whose fix, if any, serves the others too.
// Uses are of one construct if their messages are the same. Each is counted once.
func (t *Tally) Count(d diag.Diagnostic) { t.count(d.Message, d) }

func (t *Tally) count(key string, d diag.Diagnostic) *construct {
	index, seen := t.indexOf[key]
	if seen {
		t.constructs[index].more++
		return &t.constructs[index]
	}
	if t.indexOf == nil {
		t.indexOf = map[string]int{}
	}
	t.indexOf[key], t.constructs = len(t.constructs), append(t.constructs, construct{first: d})
	return &t.constructs[len(t.constructs)-1]
}

// Add is Count for a use that needs edits of its own, which it adds to the fix. Uses
// are also of one construct if their rows name the same extension.
func (t *Tally) Add(row *Row, d diag.Diagnostic) {
	c := t.count(cmp.Or(row.Extension, d.Message), d)
	if c.more == 0 || len(c.first.Fixes) == 0 {
		return
	}
	c.sharesFix = true
	// A use with no fix, or with one that overlaps the last, is left for the next round.
	fix := &c.first.Fixes[0]
	if len(d.Fixes) == 0 || d.Fixes[0].Edits[0].Span.Start < fix.Edits[len(fix.Edits)-1].Span.End {
		return
	}
	fix.Edits = append(fix.Edits, d.Fixes[0].Edits...)
	fix.Safe = fix.Safe && d.Fixes[0].Safe
}

// Diagnostics returns one error for each construct.
func (t *Tally) Diagnostics() (errors []diag.Diagnostic) {
	for _, c := range t.constructs {
		d := c.first
		if c.more > 0 {
			d.Message += fmt.Sprintf(" (and in %s)", diag.Plural(c.more, "more place"))
		}
		if c.sharesFix {
			d.Fixes = slices.Clone(d.Fixes[:1])
			d.Fixes[0].Title += ", and likewise elsewhere"
		}
		errors = append(errors, d)
	}
	return errors
}
