package compare_test

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"lectern/analysis"
	"lectern/analysis/book"
	"lectern/analysis/lang"
	"lectern/analysis/lox"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/course/compare"
	"lectern/course/loxgen"
	"lectern/course/runner"
	"lectern/interp/clox"
)

// With the arguments `interpret OLD NEW PATH`, the test program is an interpreter
// with a bug: it reads each OLD in a program as NEW. It writes numbers as clox does.
func TestMain(m *testing.M) {
	if len(os.Args) != 5 || os.Args[1] != "interpret" {
		os.Exit(m.Run())
	}
	data, _ := os.ReadFile(os.Args[4])
	text := strings.ReplaceAll(string(data), os.Args[2], os.Args[3])
	if strings.Contains(text, "HANG") {
		time.Sleep(time.Minute)
	}
	got := runner.Runner{}.Observe(context.Background(), source.NewFile("a.lox", text), "")
	for line := range strings.Lines(got.Stdout) {
		if number, err := strconv.ParseFloat(strings.TrimSpace(line), 64); err == nil {
			line = clox.Number(number) + "\n"
		}
		fmt.Print(line)
	}
	fmt.Fprint(os.Stderr, got.Stderr)
	os.Exit(got.Status)
}

func withBug(t *testing.T, old, replacement string) runner.Runner {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return runner.Runner{With: []string{self, "interpret", old, replacement}, Timeout: time.Minute}
}

func program(text string) compare.Program {
	return compare.Program{File: source.NewFile("a.lox", text)}
}

func TestFindsAndShrinksABug(t *testing.T) {
	r := withBug(t, ">=", ">")
	r.Chapter = 25
	tried := 0
	for trial := range compare.Generated(t.Context(), r, 1) {
		tried++
		if !trial.Differs() && tried < 200 {
			continue
		}
		smallest := compare.Shrink(t.Context(), r, trial, func(int) {})
		text, _, err := r.WriteTest(t.Context(), smallest.File, smallest.Ours)
		if err != nil || len(strings.Fields(smallest.File.Text)) > 4 || !strings.Contains(text, ">=") {
			t.Fatalf("after %d programs: %v\n%s", tried, err, text)
		}
		test := source.NewFile("a.lox", text)
		if !r.RunText(t.Context(), test).Failed() || (runner.Runner{}).RunText(t.Context(), test).Failed() {
			t.Errorf("this should fail with the bug and pass without it:\n%s", text)
		}
		return
	}
}

func TestShrinksAFile(t *testing.T) {
	const text = `// A comment.
class Base { init(n) { this.n = n; } }
class Counter < Base {
  step(by, unused) {
    for (var i = 0; i < 2; i = i + 1) {
      if (this.n != nil) this.n = this.n + by * 3; // expect: nothing
    }
    return this;
  }
}
fun run(start) { return Counter(start).step(2, nil).n; }
print "before";
print run(1);`
	r := withBug(t, "*", "-")
	found := compare.Try(t.Context(), r, program(text))
	if found.Line != 13 || found.Difference != "it should print 13, but prints -1" {
		t.Errorf("line %d: %s", found.Line, found.Difference)
	}
	if got := compare.Shrink(t.Context(), r, found, func(int) {}).File.Text; len(strings.Fields(got)) > 4 {
		t.Errorf("shrunk only to\n%s", got)
	}
}

func TestAHangIsADifference(t *testing.T) {
	r := withBug(t, "nil", "HANG")
	r.Timeout = 300 * time.Millisecond
	if trial := compare.Try(t.Context(), r, program("print 1; print nil;")); !strings.Contains(trial.Difference, "still running") {
		t.Errorf("got %+v", trial.Comparison)
	}
}

func TestASlowInterpreterIsNoDifference(t *testing.T) {
	r := withBug(t, "nil", "HANG")
	p := program("for (var i = 0; i < 2000000; i = i + 1) nil;")
	ours := r.ObserveOwn(t.Context(), p.File, "")
	r.Timeout = 300 * time.Millisecond
	if c := r.Compare(t.Context(), p.File, "", ours); c.Difference != "" || !strings.Contains(c.Open, "only be slow") {
		t.Errorf("got %+v", c)
	}
}

