package lox_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/lox"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/internal/test/recoverytest"
	"lectern/internal/test/testenv"
)

const enableAll = "// lectern:enable all\n"

// extensionTrees holds the tree of each statement, with all extensions on.
var extensionTrees = map[string]string{
	"a /* b /* c */ d */ - e;": "(Binary - a e)",
	"/**/ a; /*/ b */":         "a",

	"a = 1, b = 2, c;":    "(Sequence (Assign a 1) (Assign b 2) c)",
	"f(a, (b, c));":       "(Call f a (Group (Sequence b c)))",
	"var a = f(), 2;":     "(Var a (Sequence (Call f) 2))",
	"a = b or c ? d : e;": "(Assign a (If conditional (Or b c) d e))",
	"a ? b : c ? d : e;":  "(If conditional a b (If conditional c d e))",
	"a ? b = 1, c : d;":   "(If conditional a (Sequence (Assign b 1) c) d)",

	"while (a) { break; continue; }": "(While a (Block (Break) (Continue)))",
	"fun (a) { return a; }(1);":      "(Call (Lambda _ (List a) (Block (Return a))) 1)",
	"if (a) fun () {};":              "(If a (Statement (Lambda _ (List) (Block))) _)",

	"class A { class f() {} static init() {} static() {} }": "(Class A _ (Method static f (List) (Block)) (Method static init (List) (Block)) (Method static (List) (Block)))",
	"class A { area {} static pi {} static {} }":            "(Class A _ (Method getter area (List) (Block)) (Method getter static pi (List) (Block)) (Method getter static (List) (Block)))",
	"class A { default() { this.case = a.break; } }":        "(Class A _ (Method default (List) (Block (Statement (Assign (Get this case) (Get a break))))))",
	"var static = static;":                                  "(Var static static)",

	`"a${b}c${"d${e}"}";`:           `(Interpolation "a" b "c" (Interpolation "d" e "") "")`,
	`"${fun () { return "}"; }}{";`: `(Interpolation "" (Lambda _ (List) (Block (Return "}"))) "{")`,
	"\"${\n  a\n}\";":               `(Interpolation "" a "")`,
	"\"${a +\n\"b\nc\"\n}\";":       `(Interpolation "" (Binary + a "b\nc") "")`,
	`"\${a} $ $a \\${b}";`:          `(Interpolation "${a} $ $a \\" b "")`,
	`"\n\t\r\0\"\\\$";`:             `"\n\t\r\x00\"\\$"`,
	"\"a\r\n\\r\\n\";":              `"a\n\r\n"`,

	"const a = 1;": "(Var const a 1)",
	"switch (a) { case b ? 1 : 2: case 3: c; d; default: }": "(Switch a (Case (If conditional b 1 2) (Block)) (Case 3 (Block (Statement c) (Statement d))) (Case _ (Block)))",

	"a - b % c * d;":           "(Binary - a (Binary * (Binary % b c) d))",
	"a -= b.c *= d[0] %= 2;":   "(Assign - a (Assign * (Get b c) (Assign % (Index d 0) 2)))",
	"a.b++;":                   "(Assign + (Get a b) ++)",
	"for (;; i++, j--) {}":     "(For _ _ (Sequence (Assign + i ++) (Assign - j --)) (Block))",
	"--1 - a--b - c--/**/[d];": "(Binary - (Binary - (Binary - (Binary - (Unary - (Unary - 1)) a) (Unary - b)) c) (Unary - (Array d)))",

	"[[], [1, 2,]][a, b](c).d[0] = 1;": "(Assign (Index (Get (Call (Index (Array (Array) (Array 1 2)) (Sequence a b)) c) d) 0) 1)",
}

func TestExtensionTrees(t *testing.T) {
	for text, want := range extensionTrees {
		f := analyze(enableAll+text, lang.ParseOptions{})
		n := f.Tree.Child(f.Tree.Root, 0)
		if f.Tree.Kind(n) == syntax.Statement {
			n = f.Tree.Child(n, 0)
		}
		if got := shape(f.Tree, n); got != want || len(f.Errors) > 0 {
			t.Errorf("%s\n got %s\nwant %s\nerrors: %v", text, got, want, f.Errors)
		}
	}
}

