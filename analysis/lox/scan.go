package lox

import (
	"iter"
	"strings"
	"unicode/utf8"

	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

type tokens = iter.Seq[syntax.Token]

// scanWith yields the tokens of a text in which some extensions are on.
func scanWith(enabled lang.ExtensionSet, text string) tokens {
	return func(yield func(syntax.Token) bool) {
		s := scanner{text: text, enabled: enabled}
		for t := s.scan(int32(source.CodeStart(text))); t.kind != endOfFile; t = s.scan(t.end) {
			if !yield(syntax.Token{Class: kinds[t.kind].class, Span: t.span(), Kind: kinds[t.kind].name}) {
				return
			}
		}
	}
}

// scan returns the first token of plain Lox at or after an offset. It has no state, so the
// parser can go back to any token.
func scan(text string, offset int32) token {
	start := source.SkipSpace(text, int(offset))
	if start >= len(text) {
		return token{kind: endOfFile, start: int32(start), end: int32(start)}
	}
	c, end := text[start], start+1
	k := firstBytes[c]
	switch k {
	case bang, equal, greater, less:
		if end < len(text) && text[end] == '=' {
			k, end = k+1, end+1
		}
	case slash:
		if end < len(text) && text[end] == '/' {
			k, end = comment, source.LineEnd(text, end)
		}
	case stringLiteral:
		if length := strings.IndexByte(text[end:], '"'); length >= 0 {
			end += length + 1
		} else {
			k, end = openString, len(text)
		}
	case endOfFile:
		switch {
		case isDigit(c):
			k, end = number, numberEnd(text, end)
		case source.IsWordByte(c):
			for end < len(text) && source.IsWordByte(text[end]) {
				end++
			}
			k = wordKind(text[start:end])
		default:
			_, size := utf8.DecodeRuneInString(text[start:])
			k, end = badCharacter, start+size
		}
	default:
	}
	return token{kind: k, start: int32(start), end: int32(end)}
}

// scanCode is scan without comments.
func scanCode(text string, offset int32) token {
	t := scan(text, offset)
	for t.kind == comment {
		t = scan(text, t.end)
	}
	return t
}

// firstBytes holds the kind that each punctuation mark begins.
var firstBytes = [256]kind{
	'(': leftParen, ')': rightParen, '{': leftBrace, '}': rightBrace, ',': comma, '.': dot, ';': semicolon,
	'-': minus, '+': plus, '/': slash, '*': star, '!': bang, '=': equal, '>': greater, '<': less,
	'"': stringLiteral,
}

func isDigit(c byte) bool { return c-'0' < 10 }

func numberEnd(text string, at int) int {
	at = digitsEnd(text, at)
	if at+1 < len(text) && text[at] == '.' && isDigit(text[at+1]) {
		return digitsEnd(text, at+1)
	}
	return at
}

func digitsEnd(text string, at int) int {
	for at < len(text) && isDigit(text[at]) {
		at++
	}
	return at
}

func wordKind(word string) kind {
	switch word {
	case "and":
		return andWord
	case "class":
		return classWord
	case "else":
		return elseWord
	case "false":
		return falseWord
	case "for":
		return forWord
	case "fun":
		return funWord
	case "if":
		return ifWord
	case "nil":
		return nilWord
	case "or":
		return orWord
	case "print":
		return printWord
	case "return":
		return returnWord
	case "super":
		return superWord
	case "this":
		return thisWord
	case "true":
		return trueWord
	case "var":
		return varWord
	case "while":
		return whileWord
	}
	return identifier
}
