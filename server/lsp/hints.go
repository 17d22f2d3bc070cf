package lsp

import (
	"go.lsp.dev/protocol"

	"lectern/analysis/ide"
)

func inlayHints(v *view, params *protocol.InlayHintParams) (any, error) {
	span, err := v.span(params.Range)
	if err != nil {
		return nil, err
	}
	hints := []protocol.InlayHint{}
	if v.settings.parameterHints {
		hints = each(ide.ParameterHints(v.file, span), v.parameterHint)
	}
	return hints, nil
}

func (v *view) parameterHint(hint ide.Hint) protocol.InlayHint {
	return protocol.InlayHint{
		Position:     v.position(int32(hint.Offset)),
		Label:        protocol.String(hint.Parameter + ":"),
		Kind:         protocol.InlayHintKindParameter,
		PaddingRight: new(true),
	}
}
