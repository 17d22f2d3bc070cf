package lsp

import (
	"cmp"
	"fmt"

	"go.lsp.dev/protocol"

	"lectern/analysis/ide"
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
