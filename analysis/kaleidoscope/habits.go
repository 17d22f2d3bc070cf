package kaleidoscope

import (
	"fmt"
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file knows what people bring from other languages. To the grammar most of
// it is an unknown operator or name, so those are the codes.

// longestString bounds the search for the quote that ends a would-be string.
const longestString = 1000

const sequenceHelp = "to do one thing after another, define `def binary: 1 (a b) b;` and write `first : second`"

func noStrings(code diag.Code) diag.Diagnostic {
	return diag.Diagnostic{
		Code:    code,
		Message: "there are no strings in Kaleidoscope",
		Help:    "every value is a number; `putchard(72)` writes the character with code 72",
	}
}

func isClosingBracket(char byte) bool { return char == '}' || char == ']' }

// infix returns the precedence of the next token as a binary operator, which is
// 0 if it ends the expression. A foreign operator is one that is surely an error.
func (r *reading) infix() (precedence int, foreign bool) {
	t := r.token
	precedence = int(r.operators.precedence[t.char])
	switch {
	case r.pair() != "":
		return max(precedence, 1), true
	case precedence > 0:
		return precedence, false
	case r.operators.prefix[t.char] || strings.IndexByte(`{}]"'`, t.char) >= 0 || r.startsOver():
		return 0, false
	}
	return defaultPrecedence, true
}

// pair returns the next two tokens if they are written as one operator, and the
// second cannot start an operand.
func (r *reading) pair() string {
	first, second := r.token, r.at(r.next+1)
	if second.kind != tokenOperator || first.span.End != second.span.Start || r.operators.prefix[second.char] {
		return ""
	}
	if text := string([]byte{first.char, second.char}); first.char == second.char || second.char == '=' || text == "<>" {
		return text
	}
	return ""
}

func (r *reading) foreignBinary(left syntax.NodeID, precedence int) syntax.NodeID {
	pair, operator := r.pair(), r.advance()
	known := r.operators.precedence[operator.char] > 0
	d := diag.Diagnostic{Code: r.unknownOperatorCode()}
	if known {
		d.Code = diag.UnknownOperator
	}
	switch {
	case pair != "":
		second := r.advance()
		d.Message = fmt.Sprintf("there is no operator `%s`: an operator is one character", pair)
		d.Help = pairHelp(pair)
		if known && pair[0] == pair[1] && pair != "==" && r.atOperand() {
			d.Fixes = []diag.Fix{{Title: fmt.Sprintf("Change to `%c`", pair[0]), Edits: []source.Edit{{Span: second.span}}}}
		}
		r.complain(operator.span.To(second.span), d)
		if !r.atOperand() && pair[0] == pair[1] {
			return r.add(syntax.Error, syntax.NoOp, r.tree.Span(left).Start, left)
		}
	case r.lostOperator:
		r.mended = true
	default:
		d.Message = fmt.Sprintf("`%c` is not a binary operator here", operator.char)
		d.Help = binaryHelp(operator.char)
		if len(r.items) > 0 && r.items[0].name == binaryWord+string(operator.char) {
			d.Help = "a binary operator can be used only after its whole definition; to recurse, call a named function"
		}
		r.complain(operator.span, d)
	}
	return r.add(syntax.Error, syntax.NoOp, r.tree.Span(left).Start, left, r.binary(precedence+1))
}

func pairHelp(pair string) string {
	switch pair {
	case "==":
		return "`=` assigns; for equality, define `def binary~ 9 (a b) if a < b then 0 else if b < a then 0 else 1;` and write `a ~ b`"
	case "!=", "<>":
		return "write `(a < b) + (b < a)`, which is 0 only if they are equal"
	case "<=":
		return "write `1 - (b < a)` for `a <= b`"
	case ">=":
		return "write `1 - (a < b)` for `a >= b`"
	case "&&", "||":
		return binaryHelp(pair[0])
	case "++", "--":
		return fmt.Sprintf("to count, write `x = x %c 1`", pair[0])
	case "+=", "-=", "*=", "/=":
		return fmt.Sprintf("write `x = x %c y`", pair[0])
	case "**":
		return binaryHelp('^')
	case ":=":
		return "`=` assigns, and `var x = 1 in ...` makes a variable"
	}
	return ""
}

func binaryHelp(char byte) string {
	switch char {
	case '%':
		return "for a remainder, declare `extern fmod(x y);` and call it"
	case '^':
		return "for a power, declare `extern pow(x y);` and call it"
	case '&':
		return "for \"and\", define `def binary& 6 (a b) if a then b else 0;` above and write `a & b`"
	case '|':
		return "for \"or\", define `def binary| 5 (a b) if a then a else b;` above and write `a | b`"
	case ':':
		return sequenceHelp
	case '?':
		return "write `if condition then a else b`"
	case '[':
		return "there are no lists: every value is a number"
	}
	return fmt.Sprintf("define it above, as in `def binary%c 30 (a b) ...`", char)
}

// foreignPrefix reads an operand that starts with an operator that is no prefix.
func (r *reading) foreignPrefix() syntax.NodeID {
	operator := r.advance()
	start := operator.span.Start
	switch operator.char {
	case '"', '\'':
		if r.skipTo(operator.char) {
			r.complain(r.spanFrom(start), noStrings(diag.UnknownOperator))
			return r.add(syntax.Error, syntax.NoOp, start)
		}
	case '[':
		if r.skipTo(']') {
			r.complain(r.spanFrom(start), diag.Diagnostic{
				Code: diag.UnknownOperator, Message: "there are no lists in Kaleidoscope", Help: "every value is a number",
			})
			return r.add(syntax.Error, syntax.NoOp, start)
		}
	case '{':
		return r.braces(operator)
	}
	index := len(r.faults)
	d := diag.Diagnostic{
		Code:    diag.UnknownOperator,
		Message: fmt.Sprintf("`%c` is not a prefix operator here", operator.char),
		Help:    fmt.Sprintf("give it a left side, or define it above, as in `def unary%c(v) ...`", operator.char),
	}
	switch operator.char {
	case '-':
		d.Message, d.Help = "there is no built-in prefix `-`", "subtract from zero, or define `def unary-(v) 0 - v;` above"
	case '!':
		d.Help = "for \"not\", define `def unary!(v) if v then 0 else 1;` above"
	}
	if r.lostOperator && (operator.char == '-' || r.operators.precedence[operator.char] == 0) {
		r.mended = true
	} else if !operator.is(mended) {
		r.complain(operator.span, d)
	}
	operand := r.operand()
	if operator.char == '-' && len(r.faults) == index+1 && r.failure == nil && r.faults[index].name == "" {
		edits := []source.Edit{{Span: operator.span, Text: "(0 - "}, source.Insert(r.end, ")")}
		r.faults[index].Fixes = []diag.Fix{{Title: "Subtract from zero", Edits: edits}}
	}
	return r.add(syntax.Error, syntax.NoOp, start, operand)
}

// skipTo moves past the next such operator, if the line has one near.
func (r *reading) skipTo(char byte) bool {
	for i := r.next; i < r.next+longestString/10; i++ {
		t := r.at(i)
		if t.kind == tokenEnd || t.is(startsLine) {
			break
		}
		if t.isOperator(char) {
			for r.next <= i {
				r.advance()
			}
			return true
		}
	}
	return false
}

// braces reads what follows a `{` as the block that it was meant to be.
func (r *reading) braces(open token) syntax.NodeID {
	index := len(r.faults)
	r.complain(open.span, diag.Diagnostic{
		Code:    diag.UnknownOperator,
		Message: "there are no blocks in Kaleidoscope",
		Help:    "a body is one expression, which needs no brackets; " + sequenceHelp,
	})
	inner := []syntax.NodeID{r.enclosed()}
	edits := []source.Edit{{Span: open.span, Text: "("}}
	for r.token.kind == tokenSemicolon {
		edits = append(edits, source.Edit{Span: r.advance().span})
		if r.atOperand() && !r.startsOver() {
			inner = append(inner, r.enclosed())
		}
	}
	if r.token.isOperator('}') {
		edits = append(edits, source.Edit{Span: r.advance().span, Text: ")"})
		if len(inner) == 1 && len(r.faults) == index+1 && r.failure == nil {
			r.faults[index].Fixes = []diag.Fix{{Title: "Change to round brackets", Edits: edits}}
		}
	}
	r.mended = true
	return r.add(syntax.Error, syntax.NoOp, open.span.Start, inner...)
}

// atReturn reports whether the next token is a `return` that is no variable, with a value after it.
func (r *reading) atReturn() bool {
	next := r.at(r.next + 1)
	return r.textOf(r.token) == "return" && r.scope["return"] == 0 && !next.is(startsLine) &&
		(next.kind == tokenName || next.kind == tokenNumber || next.kind == tokenIf)
}

func (r *reading) foreignReturn() syntax.NodeID {
	word := r.advance()
	d := foreignWord(diag.UnknownVariable, r.textOf(word))
	d.Fixes = []diag.Fix{{Title: "Remove `return`", Edits: []source.Edit{{Span: source.Span{Start: word.span.Start, End: r.token.span.Start}}}}}
	r.complain(word.span, d)
	return r.add(syntax.Error, syntax.NoOp, word.span.Start, r.expression())
}

func foreignWord(code diag.Code, word string) diag.Diagnostic {
	return diag.Diagnostic{Code: code, Message: fmt.Sprintf("there is no `%s` in Kaleidoscope", word), Help: wordHelp(word)}
}

// explainSuffix explains a fault at a name that is written as part of a number, as in `1e3` or `2x`.
func (r *reading) explainSuffix(f fault) (d diag.Diagnostic, understood bool) {
	at := f.at
	if f.name != "" {
		at--
	}
	if at == 0 || r.tokens[at].span != f.Span || r.tokens[at].kind != tokenName {
		return d, false
	}
	number := r.tokens[at-1]
	d = f.Diagnostic
	d.Message = fmt.Sprintf("`%s` is not a number", r.tree.File.Slice(number.span.To(f.Span)))
	d.Help = "a number has only digits and a dot, and a product needs a `*`"
	return d, number.kind == tokenNumber && number.span.End == f.Span.Start
}

// startsForeignDefinition reports whether the tokens at an index are like `function f(`.
func (p *parser) startsForeignDefinition(at int) bool {
	word := p.tokens[at]
	return word.kind == tokenName && slices.Contains(keywordsFor(p.tree.File.Slice(word.span)), tokenDef) &&
		p.tokens[at+1].kind == tokenName && p.tokens[at+2].kind == tokenOpen
}

// skipColon reports and skips a `:` that stands between a function's head and its body.
func (r *reading) skipColon() {
	if !r.token.isOperator(':') || r.operators.prefix[':'] || r.lostOperator {
		return
	}
	colon := r.advance()
	r.complain(colon.span, diag.Diagnostic{
		Code:    diag.UnknownOperator,
		Message: "a function's body does not start with `:`",
		Help:    "the body follows the parameters directly, as in `def twice(x) x * 2`",
		Fixes:   []diag.Fix{{Title: "Remove `:`", Edits: []source.Edit{{Span: colon.span}}, Safe: true}},
	})
	r.mended = true
}

// keywordsFor returns the keywords that another language's word stands for.
func keywordsFor(word string) []kind {
	switch word {
	case "function", "func", "fun", "fn", "define", "defun", "double", "int", "void":
		return []kind{tokenDef}
	case "external", "import", "declare":
		return []kind{tokenExtern}
	case "let", "const", "val", "local":
		return []kind{tokenVar}
	case "elif", "elsif", "elseif":
		return []kind{tokenElse, tokenIf}
	case "do":
		return []kind{tokenIn}
	case "foreach", "loop":
		return []kind{tokenFor}
	case "operator", "infix":
		return []kind{tokenBinary}
	case "prefix":
		return []kind{tokenUnary}
	}
	return nil
}

// wordHelp returns what to write in place of another language's word, or "".
func wordHelp(word string) string {
	switch word {
	case "return":
		return "a function yields the value of its body"
	case "while", "until":
		return "the only loop is `for i = start, test, step in body`, which runs its body before the test"
	case "break", "continue":
		return "a `for` ends only when its test is false"
	case "true", "false", "True", "False":
		return "0 is false, and any other number is true"
	case "null", "nil", "None":
		return "every value is a number"
	case "and":
		return binaryHelp('&')
	case "or":
		return binaryHelp('|')
	case "not":
		return "write `if x then 0 else 1`"
	case "print", "println", "printf", "puts":
		return "declare `extern printd(x);` and call that; a top-level expression also shows its value"
	case "class", "new", "extends", "self", "this":
		return "there are no objects: every value is a number"
	case "end", "endif":
		return "an `if`, `for` or `def` ends where its last expression does"
	}
	return ""
}
