package analysis_test

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"lectern/analysis"
	"lectern/analysis/crisp"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/lint"
	"lectern/analysis/lox"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/internal/test/testenv"
	"lectern/interp/engine"
)

func willFail(f *analysis.File) []diag.Diagnostic {
	return slices.DeleteFunc(slices.Clone(f.Diagnostics()), func(d diag.Diagnostic) bool { return !lint.WillFail(d) })
}

// programsIn returns the programs in a folder and below it.
func programsIn(t testing.TB, dir string) (programs []*analysis.File) {
	for _, file := range testenv.Files(t, dir) {
		programs = append(programs, analyze(file.Name, file.Text))
	}
	return programs
}

// causes holds the code for the start of each of the book's run-time errors.
var causes = map[string]diag.Code{
	"Undefined variable": diag.UnboundName, "Undefined property": diag.UndefinedProperty,
	"Can only call": diag.NotCallable, "Expected": diag.ArgumentCount, "Stack overflow": diag.StackOverflow,
	"Operand": diag.Type, "Only instances": diag.Type, "Superclass must": diag.Type,
}

func TestSuiteFailuresGetWarnings(t *testing.T) {
	failing := 0
	for _, f := range programsIn(t, testenv.Shared(t, "lox-suite")) {
		before, message, fails := strings.Cut(f.Source.Text, "// expect runtime error: ")
		if !fails {
			continue
		}
		failing++
		var cause diag.Code
		for start, code := range causes {
			if strings.HasPrefix(message, start) {
				cause = code
			}
		}
		line := f.Source.Line(len(before))
		if !slices.ContainsFunc(willFail(f), func(d diag.Diagnostic) bool { return d.Code == cause && lineOf(d) == line }) {
			t.Errorf("%s:%d: no warning of %q", f.Source.Name, line+1, cause)
		}
	}
	if failing == 0 {
		t.Error("no program of the suite fails")
	}
}

// checkNoFalseAlarm allows a will-fail warning only on a line that is marked as failing.
func checkNoFalseAlarm(t *testing.T, programs ...*analysis.File) {
	for _, f := range programs {
		for _, d := range willFail(f) {
			line := f.Source.Slice(f.Source.LineSpan(lineOf(d)))
			if len(f.Errors) == 0 && !strings.Contains(line, "expect runtime error") {
				t.Errorf("%s:%d: false alarm: %s", f.Source.Name, lineOf(d)+1, d.Message)
			}
		}
	}
}

func TestNoFalseAlarms(t *testing.T) {
	for _, name := range []string{"lox-suite", "lox-bench", "kaleidoscope-suite", "kaleidoscope-bench"} {
		t.Run(name, func(t *testing.T) { checkNoFalseAlarm(t, programsIn(t, testenv.Shared(t, name))...) })
	}
	for name, flags := range map[string][]string{"flat": nil, "nested": {"--nested"}} {
		t.Run(name, func(t *testing.T) {
			if list := analyze("bench.lox", benchProgram(t, "3000", flags...)).Diagnostics(); len(list) > 0 {
				t.Errorf("line %d: %s", lineOf(list[0])+1, list[0].Message)
			}
		})
	}
}

