package lsp

import (
	"go.lsp.dev/protocol"

	"lectern/analysis/ide"
	"lectern/analysis/source"
)

func signatureHelp(v *view, params *protocol.SignatureHelpParams) (any, error) {
	// One server has all the languages' trigger characters, and a space starts an argument only in some.
	if c := params.Context; c.TriggerKind == protocol.SignatureHelpTriggerKindTriggerCharacter && !c.IsRetrigger &&
		!v.file.Language.Calls.StartsArgument(orZero(c.TriggerCharacter)) {
		return nil, nil
	}
	signature, found := ide.SignatureHelp(v.file, v.offset(params.Position))
	if !found {
		return nil, nil
	}
	label := signature.Label
	parameters := each(signature.Parameters, func(span source.Span) protocol.ParameterInformation {
		if !v.client.parameterOffsets {
			return protocol.ParameterInformation{Label: protocol.String(label[span.Start:span.End])}
		}
		// These count UTF-16 units, whatever positions count.
		start, end := source.UTF16.Count(label[:span.Start]), source.UTF16.Count(label[:span.End])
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
