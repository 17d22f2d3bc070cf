package lox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/repair"
	"lectern/analysis/source"
)

// proposeForeignSyntax proposes a repair for each row of the table that matches near
// the failure, or at the statement's start. That is the likeliest mistake, so it costs nothing.
func (s *search) proposeForeignSyntax() {
	reach := 3 // `a--;` fails two tokens after its start
	if s.found.kind == leftBrace {
		reach = lookBack // and `function (a, b) {` at its body
	}
	statement := ""
	if s.start.rule == methodRule {
		statement = "method"
	}
	for i := 1; i < len(s.tokens); i++ {
		t := s.tokens[i]
		if (i == 1 || i >= len(s.tokens)-reach) && !s.isEdited(t) {
			for use := range foreignSyntax.At(s.Tree.File, t.start) {
				if s.fits(i, use, statement) {
					s.proposeUse(i, use)
				}
			}
		}
		if t.kind.startsStatement() && statement != "method" && (statement != "for" || t.kind != varWord) {
			statement = t.kind.text()
		}
	}
}

// isEdited reports whether a token comes from a repair, and not from the text.
func (s *search) isEdited(t token) bool {
	return t.nextEdit > 0 && s.edits[t.nextEdit-1].Span == t.span()
}

// fits reports whether a row can apply at the token of an index, in a statement that starts with a keyword.
func (s *search) fits(i int, use foreign.Use, statement string) bool {
	t := s.tokens[i]
	switch {
	case use.In != "" && use.In != statement, s.enabled.Has(extensionFor(use.Row)):
		return false
	case len(use.Written) == 0:
		return true
	case t.kind == identifier:
		// A word is a plain name where one is due, and at the end of a line unless a block follows.
		return !slices.Contains([]kind{dot, varWord, funWord, classWord}, s.tokens[i-1].kind) && (!s.endsLine(t) || s.scanCode(t.end).kind == leftBrace)
	default:
		return t.kind != comma || t == s.found // a `,` that the grammar took is Lox's own
	}
}

func (s *search) proposeUse(i int, use foreign.Use) {
	cost := 0
	if use.Spelling == "#" {
		cost = costOperand // before code that parses, a stray `#` is likelier than a comment
	} else if s.followsLongString(i) {
		cost = costLayout // if a quote is missing, this is the inside of the next string
	}
	if use.Extension == "comma" {
		cost = s.commaCost(i)
	}
	explain := func(*candidate) diag.Diagnostic {
		d := s.foreignError(use)
		if d.Fixes == nil {
			d.Fixes = s.foreignFix(i, use)
		}
		return d
	}
	// A function that is all of its lines more likely lacks its name than is a lambda.
	isDeclaration := use.Extension == "lambda" && i == 1 && s.endsLine(token{end: use.Span.End})
	if use.Extension != "" && !isDeclaration {
		s.propose(i, cost, explain).assumed = &use
	}
	s.propose(i, cost, explain, readAs(use.Span, cmp.Or(use.Meant, use.ReadAs))...).row = use.Row
}

// commaCost says how unlikely the `,` at an index is to be an operator, and not a wrong key.
func (s *search) commaCost(i int) int {
	if t := s.tokens[i]; !s.endsLine(t) && s.scanCode(t.end).start > t.end && s.tokens[i-1].end == t.start {
		return costExtraMark - margin
	}
	return costMidLine
}

func (s *search) foreignError(use foreign.Use) diag.Diagnostic {
	d := use.Diagnostic(title, s.Rewrite)
	d.Span.End = min(d.Span.End, s.LineSpan(d.Span.Start).End) // a whole block would be too much to underline
	return d
}

// readAs returns the edits that make the parser see some Lox in place of a span.
// The span goes to the `…`, or else to the last token. The others are inserted around it.
func readAs(span source.Span, text string) (edits []edit) {
	at := span.Start
	for t := scan(text, 0); t.kind != endOfFile; t = scan(text, t.end) {
		switch {
		case t.kind == badCharacter:
			edits, at = append(edits, repair.Replace(span, placeholder)), span.End
		case at == span.Start && int(t.end) == len(text):
			edits = append(edits, repair.Replace(span, t.kind))
		default:
			edits = append(edits, repair.Insert(at, t.kind))
		}
	}
	if edits == nil {
		return []edit{repair.Remove[kind](span)}
	}
	return edits
}

