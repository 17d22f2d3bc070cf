package diag

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fatih/color"

	"lectern/analysis/source"
)

// Colors says whether text is coloured for a terminal.
type Colors bool

// Paint returns text with the attributes, if colours are on.
func (c Colors) Paint(text string, attributes ...color.Attribute) string {
	if !c || text == "" {
		return text
	}
	paint := color.New(attributes...)
	paint.EnableColor()
	return paint.Sprint(text)
}

// Harmless makes a user's text safe to show on one line of a terminal. Control
// characters, invisible ones and bytes that are not UTF-8 become escapes such
// as \x1b, so that they can neither drive the terminal nor hide.
func Harmless(text string) string { return escape(text, "") }

// HarmlessLines is [Harmless] for text that keeps its line feeds and tabs.
func HarmlessLines(text string) string { return escape(text, "\n\t") }

func escape(text, kept string) string {
	var out strings.Builder
	out.Grow(len(text))
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case isHidden(r) && !strings.ContainsRune(kept, r):
			out.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		default:
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	return out.String()
}

func isHidden(r rune) bool {
	const nonJoiner, joiner, firstTag = 0x200C, 0x200D, 0xE0000 // parts of words and emoji
	if r < utf8.RuneSelf {
		return unicode.IsControl(r)
	}
	return r != nonJoiner && r != joiner && r < firstTag && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}

const ellipsis = "..."

// Abridge returns text, with its middle left out if it has more than limit bytes.
func Abridge(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return text[:source.RuneStart(text, limit/2)] + ellipsis + text[source.RuneStart(text, len(text)-limit/2):]
}

// Truncate returns text, with its end left out if it has more than limit bytes.
func Truncate(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return text[:source.RuneStart(text, limit)] + "…"
}

// prose prepares a diagnostic's own words, which may quote a name of any length.
func prose(text string) string {
	const longest = 1000
	return Harmless(Abridge(text, longest))
}
