package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"lectern/analysis/diag"
)

func isTerminal(stream *os.File) bool { return term.IsTerminal(int(stream.Fd())) }

// colorsFor says whether what is written to a stream is coloured.
func colorsFor(stream *os.File) diag.Colors {
	return diag.Colors(os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && isTerminal(stream))
}

// renderer returns the renderer of diagnostics for a stream.
func (f *inputFlags) renderer(stream *os.File) diag.Renderer {
	return diag.Renderer{Format: f.format, Colors: colorsFor(stream)}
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
