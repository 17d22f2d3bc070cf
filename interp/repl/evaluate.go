package repl

import (
	"bufio"
	"context"
	"fmt"
	"strings"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/interp/engine"
)

// longestEcho is about how many bytes of an entry's value are shown.
const longestEcho = 16 << 10

// evaluate runs an entry of code and shows its value.
func (s *Session) evaluate(ctx context.Context, text string) error {
	if _, found := firstToken(s.Language(), text); !found {
		return nil
	}
	entry := source.NewFile(fmt.Sprintf("<entry %d>", s.entries+1), text)
	file, leavesIfOpen := s.analyzeToRun(entry, s.openIf)
	if len(file.Errors) > 0 {
		if items := itemsOf(s.Language(), text); len(items) > 1 {
			return s.evaluateEach(ctx, items)
		}
	}
	s.entries, s.lastEntry = s.entries+1, text
	v, err := s.run(ctx, file)
	switch {
	case !v.Exists():
	case leavesIfOpen && v.IsTrue():
		s.openIf = ifTaken
	case leavesIfOpen:
		s.openIf = ifUntaken
	case echoes(file.Tree, v):
		s.sayf("%s", v.Show(longestEcho))
	}
	return err
}

// itemsOf cuts a text after each of the language's item separators, if it has any.
func itemsOf(language *lang.Language, text string) (items []string) {
	start := 0
	for token := range language.Scan(text) {
		if end := int(token.Span.End); token.Span.Len() > 0 && text[token.Span.Start:end] == language.ItemSeparator {
			items, start = append(items, strings.TrimSpace(text[start:end])), end
		}
	}
	if _, found := firstToken(language, text[start:]); found {
		items = append(items, strings.TrimSpace(text[start:]))
	}
	return items
}

func (s *Session) evaluateEach(ctx context.Context, entries []string) error {
	for _, entry := range entries {
		if err := s.evaluate(ctx, entry); err != nil || ctx.Err() != nil {
			return err
		}
	}
	return nil
}

// analyze analyses a text that needs nothing of the entry before it.
func (s *Session) analyze(text *source.File) *analysis.File {
	return s.engine.AnalyzeIn(s.frame(), text)
}

// analyzeToRun analyses an entry. If that leaves an `if` open, its value will say whether a branch ran.
func (s *Session) analyzeToRun(text *source.File, last openIf) (file *analysis.File, leavesIfOpen bool) {
	if analysis.Refusal(s.Language(), text) != nil {
		return s.analyze(text), false
	}
	options := s.parseOptions()
	tree := parseEntry(s.Language(), text, options, last)
	leavesIfOpen = stateOf(tree) == whole && endsInOpenIf(tree)
	if leavesIfOpen {
		tree = yieldWhetherTaken(tree)
	}
	return analysis.Resolve(s.Language(), tree, options.Environment), leavesIfOpen
}

func (s *Session) parseOptions() lang.ParseOptions {
	return lang.ParseOptions{Environment: s.engine.EnvironmentIn(s.frame()), Interactive: true}
}

// echoes reports whether the value of an entry is shown. It is not if the entry
// has printed it, nor if it is the nil of a statement that is run for its effect.
func echoes(t *syntax.Tree, v engine.Value) bool {
	items := t.Children(t.Root)
	switch last := items[len(items)-1]; t.Kind(last) {
	case syntax.Print:
		return false
	case syntax.Statement:
		return !v.IsNil() || t.Span(last).End == t.Span(t.Child(last, 0)).End
	default:
		return true
	}
}

// run runs a file and reports its errors, after which there is no value. An error ends the loop.
func (s *Session) run(ctx context.Context, file *analysis.File) (engine.Value, error) {
	s.openIf = noOpenIf
	recorded := !s.isPaused() && !s.isGuest() && len(file.Errors) == 0
	if recorded {
		s.record.declare(file)
		if s.ShowIR {
			s.sayItems(&s.record.module, file)
		}
	}
	if err := s.screen.flush(); err != nil {
		return engine.Value{}, err
	}

	outcome := s.engine.Run(ctx, file, s.runOptions(ctx))
	s.openIf = noOpenIf // of an entry at a breakpoint
	switch {
	case s.ending != nil: // at a breakpoint
		return engine.Value{}, s.ending
	case outcome.Ending == engine.Exited:
		return engine.Value{}, Exit{outcome.Status}
	case len(outcome.Errors) > 0:
		s.report(min(outcome.Status, engine.StatusRuntimeError), outcome.Errors...)
		return engine.Value{}, nil
	case outcome.Ending == engine.Finished && recorded:
		s.record.keep(file.Source.Text)
	}
	return outcome.Value, outcome.Err
}

// runOptions connects a run to the session's streams, and to its pause.
func (s *Session) runOptions(ctx context.Context) engine.RunOptions {
	options := s.Host
	options.Stdout, options.Stderr, options.Frame = &s.screen.stdout, &s.screen.stderr, s.frame()
	if !s.isGuest() {
		const smallest = 16
		options.Stdin = bufio.NewReaderSize(s.Input.Stdin(ctx), smallest)
	}
	if s.Interactive {
		options.OnBreakpoint = func(engine.Pause) {
			s.ending = s.Pause(ctx)
			if s.ending != nil {
				s.Interrupt()
			}
		}
	}
	return options
}

// Load runs a file ahead of [Session.Run], as :load does. The error is that of a stream.
func (s *Session) Load(ctx context.Context, file *source.File) error {
	ctx, done := s.interruptible(ctx)
	defer done()
	_, s.ending = s.run(ctx, s.analyze(file))
	return s.screen.flush()
}
