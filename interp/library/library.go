// Package library is the table of the languages' run-time halves.
package library

import (
	"lectern/analysis/lang"
	"lectern/interp/library/crisp"
	"lectern/interp/library/kaleidoscope"
	"lectern/interp/library/lox"
	"lectern/interp/vm"
)

var libraries = []struct {
	language string
	library  *vm.Library
}{
	{"lox", &lox.Library},
	{"kaleidoscope", &kaleidoscope.Library},
	{"crisp", &crisp.Library},
}

// Of returns the run-time half of a language.
func Of(language *lang.Language) *vm.Library {
	for _, entry := range libraries {
		if entry.language == language.Name {
			return entry.library
		}
	}
	panic("library: " + language.Name + " has no run-time half")
}
