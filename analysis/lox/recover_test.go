package lox_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"lectern/analysis/lang"
	"lectern/analysis/lox"
	"lectern/analysis/source"
	"lectern/internal/test/recoverytest"
)

// mistakes each give one error, whose span is between « and ».
var mistakes = []struct{ text, message, fixed string }{
	{"print 1«»\nprint 2;", "this `print` statement needs a `;`", "print 1;\nprint 2;"},
	{"print (1 + 2«»;", "this expression needs a `)`", "print (1 + 2);"},
	{"print 1 + 2«)»;", "this `)` has no `(`", "print 1 + 2;"},
	{"f(a«» b);", "`,` is missing", "f(a, b);"},
	{"f(a, b«,»);", "cannot end with `,`", "f(a, b);"},
	{"var a«» 1;", "`=` is missing", "var a = 1;"},
	{"var a =«» ;", "expected an expression after `=`", ""},
	{"f(g(1«»\nvar a;", "this call is not finished", "f(g(1));\nvar a;"},
	{"fun f() {}«;»", "no `;` follows", "fun f() {}"},
	{"«f»(a) {\n  return a;\n}", "must start with `fun`", "fun f(a) {\n  return a;\n}"},
	{"if «a > 1» {}", "must be in parentheses", "if (a > 1) {}"},
	{"if (a) «var» b;", "cannot be the whole body", ""},
	{"if (a + 1 «=» 2) {}", "can be assigned to", "if (a + 1 == 2) {}"},
	{"var «class» = 1;", "is a keyword", ""},
	{"if (a)\n  b;\n  c;\n«else»\n  d;", "does not follow an `if`", ""},
	{"print a «$» b;", "`$` means nothing", ""},

	{"fun f() { «retrun» 1; }", "not a keyword", "fun f() { return 1; }"},
	{"if (a) {} «elsee» {}", "not a keyword", "if (a) {} else {}"},
	{"«Class» A { m() {} }", "not a keyword", "class A { m() {} }"},

	{"print «\"a»;\nprint \"b\";", "needs a `\"`", "print \"a\";\nprint \"b\";"},
	{"var b = «\"a b»; // c;\nb;", "needs a `\"`", "var b = \"a b\"; // c;\nb;"},
	{"if (a == «\"b») {\n}", "needs a `\"`", "if (a == \"b\") {\n}"},
	{"print «\"a”»;", "needs a `\"`", `print "a";`},

	{"fun f() {\n  if (a) {\n    b;«»\n  return;\n}", "needs a `}`", "fun f() {\n  if (a) {\n    b;\n  }\n  return;\n}"},
	{"class A {\r\n\tm() {\r\n\t\ta; // b«»\r\n\tn() {}\r\n}", "needs a `}`", "class A {\r\n\tm() {\r\n\t\ta; // b\r\n\t}\r\n\tn() {}\r\n}"},
	{"fun f() {\nprint 1;\nreturn 2;«»\nfun g() {}", "needs a `}`", "fun f() {\nprint 1;\nreturn 2;\n}\nfun g() {}"},
	{"class A {\nm() {\nb;\n}«»\nvar a;\nprint a;", "needs a `}`", "class A {\nm() {\nb;\n}\n}\nvar a;\nprint a;"},
	{"fun f(a)«»\nif (a) {\nreturn;\n}\nreturn;\n}", "needs a `{`", "fun f(a) {\nif (a) {\nreturn;\n}\nreturn;\n}"},
	{"if (a)«»\n  b;\n  c;\n} else {\n}", "needs a `{`", "if (a) {\n  b;\n  c;\n} else {\n}"},
	{"fun f()«» return 1; }", "needs a `{`", "fun f() { return 1; }"},
	{"  «»var a;\n}", "needs a `{`", "{\n  var a;\n}"},
	{"{\n}\n«}»", "has no `{`", "{\n}\n"},
	{"print «{» 1;", "never closed", "print 1;"},

	{"«function» f() { return; }", "as `fun`", "fun f() { return; }"},
	{"«def» f() {}", "as `fun`", "fun f() {}"},
	{"«let» a = 1;", "as `var`", "var a = 1;"},
	{"«int» a = 1;", "names no type", "var a = 1;"},
	{"a«&&»b;", "as `and`", "a and b;"},
	{"a «||» b;", "as `or`", "a or b;"},
	{"a «===» b;", "as `==`", "a == b;"},
	{"a «+=» b * 2;", "no `+=`", "a = a + b * 2;"},
	{"a.b «-=» c - 1;", "no `-=`", "a.b = a.b - (c - 1);"},
	{"f().a «*=» 2;", "no `*=`", ""},
	{"for (;; i«++») {}", "no `++`", "for (;; i = i + 1) {}"},
	{"«++»a.b;", "no `++`", "a.b = a.b + 1;"},
	{"a«--»;", "no `--`", "a = a - 1;"},
	{"print a«++»;", "no `++`", ""},
	{"print a «%» 2;", "no `%`", ""},
	{"print a «? b :» c;", "no `?:`", ""},
	{"if (a) {} «elif» (b) {} else {}", "as `else if`", "if (a) {} else if (b) {} else {}"},
	{"var a = «new» A();", "no `new`", "var a = A();"},
	{"class A «extends» B { m() { super.m(); } }", "as `<`", "class A < B { m() { super.m(); } }"},
	{"class A { «fun» m() {} }", "starts with its name", "class A { m() {} }"},
	{"var a = «[1,»\n  [2]];", "no lists", ""},
	{"a«[0]» = 1;", "no indexing", ""},
	{"var a = «{b: 1}»;", "no maps", ""},
	{"f(«fun (a) { return a; }»);", "no anonymous functions", ""},
	{"for (var a «in b») {}", "no loop over", ""},
	{"«switch (a) {»\n  case 1: b;\n}", "no `switch`", ""},
	{"var a = 1«,» b;", "only one variable", "var a = 1; var b;"},
	{"print(a«, b, c»);", "only one value", ""},
	{"«/*»\n * it's {\n * b\n */\na;", "no `/* */`", "// it's {\n// b\na;"},
	{"a «/* b */» + 1;", "no `/* */`", "a // b\n + 1;"},
	{"«# a note»\na;", "does not start a comment", "// a note\na;"},
	{"print «'a b'»;", "double quotes", `print "a b";`},
	{"print «“a b”»;", "not curly", `print "a b";`},
	{`print «"a \"b\""»;`, "no escapes", ""},
	{"print «.5»;", "digit before", "print 0.5;"},
	{"var «café»;", "only ASCII", ""},
	{"var«\u00A0»a =\u00A0\u00A01;", "non-breaking space", "var a =  1;"},
}

