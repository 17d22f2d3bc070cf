package repair

import (
	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file holds the third check of a safe fix: a program that ran without an
// error prints the same after it.
//
// A program with a static error does not run, so the fix of an error passes. The
// fix of a warning may only put one word in place of a name that nothing defines.
// A run that reached that name failed there, and any other run cannot tell.

func (c *fixCheck) keepsOutput(claim safeClaim) bool {
	if c.Diagnostics[claim.diagnostic].Severity == diag.Error {
		return true
	}
	edit := claim.edits[0]
	class := c.language.ClassOf(edit.Text)
	return len(claim.edits) == 1 && c.failing[edit.Span] && (class == syntax.NameToken || class == syntax.KeywordToken)
}

// failingNames returns the spans of the names that nothing defines.
func (c *fixCheck) failingNames() map[source.Span]bool {
	for _, global := range c.Names.Outside {
		if global.Evaluates {
			return nil // the run may define any name
		}
	}
	t := c.Tree
	failing, quoted := map[source.Span]bool{}, map[source.Span]bool{}
	t.Walk(t.Root, func(n syntax.NodeID) bool {
		switch t.Kind(n) {
		case syntax.Name:
			failing[t.Span(n)] = c.Names.IsUndefined(c.Names.Of[n])
		case syntax.Quoted:
			quoted[t.Span(n)] = true
		default:
		}
		return true
	})
	// A macro may use its argument both as code and as data, which can be printed.
	for span := range quoted {
		delete(failing, span)
	}
	return failing
}
