package foreign

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// longestConstruct bounds the search for a closing quote or bracket.
const longestConstruct = 16 << 10

// The Patterns of such as `0xFF`, `1e3` and `2x`, and of such as `café`.
const (
	NumberWithLetters = `\d+(?:\.\d+)?[a-zA-Z_]\w*`
	NameWithAccents   = `\w*(?:[^[:ascii:]\PL]|\pM)[\pL\pM\w]*`
)

// RestOfLine is the Extent of a line comment.
func RestOfLine(text string) int { return source.LineEnd(text, 0) }

// BlockComment is the Extent of a comment such as `/* */` or `#| |#`, whose end is
// its start reversed. One that holds another ends with the outer one. If the outer
// one has no end, it ends as in C, at the first; and with no end at all, with the text.
func BlockComment(text string) int {
	const deepest = 8
	open, end := text[:2], text[1:2]+text[:1]
	depth, at, firstEnd := 1, len(open), len(text)
	for depth > 0 {
		inside, _, found := strings.Cut(text[at:], end)
		if !found || depth > deepest || at > firstEnd+longestConstruct {
			return firstEnd
		}
		depth += strings.Count(inside, open) - 1
		at += len(inside) + len(end)
		firstEnd = min(firstEnd, at)
	}
	return at
}

// CurlyQuotes are the quotes that word processors put at the start of a string.
var CurlyQuotes = []string{"“", "„", "”", "‘"}

// Quoted is the Extent of a string in single, back or curly quotes that ends on its line.
func Quoted(text string) int {
	open, size := utf8.DecodeRuneInString(text)
	closers := "”“\""
	if strings.ContainsRune("'`‘", open) {
		closers = string(open) + "’"
	}
	line := text[:source.LineEnd(text[:min(len(text), longestConstruct)], 0)]
	at := strings.IndexAny(line[size:], closers)
	if at < 0 {
		return 0
	}
	_, closerSize := utf8.DecodeRuneInString(line[size+at:])
	return size + at + closerSize
}

// Requote returns the fix that gives a [Quoted] string plain double quotes, if it holds none.
func Requote(at source.Location) []diag.Fix {
	quoted := []rune(at.File.Slice(at.Span))
	content := string(quoted[1 : len(quoted)-1])
	if strings.ContainsAny(content, "\"\uFFFD") {
		return nil
	}
	return diag.Offer("Change to `\"` quotes", source.Edit{Span: at.Span, Text: `"` + content + `"`})
}

// Bracketed is the Extent of text up to the bracket that closes its first `(`, `[` or `{`.
// It passes over strings and `//` comments.
func Bracketed(text string) int {
	depth, inString := 0, false
	for i := 0; i < min(len(text), longestConstruct); i++ {
		switch c := text[i]; {
		case c == '"':
			inString = !inString
		case inString:
		case strings.HasPrefix(text[i:], "//"):
			i = source.LineEnd(text, i)
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
			if depth <= 0 {
				return i + 1
			}
		}
	}
	return 0
}

// lookAlike returns a row for the character that starts a text, if it looks like ASCII and is not.
func lookAlike(text string) *Row {
	const fullWidthOffset = '！' - '!'
	r, _ := utf8.DecodeRuneInString(text)
	if r < utf8.RuneSelf && r != '\v' && r != '\f' {
		return nil
	}
	row := &Row{Role: Syntax, Written: []string{string(r)}, Certain: true, Help: "it often comes with text pasted from a web page"}
	row.Meant = map[rune]string{'−': "-", '–': "-", '—': "-", '×': "*", '·': "*", '÷': "/", '≠': "!=", '≤': "<=", '≥': ">=", '\u037E': ";"}[r]
	if '！' <= r && r <= '～' && !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '＂' {
		row.Meant = string(r - fullWidthOffset)
	}
	switch {
	case row.Meant != "":
		row.Message = fmt.Sprintf("this is the character %#U, not `%s`", r, row.Meant)
	case r == '\u00A0':
		run := text[:len(text)-len(strings.TrimLeft(text, "\u00A0 "))] // pasted indentation has many
		row.Written[0], row.Meant = run, strings.ReplaceAll(run, "\u00A0", " ")
		row.Message = "this is a non-breaking space (U+00A0), not a plain one"
	case unicode.IsSpace(r):
		row.Meant, row.Message = " ", fmt.Sprintf("this looks like a space, but is the character %U", r)
	case unicode.Is(unicode.Cf, r):
		row.Message = fmt.Sprintf("this is the invisible character %U", r)
	default:
		return nil
	}
	return row
}
