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
	span source.Span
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
	for start < len(text) && text[start] == ' ' {
		start++
	}
	if start == len(text) {
		return token{tokenEnd, source.SpanOf(start, start)}
	}
	kind, end := tokenMark, start+1
	switch c := text[start]; {
	case c == '(':
		kind = tokenOpen
	case c == ')':
		kind = tokenClose
	case c == ';' || c == '#' && isLanguageLine(text, start):
		kind, end = tokenComment, source.LineEnd(text, start)
	case c == '"':
		kind, end = stringEnd(text, end)
	case c == ',' && strings.HasPrefix(text[end:], "@"):
		end++
	case c == '\'' || c == '`' || c == ',':
	case !isPlain(c) && spaceWidth(text, start) > 0:
		return tokenAt(text, skipSpace(text, start))
	default:
		for end < len(text) && (isPlain(text[end]) || text[end] != ' ' && text[end] != ')' && !endsAtom(text, end)) {
			end++
		}
		kind = atomKind(text[start:end])
	}
	return token{kind, source.SpanOf(start, end)}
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

// isPlain is a quick test for the bytes that most atoms are made of: letters, digits and signs.
func isPlain(c byte) bool { return 'a' <= c && c <= '~' || '-' <= c && c <= ':' }

func endsAtom(text string, at int) bool {
	if at == len(text) {
		return true
	}
	switch text[at] {
	case '(', ')', '"', ';', '\'', '`', ',':
		return true
	}
	return spaceWidth(text, at) > 0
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
