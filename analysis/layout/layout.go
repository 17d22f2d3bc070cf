// Package layout is the engine under the formatters, in the manner of Oppen and Wadler.
//
// A formatter walks its program and says what white space goes between the
// tokens. It cannot write text: [Printer.Token] copies the source's next token,
// and the printer places the comments. So no formatter can lose either.
// Time is linear, and nothing here recurses.
package layout

import (
	"iter"
	"slices"
	"strings"

	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// Width is the number of columns that code should fit in.
const Width = 80

// continuation indents a line that starts where the formatter has no Line.
const continuation = 4

type token struct {
	span  source.Span
	class syntax.TokenClass
	// pinned means that the line breaks before the token stay as they are: see [Printer.Pin].
	pinned bool
	// inline marks a comment that stays in front of the token after it, as in `f(/* size */ 3)`.
	inline bool
}

// A Printer lays out the tokens of one text.
type Printer struct {
	text   string
	tokens []token // with comments, and an empty one at the end
	next   int
	// brokenAt is the index of the last token that must start a line.
	brokenAt int

	// steps holds what is not rendered yet, and groups counts those that are open in it.
	steps  []step
	groups int
	render func([]step)
}

// New returns a printer for a text and its tokens.
func New(text string, tokens iter.Seq[syntax.Token]) *Printer {
	p := &Printer{text: text, tokens: make([]token, 0, len(text)/4+1), brokenAt: -1}
	for t := range tokens {
		p.tokens = append(p.tokens, token{span: t.Span, class: t.Class})
	}
	p.tokens = append(p.tokens, token{span: source.SpanOf(len(text), len(text))})
	p.findInlineComments()
	return p
}

// findInlineComments marks the comments of one line that have code after them on it.
// One at the end of a block belongs with the statement before it, not with the `}`.
func (p *Printer) findInlineComments() {
	for i := len(p.tokens) - 3; i >= 0; i-- {
		comment, next := &p.tokens[i], p.tokens[i+1]
		if comment.class != syntax.CommentToken || next.class == syntax.CommentToken && !next.inline {
			continue
		}
		endsBlock := p.text[next.span.Start] == '}' && i > 0 && p.tokens[i-1].class != syntax.OpenToken
		comment.inline = !endsBlock && !strings.ContainsAny(p.text[comment.span.Start:next.span.Start], "\r\n")
	}
}

// Format returns the text as a formatter lays it out. It keeps the text's line
// ends, byte order mark and "#!" line.
func (p *Printer) Format(formatter func()) string {
	g := newPage(p.text, p.lineBreak())
	p.run(formatter, g.render)
	return g.end()
}

func (p *Printer) run(formatter func(), render func([]step)) {
	p.render = render
	formatter()
	p.Break()
	p.flush()
}

// Pin keeps the line breaks in some whole lines, and those around them, as they
// are. The spans are in order of their starts.
func (p *Printer) Pin(lines []source.Span) {
	for i := range p.tokens[:len(p.tokens)-1] {
		gap := p.gapSpan(i)
		for len(lines) > 0 && lines[0].End < gap.Start {
			lines = lines[1:]
		}
		p.tokens[i].pinned = len(lines) > 0 && lines[0].Start <= gap.End
	}
}

// lineBreak returns the first line break outside a token, since those in strings stay as they are.
func (p *Printer) lineBreak() string {
	for i := range p.tokens {
		if gap := p.gap(i); strings.ContainsAny(gap, "\r\n") {
			return source.LineBreak(gap)
		}
	}
	return source.LineBreak(p.text)
}

// Peek returns the next token that is no comment, or "" at the end.
func (p *Printer) Peek() string {
	t := p.tokens[p.skipComments()]
	return p.text[t.span.Start:t.span.End]
}

// AtComment reports whether a comment that ends its line comes before the next token.
func (p *Printer) AtComment() bool {
	return p.tokens[p.next].class == syntax.CommentToken && !p.tokens[p.next].inline
}

func (p *Printer) skipComments() int {
	i := p.next
	for p.tokens[i].class == syntax.CommentToken {
		i++
	}
	return i
}

// Token writes the next token.
func (p *Printer) Token() {
	if p.AtComment() || p.pinnedBreaks() > 0 && p.brokenAt != p.next {
		p.interrupt()
	}
	for p.tokens[p.next].inline {
		p.writeInline()
	}
	if p.next < len(p.tokens)-1 {
		p.write(stepText)
	}
}

// writeInline writes an inline comment between spaces, but for those that a name would not have there.
func (p *Printer) writeInline() {
	if p.next > 0 && !strings.Contains("([", p.text[p.tokens[p.next-1].span.End-1:][:1]) {
		p.Space()
	}
	p.write(stepText)
	if !strings.Contains(")],;", p.text[p.tokens[p.next].span.Start:][:1]) {
		p.Space()
	}
}

// Word writes the next token and a space.
func (p *Printer) Word() {
	p.Token()
	p.Space()
}

// Infix writes a space and the next token.
func (p *Printer) Infix() {
	p.Space()
	p.Token()
}

// Space adds a space.
func (p *Printer) Space() { p.add(step{kind: stepSpace, size: 1}) }

// Join adds a space. If the line must end there, the next is not indented further.
func (p *Printer) Join() {
	p.forcedBreaks()
	if p.brokenAt != p.next {
		p.add(step{kind: stepJoin, size: 1})
	}
}

// Chain is a Join before a construct that goes on with this one, as in `else if`.
// Someone who starts a line there nests the construct.
func (p *Printer) Chain() {
	p.forcedBreaks()
	p.Indent(Step, p.Join)
}

// Line adds a space, or a line break if the innermost group does not fit on
// its line. A blank line of the source is kept there, except next to a bracket.
func (p *Printer) Line() { p.line(step{kind: stepLine, size: 1}, true) }

// SoftLine is a Line that leaves no space and keeps no blank line.
func (p *Printer) SoftLine() { p.line(step{kind: stepLine}, false) }

// LineForRoom is a Line that breaks only if fewer than this many columns would be left after it.
func (p *Printer) LineForRoom(columns int) {
	p.line(step{kind: stepLine, size: 1, room: int32(columns)}, false)
}

// Break is a Line that always breaks, as then do all the groups around it.
func (p *Printer) Break() { p.line(step{kind: stepBreak}, true) }

func (p *Printer) line(s step, keepsBlank bool) {
	p.forcedBreaks()
	switch {
	case p.tokens[p.next].pinned && p.pinnedBreaks() == 0:
		if p.next > 0 && (s.size > 0 || s.kind == stepBreak) {
			p.Space()
		}
		return
	case keepsBlank && p.isAfterBlank():
		s = step{kind: stepBlank}
	case p.brokenAt == p.next:
		s = step{kind: stepBreak}
	}
	p.add(s)
	if p.groups == 0 {
		p.flush()
	}
}

// forcedBreaks writes what ends the line before the next token, whatever the
// formatter says: comments, and a pinned line break.
func (p *Printer) forcedBreaks() {
	p.Comments()
	if p.pinnedBreaks() > 0 {
		p.add(step{kind: stepBreak})
		p.brokenAt = p.next
	}
}

// pinnedBreaks returns how many line breaks must stay before the next token or comment.
func (p *Printer) pinnedBreaks() int {
	if !p.tokens[p.next].pinned {
		return 0
	}
	return source.CountLineBreaks(p.gap(p.next))
}

// Group puts what content writes on one line if it fits there, together with
// the text that follows up to the next Line. Otherwise each of its own Lines breaks.
func (p *Printer) Group(content func()) {
	p.groups++
	p.enclose(step{kind: stepGroup}, content, stepEndGroup)
	p.groups--
}

// Unbroken is a Group that stays on its line, however long it is.
func (p *Printer) Unbroken(content func()) {
	p.groups++
	p.enclose(step{kind: stepGroup, unbroken: true}, content, stepEndGroup)
	p.groups--
}

// Indent moves the lines that content starts to the right.
func (p *Printer) Indent(columns int, content func()) {
	p.enclose(step{kind: stepIndent, size: int32(columns)}, content, stepEndIndent)
}

// Nest moves no line. It marks a construct, so that the way in which a text
// indents the construct's lines is no model for the lines after it.
func (p *Printer) Nest(content func()) { p.Indent(0, content) }

// Align starts the lines of content at the current column.
func (p *Printer) Align(content func()) { p.enclose(step{kind: stepAlign}, content, stepEndIndent) }

// Fill puts content after a space if it fits on the line, and else on the next.
func (p *Printer) Fill(content func()) {
	p.Group(func() {
		p.Line()
		content()
	})
}

// Hang puts content after a space if all of it fits on the line, and else indented on the next.
func (p *Printer) Hang(columns int, content func()) {
	p.Indent(columns, func() { p.Fill(content) })
}

func (p *Printer) enclose(open step, content func(), end stepKind) {
	p.add(open)
	content()
	p.add(step{kind: end})
}

func (p *Printer) add(s step) { p.steps = append(p.steps, s) }

func (p *Printer) write(kind stepKind) {
	p.add(step{kind: kind, span: p.tokens[p.next].span, pinnedBreaks: int32(p.pinnedBreaks())})
	p.next++
}

// Comments writes the comments before the next token, at the current
// indentation. One that followed code on its line still does. Every Line does
// this too; call it to keep comments inside a bracket that is about to close.
func (p *Printer) Comments() {
	for p.AtComment() {
		switch {
		case p.next > 0 && !strings.ContainsAny(p.gap(p.next), "\r\n"):
			p.Space()
		case p.isAfterBlank():
			p.add(step{kind: stepBlank})
		default:
			p.add(step{kind: stepBreak})
		}
		p.write(stepComment)
		if (p.AtComment() || p.tokens[p.next].pinned) && !strings.ContainsAny(p.gap(p.next), "\r\n") {
			continue // what follows a block comment stays on its line
		}
		p.add(step{kind: stepBreak})
		p.brokenAt = p.next
	}
}

// interrupt writes forced breaks where the formatter has no Line. They go
// before the groups that the next token opens, which they should not break.
func (p *Printer) interrupt() {
	at := len(p.steps)
	for at > 0 && p.steps[at-1].kind.opens() {
		at--
	}
	opened := slices.Clone(p.steps[at:])
	p.steps = p.steps[:at]
	if p.next == 0 {
		p.forcedBreaks()
	} else {
		p.Indent(continuation, p.forcedBreaks)
	}
	p.steps = append(p.steps, opened...)
}

// gap returns the white space before a token.
func (p *Printer) gap(index int) string {
	span := p.gapSpan(index)
	return p.text[span.Start:span.End]
}

func (p *Printer) gapSpan(index int) source.Span {
	if index == 0 {
		return source.Span{Start: int32(source.CodeStart(p.text)), End: p.tokens[0].span.Start}
	}
	return source.Span{Start: p.tokens[index-1].span.End, End: p.tokens[index].span.Start}
}

// isAfterBlank reports whether a blank line that is worth keeping precedes the next token or comment.
func (p *Printer) isAfterBlank() bool {
	if p.tokens[p.next].class == syntax.CloseToken || p.next > 0 && p.tokens[p.next-1].class == syntax.OpenToken {
		return false
	}
	gap := p.gap(p.next)
	return len(gap) > 1 && source.CountLineBreaks(gap) > 1
}

func (p *Printer) flush() {
	p.render(p.steps)
	p.steps = p.steps[:0]
}
