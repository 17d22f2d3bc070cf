package kaleidoscope

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// A lexer lists the tokens that the grammar sees. It reports text that is no
// token, and passes on what was most likely meant.
type lexer struct {
	*parser
	*scanner
	// reported holds the index of the diagnostic for each foreign character or
	// name, so that a pasted text has one error for each, with one fix for all.
	reported map[string]int
}

// The lexer works in batches, so that the rest of a file that is too deep is never
// read. It stays a margin ahead of the parser, which looks at neighbouring tokens.
const batch, margin = 1 << 16, 8

// tokenizeTo makes sure that the token at an index is listed, or else the last one.
func (p *parser) tokenizeTo(index int) {
	if p.lexer != nil && index+margin >= len(p.tokens) {
		p.lexer.list(index + batch)
	}
}

// list adds tokens until there are this many. At the end it detaches the lexer from the parser.
func (l *lexer) list(count int) {
	p := l.parser
	for len(p.tokens) < count {
		t := l.next()
		keep := true
		switch t.kind {
		case tokenComment:
			p.tree.Comments = append(p.tree.Comments, t.span)
			continue
		case tokenNumber:
			keep = l.checkNumber(&t)
		case tokenName:
			l.checkName(&t)
		case tokenOperator:
			keep = l.checkOperator(t)
		case tokenInvalid:
			keep = l.mend(&t)
		}
		if !keep {
			l.flags |= t.flags
			continue
		}
		if listed := len(p.tokens); listed == cap(p.tokens) {
			// Grow once, by what the rest needs at this density.
			p.tokens = slices.Grow(p.tokens, int(int64(listed)*int64(len(l.text)-l.offset)/int64(l.offset+1))+listed/16)
		}
		if p.tokens = append(p.tokens, t); t.kind == tokenEnd {
			p.lexer = nil
			return
		}
	}
}

func (l *lexer) checkNumber(t *token) (keep bool) {
	text := l.tree.File.Slice(t.span)
	d := diag.Diagnostic{Code: diag.Syntax}
	switch {
	case text == ".":
		d.Message, d.Help = "a `.` can only be part of a number", "there are no fields or methods: every value is a number"
	case strings.Count(text, ".") > 1:
		d.Message, d.Help = "this number has more than one dot", "write it as `7`, `7.5` or `.5`"
	case strings.HasSuffix(text, "."):
		d.Message, d.Hint = "a dot in a number needs a digit after it", "add a digit, or remove the dot"
		d.Fixes = []diag.Fix{{Title: "Add `0`", Edits: []source.Edit{source.Insert(t.span.End, "0")}, Safe: true}}
	default:
		return true
	}
	t.flags |= mended
	l.tree.Report(t.span, d)
	if text == "." {
		l.blame(t)
	}
	return text != "."
}

// blame marks a neighbour of text that is dropped, since the grammar may miss it.
func (l *lexer) blame(dropped *token) {
	if dropped.is(startsLine) {
		dropped.flags |= mended // passed on to the next token
	} else {
		l.tokens[len(l.tokens)-1].flags |= mended
	}
}

func (l *lexer) checkName(t *token) {
	if text := l.tree.File.Slice(t.span); utf8.RuneCountInString(text) != len(text) {
		t.flags |= mended
		l.reportOnce(text, t.span, diag.Diagnostic{
			Message: fmt.Sprintf("the name `%s` has a letter that is not ASCII", text),
			Help:    "a name is made of `a` to `z`, `A` to `Z`, digits and `_`",
		})
	}
}

