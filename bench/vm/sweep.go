package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// The sweep looks for programs that machine code makes slower. It runs each of its
// programs at many lengths, since the worst is to end just after being compiled.

// A scalable program has a count in its text, with which it takes the interpreter about 200 ms.
type scalable struct {
	path  string
	count int
	// generate writes the text for a count, in place of a file.
	generate func(count int) string
}

var scalables = []scalable{
	{path: "bench/sweep/arithmetic.lox", count: 40_000_000},
	{path: "bench/sweep/natives.lox", count: 1_500_000},
	{path: "bench/sweep/lines.lox", count: 3_000_000},
	{path: "bench/sweep/changing.lox", count: 3_000_000},
	{path: "bench/sweep/apply.crisp", count: 2_000_000},
	{path: "bench/sweep/eval.crisp", count: 30_000},
	{path: "bench/sweep/evaluated-loops.crisp", count: 4000},
	{path: "bench/lox/polymorphism.lox", count: 5000},
	{path: "bench/lox/applications/calculator.lox", count: 20_000},
	{path: "bench/crisp/applications/derivative.crisp", count: 8000},
	{path: "lukewarm.lox", count: 600, generate: lukewarmFunctions},
	{path: "branches.lox", count: 100_000, generate: manyBranches},
	{path: "wide.lox", count: 10_000_000, generate: wideInstance},
}

// fractions are the lengths, as divisors of the count.
var fractions = []int{200, 80, 32, 12, 4, 1}

func sweep(b bench) (paths []string, err error) {
	for _, s := range scalables {
		for _, fraction := range fractions {
			count := s.count / fraction
			text, err := s.text(count)
			if err != nil {
				return nil, err
			}
			name, extension, _ := strings.Cut(filepath.Base(s.path), ".")
			path, err := b.write(fmt.Sprintf("%s-%d.%s", name, count, extension), []byte(text))
			if err != nil {
				return nil, err
			}
			paths = append(paths, path)
		}
	}
	return paths, nil
}

func (s scalable) text(count int) (string, error) {
	if s.generate != nil {
		return s.generate(count), nil
	}
	text, err := os.ReadFile(s.path)
	if err != nil {
		return "", err
	}
	before, after, found := strings.Cut(string(text), " "+strconv.Itoa(s.count))
	if !found {
		return "", fmt.Errorf("%s does not have the count %d", s.path, s.count)
	}
	return fmt.Sprint(before, " ", count, after), nil
}

// lukewarmFunctions each run just long enough to be compiled.
func lukewarmFunctions(count int) string {
	var text strings.Builder
	text.WriteString("class Point { init(x, y) { this.x = x; this.y = y; } }\nvar sum = 0;\n")
	for i := range count {
		fmt.Fprintf(&text, `fun f%d(p, n) {
  var total = 0;
  for (var i = 0; i < n; i = i + 1) {
    if (p.x < i) total = total + p.y * %[1]d; else total = total - p.x;
    p = Point(p.y, p.x + 1);
  }
  return total;
}
sum = sum + f%[1]d(Point(1, 2), 10100);
`, i)
	}
	return text.String() + "print sum;\n"
}

// manyBranches has one function that is costly to compile.
func manyBranches(count int) string {
	var text strings.Builder
	text.WriteString("fun score(n) {\n  var total = 0;\n")
	for i := range 1000 {
		fmt.Fprintf(&text, "  if (n > %d) total = total + %d;\n", i, i%7)
	}
	return text.String() + fmt.Sprintf(`  return total;
}
var sum = 0;
for (var i = 0; i < %d; i = i + 1) sum = sum + score(i / 10);
print sum;
`, count)
}

// wideInstance has so many fields that they are in a hash table, which machine code leaves to Go.
func wideInstance(count int) string {
	var text strings.Builder
	text.WriteString("class Wide {}\nvar wide = Wide();\n")
	for i := range 300 {
		fmt.Fprintf(&text, "wide.field%d = %[1]d;\n", i)
	}
	return text.String() + fmt.Sprintf(`for (var i = 0; i < %d; i = i + 1) wide.field7 = wide.field7 + wide.field299;
print wide.field7;
`, count)
}
