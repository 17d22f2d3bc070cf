package main

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/lox"
	"lectern/interp/project"
)

// extensionList is the value of --enable, which adds up if it is given again.
type extensionList struct{ set lang.ExtensionSet }

func (l *extensionList) String() string { return strings.Join(lox.Language.ExtensionNames(l.set), ",") }

func (*extensionList) Type() string { return "stringSlice" }

func (l *extensionList) Set(text string) error {
	set, err := lox.Language.ExtensionSet(lang.SplitNames(text)...)
	l.set |= set
	return err
}

func (f *inputFlags) addEnable(command *cobra.Command) {
	command.Flags().Var(&f.enable, "enable", "turn on extensions of Lox, by their `names` with commas between, or all; may be repeated")
	names := append(lox.Language.ExtensionNames(^lang.ExtensionSet(0)), lang.AllExtensions)
	// This fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc("enable", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
}

// loadSettings reads the nearest lectern.toml of some programs, once for each folder.
// Standard input is in the current folder. A command stops at a mistake in one,
// since it would read the programs in the wrong dialect.
func (f *inputFlags) loadSettings(programs ...string) error {
	f.settings = map[string]project.Settings{}
	for _, path := range programs {
		folder := filepath.Dir(path)
		if _, isLoaded := f.settings[folder]; isLoaded {
			continue
		}
		settings, err := project.Load(folder)
		if err != nil {
			return err
		}
		settings.Enable |= f.enable.set
		f.settings[folder] = settings
	}
	return nil
}

// dialectOf returns a language as --enable and the settings of a program make it.
// They must have been loaded.
func (f *inputFlags) dialectOf(path string, language *lang.Language) *lang.Language {
	return f.settings[filepath.Dir(path)].Dialect(language)
}

// languageOf returns a program's dialect of the language of --lang, or else of its extension.
func (f *inputFlags) languageOf(path string) *lang.Language {
	language, _ := analysis.LanguageOf(path)
	if f.language != "" {
		language = analysis.LanguageNamed(f.language)
	}
	return f.dialectOf(path, language)
}
