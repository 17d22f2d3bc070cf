package lox

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// This file knows the marks that people bring from other languages, and
// habits_words.go the words. The scanner knows neither: they are recognised only
// where the parser has failed, and only if they let it read on.

// longestHabit bounds the search for the end of a foreign construct.
const longestHabit = 4096

// respellings are marks that Lox has under another spelling. Longer ones come first.
var respellings = [...]struct {
	written string
	meant   kind
}{
	{"&&", andWord}, {"||", orWord}, {"&", andWord}, {"|", orWord},
	{"===", equalEqual}, {"!==", bangEqual}, {"<>", bangEqual}, {"~=", bangEqual}, {":=", equal}, {"=<", lessEqual},
	{"≠", bangEqual}, {"≤", lessEqual}, {"≥", greaterEqual}, {"×", star}, {"÷", slash}, {"−", minus}, {"–", minus}, {"—", minus},
	{"（", leftParen}, {"）", rightParen}, {"，", comma}, {"；", semicolon}, {"\u037E", semicolon},
}

// absentOperators are binary operators that Lox lacks.
var absentOperators = [...]struct{ written, help string }{
	{"%=", remainderHelp}, {"%", remainderHelp},
	{"**", "for a power, multiply in a loop"}, {"^", "for a power, multiply in a loop"},
	{"<<", "multiply by a power of two instead"},
}

const remainderHelp = "for a remainder, subtract in a loop: `while (a >= b) a = a - b;`"

// proposeHabits looks for a habit at the failure, and at the two tokens before it.
func (s *search) proposeHabits() {
	for i := max(len(s.tokens)-3, 1); i < len(s.tokens); i++ {
		if t := s.tokens[i]; !t.isInserted() && t.kind != endOfFile {
			rest := s.text[t.start:min(len(s.text), int(t.start)+longestHabit)]
			s.proposeOperator(t, rest)
			s.proposeUpdate(i, rest)
			s.proposeComment(t, rest)
			s.proposeLiteral(i, rest)
		}
	}
	for i := 1; i < len(s.tokens); i++ {
		s.proposeWord(i)
	}
	s.proposeForeignName()
	s.proposeSeparator()
}

// habit proposes a certain repair, whose diagnostic is at its first patch.
func (s *search) habit(message, help string, fixes []diag.Fix, patches ...patch) *repair {
	d := s.problem(codeForeignSyntax, patches[0].span, message)
	d.Help, d.Fixes = help, fixes
	r := s.propose(costHabit, func(outcome) diag.Diagnostic { return d }, patches...)
	r.anchor, r.certain = max(s.found.start, patches[len(patches)-1].span.End-1), true
	return r
}

func spanAt(start int32, length int) source.Span {
	return source.Span{Start: start, End: start + int32(length)}
}

// respell proposes the Lox spelling of some text.
func (s *search) respell(span source.Span, meant kind) {
	message := fmt.Sprintf("Lox writes `%s` as `%s`", s.File.Slice(span), meant.text())
	fixes := fix(fmt.Sprintf("Change to `%s`", meant.text()), s.replacement(span, meant.text()))
	fixes[0].Safe = span.Len() > 1 || meant == less // a single `&` or `|` may be meant for bits
	s.habit(message, "", fixes, patch{span: span, kind: meant})
}

func (s *search) proposeOperator(t token, rest string) {
	for _, r := range respellings {
		if strings.HasPrefix(rest, r.written) {
			s.respell(spanAt(t.start, len(r.written)), r.meant)
			return
		}
	}
	for _, operator := range absentOperators {
		if strings.HasPrefix(rest, operator.written) {
			s.habit(fmt.Sprintf("Lox has no `%s` operator", operator.written), operator.help, nil,
				patch{span: spanAt(t.start, len(operator.written)), kind: star})
			return
		}
	}
	if colon := strings.IndexByte(rest[:source.LineEnd(rest, 0)], ':'); rest[0] == '?' && colon > 0 {
		s.habit("Lox has no `?:` operator", "use `if` and `else`, or `condition and a or b` if `a` is never `false` or `nil`", nil,
			patch{span: t.span(), kind: andWord}, patch{span: spanAt(t.start+int32(colon), 1), kind: orWord})
	}
}

