package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/internal/coalesce"
	"lectern/internal/feed"
	"lectern/internal/lineedit"
	"lectern/interp/engine"
	"lectern/interp/llvmir"
	"lectern/interp/repl"
)

// replFlags are those of `lectern repl`, and of `lectern` alone.
type replFlags struct {
	inputFlags
	maxMemory byteSize
	ir        bool
}

func newREPLCommand() *cobra.Command {
	var flags replFlags
	command := &cobra.Command{
		Use:   "repl [FILE]",
		Short: "Enter code and see its results",
		Long: `Repl runs FILE, if there is one, and then each entry that it reads; :help lists
its commands. Without a terminal it shows no prompts, and the exit status is 70
if an entry had a run-time error, or else 65 if one had a static error.`,
		Example: "  lectern repl greet.lox\n  lectern repl --lang kaleidoscope --ir\n  echo '1 + 2' | lectern repl",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 {
				return errors.New("name at most one file to run first")
			}
			return nil
		},
		ValidArgsFunction: completePrograms,
		RunE:              func(_ *cobra.Command, args []string) error { return flags.start(cmp.Or(args...)) },
	}
	flags.add(command)
	command.Flags().Var(&flags.maxMemory, "max-memory", "stop an entry if the session needs more, such as 256MiB (default 2GiB)")
	addIRFlag(command, &flags.ir)
	return command
}

func addIRFlag(command *cobra.Command, ir *bool) {
	command.Flags().BoolVar(ir, "ir", false, "in the REPL, show each item's LLVM IR, and the whole module on exit")
}

// atTerminal reports whether a person types the input and sees the output.
func atTerminal() bool { return isTerminal(os.Stdin) && isTerminal(os.Stdout) }

// start runs the REPL, after the file at a path unless that is empty.
func (f *replFlags) start(path string) error {
	if err := f.loadSettings(path); err != nil {
		return f.refusal(err)
	}
	var first *source.File
	if path != "" {
		stored, err := f.readProgram(path)
		if err != nil {
			return f.refusal(err)
		}
		first = stored.File
	}
	language := f.languageOf(path)
	if f.ir && !llvmir.Supports(language) {
		return usageErrorf("there is no LLVM IR for %s; pick another language with --lang", language.Title)
	}

	ctx, stop := sessionContext()
	defer stop()
	out := coalesce.New(outputDelay)
	e := engine.New(engine.Options{Language: language, MaxMemory: int64(f.maxMemory)})
	return f.inSession(e, feed.New(entryStream()), out, func(session *repl.Session) error {
		session.ShowIR = f.ir
		session.Dialect = func(language *lang.Language) *lang.Language { return f.dialectOf(path, language) }
		if session.Interactive {
			defer forwardInterrupts(session)()
			fmt.Fprintf(session.Stdout, "This is %s. Enter :help for help, or Ctrl-D to leave.\n", language.Title)
		}
		var err error
		if first != nil {
			err = session.Load(ctx, first)
		}
		if err == nil {
			err = session.Run(ctx)
		}
		if err != nil || session.Interactive {
			return sessionEnding(err)
		}
		return exitStatus(session.Status()).orNil()
	})
}

// entryStream returns standard input. A file there may be UTF-16, like any other;
// on a pipe, the wait for a byte order mark would hold back a short first entry.
func entryStream() io.Reader {
	if info, err := os.Stdin.Stat(); err != nil || !info.Mode().IsRegular() {
		return os.Stdin
	}
	return decodedFile{os.Stdin, transform.NewReader(os.Stdin, unicode.BOMOverride(transform.Nop))}
}

type decodedFile struct {
	fs.File
	text io.Reader
}

func (f decodedFile) Read(into []byte) (int, error) { return f.text.Read(into) }

// sessionContext ends at a signal to stop. At a terminal, Ctrl-C stops only the entry.
func sessionContext() (context.Context, context.CancelFunc) {
	if atTerminal() {
		return endedBy()
	}
	return interruptible()
}

// forwardInterrupts makes the signal of Ctrl-C do what the key does in the line editor.
func forwardInterrupts(session *repl.Session) (stop func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	go func() {
		for range signals {
			session.Interrupt()
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}

// sessionEnding turns the reason why a session ended into a command's result.
func sessionEnding(err error) error {
	if exit, isExit := errors.AsType[repl.Exit](err); isExit {
		return exitStatus(exit.Status).orNil()
	}
	switch {
	case errors.Is(err, repl.ErrQuit):
		return nil
	case errors.Is(err, context.Canceled):
		return statusInterrupted
	default:
		return err
	}
}

// inSession connects a session to the standard streams for as long as use takes.
// However that ends, the output is flushed and the terminal restored.
func (f *inputFlags) inSession(e *engine.Engine, keys *feed.Feed, out *coalesce.Buffer, use func(*repl.Session) error) error {
	stream := &repl.Stream{Feed: keys, Flush: out.Flush}
	session := repl.New(e, repl.Options{
		Input: stream, Stdout: out.Writer(os.Stdout), Stderr: out.Writer(os.Stderr),
		Renderer: f.renderer(os.Stderr), Interactive: atTerminal(),
	})
	if session.Interactive && os.Getenv("TERM") == "dumb" {
		stream.Prompts = session.Stdout
	} else if session.Interactive {
		editor, err := lineedit.Open(os.Stdin, os.Stdout, keys, session.Interrupt)
		if err != nil {
			return err
		}
		defer editor.Close()
		session.Input = newEditedInput(editor, keys, out)
	}
	err := use(session)
	return cmp.Or(out.Flush(), err)
}
