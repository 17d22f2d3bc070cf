// Package crisp is the front end of crisp.
package crisp

import (
	"lectern/analysis/diag"
	"lectern/analysis/lang"
)

// Language describes crisp.
var Language = &lang.Language{
	Name:        "crisp",
	Title:       "crisp",
	Extension:   ".crisp",
	LineComment: ";",
	Rules:       lang.Rules{DuplicateParameter: diag.BadForm},
}