// proposeSeparator recognises a `,` or a `:` where only other languages have one.
func (s *search) proposeSeparator() {
	span, next := s.found.span(), scanCode(s.text, s.found.end)
	switch written := s.spelling(s.found); {
	case written == "," && s.want == wantVariableEnd && s.tokens[1].kind == varWord && next.kind == identifier && scanCode(s.text, next.end).kind != rightParen:
		s.habit("a `var` declares only one variable", "", safeFix("Split the declaration", s.replacement(span, "; var")),
			patch{span: span, kind: semicolon}, insertion(next.start, varWord))
	case written == "," && s.want == wantGroupEnd && s.tokens[1].kind == printWord:
		if end, found := s.groupEnd(span.Start); found {
			s.habit("`print` takes only one value", "join strings with `+`, or print each value by itself", nil,
				patch{span: span, kind: plus}, patch{span: source.Span{Start: span.End, End: end}, kind: hole})
		}
	case written == ":" && s.startsLine(s.found, next) && s.indentation(next.start) > s.indentation(span.Start):
		s.habit("a block in Lox does not start with `:`", "put its statements between `{` and `}`", nil, patch{span: span, kind: gap})
	}
}

// proposeUpdate recognises `+=`, `++` and their kin at the token of an index.
func (s *search) proposeUpdate(i int, rest string) {
	t := s.tokens[i]
	if infix[t.kind].precedence < termPrecedence || len(rest) < 2 {
		return
	}
	span, operator := spanAt(t.start, 2), rest[:1]
	message := fmt.Sprintf("Lox has no `%s` operator", rest[:2])
	target, before := s.pathBefore(i)
	switch {
	case rest[1] == '=':
		help := fmt.Sprintf("write the assignment out, as in `n = n %s 1`", operator)
		s.habit(message, help, s.compoundFix(t, target), patch{span: span, kind: equal})
	case rest[1] == rest[0] && infix[t.kind].precedence == termPrecedence:
		whole := target.To(span)
		if target.Len() == 0 {
			target = s.pathAfter(span.End)
			whole = span.To(target)
		}
		var fixes []diag.Fix
		after := scanCode(s.text, whole.End).kind
		// Elsewhere its value is used, and that of `n++` is not that of the assignment.
		if target.Len() > 0 && (before.endsStatement() || before == rightParen || before == elseWord) && (after == semicolon || after == rightParen) {
			text := fmt.Sprintf("%s = %[1]s %s 1", s.File.Slice(target), operator)
			fixes = safeFix(fmt.Sprintf("Change to `%s`", text), s.replacement(whole, text))
		}
		s.habit(message, fmt.Sprintf("write the assignment out, as in `n = n %s 1`", operator), fixes, patch{span: span, kind: nothing})
	}
}

// pathBefore returns the span of a plain `a.b.c` that ends before the token of an
// index, which is empty if there is none, and the kind of what precedes it.
func (s *search) pathBefore(i int) (path source.Span, before kind) {
	first := i
	for want := identifier; first > 1; first-- {
		k := s.tokens[first-1].kind
		if k != want && (k != thisWord || want != identifier) {
			break
		}
		want = dot + identifier - want
	}
	if first == i || s.tokens[first].kind == dot {
		return point(s.tokens[i].start), s.tokens[i-1].kind
	}
	return s.tokens[first].span().To(s.tokens[i-1].span()), s.tokens[first-1].kind
}

// pathAfter returns the span of a plain `a.b.c` after an offset.
func (s *search) pathAfter(offset int32) source.Span {
	t := scan(s.text, offset)
	path := point(t.start)
	for t.kind == identifier || t.kind == thisWord {
		path.End = t.end
		if t = scan(s.text, t.end); t.kind != dot {
			break
		}
		t = scan(s.text, t.end)
	}
	return path
}

