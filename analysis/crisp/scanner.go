package crisp

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

type tokenKind uint8

const (
	tokenEnd tokenKind = iota
	tokenComment
	tokenOpen
	tokenClose
	tokenDot
	tokenMark // ' ` , or ,@
	tokenInt
	tokenFloat
	tokenBool
	tokenSymbol
	tokenRun // several atoms: see run.go
	tokenString
	tokenUnclosedString
)

var tokenDescriptions = [...]syntax.Token{
	tokenComment:        {Class: syntax.CommentToken, Kind: "COMMENT"},
	tokenOpen:           {Class: syntax.OpenToken, Kind: "LEFT_PAREN"},
	tokenClose:          {Class: syntax.CloseToken, Kind: "RIGHT_PAREN"},
	tokenDot:            {Class: syntax.PunctuationToken, Kind: "DOT"},
	tokenMark:           {Class: syntax.OperatorToken, Kind: "QUOTE_MARK"},
	tokenInt:            {Class: syntax.NumberToken, Kind: "INT"},
	tokenFloat:          {Class: syntax.NumberToken, Kind: "FLOAT"},
	tokenBool:           {Class: syntax.KeywordToken, Kind: "BOOL"},
	tokenSymbol:         {Class: syntax.NameToken, Kind: "SYMBOL"},
	tokenString:         {Class: syntax.StringToken, Kind: "STRING"},
	tokenUnclosedString: {Class: syntax.StringToken, Kind: "UNCLOSED_STRING"},
}

type token struct {
	kind tokenKind
	// length is for a `(` whose list may be left unread. It counts the list's tokens. See [measure].
	length uint16
	span   source.Span
}

// scan is [lang.Language.Scan].
func scan(text string) iter.Seq[syntax.Token] {
	return func(yield func(syntax.Token) bool) {
		for t := tokenAt(text, source.CodeStart(text)); t.kind != tokenEnd; t = tokenAt(text, int(t.span.End)) {
			described := tokenDescriptions[t.kind]
			described.Span = t.span
			if t.kind == tokenSymbol && isKeyword(text[t.span.Start:t.span.End]) {
				described.Class = syntax.KeywordToken
			}
			if !yield(described) {
				return
			}
		}
	}
}

// tokenAt returns the first token at or after an offset.
func tokenAt(text string, start int) token {
	start = skipBlanks(text, start)
	if start >= len(text) {
		return token{kind: tokenEnd, span: source.SpanOf(start, start)}
	}
	kind, end := tokenMark, start+1
	switch c := text[start]; {
	case !isDelimiter[c] && (c < utf8.RuneSelf && c != '#' || spaceWidth(text, start) == 0 && !isLanguageLine(text, start)):
		for end < len(text) && !isDelimiter[text[end]] && (text[end] < utf8.RuneSelf || spaceWidth(text, end) == 0) {
			end++
		}
		kind = tokenSymbol
		if mayStartLiteral[c] {
			kind = atomKind(text[start:end])
		}
	case parentheses[c] != tokenEnd:
		kind = parentheses[c]
	case c == ';' || c == '#':
		kind, end = tokenComment, source.LineEnd(text, start)
	case c == '"':
		kind, end = stringEnd(text, end)
	case c == ',' && strings.HasPrefix(text[end:], "@"):
		end++
	case c == '\'' || c == '`' || c == ',':
	default:
		return tokenAt(text, skipSpace(text, start))
	}
	return token{kind: kind, span: source.SpanOf(start, end)}
}

// scanCommon does the work of tokenAt for parentheses and atoms in ASCII, which are nearly
// all tokens, in half the time. It stops at any other, or when it has filled its slice.
// Inlined, its loop would run short of registers.
//
//go:noinline
func scanCommon(text string, at int, tokens []token) (next, count int) {
	for at < len(text) && count < len(tokens) {
		c, end := text[at], at+1
		kind := commonKinds[c]
		switch {
		case kind == tokenSymbol:
			for end < len(text) && isPlain[text[end]] {
				end++
			}
			if end < len(text) && !isDelimiter[text[end]] {
				return at, count
			}
			if mayStartLiteral[c] {
				kind = atomKind(text[at:end])
			}
		case kind != tokenEnd: // a parenthesis
		case c == ' ' || c == '\n':
			at = skipBlanks(text, end)
			continue
		default:
			return at, count
		}
		tokens[count] = token{kind: kind, span: source.SpanOf(at, end)}
		at, count = end, count+1
		if at < len(text) && text[at] == ' ' { // most atoms have one after them
			at++
		}
	}
	return at, count
}

