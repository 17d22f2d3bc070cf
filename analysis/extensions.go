package analysis

import (
	"strings"

	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// ExtensionsOf says which extensions a text needs, of those that are off for it. It uses
// one if it cannot be meant without: it has its syntax, a sum that only it allows, or an
// undefined name that it defines. It only hints at one that would change one of its strings.
func ExtensionsOf(language *lang.Language, file *source.File) (used, hinted lang.ExtensionSet) {
	// Broken text hides what is in it, so each extension that is found may uncover another.
	for {
		f := Analyze(language.With(used), file, lang.ParseOptions{})
		more := f.extensionsAskedFor() &^ f.Language.Enabled
		if more == 0 {
			return used, f.extensionsHinted() &^ f.Language.Enabled
		}
		used |= more
	}
}

func (f *File) extensionsAskedFor() (set lang.ExtensionSet) {
	set = assumedIn(f.Tree, f.Language)
	if set != 0 {
		return set
	}
	for _, d := range f.Diagnostics() {
		named, _ := f.Language.ExtensionSet(d.Extension) // most name none
		set |= named
	}
	// A warning is left out for code that cannot run, but the name is needed all the same.
	for id, b := range f.Names.Bindings {
		if extension := f.Language.ExtensionWith(f.Tree.Names[b.Name]); extension != nil && f.Names.IsUndefined(resolve.BindingID(id)) {
			set |= extension.Set
		}
	}
	return set
}

// assumedIn returns the extensions that a parser read a text with, though they are off.
func assumedIn(tree *syntax.Tree, language *lang.Language) (set lang.ExtensionSet) {
	for i := range tree.Diagnostics {
		if name := tree.Diagnostics[i].Extension; name != "" {
			named, _ := language.ExtensionSet(name) // a parser names only its own
			set |= named
		}
	}
	return set
}

func (f *File) extensionsHinted() (set lang.ExtensionSet) {
	for token := range f.Language.Scan(f.Source.Text) {
		for _, extension := range f.Language.Extensions {
			for _, hint := range extension.Hints {
				if token.Class == syntax.StringToken && strings.Contains(f.Source.Slice(token.Span), hint) {
					set |= extension.Set
				}
			}
		}
	}
	return set
}
