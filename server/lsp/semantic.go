package lsp

import (
	"slices"

	"go.lsp.dev/protocol"

	"lectern/analysis/ide"
	"lectern/analysis/source"
)

// The bits of a token's modifiers, in the legend's order.
const (
	declarationModifier = 1 << iota
	libraryModifier
)

func semanticLegend() protocol.SemanticTokensLegend {
	legend := protocol.SemanticTokensLegend{TokenModifiers: []string{
		string(protocol.SemanticTokenModifiersDeclaration), string(protocol.SemanticTokenModifiersDefaultLibrary),
	}}
	for _, kind := range kinds {
		if !slices.Contains(legend.TokenTypes, string(kind.token)) {
			legend.TokenTypes = append(legend.TokenTypes, string(kind.token))
		}
	}
	return legend
}

func allSemanticTokens(v *view, _ *protocol.SemanticTokensParams) (any, error) {
	return v.semanticTokens(source.SpanOf(0, len(v.source.Text))), nil
}

func semanticTokensInRange(v *view, params *protocol.SemanticTokensRangeParams) (any, error) {
	span, err := v.span(params.Range)
	if err != nil {
		return nil, err
	}
	return v.semanticTokens(span), nil
}

// semanticTokens encodes each token by its distance from the one before, and so
// measures only the text between the two.
func (v *view) semanticTokens(span source.Span) *protocol.SemanticTokens {
	var typeOf [len(kinds)]uint32
	types := semanticLegend().TokenTypes
	for kind := range kinds {
		typeOf[kind] = uint32(slices.Index(types, string(kinds[kind].token)))
	}

	const bytesPerToken = 7 // a little under what usual code has
	data := make([]uint32, 0, span.Len()/bytesPerToken*5)
	text, line, previous := v.source, 0, int32(0)
	lineSpan := text.LineSpan(line)
	for token := range ide.SemanticTokens(v.file, span) {
		previousLine := line
		for token.Span.Start > lineSpan.End {
			line++
			lineSpan = text.LineSpan(line)
			previous = lineSpan.Start
		}
		var modifiers uint32
		if token.Declaration {
			modifiers |= declarationModifier
		}
		if token.Library {
			modifiers |= libraryModifier
		}
		gap, length := v.unit.Count(text.Text[previous:token.Span.Start]), v.unit.Count(text.Slice(token.Span))
		data = append(data, uint32(line-previousLine), uint32(gap), uint32(length), typeOf[token.Kind], modifiers)
		previous = token.Span.Start
	}
	return &protocol.SemanticTokens{Data: data}
}