// commonKinds holds the kind that each byte starts, if scanCommon can read that, and else tokenEnd. Any atom counts as a symbol.
var commonKinds = func() [256]tokenKind {
	table := parentheses
	for c, isAtom := range isPlain {
		if isAtom {
			table[c] = tokenSymbol
		}
	}
	return table
}()

// isPlain says which bytes are part of an atom wherever they stand. A `#` may start `#lang`.
var isPlain = func() (table [256]bool) {
	for c := range utf8.RuneSelf {
		table[c] = !isDelimiter[c] && c != '#'
	}
	return table
}()

// parentheses holds the kinds of those two bytes, and tokenEnd for any other.
var parentheses = [256]tokenKind{'(': tokenOpen, ')': tokenClose}

// isDelimiter says which bytes of ASCII end an atom.
var isDelimiter = [256]bool{
	'(': true, ')': true, '"': true, ';': true, '\'': true, '`': true, ',': true,
	' ': true, '\t': true, '\n': true, '\v': true, '\f': true, '\r': true,
}

// mayStartLiteral says which bytes can start an atom that is not a symbol.
var mayStartLiteral = [256]bool{
	'0': true, '1': true, '2': true, '3': true, '4': true, '5': true, '6': true, '7': true, '8': true, '9': true,
	'-': true, '.': true, '#': true, 't': true, 'f': true,
}

// skipBlanks skips the usual white space.
func skipBlanks(text string, at int) int {
	for at < len(text) && (text[at] == ' ' || text[at] == '\n') {
		at++
	}
	return at
}

// isLanguageLine reports whether an offset is at a `#lang sicp` that has its line to itself.
// DrRacket needs it at the top of SICP's programs. Here it is a comment.
func isLanguageLine(text string, at int) bool {
	if !strings.HasPrefix(text[at:], "#lang") {
		return false
	}
	before := strings.TrimRight(strings.TrimPrefix(text[:at], source.ByteOrderMark), " \t")
	if before != "" && !strings.HasSuffix(before, "\n") && !strings.HasSuffix(before, "\r") {
		return false
	}
	code, _, _ := strings.Cut(text[at:source.LineEnd(text, at)], ";")
	return slices.Equal(strings.Fields(code), []string{"#lang", "sicp"})
}

func skipSpace(text string, at int) int {
	for at < len(text) {
		width := 1
		if text[at] != ' ' {
			width = spaceWidth(text, at)
		}
		if width == 0 {
			break
		}
		at += width
	}
	return at
}

// spaceWidth returns the size of the white space character at an offset, or 0.
// Unicode's spaces count, so text pasted from a web page reads as it looks.
func spaceWidth(text string, at int) int {
	if c := text[at]; c < utf8.RuneSelf {
		if c == ' ' || '\t' <= c && c <= '\r' {
			return 1
		}
	} else if r, size := utf8.DecodeRuneInString(text[at:]); unicode.IsSpace(r) {
		return size
	}
	return 0
}

func endsAtom(text string, at int) bool {
	return at == len(text) || isDelimiter[text[at]] || spaceWidth(text, at) > 0
}

func stringEnd(text string, at int) (tokenKind, int) {
	for ; at < len(text); at++ {
		switch text[at] {
		case '"':
			return tokenString, at + 1
		case '\\':
			at++
		}
	}
	return tokenUnclosedString, len(text)
}

func atomKind(atom string) tokenKind {
	switch atom {
	case "":
		return tokenSymbol
	case ".":
		return tokenDot
	case "true", "false", "#t", "#f":
		return tokenBool
	}
	if atom[0] > '9' {
		return tokenSymbol // digits, `-` and `.` all come before it in ASCII
	}
	kind := tokenInt
	rest, digits := cutDigits(strings.TrimPrefix(atom, "-"))
	if fraction, dotted := strings.CutPrefix(rest, "."); dotted {
		var more int
		rest, more = cutDigits(fraction)
		kind, digits = tokenFloat, digits+more
	}
	if digits > 0 && len(rest) > 1 && (rest[0] == 'e' || rest[0] == 'E') {
		rest = rest[1:]
		if rest[0] == '+' || rest[0] == '-' {
			rest = rest[1:]
		}
		rest, digits = cutDigits(rest)
		kind = tokenFloat
	}
	if digits == 0 || rest != "" {
		return tokenSymbol
	}
	return kind
}

func cutDigits(text string) (rest string, count int) {
	for count < len(text) && '0' <= text[count] && text[count] <= '9' {
		count++
	}
	return text[count:], count
}
