package lox_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/lox"
	"lectern/analysis/source"
	"lectern/internal/test/recoverytest"
)

// A markedMistake gives one error, whose span is between « and ».
type markedMistake struct{ text, message, fixed string }

var mistakes = []markedMistake{
	{"print 1«»\nprint 2;", "this `print` statement needs a `;`", "print 1;\nprint 2;"},
	{"print (1 + 2«»;", "this expression needs a `)`", "print (1 + 2);"},
	{"print 1 + 2«)»;", "this `)` is one too many", "print 1 + 2;"},
	{"f(a«» b);", "`,` is missing", "f(a, b);"},
	{"f(a, b«,»);", "cannot end with `,`", "f(a, b);"},
	{"var a«» 1;", "`=` is missing", "var a = 1;"},
	{"var a =«» ;", "expected an expression after `=`", "var a ;"},
	{"f(g(1«»\nvar a;", "this call is not finished", "f(g(1));\nvar a;"},
	{"fun f() {}«;»", "no `;` follows", "fun f() {}"},
	{"«»f(a) {\n  return a;\n}", "must start with `fun`", "fun f(a) {\n  return a;\n}"},
	{"if «a > 1» {}", "must be in parentheses", "if (a > 1) {}"},
	{"if (a) «var» b;", "cannot be the whole body", ""},
	{"if (a + 1 «=» 2) {}", "can be assigned to", "if (a + 1 == 2) {}"},
	{"print \"a\";\n  «+» \"b\";", "expected an expression before `+`", "print \"a\";\n  \"b\";"},
	{"fun fib(n) { return fib«»n - 1); }", "a `(` is missing", "fun fib(n) { return fib(n - 1); }"},
	{"print f(1, 2«» 3);", "`,` is missing", "print f(1, 2, 3);"},
	{"fun«» () {}\nfunction();", "expected a function name", ""},
	{"fun f(a)«»\n  return a;\nf(1);", "function body is not finished", "fun f(a) {\n  return a; }\nf(1);"},
	{"class«»\n  m() { return this; }\n}", "expected a class name", ""},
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
	{"{\n}\n«}»", "is one too many", "{\n}\n"},
	{"class A «}» {\n  m() {}\n}", "is one too many", "class A {\n  m() {}\n}"},
	{"print \"{\";\nif (a)«»\n  b;\n}", "needs a `{`", "print \"{\";\nif (a) {\n  b;\n}"},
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
	{"«++a.b»;", "no prefix `++`", "a.b = a.b + 1;"},
	{"a«--»;", "no `--`", "a = a - 1;"},
	{"print a«++»;", "no `++`", ""},
	{"print 1 +«+» (2);", "written twice", "print 1 + (2);"},
	{"print 1 + «++»a;", "no `++`", ""},
	{"print a «<<» 2;", "no bitwise operators", "print a < 2;"},
	{"print s «&» 255;", "no bitwise operators", ""},
	{"print s «|» 1;", "no bitwise operators", ""},
	{"print «~»s;", "no bitwise operators", ""},
	{"«final» a = 10;", "not a keyword", "var a = 10;"},
	{"«const» a = 1; const b = 2;", "no constants without the `const` extension (and in 1 more place)", "var a = 1; var b = 2;"},
	{"«Point» p = q;", "`Point` is not a keyword", "var p = q;"},
	{"«proc» f() {}", "`proc` is not a keyword", "fun f() {}"},
	{"fun f(«int» a) {}", "names no type", "fun f(a) {}"},
	{"class A { «private var x;» }", "no `private` fields", ""},
	{"class A { «get» size() {} }", "does not start a method", ""},
	{"class A { «override» m() {} }", "`override` does not belong", "class A { m() {} }"},
	{"class A { size «{» return 1; } }", "no getters", "class A { size() { return 1; } }"},
	{"print g«[0]»[1];", "no lists without the `lists` extension (and in 1 more place)", ""},
	{"g«[0]»[1].a[2] = f([3]);", "no lists", ""},
	{"var p = «.{»\n  a: 1,\n};", "no maps", ""},
	{"var p = Point «{a: 1}»;", "no maps", ""},
	{"«/* off:»\n/* note */\nprint 1;\n*/", "no `/* */`", "// off:\n// /* note */\n// print 1;"},
	{"«let» a = 1;\nfor (let i = 0;;) {}", "as `var` (and in 1 more place)", "var a = 1;\nfor (var i = 0;;) {}"},
	{"print 2 «×» 3;", "not `*`", "print 2 * 3;"},
	{"print «5.»;", "digit after", "print 5.0;"},
	{"print «0xFF»;", "digits and a point only", ""},
	{"print a «%» 2;", "no `%`", ""},
	{"print a «? b :» c;", "no `?:`", ""},
	{"if (a) {} «elif» (b) {} else {}", "as `else if`", "if (a) {} else if (b) {} else {}"},
	{"var a = «new» A();", "no `new`", "var a = A();"},
	{"class A «extends» B { m() { super.m(); } }", "as `<`", "class A < B { m() { super.m(); } }"},
	{"class A«(B)» { m() { super.m(); } }", "no parentheses", ""},
	{"class A «< (B)» {}", "no parentheses", ""},
	{"class A«(x, y)» {\n  // Says how.\n  m() {}\n}", "no parentheses", ""},
	{"class A { «fun» m() {} }", "starts with its name", "class A { m() {} }"},
	{"var a = «[1,»\n  [2]];", "no lists", ""},
	{"a«[0]» = 1;", "no lists", ""},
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
	{`print «"a \"b\""»;`, "`escapes` extension", ""},
	{`print «"a ${f("b")}"»;`, "`interpolation` extension", ""},
	{"for (;; a = 1«,» b = 2) {}", "`comma` extension", ""},
	{"class A { «class» m() {} static n() {} }", "`static` extension (and in 1 more place)", ""},
	{"print a«[1:2]»;", "no indexing", ""},
	{"print «.5»;", "digit before", "print 0.5;"},
	{"var «café»;", "only ASCII", ""},
	{"var«\u00A0»a =\u00A0\u00A01;", "non-breaking space", "var a =  1;"},
}