func unmarked(text string) string { return strings.NewReplacer("«", "", "»", "").Replace(text) }

func TestMistakes(t *testing.T) {
	for _, m := range mistakes {
		before, rest, _ := strings.Cut(m.text, "«")
		marked, after, _ := strings.Cut(rest, "»")
		text := before + marked + after
		errors := errorsOf(text)
		if len(errors) != 1 {
			t.Errorf("%q gives %d errors", m.text, len(errors))
			continue
		}
		d, fixed := errors[0], ""
		if len(d.Fixes) > 0 {
			fixed = source.Apply(text, d.Fixes[0].Edits)
		}
		if d.Span != source.SpanOf(len(before), len(before+marked)) || !strings.Contains(d.Message, m.message) || fixed != m.fixed {
			t.Errorf("%q gives %q at %v, fixed as %q", m.text, d.Message, d.Span, fixed)
		}
		if left := errorsOf(fixed); len(left) > 0 {
			t.Errorf("the fix of %q leaves an error: %s", m.text, left[0].Message)
		}
	}
}

func TestTheWayAFileIsSavedChangesNoError(t *testing.T) {
	summary := func(text string) (out []string) {
		f := analyze(text, lang.ParseOptions{})
		for _, d := range f.Errors {
			out = append(out, fmt.Sprint(f.Source.Position(int(d.Span.Start), source.CodePoints), d.Message))
		}
		return out
	}
	for _, m := range mistakes {
		clean := "\n" + source.NormalizeNewlines(unmarked(m.text)) + "\n"
		for _, saved := range []string{
			strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
			source.ByteOrderMark + "#!lectern" + clean, "// caf\xE9" + strings.TrimSuffix(clean, "\n"),
		} {
			if got, want := summary(saved), summary(clean); !slices.Equal(got, want) {
				t.Errorf("%q gives %q, want %q", saved, got, want)
			}
		}
	}
}

