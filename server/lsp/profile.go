package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"lectern/analysis/source"
	"lectern/interp/worksheet"
)

func (o *order) profile(ctx context.Context) (any, error) {
	return o.runWhole(ctx, (*worksheet.Sheet).Profile)
}

// dimmed returns the code that a profile found never ran. Editors dim what has the tag
// Unnecessary, and keep a hint out of their lists of problems.
func (v *view) dimmed(neverRan []source.Span) []protocol.Diagnostic {
	if !v.client.diagnosticTags {
		return nil
	}
	return each(neverRan, func(span source.Span) protocol.Diagnostic {
		return protocol.Diagnostic{
			Range:    v.rangeOf(span),
			Severity: protocol.DiagnosticSeverityHint,
			Source:   protocol.NewOptional("lectern"),
			Message:  protocol.String("never ran in this profile"),
			Tags:     protocol.NewDiagnosticTags(protocol.DiagnosticTagUnnecessary),
		}
	})
}