// benchProgram returns the program on which the language server is timed.
func benchProgram(t testing.TB, lines string, flags ...string) string {
	path := filepath.Join(t.TempDir(), "bench.lox")
	arguments := append([]string{"-B", testenv.Shared(t, "tools/lspbench.py"), "--lines", lines, "--emit", path}, flags...)
	if output, err := exec.Command(testenv.Program(t, "python3"), arguments...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// misspell returns a program's text with one name misspelt, or changed to another of its names.
func misspell(f *analysis.File, random *rand.Rand) string {
	var names []source.Span
	for token := range f.Language.Scan(f.Source.Text) {
		if token.Class == syntax.NameToken {
			names = append(names, token.Span)
		}
	}
	if len(names) == 0 {
		return f.Source.Text
	}
	span := names[random.IntN(len(names))]
	name := f.Source.Slice(span)
	choices := []string{name + "x", "x" + name[1:], strings.ToUpper(name), f.Source.Slice(names[random.IntN(len(names))])}
	if rows := f.Language.Foreign; len(rows) > 0 {
		choices = append(choices, rows[random.IntN(len(rows))].Written...)
	}
	return source.Apply(f.Source.Text, []source.Edit{{Span: span, Text: choices[random.IntN(len(choices))]}})
}

// checkFixes checks that each fix of a program removes its diagnostic and adds no error.
func checkFixes(t *testing.T, f *analysis.File) (fixes int) {
	like := func(f *analysis.File, d diag.Diagnostic) (count int) {
		for _, other := range f.Diagnostics() {
			if other.Code == d.Code && other.Message == d.Message {
				count++
			}
		}
		return count
	}
	for _, d := range f.Diagnostics() {
		for _, fix := range d.Fixes {
			if f.Tree.Has(f.Tree.Root, syntax.Damaged) && d.Severity == diag.Error {
				continue // fixing broken text uncovers what it hid; each parser tests its own fixes
			}
			fixes++
			fixed := analyze(f.Source.Name, source.Apply(f.Source.Text, fix.Edits))
			// An extension's keyword can no longer be a name, so turning one on may add errors.
			if like(fixed, d) >= like(f, d) || len(fixed.Errors) > len(f.Errors) && d.Extension == "" {
				t.Fatalf("%s:%d: %q does not remove %q in:\n%s", f.Source.Name, lineOf(d)+1, fix.Title, d.Message, strings.TrimSpace(f.Source.Text))
			}
		}
	}
	return fixes
}

func TestEachFixRemovesItsDiagnostic(t *testing.T) {
	random, fixes := rand.New(rand.NewPCG(1, 2)), 0
	for _, f := range markedPrograms(t) {
		fixes += checkFixes(t, f)
		for range 40 {
			fixes += checkFixes(t, analyze(f.Source.Name, misspell(f, random)))
		}
	}
	t.Logf("%d fixes", fixes)
	if fixes < 1000 {
		t.Errorf("only %d fixes were tried", fixes)
	}
}

func TestEarlierEntriesMayDefineAnything(t *testing.T) {
	env := lang.NewEnvironment(lox.Language)
	entry := func(text string) *analysis.File {
		f := analysis.Analyze(lox.Language, source.NewFile("entry", text), lang.ParseOptions{Environment: env, Interactive: true})
		f.Export(env)
		return f
	}
	entry("var x = 1; fun mark(o) { o.seen = true; y = clock; }")
	if list := entry("var y = 1; class A {} var a = A(); mark(a); print a.seen; y(); x").Diagnostics(); len(list) > 0 {
		t.Errorf("false alarm: %s", list[0].Message)
	}
	if list := entry("print marc;").Diagnostics(); len(list) != 1 || list[0].Help != "did you mean `mark`?" {
		t.Errorf("got %v, want one suggestion of `mark`", list)
	}
}

func TestDiagnosticsAreSharedByGoroutines(t *testing.T) {
	f := analyze("a.lox", "print nothing;")
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if len(f.Diagnostics()) != 1 || f.Types() == nil {
				t.Error("a goroutine got another result")
			}
		})
	}
	group.Wait()
}

// The filler keeps the inference busy while lint is in the program above it, so a read that does not wait gets a wrong answer.
func TestLintMayFollowTheInference(t *testing.T) {
	testenv.UseProcessors(t, 2)
	fillers := map[string]string{"lox": "\nprint 1 + 2;", "kaleidoscope": "\n1 + 2;", "crisp": "\n(+ 1 2)"}
	for _, p := range markedPrograms(t) {
		f := analyze(p.Source.Name, p.Source.Text+strings.Repeat(fillers[p.Language.Name], 8000))
		after := analysis.Resolve(f.Language, f.Tree, f.Environment)
		after.Types()
		if got, want := f.Diagnostics(), after.Diagnostics(); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: lint's %d diagnostics beside the inference differ from its %d after it", p.Source.Name, len(got), len(want))
		}
	}
}