// extensionMistakes are made with all extensions on.
var extensionMistakes = []markedMistake{
	{"a; «/*» b /* c */", "needs a `*/`", ""},
	{"fun f() {\n  «/*» b\n}", "needs a `*/`", ""},
	{"var a = 1«,» b = 2;", "only one variable", "var a = 1; var b = 2;"},
	{"print a ? b«» c;", "`:` is missing", "print a ? b: c;"},
	{"print a ?«» : c;", "expected an expression after `?`", ""},
	{"while (a) {\n  break«»\n}", "this `break` statement needs a `;`", "while (a) {\n  break;\n}"},
	{"«cosnt» a = 1;", "not a keyword", "const a = 1;"},
	{"class A { init «{» a; } }", "needs a parameter list", "class A { init () { a; } }"},

	{"var f = fun () {\n  a;\n}«»\nprint f;", "needs a `;`", "var f = fun () {\n  a;\n};\nprint f;"},
	{"f(fun () {\n  a;\n}«»;\nprint f;", "needs a `)`", "f(fun () {\n  a;\n});\nprint f;"},
	{"f(fun () {\n  a«»\n  b;\n});", "needs a `;`", "f(fun () {\n  a;\n  b;\n});"},
	{"f(fun () {\n  a;«»\n);\nb;", "needs a `}`", "f(fun () {\n  a;\n}\n);\nb;"},
	{"f(fun (a)«»\n  b;\n});", "needs a `{`", "f(fun (a) {\n  b;\n});"},
	{"f(«function» (a) {});", "as `fun`", "f(fun (a) {});"},

	{"switch (a) {\n  case 1«»\n    b;\n  case 2: c;\n}", "`:` is missing", "switch (a) {\n  case 1:\n    b;\n  case 2: c;\n}"},
	{"switch (a) {\n  case 1«;»\n    b;\n}", "expected `:`", "switch (a) {\n  case 1:\n    b;\n}"},
	{"switch (a) {\n  case 1: b«»\n  default: c;\n}", "needs a `;`", "switch (a) {\n  case 1: b;\n  default: c;\n}"},
	{"switch (a) {\n  case 1: b;\n  «cas» 2: c;\n}", "not a keyword", "switch (a) {\n  case 1: b;\n  case 2: c;\n}"},
	{"switch (a) {\n  case 1: b;\n  «defautl»: c;\n}", "not a keyword", "switch (a) {\n  case 1: b;\n  default: c;\n}"},
	{"switch (a) {\n  case 1:\n    b;«»\nprint c;", "needs a `}`", "switch (a) {\n  case 1:\n    b;\n}\nprint c;"},
	{"switch «a» {\n  case 1: b;\n}", "in parentheses", "switch (a) {\n  case 1: b;\n}"},

	{`print "a «${»b";`, "needs a `}`", `print "a ${b}";`},
	{"{\n  print \"«${»\";\n  print \"a\";\n}", "needs a `}`", ""},
	{`print "${a +«»}";`, "expected an expression after `+`", `print "${a }";`},
	{`print "«\q»";`, "not an escape", `print "\\q";`},
	{"print a«++»;", "as a whole statement", ""},
	{"«++a»;", "no prefix `++`", "a = a + 1;"},
	{"f() «+=» 1;", "can be assigned to", ""},

	{"var a = [1, 2«»;", "`]` is missing", "var a = [1, 2];"},
	{"var a = [1«» 2];", "`,` is missing", "var a = [1, 2];"},
	{"print a[f(1)«)»;", "expected `]`", "print a[f(1)];"},
	{"var a = [\n  [1, 2«»,\n  [3, 4],\n  [5, 6],\n  [7, 8]\n];", "`]` is missing", "var a = [\n  [1, 2],\n  [3, 4],\n  [5, 6],\n  [7, 8]\n];"},
	{"print \"${a«} b»;\nprint \"c\";", "needs a `\"`", "print \"${a} b\";\nprint \"c\";"},
	{`print "${«»}";`, "expected an expression after `\"${`", ""},
	{"print a[1«»\nprint b;", "not finished", "print a[1];\nprint b;"},
}

