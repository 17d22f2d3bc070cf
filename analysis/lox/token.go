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
	openString  // a string that runs to the end of the text
	openComment // likewise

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

	// Only extensions have these.

	breakWord
	caseWord
	constWord
	continueWord
	defaultWord
	switchWord

	leftBracket
	rightBracket
	question
	colon
	percent
	plusEqual
	minusEqual
	starEqual
	slashEqual
	percentEqual
	plusPlus
	minusMinus

	stringHead   // `"a ${`
	stringMiddle // `} b ${`
	stringTail   // `} c"`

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
	openComment:  {"ERROR", "", syntax.CommentToken},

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

	breakWord:    {"BREAK", "break", syntax.KeywordToken},
	caseWord:     {"CASE", "case", syntax.KeywordToken},
	constWord:    {"CONST", "const", syntax.KeywordToken},
	continueWord: {"CONTINUE", "continue", syntax.KeywordToken},
	defaultWord:  {"DEFAULT", "default", syntax.KeywordToken},
	switchWord:   {"SWITCH", "switch", syntax.KeywordToken},

	leftBracket:  {"LEFT_BRACKET", "[", syntax.OpenToken},
	rightBracket: {"RIGHT_BRACKET", "]", syntax.CloseToken},
	question:     {"QUESTION", "?", syntax.OperatorToken},
	colon:        {"COLON", ":", syntax.PunctuationToken},
	percent:      {"PERCENT", "%", syntax.OperatorToken},
	plusEqual:    {"PLUS_EQUAL", "+=", syntax.OperatorToken},
	minusEqual:   {"MINUS_EQUAL", "-=", syntax.OperatorToken},
	starEqual:    {"STAR_EQUAL", "*=", syntax.OperatorToken},
	slashEqual:   {"SLASH_EQUAL", "/=", syntax.OperatorToken},
	percentEqual: {"PERCENT_EQUAL", "%=", syntax.OperatorToken},
	plusPlus:     {"PLUS_PLUS", "++", syntax.OperatorToken},
	minusMinus:   {"MINUS_MINUS", "--", syntax.OperatorToken},

	stringHead:   {"STRING_HEAD", "", syntax.StringToken},
	stringMiddle: {"STRING_MIDDLE", "", syntax.StringToken},
	stringTail:   {"STRING_TAIL", "", syntax.StringToken},
}

func (k kind) text() string { return kinds[k].text }

// startsStatement reports whether k is a keyword that only a statement begins with.
func (k kind) startsStatement() bool {
	switch k {
	case classWord, funWord, varWord, forWord, ifWord, whileWord, printWord, returnWord:
		return true
	default:
		return k.isExtensionKeyword()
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
	return k.isOperand() || k == superWord || k == leftParen || k == bang || k == minus || k == placeholder ||
		k == leftBracket || k == stringHead
}

func (k kind) isKeyword() bool { return andWord <= k && k <= switchWord }

func (k kind) isExtensionKeyword() bool { return breakWord <= k && k <= switchWord }

func (k kind) isStringPart() bool { return stringHead <= k && k <= stringTail }

// assigns reports whether k is `=`, or a compound assignment such as `+=`.
func (k kind) assigns() bool { return k == equal || plusEqual <= k && k <= percentEqual }

// endsItems reports whether a list of statements or methods ends at a token of this kind.
func (k kind) endsItems() bool { return k == rightBrace || k == endOfFile || k == halt }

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
