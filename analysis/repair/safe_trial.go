package repair

import (
	"slices"
	"sort"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// This file holds the last check of a safe fix: a trial of all the fixes together.
//
// From a syntax error on, a parser guesses how to read the text, so what it takes
// for a second mistake may be only the rest of the first. A fix is therefore made
// only if it stands above the first top-level item that is still wrong in the trial.

// A claimedEdit is one edit, with the index of the claim that it belongs to.
type claimedEdit struct {
	source.Edit
	claim int
}

// editsInOrder returns the edits of all the claims, in the order of the text.
func (*fixCheck) editsInOrder(claims []safeClaim) (edits []claimedEdit) {
	for i, claim := range claims {
		for _, edit := range claim.edits {
			edits = append(edits, claimedEdit{edit, i})
		}
	}
	slices.SortStableFunc(edits, func(a, b claimedEdit) int { return source.CompareEdits(a.Edit, b.Edit) })
	return edits
}

// withoutOverlaps leaves out each fix that edits the same text as an earlier one,
// or inserts at the same place. Only whole lines can be inserted in any order.
func (c *fixCheck) withoutOverlaps(claims []safeClaim) (kept []safeClaim) {
	overlaps := make([]bool, len(claims))
	previous := claimedEdit{claim: -1}
	for _, edit := range c.editsInOrder(claims) {
		samePlace := edit.Span == previous.Span && !strings.ContainsAny(edit.Text, "\r\n")
		if previous.claim >= 0 && edit.claim != previous.claim && (edit.Span.Start < previous.Span.End || samePlace) {
			overlaps[edit.claim] = true
		} else {
			previous = edit
		}
	}
	for i, claim := range claims {
		if !overlaps[i] {
			kept = append(kept, claim)
		}
	}
	return kept
}

// passTrial makes the fixes, analyses the result, and returns those above all that is still wrong.
func (c *fixCheck) passTrial(claims []safeClaim, analyze func(text string) Program) []safeClaim {
	if len(claims) == 0 {
		return nil
	}
	var edits []source.Edit
	for _, edit := range c.editsInOrder(claims) {
		edits = append(edits, edit.Edit)
	}
	trial := analyze(source.Apply(c.File.Text, edits))
	wrong, found := c.firstWrongPlace(trial, edits)
	if !found {
		return claims
	}
	// An error at an item's first token counts against the item before, which may not have ended.
	items := trial.Tree.Children(trial.Tree.Root)
	var limit int32
	if count := sort.Search(len(items), func(i int) bool { return trial.Tree.Span(items[i]).Start >= wrong }); count > 0 {
		limit = source.OffsetBefore(edits, trial.Tree.Span(items[count-1]).Start)
	}
	return slices.DeleteFunc(claims, func(claim safeClaim) bool {
		return max(claim.extent.End, c.Diagnostics[claim.diagnostic].Span.End) >= limit
	})
}

// firstWrongPlace returns the offset, in the trial's text, of the first sign that it is misread.
func (c *fixCheck) firstWrongPlace(trial Program, edits []source.Edit) (offset int32, found bool) {
	signs := slices.Concat(c.syntaxErrors(trial), c.newErrors(trial), c.splitStatements(trial, edits))
	if len(signs) == 0 {
		return 0, false
	}
	return slices.Min(signs), true
}

func (*fixCheck) syntaxErrors(trial Program) (offsets []int32) {
	for _, d := range trial.Tree.Diagnostics {
		if d.IsSyntaxError() {
			offsets = append(offsets, d.Span.Start)
		}
	}
	return offsets
}

// newErrors finds the errors that the fixes brought, and that the next fixes cannot remove.
func (c *fixCheck) newErrors(trial Program) (offsets []int32) {
	earlier := map[string]int{}
	for _, d := range c.Diagnostics {
		earlier[d.Message]++
	}
	for _, d := range trial.Diagnostics {
		earlier[d.Message]--
		if _, fixable := d.SafeFix(); d.Severity == diag.Error && earlier[d.Message] < 0 && !fixable {
			offsets = append(offsets, d.Span.Start)
		}
	}
	return offsets
}
