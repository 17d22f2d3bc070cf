package repl

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/interp/engine"
)

// An entry that ran in the session may fail in a file. It may rely on what a
// failed entry did before it failed, on what was assigned at a breakpoint, or on
// typed input. So :save tries its program out, and turns each item that fails
// into a comment:
//
//	// Left out, since it fails in a program: `keep` is not defined
//	// keep();

// rehearsalLimit is how long a program is tried out.
const rehearsalLimit = 3 * time.Second

// program returns the record as the text of a file that runs, and how many items it had to leave out.
func (s *Session) program(ctx context.Context) (text string, leftOut int, err error) {
	text = enableComment(s.Language()) + string(s.record.text)
	if s.Language().Rules.DeclareBeforeCall {
		text = withoutRedefinitions(s.Language(), text, s.record.hoisted)
	}
	for {
		file := analysis.Analyze(s.Language(), source.NewFile("", text), lang.ParseOptions{})
		outcome := s.rehearse(ctx, file)
		// A session that took long may well make a program that does. Else it has met an endless loop.
		justSlow := outcome.Code() == diag.Timeout && s.record.runTime > rehearsalLimit/10
		switch {
		case ctx.Err() != nil:
			return "", 0, errors.New("it was interrupted")
		case outcome.Ending == engine.Finished || outcome.Ending == engine.Exited || justSlow:
			return text, leftOut, nil
		}
		edits := commentOutFailures(file, outcome)
		if len(edits) == 0 {
			return "", 0, outcome.Err
		}
		text, leftOut = source.Apply(text, edits), leftOut+len(edits)
	}
}

// rehearse runs a file in an engine of its own, with no input or output.
func (s *Session) rehearse(ctx context.Context, file *analysis.File) engine.Outcome {
	ctx, cancel := context.WithTimeout(ctx, rehearsalLimit)
	defer cancel()
	options := engine.Options{Language: file.Language, MaxMemory: max(s.engine.MaxMemory, engine.DefaultMaxMemory)}
	return engine.New(options).Run(ctx, file, engine.RunOptions{})
}

// commentOutFailures returns an edit for each top-level item that has one of a run's errors.
func commentOutFailures(file *analysis.File, outcome engine.Outcome) (edits []source.Edit) {
	t, language := file.Tree, file.Language
	failures := outcome.Errors
	if outcome.Ending != engine.StaticError {
		if len(failures) == 0 || len(failures[0].Stack) == 0 {
			return nil
		}
		failures = slices.Clone(failures)
		failures[0].Span.Start = outermostPlace(failures, t.File)
	}
	for _, item := range t.Children(t.Root) {
		span := t.Span(item)
		if strings.HasPrefix(t.File.Text[span.End:], language.ItemSeparator) {
			span.End += int32(len(language.ItemSeparator))
		}
		if len(failures) == 0 || failures[0].Span.Start >= span.End || span.Len() == 0 {
			continue
		}
		lines := "Left out, since it fails in a program: " + diag.Harmless(failures[0].Message) + "\n" + t.File.Slice(span)
		comment := language.LineComment + " " + strings.ReplaceAll(lines, "\n", "\n"+language.LineComment+" ")
		if !strings.HasPrefix(t.File.Text[span.End:], "\n") {
			comment += "\n"
		}
		edits = append(edits, source.Edit{Span: span, Text: comment})
		for len(failures) > 0 && failures[0].Span.Start < span.End {
			failures = failures[1:]
		}
	}
	return edits
}
