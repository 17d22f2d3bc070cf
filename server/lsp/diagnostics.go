package lsp

import (
	"fmt"
	"slices"

	"go.lsp.dev/protocol"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

func (s *server) publishSoon(of *snapshot) {
	// The index of lines is needed after the analysis, so another core makes it meanwhile.
	go of.source.LineCount()
	s.spawn(func() { s.publish(of) })
}

// publish sends a snapshot's diagnostics. It gives up at the first stage that
// finds the snapshot overtaken, since the newer one gets its own.
func (s *server) publish(of *snapshot) {
	v, err := s.view(of.fresh, of)
	if err != nil || of.fresh.Err() != nil {
		return
	}
	found := v.file.Diagnostics()

	d := of.document
	d.publishing.Lock()
	defer d.publishing.Unlock()
	if difference := of.difference.Load(); difference != nil {
		found = append(slices.Clone(found), *difference)
	}
	results := of.sheet.Results()
	if of.fresh.Err() == nil {
		s.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{
			URI:         d.uri,
			Version:     protocol.NewOptional(of.version),
			Diagnostics: append(v.diagnostics(results.AddFailure(found)), v.dimmed(results.NeverRan)...),
		})
	}
}

func (v *view) diagnostics(all []diag.Diagnostic) []protocol.Diagnostic {
	shown, omitted := diag.Shown(all)
	list := each(shown, v.diagnostic)
	if omitted > 0 {
		list = append(list, protocol.Diagnostic{
			Range:    list[len(list)-1].Range,
			Severity: protocol.DiagnosticSeverityInformation,
			Source:   protocol.NewOptional("lectern"),
			Message:  protocol.String(diag.Plural(omitted, "more problem") + " not shown"),
		})
	}
	return list
}

func (v *view) diagnostic(d diag.Diagnostic) protocol.Diagnostic {
	message := d.Message
	if d.Help != "" {
		message += "\nhelp: " + d.Help
	}
	converted := protocol.Diagnostic{
		Range:    v.rangeOf(d.Span),
		Severity: protocol.DiagnosticSeverityError,
		Code:     protocol.String(d.Code),
		Source:   protocol.NewOptional("lectern"),
		Message:  protocol.String(message),
	}
	if d.Severity == diag.Warning {
		converted.Severity = protocol.DiagnosticSeverityWarning
	}
	if d.Unnecessary && v.client.diagnosticTags {
		converted.Tags = protocol.NewDiagnosticTags(protocol.DiagnosticTagUnnecessary)
	}
	if v.client.relatedInformation {
		converted.RelatedInformation = v.related(d)
	}
	return converted
}

// related returns a diagnostic's labels and calls, as far as they are in this text.
func (v *view) related(d diag.Diagnostic) []protocol.DiagnosticRelatedInformation {
	var list []protocol.DiagnosticRelatedInformation
	add := func(at source.Location, message string) {
		if at.File == v.source {
			list = append(list, protocol.DiagnosticRelatedInformation{Location: v.location(at.Span), Message: message})
		}
	}
	for _, label := range d.Labels {
		add(label.Location, label.Message)
	}
	for _, frame := range d.Stack {
		message := "at top level"
		if frame.Function != "" {
			message = fmt.Sprintf("in `%s`", frame.Function)
		}
		if frame.Omitted > 0 {
			message += ", and " + diag.Plural(frame.Omitted, "more call")
		}
		add(frame.Location, message)
	}
	return list
}