func FuzzDiagnostics(f *testing.F) {
	for _, program := range markedPrograms(f) {
		f.Add(strings.TrimSpace(program.Source.Text), uint8(slices.Index(analysis.LanguageNames(), program.Language.Name)))
	}
	f.Fuzz(func(t *testing.T, text string, language uint8) {
		file := analyze("a"+analysis.Languages[int(language)%len(analysis.Languages)].FileExtensions[0], text)
		for _, d := range file.Diagnostics() {
			if d.Span.Len() < 0 || int(d.Span.End) > len(text) {
				t.Errorf("%s has the span %v", d.Code, d.Span)
			}
		}
		checkFixes(t, file)
	})
}

// A mistake that is an error must not bring warnings with it.
func TestBrokenTextCausesNoWarnings(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var broken, noisy int
	for _, f := range programsIn(t, filepath.Join(testenv.Root(t), "testdata")) {
		tokens := slices.Collect(f.Language.Scan(f.Source.Text))
		if len(f.Diagnostics()) > 0 || len(tokens) == 0 {
			continue
		}
		for range 12 {
			token := tokens[random.IntN(len(tokens))]
			text := f.Source.Slice(token.Span)
			mistake := source.Edit{Span: token.Span, Text: []string{"", text + " " + text}[random.IntN(2)]}
			damaged := analyze(f.Source.Name, source.Apply(f.Source.Text, []source.Edit{mistake}))
			if !damaged.Tree.Has(damaged.Tree.Root, syntax.Damaged) {
				continue
			}
			broken++
			if i := slices.IndexFunc(damaged.Diagnostics(), func(d diag.Diagnostic) bool { return d.Severity == diag.Warning }); i >= 0 {
				noisy++
				d := damaged.Diagnostics()[i]
				t.Logf("%s:%d: %q for %q gives, on line %d: %s", f.Source.Name, f.Source.Line(int(token.Span.Start))+1, mistake.Text, text, lineOf(d)+1, d.Message)
			}
		}
	}
	// A few mistakes change what the text means too, as when a bracket moves a scope's end.
	t.Logf("%d of %d mistakes bring a warning", noisy, broken)
	if broken == 0 || noisy > broken/50 {
		t.Fail()
	}
}

// Each call of a library function that gets a warning must fail.
func TestLibraryWarningsAreTrue(t *testing.T) {
	for language, c := range map[*lang.Language]struct {
		call      func(name string, arguments []string) string
		arguments []string
	}{
		lox.Language: {
			func(name string, arguments []string) string { return name + "(" + strings.Join(arguments, ", ") + ");" },
			[]string{"nil", "65", `"a"`, "clock"},
		},
		crisp.Language: {
			func(name string, arguments []string) string {
				return "(" + name + " " + strings.Join(arguments, " ") + ")"
			},
			[]string{"'()", "'(1)", "0", "1", "1.5", `"a"`, "'a", "false", "list"},
		},
	} {
		random, interpreter := rand.New(rand.NewPCG(5, 6)), engine.New(engine.Options{Language: language})
		for _, global := range language.Library {
			for range 60 {
				arguments := make([]string, max(0, len(global.Parameters)-1+random.IntN(3)))
				for i := range arguments {
					arguments[i] = c.arguments[random.IntN(len(c.arguments))]
				}
				f := interpreter.Analyze(source.NewFile("call", c.call(global.Name, arguments)), lang.ParseOptions{})
				if warnings := willFail(f); len(warnings) > 0 {
					if interpreter.Run(t.Context(), f, engine.RunOptions{}).Ending == engine.Finished {
						t.Errorf("%s runs, but has the warning: %s", f.Source.Text, warnings[0].Message)
						break
					}
				}
			}
		}
	}
}
