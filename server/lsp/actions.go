package lsp

import (
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

func codeActions(v *view, params *protocol.CodeActionParams) (any, error) {
	span, err := v.span(params.Range)
	if err != nil {
		return nil, err
	}
	actions := []protocol.CommandOrCodeAction{}
	// Only literals have kinds, so a client that asks for a kind takes them.
	only := params.Context.Only
	if (v.client.codeActionLiterals || len(only) > 0) && wants(only, protocol.CodeActionKindQuickFix) {
		actions = append(actions, v.quickFixes(span)...)
	}
	// Offered unasked at a mere cursor, it would light a bulb on every line.
	unasked := params.Context.TriggerKind == protocol.CodeActionTriggerKindAutomatic && span.Len() == 0
	// A bare command, which every editor takes. It has no kind, so a filter leaves it out.
	if _, found := v.evaluable(span); found && !unasked && len(only) == 0 {
		actions = append(actions, new(v.command("Evaluate", evalCommand, &params.Range)))
	}
	return actions, nil
}

// wants reports whether a filter lets a kind through. A kind includes those below it.
func wants(only []protocol.CodeActionKind, kind protocol.CodeActionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(wanted protocol.CodeActionKind) bool {
		return wanted == "" || strings.HasPrefix(string(kind)+".", string(wanted)+".")
	})
}

// quickFixes offers the fixes of every diagnostic on the lines of a span, since a
// cursor is seldom exactly on a missing `;`.
func (v *view) quickFixes(span source.Span) []protocol.CommandOrCodeAction {
	lines := v.wholeLines(span)
	shown, _ := diag.Shown(v.file.Diagnostics())
	var actions []protocol.CommandOrCodeAction
	for _, d := range shown {
		if d.Span.End < lines.Start || d.Span.Start > lines.End {
			continue
		}
		for i, fix := range d.Fixes {
			actions = append(actions, &protocol.CodeAction{
				Title:       fix.Title,
				Kind:        new(protocol.CodeActionKindQuickFix),
				Diagnostics: []protocol.Diagnostic{v.diagnostic(d)},
				IsPreferred: new(i == 0),
				Edit:        v.workspaceEdit(fix.Edits),
			})
			if i == 0 {
				actions = append(actions, v.enableForFolder(d)...)
			}
		}
	}
	return actions
}

func (v *view) wholeLines(span source.Span) source.Span {
	text := v.source
	return text.LineSpan(text.Line(int(span.Start))).To(text.LineSpan(text.Line(int(span.End))))
}

// codeLenses offers Stop at all times, since few editors refresh lenses on request.
func codeLenses(v *view, _ *protocol.CodeLensParams) (any, error) {
	return []protocol.CodeLens{
		{Command: v.command("Run", runCommand, nil)},
		{Command: v.command("Stop", stopCommand, nil)},
	}, nil
}

func (v *view) command(title, name string, on *protocol.Range) protocol.Command {
	given := argument{URI: documentURI{spelled: v.uri()}, Range: on}
	return protocol.Command{Title: title, Command: name, Arguments: []protocol.LSPAny{encode(given)}}
}
