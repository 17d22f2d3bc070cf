package lsp

import (
	"go.lsp.dev/protocol"

	"lectern/analysis/ide"
)

// kinds holds what the protocol calls each [ide.Kind].
var kinds = [...]struct {
	symbol     protocol.SymbolKind
	completion protocol.CompletionItemKind
	token      protocol.SemanticTokenTypes
}{
	ide.Function:    {protocol.SymbolKindFunction, protocol.CompletionItemKindFunction, protocol.SemanticTokenTypesFunction},
	ide.Variable:    {protocol.SymbolKindVariable, protocol.CompletionItemKindVariable, protocol.SemanticTokenTypesVariable},
	ide.Parameter:   {protocol.SymbolKindVariable, protocol.CompletionItemKindVariable, protocol.SemanticTokenTypesParameter},
	ide.Class:       {protocol.SymbolKindClass, protocol.CompletionItemKindClass, protocol.SemanticTokenTypesClass},
	ide.Macro:       {protocol.SymbolKindFunction, protocol.CompletionItemKindFunction, protocol.SemanticTokenTypesMacro},
	ide.Method:      {protocol.SymbolKindMethod, protocol.CompletionItemKindMethod, protocol.SemanticTokenTypesMethod},
	ide.Constructor: {protocol.SymbolKindConstructor, protocol.CompletionItemKindConstructor, protocol.SemanticTokenTypesMethod},
	ide.Field:       {protocol.SymbolKindField, protocol.CompletionItemKindField, protocol.SemanticTokenTypesProperty},
	ide.Operator:    {protocol.SymbolKindFunction, protocol.CompletionItemKindFunction, protocol.SemanticTokenTypesOperator},
	ide.Keyword:     {completion: protocol.CompletionItemKindKeyword, token: protocol.SemanticTokenTypesKeyword},
	ide.Comment:     {token: protocol.SemanticTokenTypesComment},
	ide.String:      {token: protocol.SemanticTokenTypesString},
	ide.Number:      {token: protocol.SemanticTokenTypesNumber},
}
