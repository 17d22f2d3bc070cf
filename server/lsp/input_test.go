package lsp

import (
	"os"
	"path/filepath"
	"testing"

	"go.lsp.dev/uri"
)

func TestInputLiesBesideTheProgram(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "week 1")
	if err := os.Mkdir(folder, 0o777); err != nil {
		t.Fatal(err)
	}
	save := func(input string) {
		if err := os.WriteFile(filepath.Join(folder, "a.in"), []byte(input), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want := func(what, got, want string) {
		t.Helper()
		if got != want {
			t.Errorf("%s: got %q, want %q", what, got, want)
		}
	}
	e := start(t)
	d := e.Open(string(uri.File(filepath.Join(folder, "a.lox"))), "lox", "print getc();")
	want("with no file", e.run(d).Output, "-1\n")
	save("ab")
	want("a run", e.run(d).Output, "97\n")
	want("an evaluation reads on", e.eval(d, "getc()").shown(), "98")
	save("c")
	want("the next run starts again", e.run(d).Output, "99\n")
	want("a buffer with no file", e.run(e.Open("untitled:a.lox", "lox", "print getc();")).Output, "-1\n")
}