// compoundFix spells out `target += value`, with parentheses if the value needs them.
func (s *search) compoundFix(operator token, target source.Span) []diag.Fix {
	first := scanCode(s.text, operator.end+1)
	last, depth, loose := first, 0, false
	for t := first; depth > 0 || t.kind != rightParen && t.kind != comma && !t.kind.endsStatement(); t = scanCode(s.text, t.end) {
		if t.kind <= openString || t.start-first.start > longestHabit || depth == 0 && t != first && s.startsLine(last, t) && !continuesExpression(last, t) {
			return nil
		}
		binds := infix[t.kind].precedence
		loose = loose || depth == 0 && t != first && (t.kind == equal || binds > 0 && binds <= infix[operator.kind].precedence)
		last, depth = t, depth+nestingChange(t.kind, leftParen, rightParen)
	}
	if target.Len() == 0 {
		return nil
	}
	text := fmt.Sprintf("= %s %s", s.File.Slice(target), s.spelling(operator))
	edits := []source.Edit{{Span: spanAt(operator.start, 2), Text: text}}
	if loose {
		edits = append(edits, source.Insert(first.start, "("), source.Insert(last.end, ")"))
	}
	return safeFix(fmt.Sprintf("Change to `%s …`", text), edits...)
}

func (s *search) proposeComment(t token, rest string) {
	const help = "a comment starts with `//` and runs to the end of its line"
	switch {
	case strings.HasPrefix(rest, "/*"):
		span := source.Span{Start: t.start, End: s.blockCommentEnd(t.start)}
		s.habit("Lox has no `/* */` comments", help, s.lineCommentFix(span), patch{span: span, kind: nothing})
	case rest[0] == '#' && !strings.ContainsAny(rest[:source.LineEnd(rest, 0)], "{}"):
		// Before code, a stray `#` is likelier, so this costs more than its removal.
		span := source.Span{Start: t.start, End: s.lineSpan(t.start).End}
		fixes := fix("Change to `//`", source.Edit{Span: t.span(), Text: "//"})
		s.habit("`#` does not start a comment in Lox", help, fixes, patch{span: span, kind: nothing}).cost = costOperand
	}
}

// blockCommentEnd returns the end of the `/*` comment at an offset, or of its line if it has none.
func (p *parser) blockCommentEnd(start int32) int32 {
	body, _, closed := strings.Cut(p.text[start+2:], "*/")
	if closed {
		return start + int32(len("/*")+len(body)+len("*/"))
	}
	p.budget -= len(body) / 16 // a byte search is that much quicker than a parse
	return p.lineSpan(start).End
}

func (s *search) lineCommentFix(span source.Span) []diag.Fix {
	var lines []string
	inner := strings.TrimSuffix(s.File.Slice(span)[2:], "*/")
	for line := range strings.Lines(source.NormalizeNewlines(strings.TrimSpace(strings.Trim(inner, "*")))) {
		lines = append(lines, strings.TrimSpace("// "+strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(line), "*"))))
	}
	if after := (token{end: span.End}); !s.startsLine(after, scan(s.text, span.End)) {
		lines = append(lines, "")
	}
	text := strings.Join(lines, s.lineBreak()+s.margin(span.Start))
	if span.Start > 0 && !isSpace(s.text[span.Start-1]) {
		text = " " + text
	}
	return safeFix("Change to `//` comments", source.Edit{Span: span, Text: text})
}