// isForeign reports whether a failure may be due to foreign syntax too.
func (s *search) isForeign(f failure) bool {
	if f.want.kind == semicolon && f.found.kind != badCharacter && s.startsLine(f.previous, f.found) {
		return false
	}
	for _, t := range []token{f.found, f.previous} {
		for use := range foreignSyntax.At(s.Tree.File, t.start) {
			if t.start > s.found.start && use.Extension != "comma" && (use.In == "" || use.In == "method" && s.start.rule == methodRule || use.Extent != nil) {
				return true
			}
		}
	}
	return false
}

// foreignFix returns the fix for the use at the token of an index, where that takes more than another spelling.
func (s *search) foreignFix(i int, use foreign.Use) []diag.Fix {
	span, text := use.Span, use.File.Slice(use.Span)
	switch {
	case use.Spelling == "++" || use.Spelling == "--":
		return s.stepFix(i)
	case slices.Contains([]string{"**", "<<", ">>"}, use.Spelling):
		return fix("Change to `"+text[1:]+"`", source.Edit{Span: span, Text: text[1:]}) // the key may have bounced
	case use.Message == noTypes:
		return fix("Remove `"+text+"`", s.Rewrite(span, ""))
	case use.Spelling == "/*":
		return s.lineCommentFix(span)
	case use.Spelling == "#":
		return fix("Change to `//`", source.Edit{Span: s.tokens[i].span(), Text: "//"})
	case use.Spelling == "'" || use.Spelling == "`" || slices.Contains(foreign.CurlyQuotes, use.Spelling):
		return foreign.Requote(use.Location)
	case use.Spelling == ".":
		return safe(fix("Add `0`", s.Rewrite(point(span.Start), "0")))
	case trailingPoint(text) > 0:
		return safe(fix("Add `0`", source.Insert(span.End, "0")))
	}
	return nil
}

func safe(fixes []diag.Fix) []diag.Fix {
	fixes[0].Safe = true
	return fixes
}

// stepFix spells out the `++n` whose operator is at an index, if it is a whole statement or a `for`'s increment.
func (s *search) stepFix(i int) []diag.Fix {
	operator := source.Span{Start: s.tokens[i].start, End: s.tokens[i].start + int32(len("++"))}
	target := s.pathAfter(operator.End)
	before, after := s.tokens[i-1].kind, s.scanCode(target.End).kind
	if target.Len() == 0 || !before.endsStatement() && before != rightParen && before != elseWord || after != semicolon && after != rightParen {
		return nil
	}
	text := fmt.Sprintf("%s = %[1]s %c 1", s.text[target.Start:target.End], s.text[operator.Start])
	return safe(fix("Change to `"+text+"`", s.Rewrite(operator.To(target), text)))
}

// pathAfter returns the span of a plain `a.b.c` after an offset.
func (s *search) pathAfter(offset int32) source.Span {
	t := s.scan(offset)
	path := point(t.start)
	for t.kind == identifier || t.kind == thisWord {
		path.End = t.end
		after := s.scan(t.end)
		if after.kind != dot {
			break
		}
		t = s.scan(after.end)
	}
	return path
}

// lineCommentFix rewrites a block comment. One that is never closed has no sure end, and so no fix.
func (p *parser) lineCommentFix(span source.Span) []diag.Fix {
	inner, isClosed := strings.CutSuffix(p.text[span.Start+2:span.End], "*/")
	if !isClosed {
		return nil
	}
	var lines []string
	for line := range strings.Lines(source.NormalizeNewlines(strings.TrimSpace(strings.Trim(inner, "*")))) {
		lines = append(lines, strings.TrimSpace("// "+strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(line), "* "))))
	}
	if !p.BreaksLine(span.End, p.scan(span.End).start) {
		lines = append(lines, "") // the code after it goes on a new line
	}
	text := strings.Join(lines, source.LineBreak(p.text)+p.Margin(span.Start))
	if span.Start > 0 && !isSpace(p.text[span.Start-1]) {
		text = " " + text
	}
	return fix("Change to `//` comments", source.Edit{Span: span, Text: text})
}
