package analysis

import (
	"path/filepath"
	"slices"
	"strings"

	"lectern/analysis/crisp"
	"lectern/analysis/kaleidoscope"
	"lectern/analysis/lang"
	"lectern/analysis/lox"
)

// Languages is the table of languages. The first is the default.
var Languages = []*lang.Language{lox.Language, kaleidoscope.Language, crisp.Language}

// LanguageNames returns the name of each language, in the table's order.
func LanguageNames() (names []string) {
	for _, language := range Languages {
		names = append(names, language.Name)
	}
	return names
}

// LanguageNamed returns the language of this name, in any letter case, or nil.
func LanguageNamed(name string) *lang.Language {
	for _, language := range Languages {
		if strings.EqualFold(name, language.Name) {
			return language
		}
	}
	return nil
}

// LanguageOf returns the language that a path's extension picks, in any letter
// case. If it picks none, the result is the default language and false.
func LanguageOf(path string) (language *lang.Language, known bool) {
	for _, language := range Languages {
		if slices.Contains(language.FileExtensions, strings.ToLower(filepath.Ext(path))) {
			return language, true
		}
	}
	return Languages[0], false
}