// proposeLiteral recognises foreign strings, numbers, lists and maps at the token of an index.
func (s *search) proposeLiteral(i int, rest string) {
	previous, t := s.tokens[i-1], s.tokens[i]
	follows := i > 1 && (previous.kind.isOperand() || previous.kind == rightParen)
	switch first, size := utf8.DecodeRuneInString(rest); {
	case strings.ContainsRune("'`‘“„”", first):
		s.proposeForeignString(t, rest[:source.LineEnd(rest, 0)], first, size)
	case t.kind == stringLiteral && strings.HasSuffix(s.spelling(t), `\"`):
		if length := strings.IndexByte(strings.ReplaceAll(rest[1:source.LineEnd(rest, 0)], `\"`, "__"), '"'); length > 0 {
			s.habit("Lox strings have no escapes, so `\\\"` ends this one", "join a quote in with `+ chr(34) +`", nil,
				patch{span: spanAt(t.start, length+2), kind: hole})
		}
	case first == '[':
		const help = "chain instances together instead, each with a field for the next"
		if length := bracketed(rest, '[', ']'); length > 0 && follows {
			s.habit("Lox has no indexing with `[ ]`", help, nil, patch{span: spanAt(t.start, 1), kind: dot}, patch{span: spanAt(t.start+1, length-1), kind: hole})
		} else if length > 0 {
			s.habit("Lox has no lists", help, nil, patch{span: spanAt(t.start, length), kind: hole})
		}
	case t.kind == leftBrace && t == s.found && s.want == wantExpression && (previous.kind == equal || previous.kind == leftParen || previous.kind == comma || previous.kind == returnWord):
		if length := bracketed(rest, '{', '}'); length > 0 {
			s.habit("Lox has no maps or object literals", "make an instance of a class, and set its fields", nil, patch{span: spanAt(t.start, length), kind: hole})
		}
	case t.kind == dot && len(rest) > 1 && isDigit(rest[1]) && !follows:
		s.habit("a number needs a digit before its point", "", safeFix("Add `0`", s.replacement(point(t.start), "0")),
			patch{span: source.SpanOf(int(t.start), digitsEnd(s.text, int(t.end))), kind: hole})
	case t.kind == dot && previous.kind == number && previous.end == t.start && s.want == wantProperty && s.failure.previous == t:
		s.habit("a number needs a digit after its point", "", safeFix("Remove `.`", source.Edit{Span: t.span()}), patch{span: t.span(), kind: nothing})
	case t.kind == identifier && t == s.found && previous.kind == number && previous.end == t.start:
		s.habit("a number is written with digits and a point only, and a name cannot start with a digit", "", nil,
			patch{span: previous.span().To(t.span()), kind: hole})
	}
}

func (s *search) proposeForeignString(t token, line string, open rune, size int) {
	closers, message := "”“\"", "Lox strings take straight quotes, not curly ones"
	if open == '\'' || open == '`' || open == '‘' {
		closers, message = string(open)+"’", "Lox strings take double quotes"
	}
	length := strings.IndexAny(line[size:], closers)
	if length < 0 {
		return
	}
	content := line[size : size+length]
	_, closerSize := utf8.DecodeRuneInString(line[size+length:])
	span := spanAt(t.start, size+length+closerSize)
	var fixes []diag.Fix
	if !strings.Contains(content, `"`) {
		fixes = safeFix("Change to `\"` quotes", source.Edit{Span: span, Text: `"` + content + `"`})
	}
	s.habit(message, "", fixes, patch{span: span, kind: stringLiteral})
}

// bracketed returns the length of text up to the bracket that closes its first, or 0.
func bracketed(text string, open, end byte) int {
	depth := 0
	for t := scan(text, 0); t.kind != endOfFile; t = scan(text, t.end) {
		switch text[t.start] {
		case open:
			depth++
		case end:
			if depth--; depth == 0 {
				return int(t.end)
			}
		}
	}
	return 0
}

// groupEnd returns the offset of the `)` on the same line that closes the group around an offset.
func (s *search) groupEnd(offset int32) (end int32, found bool) {
	length := bracketed("("+s.text[offset:min(s.lineSpan(offset).End, offset+longestHabit)], '(', ')')
	return offset + int32(length-len("()")), length > 0
}

// proposeForeignName recognises a name with letters outside ASCII.
func (s *search) proposeForeignName() {
	inName := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '_' }
	rest := s.text[s.found.start:min(len(s.text), int(s.found.start)+longestHabit)]
	span := spanAt(s.found.start, len(rest)-len(strings.TrimLeftFunc(rest, inName)))
	if s.found.kind != badCharacter || span.Len() == 0 {
		return
	}
	if i := slices.IndexFunc(s.tokens[1:], func(t token) bool { return t.end == span.Start && isWordByte(s.text[t.start]) }); i >= 0 {
		span.Start = s.tokens[i+1].start
	}
	s.habit("a name in Lox can hold only ASCII letters, digits and `_`", "", nil, patch{span: span, kind: identifier})
}
