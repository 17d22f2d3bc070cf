package sourcefile_test

import (
	"os"
	"path/filepath"
	"testing"

	"lectern/internal/sourcefile"
)

func TestReplaceKeepsWhatWasSavedInTheMeantime(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "a.lox")
	if err := sourcefile.Write(path, "print  1;"); err != nil {
		t.Fatal(err)
	}
	stored, err := sourcefile.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := sourcefile.Write(path, "print  2;"); err != nil {
		t.Fatal(err)
	}
	if stored.Replace("print 1;") == nil {
		t.Error("a stale text was accepted")
	}
	text, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(folder); string(text) != "print  2;" || len(files) != 1 {
		t.Errorf("the file holds %q, and the folder %v", text, files)
	}
}
