package lsp

import (
	"cmp"
	"fmt"

	"go.lsp.dev/protocol"

	"lectern/analysis/ide"
	"lectern/analysis/source"
)

func completion(v *view, params *protocol.CompletionParams) (any, error) {
	found := ide.Completion(v.file, v.offset(params.Position))
	typed := v.rangeOf(found.Typed)
	list := &protocol.CompletionList{IsIncomplete: found.Incomplete, Items: make([]protocol.CompletionItem, len(found.Items))}
	for rank, item := range found.Items {
		// An edit, since editors guess wrongly where a word such as `list-ref` starts.
		edit := &protocol.TextEdit{Range: typed, NewText: item.Label}
		converted := protocol.CompletionItem{
			Label:    item.Label,
			Kind:     kinds[item.Kind].completion,
			Detail:   protocol.NewOptional(completionDetail(item)),
			SortText: protocol.NewOptional(fmt.Sprintf("%04d", rank)),
			TextEdit: edit,
		}
		converted.Documentation = documentation(v.client.completionMarkup, item.Doc)
		if item.Snippet != "" && v.client.snippets {
			edit.NewText, converted.InsertTextFormat = item.Snippet, protocol.InsertTextFormatSnippet
		}
		list.Items[rank] = converted
	}
	return list, nil
}

func completionDetail(item ide.Item) string {
	if item.Signature != item.Label {
		return item.Signature
	}
	return cmp.Or(item.Type, item.Detail)
}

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
