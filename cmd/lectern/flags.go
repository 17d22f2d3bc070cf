package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/interp/project"
)

// A choice is the value of a flag that takes one of a few words.
type choice[Word ~string] struct {
	value *Word
	words []Word
}

func (c choice[Word]) String() string { return string(*c.value) }

func (c choice[Word]) Type() string { return "name" }

func (c choice[Word]) Set(text string) error {
	word := Word(strings.ToLower(text))
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("use %s", either(c.words))
	}
	*c.value = word
	return nil
}

// addChoice adds a flag whose help and completion list its words.
func addChoice[Word ~string](command *cobra.Command, value *Word, name, usage string, words []Word) {
	command.Flags().Var(choice[Word]{value, words}, name, fmt.Sprintf(usage, either(words)))
	// This fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(asStrings(words), cobra.ShellCompDirectiveNoFileComp))
}

func asStrings[Word ~string](words []Word) []string {
	list := make([]string, len(words))
	for i, word := range words {
		list[i] = string(word)
	}
	return list
}

// either lists words as "a, b or c".
func either[Word ~string](words []Word) string {
	list, last := asStrings(words), len(words)-1
	if last == 0 {
		return list[0]
	}
	return strings.Join(list[:last], ", ") + " or " + list[last]
}

// inputFlags are the flags of the commands that read programs.
type inputFlags struct {
	language string
	enable   extensionList
	format   diag.Format
	// settings holds those that have been loaded, by folder.
	settings map[string]project.Settings
}

func (f *inputFlags) addLanguage(command *cobra.Command) {
	names := analysis.LanguageNames()
	addChoice(command, &f.language, "lang", "the language: %s (default: by the extension, else "+names[0]+")", names)
	f.addEnable(command)
}

// add adds --lang and --format, which may take further formats than those of diagnostics.
func (f *inputFlags) add(command *cobra.Command, further ...diag.Format) {
	f.addLanguage(command)
	f.format = diag.Pretty
	formats := append([]diag.Format{diag.Pretty, diag.Short, diag.Book, diag.JSON}, further...)
	addChoice(command, &f.format, "format", "the form of messages: %s", formats)
}

func (f *inputFlags) parseOptions() lang.ParseOptions {
	return lang.ParseOptions{Book: f.format == diag.Book}
}

// needsPaths is the check of a command's PATH... arguments.
func needsPaths(command *cobra.Command, paths []string) error {
	if len(paths) == 0 {
		return fmt.Errorf("name a file or a folder, as in `%s .`", command.CommandPath())
	}
	return nil
}

// completePrograms has the shell offer the files of every language.
func completePrograms(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	var extensions []string
	for _, language := range analysis.Languages {
		for _, extension := range language.FileExtensions {
			extensions = append(extensions, strings.TrimPrefix(extension, "."))
		}
	}
	return extensions, cobra.ShellCompDirectiveFilterFileExt
}
