package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"lectern/analysis"
	"lectern/analysis/ide"
	"lectern/analysis/source"
)

// aboutItem makes a request of a question about an item of a hierarchy, which it knows by its name.
func aboutItem(s *server, handle func(v *view, name source.Span) any) request {
	type params struct {
		Item struct {
			URI            documentURI    `json:"uri"`
			SelectionRange protocol.Range `json:"selectionRange"`
		} `json:"item"`
	}
	return call(func(ctx context.Context, p *params) (work, error) {
		look := s.viewOf(p.Item.URI)
		return func() (any, error) {
			v, err := look(ctx)
			if err != nil {
				return nil, err
			}
			name, err := v.span(p.Item.SelectionRange)
			if err != nil {
				return nil, err
			}
			return handle(v, name), nil
		}, nil
	})
}

// item serves both hierarchies, whose items have the same fields.
func (v *view) item(symbol ide.Symbol) protocol.CallHierarchyItem {
	item := protocol.CallHierarchyItem{
		Name: symbol.Name, Kind: kinds[symbol.Kind].symbol, Detail: unlessEmpty(symbol.Detail),
		URI: v.uri(), Range: v.rangeOf(symbol.Span), SelectionRange: v.rangeOf(symbol.NameSpan),
	}
	if symbol.NameSpan.Len() == 0 {
		item.Kind = protocol.SymbolKindFile
	}
	return item
}

// itemsAt makes the first question about a hierarchy, at a position.
func itemsAt(find func(*analysis.File, int) []ide.Symbol) func(*view, *protocol.TextDocumentPositionParams) (any, error) {
	return func(v *view, params *protocol.TextDocumentPositionParams) (any, error) {
		return each(find(v.file, v.offset(params.Position)), v.item), nil
	}
}

func incomingCalls(v *view, name source.Span) any {
	if name.Len() == 0 {
		return nil // nothing calls top-level code
	}
	return each(ide.IncomingCalls(v.file, int(name.Start)), func(c ide.Call) protocol.CallHierarchyIncomingCall {
		return protocol.CallHierarchyIncomingCall{From: v.item(c.Other), FromRanges: each(c.Spans, v.rangeOf)}
	})
}

func outgoingCalls(v *view, name source.Span) any {
	return each(ide.OutgoingCalls(v.file, name), func(c ide.Call) protocol.CallHierarchyOutgoingCall {
		return protocol.CallHierarchyOutgoingCall{To: v.item(c.Other), FromRanges: each(c.Spans, v.rangeOf)}
	})
}

func supertypes(v *view, name source.Span) any {
	return each(ide.Superclasses(v.file, int(name.Start)), v.item)
}

func subtypes(v *view, name source.Span) any {
	return each(ide.Subclasses(v.file, int(name.Start)), v.item)
}
