package lsp

import (
	"go.lsp.dev/protocol"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
)

// indentTriggers are a new line, and the keys that end what may have to move.
var indentTriggers = protocol.DocumentOnTypeFormattingOptions{FirstTriggerCharacter: "\n", MoreTriggerCharacter: []string{"{", "}", ")", ";", "]", ":"}}

func onTypeFormatting(v *view, params *protocol.DocumentOnTypeFormattingParams) (any, error) {
	line := v.source.Line(v.offset(params.Position))
	tabs := analysis.Tabs{Width: int(params.Options.TabSize), Used: !params.Options.InsertSpaces}
	return v.textEdits(v.file.Reindent(line, params.Ch == "\n", tabs)), nil
}

// indentationMethod is the request for editors that ask how far to indent a line.
const indentationMethod = "lectern/indentation"

type indentationParams struct {
	Position protocol.Position `json:"position"`
	TabSize  int               `json:"tabSize"`
	// Text stands in for the document's. Neovim sends no changes while it indents a range.
	Text *string `json:"text"`
}

func indentation(v *view, params *indentationParams) (any, error) {
	file := v.file
	if params.Text != nil {
		file = analysis.Analyze(file.Language, source.NewFile(v.source.Name, *params.Text), lang.ParseOptions{})
	}
	line := min(int(params.Position.Line), file.Source.LineCount()-1)
	columns, ok := file.Indentation(line, analysis.Tabs{Width: params.TabSize})
	if !ok {
		return nil, nil
	}
	return struct {
		Columns int `json:"columns"`
	}{columns}, nil
}
