package testenv

import (
	"path/filepath"
	"testing"

	"lectern/analysis"
	"lectern/analysis/source"
	"lectern/internal/sourcefile"
)

// Files reads the programs below some folders, each of which must hold one.
// A relative path starts at the module's root.
func Files(t testing.TB, folders ...string) (files []*source.File) {
	t.Helper()
	for _, folder := range folders {
		if !filepath.IsAbs(folder) {
			folder = filepath.Join(Root(t), folder)
		}
		paths := sourcefile.Find([]string{folder}, analysis.IsProgram)
		if len(paths) == 0 {
			t.Fatalf("there are no programs in %s", folder)
		}
		for _, path := range paths {
			stored, err := sourcefile.Read(path)
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, stored.File)
		}
	}
	return files
}

// Texts returns the texts of [Files].
func Texts(t testing.TB, folders ...string) (texts []string) {
	t.Helper()
	for _, file := range Files(t, folders...) {
		texts = append(texts, file.Text)
	}
	return texts
}
