package repl

import (
	"bufio"
	"context"
	"fmt"
	"strings"
	"time"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/interp/engine"
)

// longestEcho is about how many bytes of an entry's value are shown.
const longestEcho = 16 << 10

func entryName(number int) string { return fmt.Sprintf("<entry %d>", number) }

// evaluate runs an entry of code and shows its values. An error ends the loop.
func (s *Session) evaluate(ctx context.Context, text string) error {
	if !hasCode(s.Language(), text) {
		return nil
	}
	file, leavesIfOpen := s.analyzeToRun(source.NewFile(entryName(s.entries+1), text), s.openIf)
	if len(file.Errors) > 0 {
		if items := itemsOf(s.Language(), text); len(items) > 1 {
			return s.evaluateEach(ctx, items)
		}
	}
	s.entries, s.lastEntry = s.entries+1, text

	afterFailedIf := s.openIf == ifFailed && startsWithElse(s.Language(), text)
	outcome, err := s.run(ctx, file, s.echo)
	s.keep(file, outcome, afterFailedIf)
	onlyElse := afterFailedIf && len(file.Tree.Children(file.Tree.Root)) == 1
	switch v := outcome.Value; {
	case !leavesIfOpen:
		if v.Exists() && echoes(file.Tree, v) {
			s.echo(v)
		}
	case !v.Exists() || onlyElse:
		s.openIf = ifFailed
	case v.IsTrue():
		s.openIf = ifTaken
	default:
		s.openIf = ifUntaken
	}
	return err
}

func (s *Session) echo(v engine.Value) {
	if v.Exists() {
		s.sayf("%s", v.Show(longestEcho))
	}
}

// itemsOf cuts a text after each of the language's item separators, if it has any.
func itemsOf(language *lang.Language, text string) (items []string) {
	start := 0
	for token := range language.Scan(text) {
		if end := int(token.Span.End); token.Span.Len() > 0 && text[token.Span.Start:end] == language.ItemSeparator {
			items, start = append(items, strings.TrimSpace(text[start:end])), end
		}
	}
	if hasCode(language, text[start:]) {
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

// run runs a file and reports its errors. Unless it is nil, echo is given the
// value of each form but the last. An error ends the loop.
func (s *Session) run(ctx context.Context, file *analysis.File, echo func(engine.Value)) (engine.Outcome, error) {
	s.openIf = noOpenIf
	if s.ShowIR && len(file.Errors) == 0 && !s.isPaused() {
		s.irModule().Add(file)
		s.sayItems(s.module, file)
	}
	if err := s.screen.flush(); err != nil {
		return engine.Outcome{Ending: engine.StreamError}, err
	}
	options := s.runOptions(ctx)
	if echo != nil {
		options.OnValue = func(v engine.Value) {
			echo(v)
			_ = s.screen.flush() // ahead of what the next form prints; the screen keeps any error
		}
	}

	start := time.Now()
	outcome := s.engine.Run(ctx, file, options)
	s.record.runTime += time.Since(start)
	s.openIf = noOpenIf // of an entry at a breakpoint
	switch {
	case s.ending != nil: // at a breakpoint
		return outcome, s.ending
	case outcome.Ending == engine.Exited:
		return outcome, Exit{outcome.Status}
	case outcome.Ending == engine.StaticError:
		s.report(engine.StatusStaticError, outcome.Errors...)
		return outcome, nil
	case len(outcome.Errors) > 0:
		s.report(engine.StatusRuntimeError, outcome.Errors...)
		return outcome, nil
	default:
		return outcome, outcome.Err
	}
}

// keep adds what has run to the record, for :save.
func (s *Session) keep(file *analysis.File, outcome engine.Outcome, withoutFirst bool) {
	if outcome.Ending != engine.StaticError && !s.isGuest() && (!s.isPaused() || outlastsPause(file)) {
		s.record.add(file, outcome, withoutFirst)
	}
}

// runFile runs a whole file, which shows no values.
func (s *Session) runFile(ctx context.Context, text *source.File) error {
	file := s.analyze(text)
	outcome, err := s.run(ctx, file, nil)
	s.keep(file, outcome, false)
	return err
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
	s.ending = s.runFile(ctx, file)
	return s.screen.flush()
}
