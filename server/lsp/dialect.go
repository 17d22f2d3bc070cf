package lsp

import (
	"lectern/analysis/lang"
	"lectern/interp/llvmir"
)

// The requests for editors that know nothing of the languages themselves.
const (
	dialectMethod = "lectern/dialect"
	enableMethod  = "lectern/enable"
)

type wireExtension struct {
	Name    string `json:"name"`
	Example string `json:"example"`
	Doc     string `json:"doc"`
	Enabled bool   `json:"enabled"`
}

func dialect(v *view, _ *noParams) (any, error) {
	language := v.file.Language
	extensions := each(language.Extensions, func(e lang.Extension) wireExtension {
		return wireExtension{e.Name, e.Example, e.Doc, language.Enabled.Has(e.Set)}
	})
	return struct {
		LineComment string          `json:"lineComment"`
		InBook      bool            `json:"inBook"`
		HasIR       bool            `json:"hasIR"`
		Extensions  []wireExtension `json:"extensions"`
	}{language.LineComment, language.InBook, llvmir.Supports(language), extensions}, nil
}

type enableParams struct {
	Extensions []string `json:"extensions"`
}

func enable(v *view, params *enableParams) (any, error) {
	language := v.file.Language
	set, err := language.ExtensionSet(params.Extensions...)
	if err != nil {
		return nil, invalidParams("%v", err)
	}
	return v.textEdits(language.EditsToEnable(v.source, set)), nil
}
