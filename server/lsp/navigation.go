package lsp

import (
	"go.lsp.dev/protocol"

	"lectern/analysis/ide"
	"lectern/analysis/source"
)

func hover(v *view, params *protocol.HoverParams) (any, error) {
	info, found := ide.Hover(v.file, v.offset(params.Position))
	if !found {
		return nil, nil
	}
	p := page{kind: v.client.hoverMarkup}
	p.code(v.file.Language.Name, info.Signature)
	p.prose(summary(info.Description))
	p.prose(info.Doc)
	if info.Global != "" {
		if value, found := v.snapshot.document.sheet.Global(info.Global); found {
			p.prose("Value after the last run:")
			p.code(v.file.Language.Name, value)
		}
	}
	return &protocol.Hover{Contents: p.content(), Range: new(v.rangeOf(info.Span))}, nil
}

// summary says in one line what a name is and what it holds or returns.
func summary(d ide.Description) string {
	switch {
	case d.Type == "":
		return d.Detail
	case d.Kind == ide.Function || d.Kind == ide.Method || d.Kind == ide.Operator:
		return d.Detail + ", returns " + d.Type
	default:
		return d.Detail + ": " + d.Type
	}
}

func definition(v *view, params *protocol.DefinitionParams) (any, error) {
	found := ide.Definition(v.file, v.offset(params.Position))
	return v.locations(each(found, func(at source.Location) source.Span { return at.Span })), nil
}

func (v *view) locations(spans []source.Span) protocol.LocationSlice { return each(spans, v.location) }

func implementations(v *view, params *protocol.ImplementationParams) (any, error) {
	return v.locations(ide.Implementations(v.file, v.offset(params.Position))), nil
}

func references(v *view, params *protocol.ReferenceParams) (any, error) {
	return v.locations(ide.References(v.file, v.offset(params.Position), params.Context.IncludeDeclaration)), nil
}

func highlights(v *view, params *protocol.DocumentHighlightParams) (any, error) {
	return each(ide.Highlights(v.file, v.offset(params.Position)), func(o ide.Occurrence) protocol.DocumentHighlight {
		kind := protocol.DocumentHighlightKindWrite
		if o.Access == ide.Reads {
			kind = protocol.DocumentHighlightKindRead
		}
		return protocol.DocumentHighlight{Range: v.rangeOf(o.Span), Kind: kind}
	}), nil
}
