package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/internal/sourcefile"
)

// standardInput is the path that means standard input.
const standardInput = "-"

// readProgram reads a file, or standard input. If the text is too large, or looks
// like another language than the one it would be read as, the error is a *diag.Diagnostic.
func (f *inputFlags) readProgram(path string) (*sourcefile.File, error) {
	if err := checkSettings(path); err != nil {
		return nil, err
	}
	stored, err := readAnyText(path)
	// The book's format is for a comparison with jlox or clox, which take any text for Lox.
	if err != nil || f.language != "" || f.format == diag.Book {
		return stored, err
	}
	if d := analysis.OtherLanguage(stored.File); d != nil {
		return nil, d
	}
	return stored, nil
}

func readAnyText(path string) (*sourcefile.File, error) {
	if path == standardInput {
		return sourcefile.ReadFrom("<stdin>", os.Stdin)
	}
	return sourcefile.Read(path)
}

// write writes nothing for empty text, which a full device would refuse too.
func write(w io.Writer, text string) error {
	if text == "" {
		return nil
	}
	_, err := io.WriteString(w, text)
	return err
}

// staticErrors prints the errors that keep a command from its work.
func (f *inputFlags) staticErrors(list []diag.Diagnostic) error {
	fmt.Fprint(os.Stderr, f.renderer(os.Stderr).RenderAll(list))
	return statusStatic
}

// refusal prints an error as a static one if it is a diagnostic, and returns any other.
func (f *inputFlags) refusal(err error) error {
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return f.staticErrors([]diag.Diagnostic{*d})
	}
	return err
}

// readProgramUntil is readProgram for a command that has taken over Ctrl-C, which
// must also end a wait for a terminal or a pipe.
func (f *inputFlags) readProgramUntil(ctx context.Context, path string) (*sourcefile.File, error) {
	var file *sourcefile.File
	done := make(chan error, 1)
	go func() {
		var err error
		file, err = f.readProgram(path)
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, statusInterrupted
	case err := <-done:
		return file, err
	}
}