func unmarked(text string) string { return strings.NewReplacer("«", "", "»", "").Replace(text) }

func TestMistakes(t *testing.T) { checkMistakes(t, mistakes) }

func checkMistakes(t *testing.T, mistakes []markedMistake) {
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
		if d.Extension != "" {
			// The first fix turns the extension on, and any other does without it.
			if left := errorsOf(source.Apply(text, d.Fixes[0].Edits)); len(left) > 0 {
				t.Errorf("with `%s` on, %q has an error: %s", d.Extension, m.text, left[0].Message)
			}
			d.Fixes = d.Fixes[1:]
		}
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

func TestMistakesAsTyped(t *testing.T) {
	corpus := mistakeCorpus(t)
	corpus.Indent = indentByBraces
	corpus.Least = recoverytest.Shares{OneError: 0.98, Near: 0.95, Repaired: 0.88}
	recoverytest.Run(t, corpus)
}

// indentByBraces indents each line by the braces that are open, as an editor does.
func indentByBraces(text string) string {
	var out strings.Builder
	depth := 0
	for line := range strings.Lines(text) {
		line = strings.TrimLeft(line, " \t")
		if strings.HasPrefix(line, "}") {
			out.WriteString(strings.Repeat("  ", max(depth-1, 0)) + line)
		} else {
			out.WriteString(strings.Repeat("  ", depth) + line)
		}
		for token := range lox.Language.Scan(line) {
			if token.Kind == "LEFT_BRACE" {
				depth++
			} else if token.Kind == "RIGHT_BRACE" && depth > 0 {
				depth--
			}
		}
	}
	return out.String()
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
		Least:  recoverytest.Shares{Repaired: 0.9},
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
	words := append(strings.Fields(`( ) { } { } , . ; ; = + ++ += ! a b ab 1 .5 × let static "s" " ' [ ] # /* */ // : ? && é elif new def switch in
		class else for fun if print return super this var while`), "\n", "\n", "\n  ", "\n    ", "\u00A0")
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		var text strings.Builder
		for range random.IntN(30) {
			text.WriteString(words[random.IntN(len(words))] + " "[:random.IntN(2)])
		}
		checkAnyText(t, text.String())
		if t.Failed() {
			t.Fatalf("in %q", text.String())
		}
	}
}

func TestOnlyACertainFixIsSafe(t *testing.T) {
	for text, want := range map[string]bool{
		"print 1\nprint 2;": true, "let a = 1;": true, "var a = new A();": true, "a += 1;": true, "fun f() {};": true,
		"var c = a // b;\nprint c;": false, "var c = a\n  b;": false, "const a = 1;": false, "var a = new A;": false,
		"retrun 1;": false, "print not a == b;": false, "/* a /* b */ c; */": false, "print 'a\\n';": false,
	} {
		d := diag.OnlyErrors(analyze(text, lang.ParseOptions{}).VerifiedDiagnostics())[0]
		if _, isSafe := d.SafeFix(); isSafe != want {
			t.Errorf("%q has the fixes %v, and one should be safe: %v", text, d.Fixes, want)
		}
	}
}

func TestCodeAroundForeignSyntaxIsAnalysed(t *testing.T) {
	const text = "let a = [1];\nlet b = a[0] % 2;\nprint this;\nprint a[1] ? b : 2;\n"
	var got []string
	for _, d := range errorsOf(text) {
		got = append(got, fmt.Sprint(d.LineNumber(), " ", d.Message))
	}
	want := []string{
		"1 Lox writes `let` as `var` (and in 1 more place)", "1 Lox has no lists without the `lists` extension (and in 2 more places)",
		"2 Lox has no `%` operator without the `modulo` extension", "3 `this` is used outside a class",
		"4 Lox has no `?:` operator without the `ternary` extension",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAssigningToAConstantThatIsOffIsNoSecondError(t *testing.T) {
	if d := onlyError(t, "const a = 1; a = 2;"); d.Extension != "const" {
		t.Errorf("got the error %q", d.Message)
	}
}

// Here the `comma` extension is one of the repairs that nearly win, and it has no edits.
func TestARivalMayAssumeAnExtension(t *testing.T) { onlyError(t, "iterate(makeCounter), count(10));") }
