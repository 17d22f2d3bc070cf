// Package kaleidoscope is the front end of Kaleidoscope.
package kaleidoscope

import (
	"lectern/analysis/diag"
	"lectern/analysis/lang"
)

// Language describes Kaleidoscope.
var Language = &lang.Language{
	Name:        "kaleidoscope",
	Title:       "Kaleidoscope",
	Extension:   ".ks",
	LineComment: "#",
	Rules:       lang.Rules{StaticFunctions: true, DuplicateParameter: diag.DuplicateParameter},
}
