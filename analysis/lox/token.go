package lox

import (
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A kind says what a token is.
type kind uint8

const (
	endOfFile kind = iota
	comment
	badCharacter
	openString // a string that runs to the end of the text

	leftParen
	rightParen
	leftBrace
	rightBrace
	comma
	dot
	semicolon

	minus
	plus
	slash
	star
	bang
	bangEqual
	equal
	equalEqual
	greater
	greaterEqual
	less
	lessEqual

	identifier
	stringLiteral
	number

	andWord
	classWord
	elseWord
	falseWord
	forWord
	funWord
	ifWord
	nilWord
	orWord
	printWord
	returnWord
	superWord
	thisWord
	trueWord
	varWord
	whileWord

	// The last two are the parser's own.

	gap  // stands for whatever a statement still lacks
	halt // is never consumed, so that the parser unwinds
	kindCount
)

// kinds holds each kind's name in the book, and its text if that is fixed.
var kinds = [kindCount]struct {
	name, text string
	class      syntax.TokenClass
}{
	comment:      {"COMMENT", "", syntax.CommentToken},
	badCharacter: {"ERROR", "", syntax.InvalidToken},
	openString:   {"ERROR", "", syntax.StringToken},

	leftParen:  {"LEFT_PAREN", "(", syntax.OpenToken},
	rightParen: {"RIGHT_PAREN", ")", syntax.CloseToken},
	leftBrace:  {"LEFT_BRACE", "{", syntax.OpenToken},
	rightBrace: {"RIGHT_BRACE", "}", syntax.CloseToken},
	comma:      {"COMMA", ",", syntax.PunctuationToken},
	dot:        {"DOT", ".", syntax.PunctuationToken},
	semicolon:  {"SEMICOLON", ";", syntax.PunctuationToken},

	minus:        {"MINUS", "-", syntax.OperatorToken},
	plus:         {"PLUS", "+", syntax.OperatorToken},
	slash:        {"SLASH", "/", syntax.OperatorToken},
	star:         {"STAR", "*", syntax.OperatorToken},
	bang:         {"BANG", "!", syntax.OperatorToken},
	bangEqual:    {"BANG_EQUAL", "!=", syntax.OperatorToken},
	equal:        {"EQUAL", "=", syntax.OperatorToken},
	equalEqual:   {"EQUAL_EQUAL", "==", syntax.OperatorToken},
	greater:      {"GREATER", ">", syntax.OperatorToken},
	greaterEqual: {"GREATER_EQUAL", ">=", syntax.OperatorToken},
	less:         {"LESS", "<", syntax.OperatorToken},
	lessEqual:    {"LESS_EQUAL", "<=", syntax.OperatorToken},

	identifier:    {"IDENTIFIER", "", syntax.NameToken},
	stringLiteral: {"STRING", "", syntax.StringToken},
	number:        {"NUMBER", "", syntax.NumberToken},

	andWord:    {"AND", "and", syntax.KeywordToken},
	classWord:  {"CLASS", "class", syntax.KeywordToken},
	elseWord:   {"ELSE", "else", syntax.KeywordToken},
	falseWord:  {"FALSE", "false", syntax.KeywordToken},
	forWord:    {"FOR", "for", syntax.KeywordToken},
	funWord:    {"FUN", "fun", syntax.KeywordToken},
	ifWord:     {"IF", "if", syntax.KeywordToken},
	nilWord:    {"NIL", "nil", syntax.KeywordToken},
	orWord:     {"OR", "or", syntax.KeywordToken},
	printWord:  {"PRINT", "print", syntax.KeywordToken},
	returnWord: {"RETURN", "return", syntax.KeywordToken},
	superWord:  {"SUPER", "super", syntax.KeywordToken},
	thisWord:   {"THIS", "this", syntax.KeywordToken},
	trueWord:   {"TRUE", "true", syntax.KeywordToken},
	varWord:    {"VAR", "var", syntax.KeywordToken},
	whileWord:  {"WHILE", "while", syntax.KeywordToken},
}

func (k kind) text() string { return kinds[k].text }

// startsStatement reports whether k is a keyword that only a statement begins with.
func (k kind) startsStatement() bool {
	switch k {
	case classWord, funWord, varWord, forWord, ifWord, whileWord, printWord, returnWord:
		return true
	default:
		return false
	}
}

// A token has at most four fields, so that Go keeps it in registers.
type token struct {
	kind       kind
	start, end int32
	// patched counts the parser's patches up to and including this token.
	patched int32
}

func (t token) span() source.Span { return source.Span{Start: t.start, End: t.end} }
