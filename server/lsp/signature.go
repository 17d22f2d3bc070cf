package lsp

import (
	"go.lsp.dev/protocol"

	"lectern/analysis/ide"
	"lectern/analysis/source"
)

func signatureHelp(v *view, params *protocol.SignatureHelpParams) (any, error) {
	signature, found := ide.SignatureHelp(v.file, v.offset(params.Position))
	if !found {
		return nil, nil
	}
	label := signature.Label
	parameters := each(signature.Parameters, func(span source.Span) protocol.ParameterInformation {
		if !v.client.parameterOffsets {
			return protocol.ParameterInformation{Label: protocol.String(label[span.Start:span.End])}
		}
		start, end := v.unit.Count(label[:span.Start]), v.unit.Count(label[:span.End])
		return protocol.ParameterInformation{Label: protocol.ParameterInformationLabelTuple{uint32(start), uint32(end)}}
	})
	return &protocol.SignatureHelp{
		Signatures: []protocol.SignatureInformation{{
			Label:         label,
			Documentation: documentation(v.client.signatureMarkup, signature.Doc),
			Parameters:    parameters,
		}},
		ActiveSignature: new(uint32(0)),
		ActiveParameter: protocol.NewNullable(uint32(signature.Active)),
	}, nil
}
