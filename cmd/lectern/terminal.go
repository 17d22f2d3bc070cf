package main

import (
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
