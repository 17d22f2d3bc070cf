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

	// The scanner makes none of the rest.

	placeholder // stands for a name or an operand that a repair supplies
	cutOff      // marks where a trial takes a statement to be cut short
	halt        // takes the place of a token that does not fit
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

// isOperand reports whether a token of this kind is an expression by itself.
func (k kind) isOperand() bool {
	switch k {
	case identifier, stringLiteral, number, trueWord, falseWord, nilWord, thisWord:
		return true
	default:
		return false
	}
}

// startsExpression reports whether an expression can begin with a token of this kind.
func (k kind) startsExpression() bool {
	return k.isOperand() || k == superWord || k == leftParen || k == bang || k == minus || k == placeholder
}

func (k kind) isOperator() bool { return infix[k].precedence > 0 }

func (k kind) isKeyword() bool { return andWord <= k && k <= whileWord }

// endsStatement reports whether a statement may begin after a token of this kind.
func (k kind) endsStatement() bool {
	return k == semicolon || k == leftBrace || k == rightBrace || k == endOfFile
}

// A token has at most four fields, so that Go keeps it in registers.
type token struct {
	kind       kind
	start, end int32
	// nextEdit is the index of the first of the stream's edits that comes after it.
	nextEdit int32
}

func (t token) span() source.Span { return source.Span{Start: t.start, End: t.end} }

// isInserted reports whether a repair put the token where there is no text.
func (t token) isInserted() bool { return t.start == t.end && t.kind != endOfFile }

func (t token) isBrace() bool { return t.kind == leftBrace || t.kind == rightBrace }

// parenthesisStep returns what the token adds to the count of open parentheses.
func (t token) parenthesisStep() int {
	switch t.kind {
	case leftParen:
		return 1
	case rightParen:
		return -1
	default:
		return 0
	}
}
