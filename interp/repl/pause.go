package repl

import (
	"context"
	"fmt"

	"lectern/analysis/diag"
	"lectern/interp/engine"
)

// Pause reads entries inside the run that has called breakpoint(). It returns nil
// if the run is to go on, and else why not: [ErrQuit], or as [Session.Run] does.
func (s *Session) Pause(ctx context.Context) error {
	outer := s.depth
	defer func() { s.depth = outer }()
	s.depth = 0
	if frame := s.frame(); frame != nil {
		s.sayf("Paused in %s", describeFrame(frame))
	}
	s.sayf("Use :vars and :where to look around, and :continue to go on.")
	return s.loop(ctx)
}

func (s *Session) isPaused() bool {
	_, paused := s.engine.Paused()
	return paused
}

// frame returns the paused call that entries see, or nil.
func (s *Session) frame() *engine.Frame {
	pause, _ := s.engine.Paused()
	return pause.Frame(s.depth)
}

// describeFrame names a call and its place, and shows the source on a second line.
func describeFrame(frame *engine.Frame) string {
	name := "top-level code"
	if frame.Function != "" {
		name = "`" + frame.Function + "`"
	}
	return fmt.Sprintf("%s at %s\n      %s", name, diag.Where(frame.Location), diag.Quote(frame.Location))
}

func (s *Session) where(context.Context, string) error {
	const around = 20 // calls on each side of the chosen one
	pause, _ := s.engine.Paused()
	number := 0
	for frame := range pause.Frames() {
		if number == s.depth {
			s.sayf("> %d %s", number, describeFrame(frame))
		} else if s.depth-around <= number && number <= s.depth+around {
			s.sayf("  %d %s", number, describeFrame(frame))
		}
		number++
	}
	if rest := number - 1 - s.depth - around; rest > 0 {
		s.sayf("  and %s", diag.Plural(rest, "more call"))
	}
	return nil
}

func (s *Session) up(context.Context, string) error { return s.choose(s.depth+1, "outermost") }

func (s *Session) down(context.Context, string) error { return s.choose(s.depth-1, "innermost") }

func (s *Session) choose(number int, end string) error {
	pause, _ := s.engine.Paused()
	frame := pause.Frame(number)
	if frame == nil {
		return s.refuse("this is the %s call", end)
	}
	s.depth = number
	s.sayf("> %d %s", number, describeFrame(frame))
	return nil
}
