package lsp

import (
	"time"

	"go.lsp.dev/protocol"

	"lectern/analysis/ide"
	"lectern/analysis/source"
)

func (s *server) inlayHints(v *view, params *protocol.InlayHintParams) (any, error) {
	span, err := v.span(params.Range)
	if err != nil {
		return nil, err
	}
	latest := v.snapshot.sheet.Results()
	before := v.snapshot.hinted.Swap(latest)
	// Neovim draws a line's hints once for each refresh. If it redraws before this
	// reply comes, it keeps the old ones, so it needs another refresh after the reply.
	if v.client.neovim && before != latest {
		v.afterReply(s.refreshHints)
	}
	hints := []protocol.InlayHint{}
	if v.settings.parameterHints {
		hints = each(ide.ParameterHints(v.file, span), v.parameterHint)
	}
	return append(hints, v.resultHints(span)...), nil
}

// refreshHints has the client ask for inlay hints again, if it can.
func (s *server) refreshHints() {
	if s.client.inlayHintRefresh {
		s.spawn(func() { s.ask(s.ctx, protocol.MethodWorkspaceInlayHintRefresh, nil, nil) })
	}
}

// offerResults refreshes the hints until the client has asked for a snapshot's latest results.
// VS Code ignores a refresh that comes while it waits for hints. A file that is out of
// view is never asked for, so the tries are few.
func (s *server) offerResults(of *snapshot) {
	s.refreshHints()
	s.spawn(func() {
		for _, wait := range []time.Duration{300 * time.Millisecond, time.Second, 4 * time.Second} {
			select {
			case <-s.ctx.Done():
				return
			case <-of.fresh.Done():
				return
			case <-time.After(wait):
			}
			if of.hinted.Load() == of.sheet.Results() {
				return
			}
			s.refreshHints()
		}
	})
}

// resultHints returns what runs have shown for the lines of a span.
func (v *view) resultHints(span source.Span) (hints []protocol.InlayHint) {
	shown := v.snapshot.sheet.Results().Hints
	for line, last := v.source.Line(int(span.Start)), v.source.LastLine(span); line <= last && len(hints) < len(shown); line++ {
		if label := shown[line]; label != "" {
			end := v.position(v.source.LineSpan(line).End)
			hints = append(hints, protocol.InlayHint{Position: end, Label: protocol.String(label), PaddingLeft: new(true)})
		}
	}
	return hints
}

func (v *view) parameterHint(hint ide.Hint) protocol.InlayHint {
	return protocol.InlayHint{
		Position:     v.position(int32(hint.Offset)),
		Label:        protocol.String(hint.Parameter + ":"),
		Kind:         protocol.InlayHintKindParameter,
		PaddingRight: new(true),
	}
}

// inlineValues names the variables whose values an editor shows beside their lines while it is paused.
func inlineValues(v *view, params *protocol.InlineValueParams) (any, error) {
	span, err := v.span(params.Range)
	if err != nil {
		return nil, err
	}
	names := ide.PausedVariables(v.file, span, v.offset(params.Context.StoppedLocation.Start))
	return each(names, func(name source.Span) protocol.InlineValueVariableLookup {
		return protocol.InlineValueVariableLookup{Range: v.rangeOf(name), VariableName: new(v.source.Slice(name)), CaseSensitiveLookup: true}
	}), nil
}
