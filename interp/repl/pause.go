package repl

import (
	"context"
	"fmt"

	"lectern/analysis/diag"
	"lectern/interp/vm"
)

// Pause reads entries inside the run that has called breakpoint(). It returns nil
// if the run is to go on, and else why not: [ErrQuit], or as [Session.Run] does.
func (s *Session) Pause(ctx context.Context) error {
	outer := s.frame
	defer func() { s.frame = outer }()
	s.frame = 0
	if frame, found := s.frameAt(0); found {
		s.sayf("Paused in %s", describeFrame(frame))
	}
	s.sayf("Use :vars and :where to look around, and :continue to go on.")
	return s.loop(ctx)
}

func (s *Session) isPaused() bool { return s.engine.Machine.IsRunning() }

func (s *Session) frameAt(number int) (vm.Frame, bool) {
	for frame := range s.engine.Machine.Frames() {
		if number == 0 {
			return frame, true
		}
		number--
	}
	return vm.Frame{}, false
}

// variables returns those of the paused call that entries see, if there is one.
func (s *Session) variables() []vm.Variable {
	if frame, found := s.frameAt(s.frame); found {
		return s.engine.Machine.Variables(frame)
	}
	return nil
}

// describeFrame names a call and its place, and shows the source on a second line.
func describeFrame(frame vm.Frame) string {
	name := "top-level code"
	if frame.Function != "" {
		name = "`" + frame.Function + "`"
	}
	return fmt.Sprintf("%s at %s\n      %s", name, diag.Where(frame.Location), diag.Quote(frame.Location))
}

func (s *Session) where(context.Context, string) error {
	const around = 20 // calls on each side of the chosen one
	number := 0
	for frame := range s.engine.Machine.Frames() {
		if number == s.frame {
			s.sayf("> %d %s", number, describeFrame(frame))
		} else if s.frame-around <= number && number <= s.frame+around {
			s.sayf("  %d %s", number, describeFrame(frame))
		}
		number++
	}
	if rest := number - 1 - s.frame - around; rest > 0 {
		s.sayf("  and %s", diag.Plural(rest, "more call"))
	}
	return nil
}

func (s *Session) up(context.Context, string) error { return s.choose(s.frame+1, "outermost") }

func (s *Session) down(context.Context, string) error { return s.choose(s.frame-1, "innermost") }

func (s *Session) choose(number int, end string) error {
	frame, found := s.frameAt(number)
	if !found {
		return s.refuse("this is the %s call", end)
	}
	s.frame = number
	s.sayf("> %d %s", number, describeFrame(frame))
	return nil
}
