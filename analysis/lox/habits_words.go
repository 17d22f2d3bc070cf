package lox

import (
	"fmt"
	"strings"

	"lectern/analysis/source"
)

// proposeWord recognises a word of another language at the token of an index.
func (s *search) proposeWord(i int) {
	t := s.tokens[i]
	if t.isInserted() || t.kind == endOfFile || s.tokens[i-1].kind == dot {
		return
	}
	next := scanCode(s.text, t.end)
	word, span := s.spelling(t), t.span()
	if s.startsLine(t, next) && word != "do" && word != "try" {
		return
	}
	if s.unit.kind == methodUnit && i == 1 {
		s.proposeMemberWord(t, next)
		return
	}
	switch word {
	case "function", "def", "fn", "func", "void", "fun":
		if next.kind == leftParen && i > 1 {
			s.proposeLambda(t)
		} else if t.kind == identifier {
			s.respell(span, funWord)
		}
	case "let", "const", "val", "auto", "local":
		s.respell(span, varWord)
	case "int", "float", "double", "bool", "boolean", "string", "String", "char":
		s.proposeWithoutType(t, next)
	case "echo", "puts", "println":
		s.respell(span, printWord)
	case "struct":
		s.respell(span, classWord)
	case "foreach":
		s.respell(span, forWord)
	case "extends", "inherits", ":":
		if s.want == wantClassBody {
			s.respell(span, less)
		}
	case "not":
		// `not a == b` is not `!a == b`, so the fix is not safe.
		s.habit("Lox writes `not` as `!`", "", fix("Change to `!`", source.Edit{Span: source.Span{Start: t.start, End: next.start}, Text: "!"}), patch{span: span, kind: bang})
	case "elif", "elsif", "elseif":
		s.habit(fmt.Sprintf("Lox writes `%s` as `else if`", word), "", safeFix("Change to `else if`", s.replacement(span, "else if")),
			patch{span: span, kind: elseWord}, insertion(t.end, ifWord))
	case "until":
		s.habit("Lox has no `until`", "use `while` with the opposite condition", nil, patch{span: span, kind: whileWord})
	case "unless":
		s.habit("Lox has no `unless`", "use `if` with the opposite condition", nil, patch{span: span, kind: ifWord})
	case "new":
		if next.kind == identifier {
			s.habit("Lox has no `new`", "calling a class makes an instance", safeFix("Remove `new`", s.removal(span)), patch{span: span, kind: nothing})
		}
	case "in", "of":
		if end, found := s.groupEnd(t.start); found && t == s.found && s.inForHeader() {
			s.habit("Lox has no loop over a collection", "count instead, as in `for (var i = 0; i < n; i = i + 1)`", nil,
				patch{span: source.Span{Start: t.start, End: end}, kind: semicolon}, insertion(end, semicolon))
		}
	case "switch", "try", "catch", "do", "import", "throw":
		s.proposeAbsentStatement(i, word)
	}
}

func (s *search) inForHeader() bool {
	return s.want.kind == semicolon && len(s.tokens) > 2 && s.tokens[1].kind == forWord
}

// proposeWithoutType recognises the type in a declaration such as `int n = 1;`.
func (s *search) proposeWithoutType(t, name token) {
	meant := varWord
	if scanCode(s.text, name.end).kind == leftParen {
		meant = funWord
	}
	title := fmt.Sprintf("Change to `%s`", meant.text())
	s.habit("a declaration in Lox names no type", "", safeFix(title, s.replacement(t.span(), meant.text())), patch{span: t.span(), kind: meant})
}

// proposeMemberWord recognises a word before the name of a method.
func (s *search) proposeMemberWord(t, next token) {
	if next.kind != identifier {
		return
	}
	word := s.spelling(t)
	switch word {
	case "fun", "function", "def", "fn", "func", "void", "public", "private":
		s.habit(fmt.Sprintf("a method starts with its name, without `%s`", word), "",
			safeFix(fmt.Sprintf("Remove `%s`", word), s.removal(t.span())), patch{span: t.span(), kind: nothing})
	case "static", "class":
		s.habit("Lox has no static methods", "use a function outside the class", nil, patch{span: t.span(), kind: nothing})
	}
}

func (s *search) proposeLambda(t token) {
	if end := s.constructEnd(t); end > 0 {
		s.habit("Lox has no anonymous functions", "declare the function with a name first, and use that name here", nil,
			patch{span: source.Span{Start: t.start, End: end}, kind: hole})
	}
}

func (s *search) proposeAbsentStatement(i int, word string) {
	t := s.tokens[i]
	if i != 1 {
		return
	}
	var help string
	end := s.constructEnd(t)
	switch word {
	case "switch":
		help = "use `if` and `else if`"
	case "do":
		help = "use `while`"
		if after := scanCode(s.text, end); end > 0 && after.kind == whileWord {
			end = s.lineSpan(after.start).End
		}
	case "import":
		help, end = "a program is one file", s.lineSpan(t.start).End
	case "throw":
		help, end = "call `print_error` and `exit`", s.lineSpan(t.start).End
	default:
		help = "a run-time error always ends the program"
	}
	if end > 0 {
		s.habit(fmt.Sprintf("Lox has no `%s`", word), help, nil,
			patch{span: t.span(), kind: hole}, patch{span: source.Span{Start: t.end, End: end}, kind: semicolon})
	}
}

// constructEnd returns the end of the block that opens on a token's line, or 0.
func (s *search) constructEnd(t token) int32 {
	rest := s.text[t.start:min(len(s.text), int(t.start)+longestHabit)]
	if !strings.Contains(rest[:source.LineEnd(rest, 0)], "{") {
		return 0
	}
	if length := bracketed(rest, '{', '}'); length > 0 {
		return t.start + int32(length)
	}
	return 0
}