func TestRandomMistakes(t *testing.T) { recoverytest.Run(t, mistakeCorpus(t)) }

func TestMistakesInCodeWithoutIndentation(t *testing.T) {
	corpus, margin := mistakeCorpus(t), regexp.MustCompile(`(?m)^[ \t]+`)
	for i, text := range corpus.Programs {
		corpus.Programs[i] = margin.ReplaceAllString(text, "")
	}
	recoverytest.Run(t, corpus)
}

func mistakeCorpus(t *testing.T) recoverytest.Corpus {
	t.Helper()
	return recoverytest.Corpus{
		Language: lox.Language,
		Programs: programs(t, "programs", "classes", "closures", "control"),
		Mistaken: map[string][]string{
			"fun": {"function", "def", "fnu"}, "var": {"let", "Var", "vr"}, "class": {"struct", "calss"},
			"print": {"prnt", "echo"}, "return": {"retrn", "Return"}, "while": {"whlie"}, "for": {"ofr"},
			"if": {"fi", "iff"}, "else": {"els", "elif"}, "and": {"&&"}, "or": {"||"},
		},
		Strays: strings.Fields("( ) { } , . ; = * ] : @ x 1 else var"),
	}
}

// Each keystroke of a new line gives one error, on that line.
func TestHalfTypedLines(t *testing.T) {
	statements := []string{
		"total = f(total, g(0).size);", "print -total * 2;", "if (total) print 1;", "var text = \"a b\" + total;",
		"for (var i = 0; i < 2; i = i + 1) {}", "fun g(a, b) { return a; }", "class A < B {}", "while (!total) { f(); }",
	}
	for _, next := range []string{"  var after = \"c\";\n", "  if (total) {\n    return;\n  }\n", ""} {
		for _, statement := range statements {
			for length := 1; length < len(statement); length++ {
				text := "fun f(total) {\n  total = 1;\n  " + statement[:length] + "\n" + next + "}\nprint \"end\";\n"
				f := analyze(text, lang.ParseOptions{})
				if len(f.Errors) == 0 && strings.HasSuffix(strings.TrimSpace(statement[:length]), ")") {
					continue // the next statement is its body
				}
				if len(f.Errors) != 1 || f.Source.Line(int(f.Errors[0].Span.Start)) != 2 {
					t.Errorf("%d errors, want one on line 3 of:\n%s", len(f.Errors), text)
				}
			}
		}
	}
}

func TestNeighbouringMistakesStayApart(t *testing.T) {
	for _, text := range []string{
		"print 1\nprint 2\n",
		"if (a && b || c) {}",
		"fun f() {\n  if (a) {\n    print a\n  return;\n}",
		"f(a b);" + strings.Repeat(" print 1;", 10) + " var = 2;",
	} {
		if got := len(errorsOf(text)); got != 2 {
			t.Errorf("%q gives %d errors, want 2", text, got)
		}
	}
}

func TestManyErrorsAreEachReported(t *testing.T) {
	const count = 5000
	for _, line := range []string{"print 1\n", "var = 1;\n", "a b c d;\n", "@\n", "}\n", "f(1,\n"} {
		if got := len(errorsOf(strings.Repeat(line+"var a;\n", count))); got != count {
			t.Errorf("%d lines of %q give %d errors", count, line, got)
		}
	}
}

func TestTokenSoupGivesSoundTrees(t *testing.T) {
	words := append(strings.Fields(`( ) { } { } , . ; ; = + ++ += ! a b 1 "s" " ' [ ] # /* */ // : ? && é elif new def switch in
		class else for fun if print return super this var while`), "\n", "\n", "\n  ", "\n    ", "\u00A0")
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		var text strings.Builder
		for range random.IntN(30) {
			text.WriteString(words[random.IntN(len(words))] + " "[:random.IntN(2)])
		}
		if checkAnyText(t, text.String()); t.Failed() {
			t.Fatalf("in %q", text.String())
		}
	}
}