func TestExtensionMistakes(t *testing.T) {
	enabled := slices.Clone(extensionMistakes)
	for i := range enabled {
		m := &enabled[i]
		m.text = enableAll + m.text
		if m.fixed != "" {
			m.fixed = enableAll + m.fixed
		}
	}
	checkMistakes(t, enabled)
}

func TestEnableComment(t *testing.T) {
	checkMistakes(t, []markedMistake{
		{"// lectern:enable lists, «moduol»\n[1];", "no extension `moduol`", "// lectern:enable lists, modulo\n[1];"},
		{"«// lectern:enable»\na;", "needs the name", ""},
		{"a;\n«// lectern:enable lists»", "before the first token", ""},
		{"#!/usr/bin/env lectern\n// lectern:enable lists // why\n[1 «%» 2];", "`modulo` extension", ""},
	})
	for _, text := range []string{
		"\uFEFF// A note.\r\n//lectern:enable lists modulo,\r\n[1 % 2];",
		"/* A note. */\n// lectern:enable block-comments\n// lectern:enable lists\n[1];",
		"// Write lectern:enable to turn one on.\n// lectern:enabled\na;",
	} {
		if errors := errorsOf(text); len(errors) > 0 {
			t.Errorf("%q: %s", text, errors[0].Message)
		}
	}
}

// Each extension's example needs that extension and no other.
var needs = map[string]string{
	"block-comments": "/* a */", "comma": "print 1, 2;", "ternary": "print 1 ? 2 : 3;", "concat": `print "a" + nil;`,
	"break": "while (true) break;", "continue": "for (;;) { continue; }", "lambda": "print fun () {};",
	"static": "class A { class f() {} }", "getters": "class A { f {} }", "interpolation": `print "${"a"}";`,
	"const": "const a = 1;", "switch": "switch (1) {}", "escapes": `print "\"";`, "modulo": "print 1 % 2;",
	"compound": "var n = 0; n++;", "lists": "print len([1]);", "library": "if (false) print sqrt(len(1));",
}

func extensionsOf(text string) (used, hinted string) {
	u, h := analysis.ExtensionsOf(lox.Language, source.NewFile("", text))
	return strings.Join(lox.Language.ExtensionNames(u), " "), strings.Join(lox.Language.ExtensionNames(h), " ")
}

func TestEachExtensionIsOffUntilItIsTurnedOn(t *testing.T) {
	for _, extension := range lox.Language.Extensions {
		text := needs[extension.Name]
		if used, _ := extensionsOf(text); used != extension.Name {
			t.Errorf("%q uses %q, want %q", text, used, extension.Name)
		}
		others := lox.Language.With(^extension.Set)
		if used, _ := analysis.ExtensionsOf(others, source.NewFile("", text)); used != extension.Set {
			t.Errorf("with all the others on, %q uses %q", text, others.ExtensionNames(used))
		}
	}
}

func TestExtensionsOf(t *testing.T) {
	for text, want := range map[string]string{
		"var break = 1; while (true) break;":             " | ",
		"break; fun len(a) {} len(1); append(1, 2);":     " | ",
		`fun f(a) { return "a" + a; } print 1 + nil;`:    " | ",
		`print "a\n"; print "${a}";`:                     " | interpolation escapes",
		"// lectern:enable modulo\nvar a = 1; a %= 2;":   "compound | ",
		"print [fun () { while (a ? b : c) break; }];":   "ternary break lambda lists | ",
		"class A { static pi { return {a: 3 % 2}; } }\n": "static getters | ",
	} {
		if used, hinted := extensionsOf(text); used+" | "+hinted != want {
			t.Errorf("%q gives %q, want %q", text, used+" | "+hinted, want)
		}
	}
}

