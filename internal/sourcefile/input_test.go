package sourcefile_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lectern/analysis/source"
	"lectern/internal/sourcefile"
)

func TestInputIsTheSameHoweverItWasSaved(t *testing.T) {
	folder := t.TempDir()
	for _, stored := range []string{"a\n", "a\r\n", "\uFEFFa\n", "\xFF\xFEa\x00\r\x00\n\x00"} {
		if err := os.WriteFile(filepath.Join(folder, "v1.2.in"), []byte(stored), 0o666); err != nil {
			t.Fatal(err)
		}
		if got, err := sourcefile.Input(filepath.Join(folder, "v1.2.crisp")); got != "a\n" || err != nil {
			t.Errorf("%q gave %q, %v", stored, got, err)
		}
	}
}

func TestInputThatIsTooLargeIsNamed(t *testing.T) {
	program := filepath.Join(t.TempDir(), "a.lox")
	path := sourcefile.InputPath(program)
	if err := os.WriteFile(path, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(path, source.MaxSize+1); err != nil {
		t.Fatal(err)
	}
	if _, _, err := sourcefile.InputReader(program).ReadRune(); err == nil || !strings.Contains(err.Error(), "a.in") {
		t.Errorf("got %v", err)
	}
}
