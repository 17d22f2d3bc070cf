package main

import (
	"context"
	"os"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/internal/sourcefile"
)

// standardInput is the path that means standard input.
const standardInput = "-"

// findPrograms returns the programs that the paths name, and loads their settings.
func (f *inputFlags) findPrograms(paths []string) ([]string, error) {
	programs := sourcefile.Find(paths, analysis.IsProgram)
	return programs, f.loadSettings(programs...)
}

// readProgram reads a file, or standard input. If the text is too large, or looks
// like another language than the one it would be read as, the error is a *diag.Diagnostic.
func (f *inputFlags) readProgram(path string) (*sourcefile.File, error) {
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

// readProgramUntil loads a program's settings, and reads it. It is for a command that
// has taken over Ctrl-C, which must also end a wait for a terminal or a pipe.
func (f *inputFlags) readProgramUntil(ctx context.Context, path string) (*sourcefile.File, error) {
	if err := f.loadSettings(path); err != nil {
		return nil, err
	}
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
