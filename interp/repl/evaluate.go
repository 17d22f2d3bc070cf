package repl

import (
	"bufio"
	"context"
	"errors"
	"fmt"

	"lectern/analysis"
	"lectern/analysis/diag"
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
	s.entries, s.lastEntry = s.entries+1, text
	file := s.analyze(source.NewFile(fmt.Sprintf("<entry %d>", s.entries), text))
	v, err := s.run(ctx, file)
	if echoes(file.Tree, v) {
		m := s.engine.Machine
		s.sayf("%s", m.Library.Show(m, v, longestEcho))
	}
	return err
}

func (s *Session) analyze(text *source.File) *analysis.File {
	return s.engine.AnalyzeIn(text, s.variables())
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
	v, err := s.engine.RunIn(ctx, file, s.variables())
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
