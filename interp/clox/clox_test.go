package clox_test

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"lectern/analysis"
	"lectern/analysis/book"
	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/internal/test/testenv"
	"lectern/interp/clox"
	"lectern/interp/view"
)

func listing(text *source.File, chapter book.Chapter) (string, error) {
	chunks, err := clox.Compile(view.Analyze(analysis.LanguageNamed("lox"), text, diag.Book), chapter)
	var all strings.Builder
	for _, chunk := range chunks {
		all.WriteString(chunk.String())
	}
	return all.String(), err
}

// Each program in testdata/clox has its chapter in its name, and its listing beside it.
func TestListings(t *testing.T) {
	for _, file := range testenv.Files(t, "testdata/clox") {
		var chapter book.Chapter
		if err := chapter.Set(strings.TrimSuffix(file.Name[len(file.Name)-len("30.lox"):], ".lox")); err != nil {
			t.Fatal(err)
		}
		want, _ := os.ReadFile(file.Name + ".golden")
		if got, err := listing(file, chapter); got != string(want) || err != nil {
			t.Errorf("%s: %v\n%s", file.Name, err, udiff.Unified("want", "got", string(want), got))
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		chapter       book.Chapter
		text, message string
	}{
		{22, "if (true) print 1;", "it comes in chapter 23"},
		{17, "1 < 2", "it comes in chapter 18"},
		{20, "1 + 2;", "one expression"},
		{20, "", "one expression"},
		{30, "print 1 +;", "expression"},
		{30, strings.Repeat("1;", 257), "Too many constants"},
		{30, "{" + strings.Repeat("{var a;", 256) + strings.Repeat("}", 257), "Too many local variables"},
		{30, "while (true) {" + strings.Repeat("nil;", 33000) + "}", "Loop body too large"},
		{30, "if (true) {" + strings.Repeat("nil;", 33000) + "}", "Too much code"},
	} {
		_, err := listing(source.NewFile("test", c.text), c.chapter)
		if err == nil || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%.40q in chapter %d: got %v, want %q", c.text, c.chapter, err, c.message)
		}
	}
}

// CLOX_LISTING is a clox that was built with DEBUG_PRINT_CODE, and CLOX_CHAPTER its chapter if that is not the last.
func TestAgainstClox(t *testing.T) {
	peer, chapter := os.Getenv("CLOX_LISTING"), book.CLast
	if peer == "" {
		t.Skip("needs CLOX_LISTING")
	}
	_ = chapter.Set(os.Getenv("CLOX_CHAPTER"))
	compared := 0
	for _, file := range testenv.Files(t, testenv.Shared(t, "lox-suite"), "testdata/clox", "testdata/format", "examples") {
		if !strings.HasSuffix(file.Name, ".lox") {
			continue
		}
		got, refusal := listing(file, chapter)
		printed, err := exec.Command(peer, file.Name).Output()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 65 {
			continue
		}
		compared++
		if refusal != nil || !strings.HasPrefix(string(printed), got) {
			t.Errorf("%s: %v\n%s", file.Name, refusal, udiff.Unified("clox", "lectern", string(printed), got))
		}
	}
	t.Logf("%d listings compared", compared)
}