// checkOperator skips and reports another language's comment. Its two
// characters are operators if the program has declared the second as a prefix.
func (l *lexer) checkOperator(t token) (keep bool) {
	if last := len(l.tokens) - 1; last >= 0 && (l.tokens[last].kind == tokenUnary || l.tokens[last].kind == tokenBinary) {
		l.everPrefix[t.char] = l.everPrefix[t.char] || l.tokens[last].kind == tokenUnary
		return true
	}
	rest := l.text[t.span.Start:]
	if !strings.HasPrefix(rest, "//") && !strings.HasPrefix(rest, "/*") || l.everPrefix[rest[1]] {
		return true
	}
	opener := source.Span{Start: t.span.Start, End: t.span.Start + 2}
	d := diag.Diagnostic{
		Code:    diag.UnknownOperator,
		Message: fmt.Sprintf("`%s` does not start a comment in Kaleidoscope", rest[:2]),
		Help:    "a comment starts with `#` and runs to the end of its line",
	}
	l.offset = source.LineEnd(l.text, l.offset)
	switch {
	case rest[1] == '*':
		l.offset = len(l.text)
		if length := strings.Index(rest[2:], "*/"); length >= 0 {
			l.offset = int(opener.End) + length + len("*/")
		}
	case t.is(startsLine) || l.tokens[len(l.tokens)-1].kind == tokenSemicolon:
		d.Fixes = []diag.Fix{{Title: "Change to `#`", Edits: []source.Edit{{Span: opener, Text: "#"}}, Safe: true}}
	default:
		// It may as well be a doubled or a whole-number division.
		d.Help += "; division is a single `/`"
		l.blame(&t)
	}
	l.tree.Report(opener, d)
	return false
}

// mend reports a run of one foreign character. It is kept only if it stands for an operator.
func (l *lexer) mend(t *token) (keep bool) {
	text := l.tree.File.Slice(t.span)
	r, size := utf8.DecodeRuneInString(text)
	d := diag.Diagnostic{Message: fmt.Sprintf("the character %#U has no meaning in Kaleidoscope", r)}
	var meant string
	switch {
	case r == utf8.RuneError && size == 1:
		d.Message, d.Help = fmt.Sprintf("the byte 0x%02X is not valid UTF-8", text[0]), "save the file as UTF-8"
	case strings.ContainsRune("“”„‘’", r):
		if length := strings.IndexAny(l.text[l.offset:min(l.offset+longestString, len(l.text))], "”’\n\r"); length >= 0 {
			if closer, size := utf8.DecodeRuneInString(l.text[l.offset+length:]); !unicode.IsSpace(closer) {
				l.offset += length + size
			}
		}
		t.kind, t.span.End, t.flags = tokenNumber, int32(l.offset), t.flags|mended
		l.tree.Report(t.span, noStrings(diag.Syntax))
		return true
	case unicode.IsSpace(r) || unicode.Is(unicode.Cf, r):
		d.Message, meant = fmt.Sprintf("%U looks like white space, but is not", r), " "
	case strings.ContainsRune("−–—", r):
		meant = "-"
	case strings.ContainsRune("×·", r):
		meant = "*"
	case r == '÷':
		meant = "/"
	}
	if meant != "" {
		d.Help = "it often comes with text pasted from a web page"
		edit := source.Edit{Span: t.span, Text: strings.Repeat(meant, len(text)/size)}
		d.Fixes = []diag.Fix{{Title: fmt.Sprintf("Change each to `%s`", meant), Edits: []source.Edit{edit}, Safe: true}}
	}
	l.reportOnce(text[:size], t.span, d)
	if meant == "" {
		l.blame(t)
	}
	if meant == "" || meant == " " {
		return false
	}
	t.kind, t.char, t.flags = tokenOperator, meant[0], t.flags|mended
	return true
}

func (l *lexer) reportOnce(key string, span source.Span, d diag.Diagnostic) {
	index, seen := l.reported[key]
	if !seen {
		d.Code, l.reported[key] = diag.Syntax, len(l.tree.Diagnostics)
		l.tree.Report(span, d)
	} else if d.Fixes != nil {
		fix := &l.tree.Diagnostics[index].Fixes[0]
		fix.Edits = append(fix.Edits, d.Fixes[0].Edits...)
	}
}
