package lox

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"lectern/analysis/foreign"
	"lectern/analysis/source"
)

// These are the Extents of the rows in foreign.go. Each is given the text from a
// possible construct's start, and returns its length, or 0 if it is not one.

// longestHead bounds the search for the end of a part that has no block in it.
const longestHead = 1024

// findInGroup returns the first token after the text's own first that is outside any
// parentheses and passes a test. It gives up, with endOfFile, at the statement's end.
func findInGroup(text string, test func(token) bool) token {
	depth := 0
	for t := scanCode(text, scan(text, 0).end); t.start < longestHead; t = scanCode(text, t.end) {
		if depth == 0 && test(t) {
			return t
		}
		depth += t.parenthesisStep()
		if depth < 0 || t.kind.endsStatement() {
			break
		}
	}
	return token{}
}

func ofKind(k kind) func(token) bool { return func(t token) bool { return t.kind == k } }

// throughColon takes the `? a :` of a conditional expression, with any other inside it.
func throughColon(text string) int {
	open := 1
	colon := findInGroup(text, func(t token) bool {
		open += strings.Count(text[t.start:min(t.start+1, t.end)], "?") - strings.Count(text[t.start:min(t.start+1, t.end)], ":")
		return open == 0
	})
	return int(colon.end)
}

// restOfGroup takes the text up to the `)` that closes the group around it.
func restOfGroup(text string) int { return int(findInGroup(text, ofKind(rightParen)).start) }

// throughBlock takes the text up to the end of the first block.
func throughBlock(text string) int {
	open := findInGroup(text, ofKind(leftBrace))
	if length := foreign.Bracketed(text[open.start:]); open.kind == leftBrace && length > 0 {
		return int(open.start) + length
	}
	return 0
}

func lambda(text string) int {
	if scanCode(text, scan(text, 0).end).kind != leftParen {
		return 0
	}
	return throughBlock(text)
}

func doLoop(text string) int {
	end := throughBlock(text)
	if after := scanCode(text, int32(end)); end > 0 && after.kind == whileWord {
		return source.LineEnd(text, int(after.end))
	}
	return end
}

// mapLiteral takes braces that are empty, or that start with a key and a `:`.
func mapLiteral(text string) int {
	key := scanCode(text, int32(strings.IndexByte(text, '{'))+1)
	if key.kind != rightBrace && !strings.HasPrefix(text[scan(text, key.end).start:], ":") {
		return 0
	}
	return foreign.Bracketed(text)
}

// step takes `++` or `--`, but not in `a ++ b`, where a key has bounced.
func step(text string) int {
	if after := scan(text, 2); strings.HasPrefix(text[2:], " ") && after.start == 3 && after.kind.startsExpression() {
		return 0
	}
	return 2
}

func wordBeforeCall(text string) int {
	word := scan(text, 0)
	if name := scan(text, word.end); name.kind != identifier || scan(text, name.end).kind != leftParen {
		return 0
	}
	return int(word.end)
}

func commaBetweenVariables(text string) int {
	if scanCode(text, 1).kind != identifier || findInGroup(text, ofKind(semicolon)).kind != semicolon {
		return 0
	}
	return len(",")
}

func colonBeforeBlock(text string) int {
	if int(scanCode(text, 1).start) < source.LineEnd(text[:min(len(text), longestHead)], 0) {
		return 0
	}
	return len(":")
}

// hashComment leaves a line with a brace alone, since the brace is paired already.
func hashComment(text string) int {
	length := foreign.RestOfLine(text)
	if strings.ContainsAny(text[:length], "{}") {
		return 0
	}
	return length
}

// escapedString takes a string that Lox ends at a `\"`, and that ends later on its line.
func escapedString(text string) int {
	if t := scan(text, 0); t.kind != stringLiteral || !strings.HasSuffix(text[:t.end], `\"`) {
		return 0
	}
	line := text[:source.LineEnd(text[:min(len(text), longestHead)], 0)]
	inside, _, isClosed := strings.Cut(strings.NewReplacer(`\\`, "__", `\"`, "__").Replace(line[1:]), `"`)
	if !isClosed {
		return 0
	}
	return len(inside) + len(`""`)
}

// interpolatedString takes a string that Lox ends at a quote inside a `${ }`.
func interpolatedString(text string) int {
	plain := scan(text, 0)
	if plain.kind != stringLiteral || !strings.Contains(text[:plain.end], "${") {
		return 0
	}
	s := scanner{text: text[:min(len(text), longestHead)], enabled: interpolationExtension}
	if whole := s.wholeString(0); whole.kind == stringLiteral && whole.end > plain.end {
		return int(whole.end)
	}
	return 0
}

// bareFraction takes `.5`.
func bareFraction(text string) int {
	if end := digitsEnd(text, 1); end > 1 {
		return end
	}
	return 0
}

// trailingPoint takes `5.`, unless a property's name follows.
func trailingPoint(text string) int {
	end := digitsEnd(text, 0)
	if after := scan(text, int32(end)+1); end == 0 || !strings.HasPrefix(text[end:], ".") || after.kind == identifier || after.kind == number {
		return 0
	}
	return end + len(".")
}

// numberWithLetters takes `0xFF`, `1e3` or `2nd`.
func numberWithLetters(text string) int {
	first := scan(text, 0)
	if next := scan(text, first.end); first.kind == number && next.kind == identifier && next.start == first.end {
		return int(next.end)
	}
	return 0
}

func nonASCIIName(text string) int {
	inName := func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || r == '_' }
	name := text[:len(text)-len(strings.TrimLeftFunc(text, inName))]
	if utf8.RuneCountInString(name) == len(name) {
		return 0
	}
	return len(name)
}
