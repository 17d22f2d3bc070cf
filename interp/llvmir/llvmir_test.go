package llvmir_test

import (
	"errors"
	"flag"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/kaleidoscope"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/internal/test/testenv"
	"lectern/interp/engine"
	"lectern/interp/llvmir"
)

var generated = flag.Uint64("programs", 12, "how many generated programs to compare with lli")

func analyze(text string) *analysis.File {
	return analysis.Analyze(kaleidoscope.Language, source.NewFile("test.ks", text), lang.ParseOptions{})
}

func moduleOf(t *testing.T, file *analysis.File) string {
	t.Helper()
	if len(file.Errors) > 0 {
		t.Fatal(diag.Renderer{}.RenderAll(file.Errors))
	}
	var module llvmir.Module
	module.Add(file)
	return module.String()
}

// llvm runs one of LLVM's programs on a module.
func llvm(t *testing.T, program, module string, arguments ...string) (output string, status int) {
	t.Helper()
	command := exec.CommandContext(t.Context(), testenv.LLVM(t, program), arguments...)
	command.Stdin = strings.NewReader(module)
	stdout, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 70 {
		return string(stdout), exit.ExitCode()
	} else if ok {
		t.Fatalf("%s: %v\n%s\n%s", program, err, exit.Stderr, module)
	} else if err != nil {
		t.Fatal(err)
	}
	return string(stdout), 0
}

// compare checks that lli prints what the VM does, and fails where it does.
func compare(t *testing.T, file *analysis.File, module string) {
	t.Helper()
	var want strings.Builder
	err := engine.New(engine.Options{Language: file.Language}).Run(t.Context(), file, engine.RunOptions{Stdout: &want}).Err
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok && d.Code == diag.StackOverflow {
		t.Skip("compiled code has no limit on its stack")
	}
	got, status := llvm(t, "lli", module)
	if got != want.String() || (status != 0) != (err != nil) {
		t.Errorf("the VM ends with %v and lli with %d\n%s\n%s", err, status, udiff.Unified("VM", "lli", want.String(), got), file.Source.Text)
	}
}

func compareFiles(t *testing.T, folder string) {
	for _, program := range testenv.Files(t, folder) {
		if strings.Contains(program.Text, "# expect error:") {
			continue
		}
		t.Run(filepath.Base(program.Name), func(t *testing.T) {
			t.Parallel()
			file := analyze(program.Text)
			compare(t, file, moduleOf(t, file))
		})
	}
}

func TestProgramsAgreeWithLLI(t *testing.T) {
	compareFiles(t, "testdata/kaleidoscope")
}

func TestSharedSuiteAgreesWithLLI(t *testing.T) {
	compareFiles(t, testenv.Shared(t, "kaleidoscope-suite"))
}

func TestGeneratedProgramsAgreeWithLLI(t *testing.T) {
	for seed := range *generated {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			file := analyze(generate(seed))
			module := moduleOf(t, file)
			if seed%3 == 0 {
				module, _ = llvm(t, "opt", module, "-O2", "-S") // which folds the C functions that it knows
			}
			compare(t, file, module)
		})
	}
}

func TestNamesDoNotChangeTheMeaning(t *testing.T) {
	var program strings.Builder
	long := strings.Repeat("v", 2000)
	for _, name := range strings.Fields("fabsl sqrtl floorl sinl truncl nan ilogb __exp_finite _etext unresolved " + long + "1 " + long + "2") {
		fmt.Fprintf(&program, "def %s(x) x + 100; %[1]s(4);\n", name)
	}
	program.WriteString("def fmaxl(x y) x - y; fmaxl(1, 2);\n")
	program.WriteString(strings.ReplaceAll("def f(#a #b) var #c = 3 in #a = #a + #b * #c; f(1, 2);\n", "#", long))
	program.WriteString("extern llvm(); llvm();")

	file := analyze(program.String())
	optimised, _ := llvm(t, "opt", moduleOf(t, file), "-O2", "-S")
	compare(t, file, optimised)
}

