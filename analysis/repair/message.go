package repair

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// Describe returns the plain error for the mistake that a repair undoes, with the repair
// as its fix: a token is missing, is extra, or is the wrong one. A language may say more.
func Describe(file *source.File, edits ...source.Edit) diag.Diagnostic {
	edits = slices.DeleteFunc(slices.Clone(edits), func(e source.Edit) bool { return e.Text == file.Slice(e.Span) })
	first, written := edits[0], file.Slice(edits[0].Span)
	d := diag.Diagnostic{Code: diag.Syntax, Location: file.At(first.Span)}
	switch {
	case written == "":
		added := ""
		for _, e := range edits {
			added += spaced(added, e.Text)
		}
		added = Quote(strings.TrimSpace(added))
		d.Message, d.Hint = fmt.Sprintf("%s `%s` is missing here", articleOf(first.Text), first.Text), "add "+added+" here"
		d.Fixes = Fix(file, "Add "+added, edits...)
	case first.Text == "":
		d.Message, d.Fixes = Quote(written)+" does not belong here", Fix(file, "Remove "+Quote(written), edits...)
		switch written {
		case "(", "{":
			d.Message = "this " + Quote(written) + " is never closed"
		case ")", "}":
			d.Message = "this " + Quote(written) + " is one too many"
		}
	default:
		d.Message = fmt.Sprintf("expected `%s`, but found %s", first.Text, Quote(written))
		d.Fixes = Fix(file, "Change to "+Quote(first.Text), edits...)
	}
	return d
}

// Misspelt is Describe for a name that is meant as a keyword.
func Misspelt(file *source.File, e source.Edit) diag.Diagnostic {
	d := Describe(file, e)
	d.Message, d.Help = Quote(file.Slice(e.Span))+" is not a keyword", fmt.Sprintf("did you mean `%s`?", e.Text)
	return d
}

// Meaningless returns the error for a character that starts no token of the language with this title.
func Meaningless(at source.Location, language string) diag.Diagnostic {
	text := at.File.Slice(at.Span)
	d := diag.Diagnostic{Code: diag.Syntax, Location: at, Message: Quote(text) + " means nothing in " + language}
	if !utf8.ValidString(text) || text[0] == 0 {
		d.Help = "a program must be text, saved as UTF-8"
	}
	return d
}

func articleOf(token string) string {
	if strings.ContainsAny(token[:1], "aeio=") {
		return "an"
	}
	return "a"
}

// Quote names the text of a token as a message does.
func Quote(text string) string {
	const longest = 40
	switch r, size := utf8.DecodeRuneInString(text); {
	case r == utf8.RuneError && size == 1:
		return fmt.Sprintf("the byte 0x%02X", text[0])
	case !unicode.IsGraphic(r):
		return fmt.Sprintf("the character %U", r)
	case r == '`':
		return "a backtick"
	default:
		return "`" + diag.Abridge(text, longest) + "`"
	}
}

// Label returns a list of one label.
func Label(file *source.File, span source.Span, message string) []diag.Label {
	return []diag.Label{{Location: file.At(span), Message: message}}
}
