// Package project reads and writes lectern.toml, which says what Lox the programs
// of a folder are in. The file names no command and runs nothing.
package project

import (
	"os"
	"path/filepath"
	"slices"
	"sync"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/lox"
	"lectern/internal/sourcefile"
)

// FileName is that of the settings in a folder.
const FileName = "lectern.toml"

// Settings are what such a file says. The zero value is the book's Lox.
type Settings struct {
	Enable lang.ExtensionSet
	// Natives are those of the user's own interpreter.
	Natives []lang.Global
	// Ignore holds the codes that are not shown.
	Ignore []diag.Code
}

// Find returns the path of the settings for a folder: its own, or else those of
// the nearest folder above it. It returns "" if there are none.
func Find(folder string) string {
	folder, err := filepath.Abs(folder)
	for err == nil {
		path := filepath.Join(folder, FileName)
		// Only a regular file counts, since a pipe could keep us waiting.
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return path
		}
		if folder == filepath.Dir(folder) {
			break
		}
		folder = filepath.Dir(folder)
	}
	return ""
}

// Load returns the settings for a folder. A mistake in them is a *diag.Diagnostic.
func Load(folder string) (Settings, error) {
	path := Find(folder)
	if path == "" {
		return Settings{}, nil
	}
	stored, err := sourcefile.Read(nameFromHere(path))
	if err != nil {
		return Settings{}, err
	}
	return Parse(stored.File)
}

// nameFromHere shortens a path for messages, if it is below the current folder.
func nameFromHere(path string) string {
	here, _ := os.Getwd()
	if relative, isBelow := sourcefile.Below(here, path); isBelow {
		return relative
	}
	return path
}

// Dialect returns a language as the settings make it.
func (s Settings) Dialect(language *lang.Language) *lang.Language {
	if language.Name != lox.Language.Name {
		s.Enable, s.Natives = 0, nil
	}
	language = language.With(s.Enable)
	if len(s.Natives)+len(s.Ignore) == 0 {
		return language
	}
	dialect := *language
	dialect.Ignored, dialect.Library = s.Ignore, slices.Clone(language.Library)
	for _, native := range s.Natives {
		native = ownIfAlike(native)
		if known := dialect.InLibrary(native.Name); known != nil {
			*known = native
		} else {
			dialect.Library = append(dialect.Library, native)
		}
	}
	return &dialect
}

// ownIfAlike returns lectern's own native, which can run, if that takes the arguments of the user's.
// It looks in the extensions that are off too, since a file's comment may turn one on.
func ownIfAlike(native lang.Global) lang.Global {
	own := withAllExtensions().InLibrary(native.Name)
	if own != nil && !native.Variadic && own.Accepts(len(native.Parameters)) {
		return *own
	}
	return native
}

var withAllExtensions = sync.OnceValue(func() *lang.Language { return lox.Language.With(^lang.ExtensionSet(0)) })