func TestAnEnvironmentTurnsExtensionsOnMidway(t *testing.T) {
	env := lang.NewEnvironment(lox.Language)
	enter := func(text string) []diag.Diagnostic {
		f := analyze(text, lang.ParseOptions{Environment: env, Interactive: true})
		f.Export(env)
		return f.Diagnostics()
	}
	enter("fun str(a, b) { return a + b; }")
	enter(enableAll + "sqrt(1 % 2)")
	if env.Lookup("sqrt") != nil || len(enter("1 % 2")) != 1 {
		t.Error("a text's own comment has changed the environment")
	}
	set, _ := lox.Language.ExtensionSet("const", "library")
	env.Enable(set)
	for _, entry := range []struct {
		text     string
		problems int
	}{{"const a = str(sqrt(1), 2);", 0}, {"a = 2;", 1}, {"const a = 2;", 0}, {"var a = 3;", 0}, {"a = 4;", 0}} {
		if got := enter(entry.text); len(got) != entry.problems {
			t.Errorf("%q gives %v", entry.text, got)
		}
	}
}

func TestTextThatEndsInsideAnExtensionIsUnfinished(t *testing.T) {
	for _, text := range []string{"/* a", "[1,", "a ? b", "switch (a) { case 1:", "f(fun () {", `print "a ${b}`, `print "a\"`} {
		if !analyze(enableAll+text, lang.ParseOptions{Hasty: true}).Tree.Unfinished {
			t.Errorf("%q is not unfinished", text)
		}
	}
}

func TestDeepAndLongExtensions(t *testing.T) {
	const count = 20_000
	for text, wantErrors := range map[string]int{
		strings.Repeat("a ? b : ", count) + "c;":                      0,
		strings.Repeat("a, ", count) + "c;":                           0,
		`"` + strings.Repeat("${a}", count) + `";`:                    0,
		"switch (a) {" + strings.Repeat("case 1: b;", count) + "}":    0,
		strings.Repeat("/*", count) + strings.Repeat("*/", count):     0,
		strings.Repeat("[", count) + strings.Repeat("]", count) + ";": 1,
		strings.Repeat("a ? ", count):                                 1,
		strings.Repeat("f(fun () {", count):                           1,
		// A lambda's body is read again for the mistake after it, but its own are reported once.
		"f(fun () {\n  var 1 2 3 4 5 6;\n  print 1\n} 2);":                              3,
		"f(fun () {" + strings.Repeat("print 1;\n", count) + "} 2);\nprint 3\nprint 4;": 2,
	} {
		if errors := errorsOf(enableAll + text); len(errors) != wantErrors {
			t.Errorf("%.30q… gives %d errors, want %d", text, len(errors), wantErrors)
		}
	}
	checkAnyText(t, strings.Repeat(`"${`, count))
	checkAnyText(t, strings.Repeat("f(fun () {", 40)+"@ @ @;"+strings.Repeat("} @ @ @", 40))
}

func TestAnyMixOfExtensionTokensParses(t *testing.T) {
	words := strings.Fields(`a 1 "s" " "${ } { ( ) [ ] ; , . ? : = += ++ -- % /* */ \ fun class static switch case default break const if while`)
	random := rand.New(rand.NewPCG(2, 2))
	for range 1500 {
		var text strings.Builder
		for range random.IntN(30) {
			text.WriteString(words[random.IntN(len(words))] + []string{"", " ", " ", "\n"}[random.IntN(4)])
		}
		checkAnyText(t, text.String())
		if t.Failed() {
			t.Fatalf("in %q", text.String())
		}
	}
}

func extensionCorpus(t *testing.T) recoverytest.Corpus {
	t.Helper()
	corpus := mistakeCorpus(t)
	corpus.Language = lox.Language.With(^lang.ExtensionSet(0))
	corpus.Programs = testenv.Texts(t, "analysis/lox/testdata")
	corpus.Mistaken["case"], corpus.Mistaken["switch"] = []string{"cas", "Case"}, []string{"swich"}
	corpus.Mistaken["const"], corpus.Mistaken["default"] = []string{"cosnt"}, []string{"defautl"}
	corpus.Strays = append(corpus.Strays, "[", "?")
	corpus.Least = recoverytest.Shares{Repaired: 0.85}
	return corpus
}

func TestRandomMistakesWithExtensions(t *testing.T) { recoverytest.Run(t, extensionCorpus(t)) }

func TestMistakesAsTypedWithExtensions(t *testing.T) {
	corpus := extensionCorpus(t)
	corpus.Indent, corpus.Least.Repaired = indentByBraces, 0.8
	recoverytest.Run(t, corpus)
}
