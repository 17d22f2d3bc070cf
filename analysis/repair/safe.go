package repair

import (
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file decides which fixes may be made unseen, as `check --fix` makes them.
//
// A parser or a lint sets [diag.Fix.Safe] when it knows of no other meaning. That
// is a claim, and it stands only if the fix also passes four checks, which read
// nothing but tokens, trees and bindings, and so hold for every language:
//
//  1. It keeps what the author wrote: strings, comments and declared names (safe_tokens.go).
//  2. It ends a statement only where the author surely did (safe_terminator.go).
//  3. It keeps what a run prints (safe_output.go).
//  4. With all such fixes made, the text up to it has no syntax error left (safe_trial.go).
//
// For example, all three fixes are claimed in
//
//	print 1           // gets its `;`
//	print 'two';      // stays: check 1 lets no fix make a string
//	print null;       // stays: it is below an error that stays, so check 4 fails

// A Program is an analysed text.
type Program struct {
	Environment *lang.Environment
	Tree        *syntax.Tree
	Names       *resolve.Result
	// Diagnostics holds all its errors and warnings, in order.
	Diagnostics []diag.Diagnostic
}

// A safeClaim is a fix that says it is safe.
type safeClaim struct {
	// diagnostic is an index into the program's Diagnostics, and fix one into its Fixes.
	diagnostic, fix int
	edits           []source.Edit
	// extent covers the edits.
	extent source.Span
}

// A fixCheck holds what the checks need to know of the program before it is fixed.
type fixCheck struct {
	Program
	Layout
	language *lang.Language
	tokens   []syntax.Token
	// declared holds the spelling of each name that the program declares or assigns.
	declared map[string]bool
	// failing holds the spans of the names at which a run is sure to fail.
	failing map[source.Span]bool
}

// VerifyFixes returns a program's diagnostics, with [diag.Fix.Safe] left on only
// the fixes that pass the checks: at most one for each diagnostic, and no two that
// overlap. It calls analyze at most once, for the text with fixes made.
func VerifyFixes(p Program, analyze func(text string) Program) []diag.Diagnostic {
	claims := safeClaimsIn(p.Diagnostics)
	if len(claims) == 0 {
		return p.Diagnostics
	}
	c := &fixCheck{Program: p, Layout: Layout{p.Tree.File}, language: p.Environment.Language}
	c.tokens = slices.Collect(c.language.Scan(c.File.Text))
	c.declared, c.failing = c.declaredNames(), c.failingNames()

	claims = slices.DeleteFunc(claims, func(claim safeClaim) bool {
		return !c.keepsTokens(claim) || !c.endsStatementsSurely(claim) || !c.keepsOutput(claim)
	})
	claims = c.passTrial(c.withoutOverlaps(claims), analyze)

	verified := slices.Clone(p.Diagnostics)
	for i := range verified {
		verified[i].Fixes = slices.Clone(verified[i].Fixes)
		for j := range verified[i].Fixes {
			verified[i].Fixes[j].Safe = false
		}
	}
	for _, claim := range claims {
		verified[claim.diagnostic].Fixes[claim.fix].Safe = true
	}
	return verified
}

// safeClaimsIn returns the first fix of each diagnostic that says it is safe.
func safeClaimsIn(list []diag.Diagnostic) (claims []safeClaim) {
	for i := range list {
		j := slices.IndexFunc(list[i].Fixes, func(fix diag.Fix) bool { return fix.Safe && len(fix.Edits) > 0 })
		if j < 0 {
			continue
		}
		edits := list[i].Fixes[j].Edits
		extent := edits[0].Span
		for _, edit := range edits {
			extent = source.Span{Start: min(extent.Start, edit.Span.Start), End: max(extent.End, edit.Span.End)}
		}
		claims = append(claims, safeClaim{diagnostic: i, fix: j, edits: edits, extent: extent})
	}
	return claims
}
