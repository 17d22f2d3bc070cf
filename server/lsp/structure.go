package lsp

import (
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"lectern/analysis/ide"
)

func documentSymbols(v *view, _ *protocol.DocumentSymbolParams) (any, error) {
	outline := ide.Symbols(v.file)
	if v.client.hierarchicalSymbols {
		return protocol.DocumentSymbolSlice(each(outline, v.documentSymbol)), nil
	}
	return protocol.SymbolInformationSlice(each(ide.MatchSymbols(outline, ""), func(match ide.Match) protocol.SymbolInformation {
		return symbolInformation(match, v.uri(), v.rangeOf(match.Span))
	})), nil
}

func (m mapper) documentSymbol(symbol ide.Symbol) protocol.DocumentSymbol {
	converted := protocol.DocumentSymbol{
		Name:           symbol.Name,
		Kind:           kinds[symbol.Kind].symbol,
		Range:          m.rangeOf(symbol.Span),
		SelectionRange: m.rangeOf(symbol.NameSpan),
		Detail:         unlessEmpty(symbol.Detail),
	}
	if len(symbol.Children) > 0 {
		converted.Children = each(symbol.Children, m.documentSymbol)
	}
	return converted
}

func symbolInformation(match ide.Match, name uri.URI, where protocol.Range) protocol.SymbolInformation {
	return protocol.SymbolInformation{
		BaseSymbolInformation: protocol.BaseSymbolInformation{
			Name:          match.Name,
			Kind:          kinds[match.Kind].symbol,
			ContainerName: unlessEmpty(match.Container),
		},
		Location: protocol.Location{URI: name, Range: where},
	}
}

func unlessEmpty(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func foldingRanges(v *view, _ *protocol.FoldingRangeParams) (any, error) {
	folds := ide.Folding(v.file)
	if limit := v.client.foldLimit; limit > 0 {
		folds = folds[:min(len(folds), limit)]
	}
	return each(folds, func(fold ide.Fold) protocol.FoldingRange {
		converted := protocol.FoldingRange{StartLine: uint32(fold.FirstLine), EndLine: uint32(fold.LastLine)}
		if fold.IsComment {
			converted.Kind = protocol.FoldingRangeKindComment
		}
		return converted
	}), nil
}

func selectionRanges(v *view, params *protocol.SelectionRangeParams) (any, error) {
	return each(params.Positions, func(at protocol.Position) *protocol.SelectionRange {
		var inner *protocol.SelectionRange
		for _, span := range slices.Backward(ide.SelectionRanges(v.file, v.offset(at))) {
			inner = &protocol.SelectionRange{Range: v.rangeOf(span), Parent: inner}
		}
		return inner
	}), nil
}