// In each of these the other interpreter makes a choice that one of the book's makes too.
func TestWhatTheBookLeavesOpenIsNoDifference(t *testing.T) {
	for _, c := range []struct {
		chapter                book.Chapter
		text, old, replacement string
	}{
		{0, "print 1234567.5;", "?", ""},
		{0, "var a = 0; var n = a / a; print n == n;", "n == n", "true"},
		{0, "var a = 0; print a / a <= 1;", "a / a <= 1", "true"},
		{13, "var a = 0; print a == -a;", "a == -a", "false"},
		{0, "var now = clock; print now();", "now()", "77"},
		{30, "print clock(1) * 0;", "clock(1)", "1"},
		{30, "class A { f(x) { print 1; } } var a = A(); fun g(x) { print 2; } a.f(a.f = g);", "a.f(a.f = g)", "print 2"},
		{13, "fun say() { print 1; } nil.x = say();", "= say()", "= 1"},
		{30, "fun f(n) { if (n > 0) f(n - 1); } f(100);", "f(100)", "-nil"},
		{13, "fun f(n) { if (n > 0) f(n - 1); } f(5000);", "f(5000)", "-nil"},
		{13, "print 1" + strings.Repeat(" + 1", 3000) + ";", "print", "nil +"},
		{0, "print 1;\rprint -nil;", "\r", " "},
		{30, "print 1; // \x00\nprint 2;", "print 2;", ""},
		{0, "// lectern:enable lists\nprint [1 / 3, 2];", "1 / 3", "0.333333"},
		{30, "print chr(65);", "chr", "missing"},
		{9, "{ var a; var a; }", "var a; var a;", ""},
		{22, "if (true) print 1;", "if", "if if"},
	} {
		r := withBug(t, c.old, c.replacement)
		r.Chapter = c.chapter
		if trial := compare.Try(t.Context(), r, program(c.text)); trial.Differs() || trial.Theirs.Ending != runner.Exited {
			t.Errorf("%s: %s%s", c.text, trial.Difference, trial.Theirs.Reason)
		}
	}
}

func TestADifferenceNearWhatIsOpenIsFound(t *testing.T) {
	for _, c := range []struct {
		chapter                book.Chapter
		text, old, replacement string
	}{
		{13, "fun f(n) { if (n > 0) f(n - 1); } f(100);", "f(100)", "-nil"},
		{30, "fun f(n) { if (n > 1) f(n - 1); } f(63);", "f(63)", "-nil"},
		{0, "print 1;\r\nprint -nil;", "\r\n", " "},
		{0, "// lectern:enable lists\nprint [1 / 3, 2];", "1 / 3", "0.3"},
	} {
		r := withBug(t, c.old, c.replacement)
		r.Chapter = c.chapter
		if trial := compare.Try(t.Context(), r, program(c.text)); !trial.Differs() {
			t.Errorf("%s: no difference, and open is %q", c.text, trial.Open)
		}
	}
}

func TestTheMarkIsOnTheLineThatDiffers(t *testing.T) {
	file := analysis.Analyze(lox.Language, source.NewFile("a.lox", "print clock();\n  print 2 * 3;"), lang.ParseOptions{})
	self := withBug(t, "*", "+").With[0]
	mark, err := compare.Mark(t.Context(), "'"+self+"' interpret * +", t.TempDir(), "", file, time.Minute)
	if err != nil || mark == nil || file.Source.Slice(mark.Span) != "print 2 * 3;" {
		t.Errorf("got %+v, %v", mark, err)
	}
}

func TestGeneratedProgramsKeepToTheirChapterAndMostlyRun(t *testing.T) {
	for _, chapter := range []book.Chapter{7, 8, 10, 12, 17, 18, 21, 22, 23, 24, 25, 27, 28, 30} {
		r, ran := runner.Runner{Chapter: chapter, Timeout: time.Minute}, 0
		const count = 60
		for seed := range uint64(count) {
			file := source.NewFile("a.lox", loxgen.ForChapter(chapter, seed))
			if r.Observe(t.Context(), file, "").Status != 0 {
				continue
			}
			ran++
			tree := analysis.Analyze(lox.Language, file, lang.ParseOptions{Interactive: true}).Tree
			tree.Walk(tree.Root, func(n syntax.NodeID) bool {
				if !chapter.Has(book.FeatureOf(tree, n)) {
					t.Fatalf("chapter %d has no %s", chapter, file.Slice(tree.Span(n)))
				}
				return true
			})
		}
		if ran < count/3 || ran == count {
			t.Errorf("in chapter %d, %d of %d programs run to their end", chapter, ran, count)
		}
	}
}
