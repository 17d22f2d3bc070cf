package analysis_test

import (
	"fmt"
	"strings"
	"testing"

	"lectern/analysis/infer"
	"lectern/analysis/lint"
	"lectern/analysis/resolve"
)

// BenchmarkKeystroke times all that the editor waits for, and each pass after parsing.
func BenchmarkKeystroke(b *testing.B) {
	for name, flags := range map[string][]string{"flat": nil, "nested": {"--nested"}} {
		text := benchProgram(b, "100000", flags...)
		f := analyze("bench.lox", text)
		facts := lint.Facts{Language: f.Language, Environment: f.Environment, Tree: f.Tree, Names: f.Names, Types: f.Types()}
		for _, pass := range []struct {
			name string
			run  func()
		}{
			{"whole", func() { analyze("bench.lox", text).Diagnostics() }},
			{"resolve", func() { resolve.Resolve(f.Tree, f.Environment) }},
			{"infer", func() { infer.Infer(f.Language, f.Tree, f.Names, f.Environment).Wait() }},
			{"lint", func() { lint.Check(facts) }},
		} {
			b.Run(name+"/"+pass.name, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					pass.run()
				}
			})
		}
	}
}

// oddShapes are programs that a careless pass takes quadratic time or a huge stack for.
// In each repeated part, %[1]d counts up from 1 and %[2]d is one more.
var oddShapes = []struct {
	name, first, each, last string
	// warnings is how many there are for each part, and extra how many besides.
	warnings, extra int
}{
	{name: "undefined-names.lox", each: "var item%[1]d; print itemm%[2]d;\n", warnings: 1},
	{name: "undefined-properties.lox", first: "class A {} var a = A();", each: "a.item%[1]d = 1; print a.itemm%[2]d;\n", warnings: 1},
	{name: "foreign-names.lox", each: "var a%[1]d = null; // %[2]d\n", warnings: 1},
	{name: "unused.lox", first: "{", each: "var a%[1]d = %[2]d; ", last: "}", warnings: 1},
	{name: "inheritance.lox", first: "class C1 { top() {} }", each: "class C%[2]d < C%[1]d { init() { this.x = this.top(); } }\n", last: "C2().top(1);", extra: 1},
	{name: "one-field.lox", first: "class A { init() {", each: "this.x = this.x + %[1]d * %[2]d;\n", last: "} }"},
	{name: "forward-calls.lox", first: "fun f0() { return f1(); }", each: "fun f%[1]d() { return f%[2]d(); }\n", last: "f0();", extra: 1},
	{name: "sum.lox", first: "fun f(_a, _b) { return x; } var x = 0; x = x", each: " + f(%[1]d, %[2]d)", last: ";"},
	{name: "properties.lox", first: "fun f(a) { return a", each: ".p%[1]d(%[2]d)", last: "; }", extra: 1},
	{name: "else-if.lox", first: "fun f(x) {", each: "if (x == %[1]d) return %[2]d; else ", last: "return; }"},
	{name: "assignments.lox", first: "fun f(a, _b) { return a; } var a; a", each: " = f(%[1]d, %[2]d).x", last: ";"},
	{name: "silenced.lox", each: "print a%[1]d + %[2]d; // lectern:ignore unbound-name\n"},
}

func oddProgram(first, each, last string, parts int) string {
	var text strings.Builder
	text.WriteString(first)
	for i := 1; i <= parts; i++ {
		fmt.Fprintf(&text, each, i, i+1)
	}
	return text.String() + last
}

func TestOddShapes(t *testing.T) {
	const parts = 5000
	for _, shape := range oddShapes {
		f := analyze(shape.name, oddProgram(shape.first, shape.each, shape.last, parts))
		if got, want := len(f.Diagnostics()), parts*shape.warnings+shape.extra; got != want || len(f.Errors) > 0 {
			t.Errorf("%s: got %d diagnostics and %d errors, want %d warnings", shape.name, got, len(f.Errors), want)
		}
	}
}

// BenchmarkOddShapes should take ten times as long at ten times the size.
func BenchmarkOddShapes(b *testing.B) {
	for _, shape := range oddShapes {
		for _, parts := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(shape.name, "/", parts), func(b *testing.B) {
				text := oddProgram(shape.first, shape.each, shape.last, parts)
				for b.Loop() {
					analyze(shape.name, text).Diagnostics()
				}
			})
		}
	}
}
