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
	var run bool
	command := &cobra.Command{
		Use:   "show tokens|ast|scopes|bytecode|ir|asm FILE",
		Short: "Show a program at one stage of the pipeline",
		Long: `Show prints a program at one stage of the pipeline.

  tokens    what the scanner makes       pretty, book, json
  ast       the syntax tree              pretty, book, json, dot (Graphviz)
  scopes    what each name refers to     pretty, json
  bytecode  the VM's instructions        pretty, book
  ir        LLVM IR, for Kaleidoscope    pretty
  asm       machine code                 pretty

The book format is that of chapters 4 and 6 of Crafting Interpreters, and
for bytecode that of clox's DEBUG_PRINT_CODE.

Machine code is specialised to what a program has done so far. With --run,
asm runs the program and shows the code that it gets; the program's own
output then goes to standard error.`,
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
			if run {
				return showWhileRunning(&flags, view.Stage(args[0]), args[1])
			}
			return show(&flags, view.Stage(args[0]), chapter, args[1])
		},
	}
	flags.add(command, view.Dot)
	command.Flags().Var(&chapter, "chapter", "show the bytecode that clox makes after this chapter, from 17 to 30")
	command.Flags().BoolVar(&run, "run", false, "run the program, and show the machine code of its hot parts")
	return command
}

func showWhileRunning(flags *inputFlags, stage view.Stage, path string) error {
	if stage != view.Asm {
		return usageErrorf("--run is only for `show asm`")
	}
	r := program{listsMachineCode: true}
	r.inputFlags = *flags
	return r.run(path)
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
	if err := flags.loadSettings(path); err != nil {
		return flags.refusal(err)
	}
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
