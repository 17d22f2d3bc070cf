package kaleidoscope

import (
	"iter"
	"math"
	"unicode"
	"unicode/utf8"

	"lectern/analysis/repair"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

type kind uint8

const (
	tokenEnd kind = iota
	tokenInvalid
	tokenComment
	tokenName
	tokenNumber
	tokenOperator
	tokenOpen
	tokenClose
	tokenComma
	tokenSemicolon
	tokenDef
	tokenExtern
	tokenIf
	tokenThen
	tokenElse
	tokenFor
	tokenIn
	tokenVar
	tokenUnary
	tokenBinary
)

var kinds = [...]struct {
	name     string
	spelling string // empty if it varies
	class    syntax.TokenClass
}{
	tokenEnd:       {"EOF", "", syntax.InvalidToken},
	tokenInvalid:   {"INVALID", "", syntax.InvalidToken},
	tokenComment:   {"COMMENT", "", syntax.CommentToken},
	tokenName:      {"NAME", "", syntax.NameToken},
	tokenNumber:    {"NUMBER", "", syntax.NumberToken},
	tokenOperator:  {"OPERATOR", "", syntax.OperatorToken},
	tokenOpen:      {"LEFT_PAREN", "(", syntax.OpenToken},
	tokenClose:     {"RIGHT_PAREN", ")", syntax.CloseToken},
	tokenComma:     {"COMMA", ",", syntax.PunctuationToken},
	tokenSemicolon: {"SEMICOLON", ";", syntax.PunctuationToken},
	tokenDef:       {"DEF", "def", syntax.KeywordToken},
	tokenExtern:    {"EXTERN", "extern", syntax.KeywordToken},
	tokenIf:        {"IF", "if", syntax.KeywordToken},
	tokenThen:      {"THEN", "then", syntax.KeywordToken},
	tokenElse:      {"ELSE", "else", syntax.KeywordToken},
	tokenFor:       {"FOR", "for", syntax.KeywordToken},
	tokenIn:        {"IN", "in", syntax.KeywordToken},
	tokenVar:       {"VAR", "var", syntax.KeywordToken},
	tokenUnary:     {"UNARY", "unary", syntax.KeywordToken},
	tokenBinary:    {"BINARY", "binary", syntax.KeywordToken},
}

func (k kind) spelling() string { return kinds[k].spelling }

// A token has no more than four fields, so that Go keeps it in registers.
type token struct {
	span source.Span
	kind kind
	char byte // of an operator
	place
}

// A place is what a token's surroundings say of it.
type place struct {
	indent uint8 // the column at which its line starts
	flags  tokenFlags
}

type tokenFlags uint8

const (
	startsLine tokenFlags = 1 << iota
	damaged               // has a lexical error, or is next to one, which is reported already
)

func (t token) is(flags tokenFlags) bool { return t.flags&flags != 0 }

func (t token) isOperator(char byte) bool { return t.kind == tokenOperator && t.char == char }

func (t token) startsDeclaration() bool { return t.kind == tokenDef || t.kind == tokenExtern }

// mayStartOperand counts any operator but a closing bracket, since it may be meant as a prefix.
func (t token) mayStartOperand() bool {
	switch t.kind {
	case tokenName, tokenNumber, tokenOpen, tokenIf, tokenFor, tokenVar:
		return true
	}
	return t.kind == tokenOperator && t.char != '}' && t.char != ']'
}

func (t token) endsOperand() bool {
	return t.kind == tokenName || t.kind == tokenNumber || t.kind == tokenClose
}

// nesting returns what a token adds to the count of open parentheses.
func (t token) nesting() int {
	switch t.kind {
	case tokenOpen:
		return 1
	case tokenClose:
		return -1
	default:
		return 0
	}
}

// touches reports whether nothing stands between a token and the next.
func (t token) touches(next token) bool { return t.span.End == next.span.Start }

// A scanner splits a text into tokens, of which the last is always tokenEnd.
type scanner struct {
	text   string
	offset int
	place  // of the next token
}

func newScanner(text string) *scanner {
	return &scanner{text: text, offset: source.CodeStart(text), place: place{flags: startsLine}}
}

func (s *scanner) next() token {
	text, start := s.text, s.offset
	for start < len(text) && text[start] == ' ' {
		start++
	}
	if start < len(text) && text[start] < ' ' || s.flags&startsLine != 0 {
		start = s.skipLines()
	}
	kind, end := kindAt(text, start)
	t := token{span: source.SpanOf(start, end), kind: kind, place: s.place}
	if kind == tokenOperator {
		t.char = text[start]
	}
	s.offset, s.flags = end, 0
	return t
}

// skipLines returns the end of white space that may hold line breaks, and notes the place there.
func (s *scanner) skipLines() int {
	text, at, lineStart := s.text, s.offset, s.offset
	for ; at < len(text) && (text[at] == ' ' || '\t' <= text[at] && text[at] <= '\r'); at++ {
		if text[at] == '\n' || text[at] == '\r' {
			s.place, lineStart = place{flags: s.flags | startsLine}, at+1
		}
	}
	if s.flags&startsLine != 0 {
		s.indent = uint8(min(repair.ColumnAfter(int(s.indent), text[lineStart:at]), math.MaxUint8))
	}
	return at
}

// kindAt returns the kind and the end of the token that starts at an offset.
func kindAt(text string, start int) (k kind, end int) {
	if start == len(text) {
		return tokenEnd, start
	}
	c, end := text[start], start+1
	switch {
	case isInNumber(c):
		for end < len(text) && isInNumber(text[end]) {
			end++
		}
		return tokenNumber, end
	case c == '#':
		return tokenComment, source.LineEnd(text, start)
	case '!' <= c && c <= '~' && !source.IsWordByte(c):
		return kindSpelled(text[start:end], tokenOperator), end
	}
	end = nameEnd(text, start)
	if end > start {
		return kindSpelled(text[start:end], tokenName), end
	}
	_, size := utf8.DecodeRuneInString(text[start:])
	return tokenInvalid, start + size
}

// nameEnd accepts any letter, so that a name with an accent is one mistake.
func nameEnd(text string, at int) int {
	for at < len(text) {
		if c := text[at]; 'a' <= c && c <= 'z' || c < utf8.RuneSelf && source.IsWordByte(c) {
			at++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		if r < utf8.RuneSelf || !unicode.IsLetter(r) {
			break
		}
		at += size
	}
	return at
}

func kindSpelled(text string, otherwise kind) kind {
	switch text {
	case "(":
		return tokenOpen
	case ")":
		return tokenClose
	case ",":
		return tokenComma
	case ";":
		return tokenSemicolon
	case "def":
		return tokenDef
	case "extern":
		return tokenExtern
	case "if":
		return tokenIf
	case "then":
		return tokenThen
	case "else":
		return tokenElse
	case "for":
		return tokenFor
	case "in":
		return tokenIn
	case "var":
		return tokenVar
	case "unary":
		return tokenUnary
	case "binary":
		return tokenBinary
	}
	return otherwise
}

func isInNumber(c byte) bool { return '0' <= c && c <= '9' || c == '.' }

func scan(text string) iter.Seq[syntax.Token] {
	return func(yield func(syntax.Token) bool) {
		s := newScanner(text)
		for t := s.next(); t.kind != tokenEnd; t = s.next() {
			if !yield(syntax.Token{Class: kinds[t.kind].class, Span: t.span, Kind: kinds[t.kind].name}) {
				return
			}
		}
	}
}
