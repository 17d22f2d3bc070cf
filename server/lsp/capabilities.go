package lsp

import (
	"slices"

	"go.lsp.dev/protocol"

	"lectern/analysis/source"
)

// clientFeatures is what the client says it can do, as far as it matters here.
type clientFeatures struct {
	encoding protocol.PositionEncodingKind
	unit     source.Unit

	hoverMarkup, completionMarkup, signatureMarkup protocol.MarkupKind

	relatedInformation  bool
	diagnosticTags      bool
	snippets            bool
	parameterOffsets    bool
	hierarchicalSymbols bool
	codeActionLiterals  bool
	prepareRename       bool
	versionedEdits      bool
	configuration       bool
	configurationEvents bool // it wants them registered
	inlayHintRefresh    bool
	progress            bool
	output              bool // it takes lectern/output
	neovim              bool
	foldLimit           int // 0 for none
}

func readFeatures(c *protocol.ClientCapabilities) clientFeatures {
	text, workspace := orZero(c.TextDocument), orZero(c.Workspace)
	diagnostics := orZero(text.PublishDiagnostics)
	completion := orZero(orZero(text.Completion).CompletionItem)
	signature := orZero(orZero(text.SignatureHelp).SignatureInformation)
	experimental, _ := decode[struct {
		Output bool `json:"lecternOutput"`
	}](c.Experimental)

	features := clientFeatures{
		hoverMarkup:      preferredMarkup(orZero(text.Hover).ContentFormat),
		completionMarkup: preferredMarkup(completion.DocumentationFormat),
		signatureMarkup:  preferredMarkup(signature.DocumentationFormat),

		relatedInformation:  orZero(diagnostics.RelatedInformation),
		diagnosticTags:      slices.Contains(diagnostics.TagSupport.ValueSet, protocol.DiagnosticTagUnnecessary),
		snippets:            orZero(completion.SnippetSupport),
		parameterOffsets:    orZero(orZero(signature.ParameterInformation).LabelOffsetSupport),
		hierarchicalSymbols: orZero(orZero(text.DocumentSymbol).HierarchicalDocumentSymbolSupport),
		codeActionLiterals:  orZero(text.CodeAction).CodeActionLiteralSupport.CodeActionKind.ValueSet != nil,
		prepareRename:       orZero(orZero(text.Rename).PrepareSupport),
		versionedEdits:      orZero(orZero(workspace.WorkspaceEdit).DocumentChanges),
		configuration:       orZero(workspace.Configuration),
		configurationEvents: orZero(orZero(workspace.DidChangeConfiguration).DynamicRegistration),
		inlayHintRefresh:    orZero(orZero(workspace.InlayHint).RefreshSupport),
		progress:            orZero(orZero(c.Window).WorkDoneProgress),
		output:              orZero(experimental).Output,
		foldLimit:           int(orZero(orZero(text.FoldingRange).RangeLimit)),
	}
	features.encoding, features.unit = preferredEncoding(orZero(c.General).PositionEncodings)
	return features
}

func orZero[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}

func preferredMarkup(offered []protocol.MarkupKind) protocol.MarkupKind {
	if len(offered) > 0 && offered[0] == protocol.MarkupKindMarkdown {
		return protocol.MarkupKindMarkdown
	}
	return protocol.MarkupKindPlainText
}

func preferredEncoding(offered []protocol.PositionEncodingKind) (protocol.PositionEncodingKind, source.Unit) {
	for _, encoding := range offered {
		switch encoding {
		case protocol.PositionEncodingKindUTF8:
			return encoding, source.Bytes
		case protocol.PositionEncodingKindUTF16:
			return encoding, source.UTF16
		case protocol.PositionEncodingKindUTF32:
			return encoding, source.CodePoints
		}
	}
	return protocol.PositionEncodingKindUTF16, source.UTF16
}

func capabilities(client *clientFeatures) protocol.ServerCapabilities {
	const yes = protocol.Boolean(true)
	c := protocol.ServerCapabilities{
		PositionEncoding: client.encoding,
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true),
			Change:    new(protocol.TextDocumentSyncKindIncremental),
			Save:      yes,
		},
		HoverProvider:                    yes,
		DefinitionProvider:               yes,
		ImplementationProvider:           yes,
		ReferencesProvider:               yes,
		DocumentHighlightProvider:        yes,
		CompletionProvider:               &protocol.CompletionOptions{TriggerCharacters: []string{"."}},
		SignatureHelpProvider:            &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ",", " "}},
		RenameProvider:                   yes,
		SemanticTokensProvider:           &protocol.SemanticTokensOptions{Legend: semanticLegend(), Range: yes, Full: yes},
		InlayHintProvider:                yes,
		DocumentSymbolProvider:           yes,
		WorkspaceSymbolProvider:          yes,
		FoldingRangeProvider:             yes,
		SelectionRangeProvider:           yes,
		CodeActionProvider:               yes,
		DocumentFormattingProvider:       yes,
		DocumentRangeFormattingProvider:  yes,
		CallHierarchyProvider:            yes,
		TypeHierarchyProvider:            yes,
		InlineValueProvider:              yes,
		DocumentOnTypeFormattingProvider: indentTriggers,
		CodeLensProvider:                 &protocol.CodeLensOptions{},
		ExecuteCommandProvider: protocol.ExecuteCommandOptions{
			Commands: []string{runCommand, profileCommand, evalCommand, stopCommand, resetCommand, showCommand, enableCommand},
		},
		Workspace: &protocol.WorkspaceOptions{
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes},
		},
	}
	if client.prepareRename {
		c.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
	}
	if client.codeActionLiterals {
		c.CodeActionProvider = &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}}
	}
	return c
}
