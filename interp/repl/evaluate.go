package repl

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"strings"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/interp/vm"
)

// longestEcho is about how many bytes of an entry's value are shown.
const longestEcho = 16 << 10

// evaluate runs an entry of code and shows its value.
func (s *Session) evaluate(ctx context.Context, text string) error {
	if _, found := firstToken(s.Language(), text); !found {
		return nil
	}
	file := s.analyzeAfter(s.openIf, source.NewFile(fmt.Sprintf("<entry %d>", s.entries+1), text))
	if len(file.Errors) > 0 {
		if items := itemsOf(s.Language(), text); len(items) > 1 {
			return s.evaluateEach(ctx, items)
		}
	}
	s.entries, s.lastEntry = s.entries+1, text
	v, err := s.run(ctx, file)
	if echoes(file.Tree, v) {
		m := s.engine.Machine
		s.sayf("%s", m.Library.Show(m, v, longestEcho))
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

func (s *Session) analyze(text *source.File) *analysis.File {
	return s.analyzeAfter(lang.NoOpenIf, text)
}

func (s *Session) analyzeAfter(last lang.OpenIf, text *source.File) *analysis.File {
	options := s.engine.OptionsIn(s.variables())
	options.After = last
	return analysis.Analyze(s.Language(), text, options)
}

// echoes reports whether the value of an entry is shown. It is not if the entry
// has printed it, nor if it is the nil of a statement that is run for its effect.
func echoes(t *syntax.Tree, v vm.Value) bool {
	if v.Kind() == vm.VoidKind {
		return false
	}
	items := t.Children(t.Root)
	switch last := items[len(items)-1]; t.Kind(last) {
	case syntax.Print:
		return false
	case syntax.Statement:
		return v != vm.Nil || t.Span(last).End == t.Span(t.Child(last, 0)).End
	default:
		return true
	}
}

// run runs a file and reports its errors, after which the value is vm.Void. An error ends the loop.
func (s *Session) run(ctx context.Context, file *analysis.File) (vm.Value, error) {
	s.openIf = lang.NoOpenIf
	if len(file.Errors) > 0 {
		s.report(StaticFailure, file.Errors...)
		return vm.Void, nil
	}
	recorded := !s.isPaused() && !s.isGuest()
	if recorded {
		s.record.declare(file)
		if s.ShowIR {
			s.sayItems(&s.record.module, file)
		}
	}
	if err := s.screen.flush(); err != nil {
		return vm.Void, err
	}

	defer s.connect(ctx)()
	v, err := s.execute(ctx, file)
	switch d, failed := errors.AsType[*diag.Diagnostic](err); {
	case s.ending != nil: // at a breakpoint
		return vm.Void, s.ending
	case failed:
		s.report(RunFailure, *d)
		return vm.Void, nil
	case err == nil && recorded:
		s.record.keep(file.Source.Text)
	}
	return v, err
}

// execute runs a file that has no errors, and notes how it went for an `else` that may follow.
func (s *Session) execute(ctx context.Context, file *analysis.File) (v vm.Value, err error) {
	if last, canWait := openIf(file.Tree); canWait {
		s.openIf, err = s.engine.RunOpenIf(ctx, file, s.variables(), last)
		return vm.Void, err
	}
	v, err = s.engine.RunIn(ctx, file, s.variables())
	s.openIf = lang.NoOpenIf // of an entry at a breakpoint
	return v, err
}

// connect gives the machine the session's streams and pause, for one run.
func (s *Session) connect(ctx context.Context) (disconnect func()) {
	m := s.engine.Machine
	before := m.Config
	m.Stdout, m.Stderr = &s.screen.stdout, &s.screen.stderr
	if !s.isGuest() {
		const smallest = 16
		m.Stdin = bufio.NewReaderSize(s.Input.Stdin(ctx), smallest)
	}
	if s.Interactive {
		m.OnBreakpoint = func() {
			if s.ending = s.Pause(ctx); s.ending != nil {
				s.Interrupt()
			}
		}
	}
	return func() { m.Config = before }
}

// Load runs a file ahead of [Session.Run], as :load does. The error is that of a stream.
func (s *Session) Load(ctx context.Context, file *source.File) error {
	ctx, done := s.interruptible(ctx)
	defer done()
	_, s.ending = s.run(ctx, s.analyze(file))
	return s.screen.flush()
}
