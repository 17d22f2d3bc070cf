package syntax

import "lectern/analysis/source"

// A TokenClass is what tools that serve every language need to know of a token.
type TokenClass uint8

// The classes of token.
const (
	InvalidToken TokenClass = iota
	CommentToken
	KeywordToken
	NameToken
	NumberToken
	StringToken // also one that is not closed
	OperatorToken
	OpenToken  // a bracket
	CloseToken // a bracket
	PunctuationToken
)

// A Token is a piece of text as a language's scanner sees it.
type Token struct {
	Class TokenClass
	Span  source.Span
	// Kind is the scanner's own name for it, such as "LEFT_PAREN".
	Kind string
}
