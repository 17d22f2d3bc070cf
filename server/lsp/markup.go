package lsp

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"go.lsp.dev/protocol"
)

// A page builds documentation as Markdown or as plain text. Whatever is put on
// it stays text: it never becomes a link, an image or HTML.
type page struct {
	kind   protocol.MarkupKind
	blocks []string
}

func (p *page) code(language, text string) {
	if p.kind == protocol.MarkupKindMarkdown {
		fence := "```"
		for strings.Contains(text, fence) {
			fence += fence
		}
		text = fence + language + "\n" + text + "\n" + fence
	}
	p.blocks = append(p.blocks, text)
}

// prose adds text in which code may stand between backticks.
func (p *page) prose(text string) {
	if text == "" {
		return
	}
	if p.kind == protocol.MarkupKindMarkdown {
		lines := strings.Split(strings.ReplaceAll(text, "\r", "\n"), "\n")
		text = strings.Join(each(lines, escapeLine), "\n")
	}
	p.blocks = append(p.blocks, text)
}

func (p *page) content() *protocol.MarkupContent {
	return &protocol.MarkupContent{Kind: p.kind, Value: strings.Join(p.blocks, "\n\n")}
}

// documentation returns prose as the optional text or markup of many answers.
// The library names that union after one of its uses.
func documentation(kind protocol.MarkupKind, text string) protocol.InlayHintTooltip {
	if text == "" {
		return nil
	}
	if kind != protocol.MarkupKindMarkdown {
		return protocol.String(text)
	}
	p := page{kind: kind}
	p.prose(text)
	return p.content()
}

// escapeLine escapes what Markdown would act on, but for code spans. Some editors
// show the backslashes, so harmless punctuation is left alone.
func escapeLine(line string) string {
	line = strings.TrimLeft(line, " \t")
	var out strings.Builder
	for at := 0; at < len(line); at++ {
		if span := codeSpan(line, at); span != "" {
			out.WriteString(span)
			at += len(span) - 1
			continue
		}
		if isActive(line[:at], line[at], line[at+1:]) {
			out.WriteByte('\\')
		}
		out.WriteByte(line[at])
	}
	return out.String()
}

// codeSpan returns the text between single backticks that starts at an offset, with them.
func codeSpan(line string, at int) string {
	if line[at] != '`' || strings.HasSuffix(line[:at], "`") {
		return ""
	}
	code, rest, closed := strings.Cut(line[at+1:], "`")
	if !closed || code == "" || strings.HasPrefix(rest, "`") {
		return ""
	}
	return line[at : at+len(code)+2]
}

func isActive(before string, c byte, after string) bool {
	switch c {
	case '\\', '`', '*', '[', ']', '<', '>', '&', '~', '|', '@':
		return true
	case '#', '=':
		return before == ""
	case '-':
		return before == "" && !strings.HasPrefix(after, " ")
	case '_':
		previous, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(after)
		return !isAlphanumeric(previous) || !isAlphanumeric(next)
	case ':': // a bare address would become a link
		return strings.HasPrefix(after, "//")
	case '.':
		return strings.EqualFold(before[max(len(before)-3, 0):], "www")
	default:
		return false
	}
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
