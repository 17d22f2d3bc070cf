package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"lectern/analysis/book"
	"lectern/analysis/diag"
	"lectern/interp/view"
)

func newShowCommand() *cobra.Command {
	var flags inputFlags
	var chapter book.Chapter
	command := &cobra.Command{
		Use:   "show tokens|ast|scopes|bytecode|ir FILE",
		Short: "Show a program at one stage of the pipeline",
		Long: `Show prints a program at one stage of the pipeline.

  tokens    what the scanner makes       pretty, book, json
  ast       the syntax tree              pretty, book, json, dot (Graphviz)
  scopes    what each name refers to     pretty, json
  bytecode  the VM's instructions        pretty, book
  ir        LLVM IR, for Kaleidoscope    pretty

The book format is that of chapters 4 and 6 of Crafting Interpreters, and
for bytecode that of clox's DEBUG_PRINT_CODE.`,
		Example: "  lectern show tokens --format book greet.lox\n  lectern show ast --format dot greet.lox | dot -Tsvg > tree.svg",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 || !slices.Contains(view.Stages, view.Stage(args[0])) {
				return fmt.Errorf("name a stage (%s) and then one file", either(view.Stages))
			}
			return nil
		},
		ValidArgsFunction: func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return asStrings(view.Stages), cobra.ShellCompDirectiveNoFileComp
			}
			return completePrograms(command, args, typed)
		},
		RunE: func(_ *cobra.Command, args []string) error {
			return show(&flags, view.Stage(args[0]), chapter, args[1])
		},
	}
	flags.add(command, view.Dot)
	command.Flags().Var(&chapter, "chapter", "show the bytecode that clox makes after this chapter, from 17 to 30")
	return command
}

func show(flags *inputFlags, stage view.Stage, chapter book.Chapter, path string) error {
	format := flags.format
	if format == diag.Short {
		format = diag.Pretty // it shortens only the errors
	}
	if !slices.Contains(stage.Formats(), format) {
		return usageErrorf("the format of `show %s` can be %s", stage, either(stage.Formats()))
	}
	exitOnInterrupt()
	read := flags.readProgram
	if stage == view.Tokens && path == standardInput {
		read = readAnyText // a few tokens to try the scanner on may happen to be crisp
	}
	stored, err := read(path)
	if err != nil {
		return flags.refusal(err)
	}
	file := view.Analyze(flags.languageOf(path), stored.File, format)
	err = view.Write(os.Stdout, file, view.View{Stage: stage, Format: format, Chapter: chapter})
	if unavailable, ok := errors.AsType[view.UnavailableError](err); ok {
		return usageError{unavailable}
	}
	problems := stage.Errors(file)
	if _, refused := errors.AsType[*diag.Diagnostic](err); len(problems) == 0 || err != nil && !refused {
		return flags.refusal(err)
	}
	return flags.staticErrors(problems)
}
