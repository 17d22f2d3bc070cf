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
}

// Add counts the error for one use. Uses are of one construct if their rows name
// the same extension, or else if their messages are the same. Each is added once.
func (t *Tally) Add(row *Row, d diag.Diagnostic) {
	key := cmp.Or(row.Extension, d.Message)
	index, seen := t.indexOf[key]
	if !seen {
		if t.indexOf == nil {
			t.indexOf = map[string]int{}
		}
		t.indexOf[key], t.constructs = len(t.constructs), append(t.constructs, construct{first: d})
		return
	}
	c := &t.constructs[index]
	c.more++
	if len(c.first.Fixes) == 0 {
		return
	}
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
		if c.more > 0 && len(d.Fixes) > 0 {
			d.Fixes = slices.Clone(d.Fixes[:1])
			d.Fixes[0].Title += ", and likewise elsewhere"
		}
		errors = append(errors, d)
	}
	return errors
}
