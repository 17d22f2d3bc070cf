// Package analysis turns text into facts: a tree, bindings and diagnostics.
//
// It and the packages below it do no I/O, know no protocol and never run a program.
package analysis

import (
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A File is an analysed text. It never changes, so goroutines share it freely.
type File struct {
	// Language is the dialect with the extensions that are on for this text.
	Language    *lang.Language
	Source      *source.File
	Environment *lang.Environment
	Tree        *syntax.Tree
	Names       *resolve.Result
	// Errors holds the static errors, in order. The file can run if there are none.
	Errors []diag.Diagnostic

	// assumed is the environment with the extensions that are off, but that the text
	// is written with. Each has its one error, and the later passes take it to be on.
	assumed *lang.Environment
	checked checked
}

// Analyze parses and resolves a text, which is all that running it needs.
// Without an environment in the options, it starts from the language's library.
// The extensions that are on are those of the language, the environment and the text.
func Analyze(language *lang.Language, file *source.File, options lang.ParseOptions) *File {
	if options.Environment == nil {
		options.Environment = lang.NewEnvironment(language)
	}
	options.Environment = options.Environment.With(language.For(file).Enabled)
	language = options.Environment.Language
	if d := Refusal(language, file); d != nil {
		return Resolve(language, refused(d), options.Environment)
	}
	return Resolve(language, language.Parse(file, options), options.Environment)
}

// Resolve is [Analyze] for a tree that has been built already.
func Resolve(language *lang.Language, tree *syntax.Tree, env *lang.Environment) *File {
	assumed := env.With(assumedIn(tree, language))
	names := resolve.Resolve(tree, assumed)
	errors := slices.DeleteFunc(slices.Concat(tree.Diagnostics, names.Diagnostics), func(d diag.Diagnostic) bool {
		return d.Severity != diag.Error
	})
	diag.Sort(errors)
	return &File{Language: language, Source: tree.File, Environment: env, Tree: tree, Names: names, Errors: errors, assumed: assumed}
}
