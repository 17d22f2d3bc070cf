package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/fatih/color"

	"lectern/analysis/syntax"
	"lectern/internal/coalesce"
	"lectern/internal/feed"
	"lectern/internal/history"
	"lectern/internal/lineedit"
	"lectern/interp/repl"
)

// An editedInput gives a session the entries of the line editor, and keeps their history.
type editedInput struct {
	editor *lineedit.Editor
	keys   *feed.Feed
	out    *coalesce.Buffer

	// stored is empty once the history has failed, after which it lasts for the session only.
	stored history.File
	// earlier holds the history of each language that has been used.
	earlier map[string][]string
}

func newEditedInput(editor *lineedit.Editor, keys *feed.Feed, out *coalesce.Buffer) *editedInput {
	in := &editedInput{editor: editor, keys: keys, out: out, earlier: map[string][]string{}}
	var err error
	in.stored, err = history.Default()
	in.checkHistory(err)
	return in
}

func (in *editedInput) checkHistory(err error) {
	if err != nil {
		in.stored = ""
		fmt.Fprint(os.Stderr, complaint(fmt.Errorf("the history will not be saved: %w", err)))
	}
}

func (in *editedInput) ReadEntry(ctx context.Context, session *repl.Session) (string, error) {
	if err := in.out.Flush(); err != nil {
		return "", err
	}
	language := session.Language().Name
	prompt := lineedit.Prompt{History: in.historyOf(language), Syntax: &entrySyntax{Session: session, ctx: ctx, keys: in.keys}}
	prompt.First, prompt.Further = session.Prompts()
	entry, err := in.editor.Read(ctx, prompt)
	if errors.Is(err, lineedit.ErrDiscarded) {
		return "", repl.ErrDiscarded
	}
	entry = strings.TrimRight(entry, " \t\n")
	in.remember(language, entry)
	return entry, err
}

func (in *editedInput) historyOf(language string) []string {
	entries, loaded := in.earlier[language]
	if !loaded && in.stored != "" {
		var err error
		entries, err = in.stored.Entries(language)
		in.checkHistory(err)
		in.earlier[language] = entries
	}
	return entries
}

func (in *editedInput) remember(language, entry string) {
	entries := in.earlier[language]
	if entry == "" || len(entries) > 0 && entries[len(entries)-1] == entry {
		return
	}
	in.earlier[language] = append(entries, entry)
	if in.stored != "" {
		in.checkHistory(in.stored.Append(language, entry))
	}
}

func (in *editedInput) Stdin(ctx context.Context) io.Reader {
	lines := in.editor.Lines(ctx)
	return feed.ReaderFunc(func(into []byte) (int, error) {
		if err := in.out.Flush(); err != nil {
			return 0, err
		}
		return lines.Read(into)
	})
}

// An entrySyntax answers the editor's questions about one entry.
type entrySyntax struct {
	*repl.Session
	ctx      context.Context
	keys     *feed.Feed
	splitter *repl.Splitter
	// asked is the size of the text that the splitter saw last.
	asked int
}

func (s *entrySyntax) Ends(text []byte, pasted bool) bool {
	if s.splitter == nil || !pasted || len(text) <= s.asked {
		s.splitter = s.TerminalSplitter(s.keys)
	}
	s.asked = len(text)
	return s.splitter.Ends(s.ctx, text) || s.splitter.GivesUp(s.ctx, text)
}

func (s *entrySyntax) Highlight(text string) (parts []lineedit.Colored) {
	if !colorsFor(os.Stdout) {
		return nil
	}
	tints := [syntax.PunctuationToken + 1]color.Attribute{
		syntax.KeywordToken: color.FgMagenta, syntax.StringToken: color.FgGreen,
		syntax.NumberToken: color.FgCyan, syntax.CommentToken: color.FgHiBlack,
	}
	for token := range s.Tokens(text) {
		if tint := tints[token.Class]; tint != color.Reset {
			parts = append(parts, lineedit.Colored{Start: int(token.Span.Start), End: int(token.Span.End), Code: int(tint)})
		}
	}
	return parts
}
