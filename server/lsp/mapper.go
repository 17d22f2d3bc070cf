package lsp

import (
	"cmp"

	"go.lsp.dev/protocol"

	"lectern/analysis/source"
)

// A mapper converts between byte offsets in one text and the protocol's
// positions, whose columns count the unit that the client chose.
type mapper struct {
	source *source.File
	unit   source.Unit
}

func (m mapper) offset(p protocol.Position) int {
	return m.source.Offset(source.Position{Line: int(p.Line), Column: int(p.Character)}, m.unit)
}

var errBackwards = invalidParams("the range ends before it starts")

func isBackwards(r protocol.Range) bool {
	return cmp.Or(cmp.Compare(r.Start.Line, r.End.Line), cmp.Compare(r.Start.Character, r.End.Character)) > 0
}

func (m mapper) span(r protocol.Range) (source.Span, error) {
	if isBackwards(r) {
		return source.Span{}, errBackwards
	}
	return source.SpanOf(m.offset(r.Start), m.offset(r.End)), nil
}

func (m mapper) position(offset int32) protocol.Position {
	p := m.source.Position(int(offset), m.unit)
	return protocol.Position{Line: uint32(p.Line), Character: uint32(p.Column)}
}

func (m mapper) rangeOf(span source.Span) protocol.Range {
	return protocol.Range{Start: m.position(span.Start), End: m.position(span.End)}
}

func (m mapper) textEdits(edits []source.Edit) []protocol.TextEdit {
	return each(edits, func(edit source.Edit) protocol.TextEdit {
		return protocol.TextEdit{Range: m.rangeOf(edit.Span), NewText: edit.Text}
	})
}

// each converts every element of a slice.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, element := range list {
		converted[i] = convert(element)
	}
	return converted
}