func TestModuleText(t *testing.T) {
	for text, want := range map[string]string{
		"4 + 5":                      "define double @__anon_expr() {\nentry:\n  ret double 9.000000e+00\n}",
		"0.1 + 0.2; 1 / 0":           "ret double 0x3FD3333333333334",
		"def f(a b) a * b":           "define double @f(double %a, double %b) nobuiltin {\nentry:\n  %multmp = fmul double %a, %b\n",
		"def f(a b) a > b":           "  %cmptmp = fcmp ult double %b, %a\n  %booltmp = uitofp i1 %cmptmp to double\n",
		"def binary| (a b) a; 1 | 2": `%binop = call double @"binary|"(double 1.000000e+00, double 2.000000e+00)`,
		"extern cos(x); cos(1)":      "declare double @cos(double)",
		"extern unused(a b)":         "declare double @unused(double, double)",
		"def cos(x) x":               "define double @cos.own(double %x)",
	} {
		if got := moduleOf(t, analyze(text)); !strings.Contains(got, want) {
			t.Errorf("%s: want\n%s\nin\n%s", text, want, got)
		}
	}
}

func TestEntries(t *testing.T) {
	e := engine.New(engine.Options{Language: kaleidoscope.Language})
	var module llvmir.Module
	var shown strings.Builder
	for _, entry := range []string{"extern sqrt(x); def f(x) 1", "def f(y) sqrt(y)", "2; f(9)"} {
		file := e.Analyze(source.NewFile("entry", entry), lang.ParseOptions{Interactive: true})
		if err := e.Run(t.Context(), file, engine.RunOptions{}).Err; err != nil {
			t.Fatal(err)
		}
		module.Add(file)
		for _, item := range module.Items(file) {
			shown.WriteString(item.String())
		}
	}
	const want = `Read extern:
declare double @sqrt(double)
Read function definition:
define double @f(double %x) {
entry:
  ret double 1.000000e+00
}
Read function definition:
define double @f(double %y) {
entry:
  %calltmp = call double @sqrt(double %y)
  ret double %calltmp
}
Read top-level expression:
define double @__anon_expr() {
entry:
  ret double 2.000000e+00
}
Read top-level expression:
define double @__anon_expr() {
entry:
  %calltmp = call double @f(double 9.000000e+00)
  ret double %calltmp
}
`
	if shown.String() != want {
		t.Error(udiff.Unified("want", "got", want, shown.String()))
	}
	if got, _ := llvm(t, "lli", module.String()); got != "Evaluated to 2.000000\nEvaluated to 3.000000\n" {
		t.Errorf("the whole module prints %q", got)
	}
}

func TestModuleOfASessionPrintsWhatTheSessionDid(t *testing.T) {
	e := engine.New(engine.Options{Language: kaleidoscope.Language})
	var module llvmir.Module
	var want strings.Builder
	for _, entry := range []string{
		"extern sqrt(x); extern printd(x); def inner(x) sqrt(x); def outer(x) printd(inner(x))", "outer(16)",
		"def inner(x) sqrt(x) + 1", "outer(16)",
		"def binary| 5 (a b) a + b; 3 | 4", "def binary| 5 (a b) a * b; 3 | 4",
		"def sqrt(x) 100", "outer(16)",
		"def printd(x) x; outer(16)",
	} {
		file := e.Analyze(source.NewFile("entry", entry), lang.ParseOptions{Interactive: true})
		if err := e.Run(t.Context(), file, engine.RunOptions{Stdout: &want}).Err; err != nil {
			t.Fatal(err)
		}
		module.Add(file)
	}
	if got, _ := llvm(t, "lli", module.String()); got != want.String() {
		t.Error(udiff.Unified("session", "module", want.String(), got))
	}
}

func TestSupports(t *testing.T) {
	for _, language := range analysis.Languages {
		if llvmir.Supports(language) != (language == kaleidoscope.Language) {
			t.Errorf("wrong for %s", language.Title)
		}
	}
}
