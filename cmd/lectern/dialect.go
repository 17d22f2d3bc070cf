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
	command.Flags().Var(&f.enable, "enable", "turn on extensions of Lox, by their `names` with commas between, or all")
	names := append(lox.Language.ExtensionNames(^lang.ExtensionSet(0)), lang.AllExtensions)
	// This fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc("enable", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
}

// languageOf returns the language of --lang, or else that of the path, as --enable and
// the nearest lectern.toml make it. Standard input and the REPL are in the current folder.
func (f *inputFlags) languageOf(path string) *lang.Language {
	language, _ := analysis.LanguageOf(path)
	if f.language != "" {
		language = analysis.LanguageNamed(f.language)
	}
	settings, _ := project.Load(filepath.Dir(path)) // checkSettings has reported any mistake
	settings.Enable |= f.enable.set
	return settings.Dialect(language)
}

// checkSettings returns the first mistake in the settings of some programs. No command
// starts with one, since it would read each program in the wrong dialect.
func checkSettings(programs ...string) error {
	checked := map[string]bool{}
	for _, path := range programs {
		folder := filepath.Dir(path)
		if checked[folder] {
			continue
		}
		checked[folder] = true
		if _, err := project.Load(folder); err != nil {
			return err
		}
	}
	return nil
}
