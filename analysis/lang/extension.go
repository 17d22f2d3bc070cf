package lang

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"lectern/analysis/diag"
)

// An Extension is an addition to a language, which is off until it is turned on.
type Extension struct {
	Name string
	// Set is the set that holds only this extension.
	Set ExtensionSet
	// Example is a few tokens that it allows, and Doc says what they mean.
	Example, Doc string

	// Hints are texts in a string that suggest it, though the string is legal without it.
	Hints []string

	// Keywords, Library and Types are added to the language's own.
	Keywords []Keyword
	Library  []Global
	Types    Types
}

// An ExtensionSet is a set of one language's extensions, with a bit for each. Sets are joined with `|`.
type ExtensionSet uint32

// Has reports whether the set has any of the other's extensions.
func (s ExtensionSet) Has(other ExtensionSet) bool { return s&other != 0 }

// AllExtensions is the name that stands for every extension of a language.
const AllExtensions = "all"

// With returns the language with some more extensions turned on: a dialect. Its
// scanner, parser, keywords and library have them, so no caller needs to ask.
// Two dialects of one language have the same Name.
func (l *Language) With(set ExtensionSet) *Language {
	set &^= l.Enabled
	if set == 0 || l.Adapt == nil {
		return l
	}
	dialect := *l
	dialect.Enabled |= set
	dialect.Keywords, dialect.Library = slices.Clone(l.Keywords), slices.Clone(l.Library)
	for extension := range l.ExtensionsIn(set) {
		dialect.Types |= extension.Types
		for _, keyword := range extension.Keywords {
			dialect.addKeyword(keyword)
		}
		for _, global := range extension.Library {
			if dialect.InLibrary(global.Name) == nil {
				dialect.Library = append(dialect.Library, global)
			}
		}
	}
	l.Adapt(&dialect)
	return &dialect
}

// addKeyword adds a keyword, or replaces one to which an extension gives a further use.
func (l *Language) addKeyword(keyword Keyword) {
	if known := l.Keyword(keyword.Word); known != nil {
		*known = keyword
	} else {
		l.Keywords = append(l.Keywords, keyword)
	}
}

// ExtensionsIn yields the extensions of a set, in the order of the language's table.
func (l *Language) ExtensionsIn(set ExtensionSet) iter.Seq[*Extension] {
	return func(yield func(*Extension) bool) {
		for i := range l.Extensions {
			if extension := &l.Extensions[i]; set.Has(extension.Set) && !yield(extension) {
				return
			}
		}
	}
}

// ExtensionWith returns the extension that is off, and has a name in its library, or nil.
// One that adds a type does not count, since its functions are of no use without its syntax.
func (l *Language) ExtensionWith(name string) *Extension {
	for extension := range l.ExtensionsIn(^l.Enabled) {
		if extension.Types == 0 && slices.ContainsFunc(extension.Library, func(g Global) bool { return g.Name == name }) {
			return extension
		}
	}
	return nil
}

// ExtensionNames returns the names of the extensions in a set.
func (l *Language) ExtensionNames(set ExtensionSet) (names []string) {
	for extension := range l.ExtensionsIn(set) {
		names = append(names, extension.Name)
	}
	return names
}

// ExtensionSet returns the set with these names, each that of an extension or
// [AllExtensions]. For any other name it returns an [*UnknownExtensionError].
func (l *Language) ExtensionSet(names ...string) (set ExtensionSet, err error) {
	for _, name := range names {
		var named ExtensionSet
		for _, extension := range l.Extensions {
			if name == extension.Name || name == AllExtensions {
				named |= extension.Set
			}
		}
		if named == 0 {
			return 0, l.unknownExtension(name)
		}
		set |= named
	}
	return set, nil
}

// An UnknownExtensionError is for a name that no extension has.
type UnknownExtensionError struct {
	Message string
	// Help gives the Nearest name or, if none is near, lists them all.
	Help, Nearest string
}

func (e *UnknownExtensionError) Error() string { return e.Message + "; " + e.Help }

func (l *Language) unknownExtension(name string) *UnknownExtensionError {
	names := l.ExtensionNames(^ExtensionSet(0))
	e := &UnknownExtensionError{
		Message: fmt.Sprintf("%s has no extension `%s`", l.Title, name),
		Help:    fmt.Sprintf("its extensions are %s, or `%s` of them", strings.Join(names, ", "), AllExtensions),
		Nearest: diag.Nearest(name, slices.Values(append(names, AllExtensions))),
	}
	switch {
	case len(names) == 0:
		e.Help = "it has none"
	case e.Nearest != "":
		e.Help = fmt.Sprintf("did you mean `%s`?", e.Nearest)
	}
	return e
}
