// Package lox is the front end of Lox.
package lox

import (
	"lectern/analysis/diag"
	"lectern/analysis/lang"
)

// Language describes Lox.
var Language = &lang.Language{
	Name:        "lox",
	Title:       "Lox",
	Extension:   ".lox",
	LineComment: "//",
	Rules:       lang.Rules{DuplicateParameter: diag.DuplicateVariable},
}
