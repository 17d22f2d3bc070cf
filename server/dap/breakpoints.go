package dap

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/google/go-dap"

	"lectern/interp/engine"
)

// breakpoints holds what the client has asked for.
type breakpoints struct {
	// byPath has a key for each path as the client wrote it.
	byPath map[string][]breakpoint
	lastID int
}

// A breakpoint is one that the client has set, and where it has landed.
type breakpoint struct {
	id    int
	asked dap.SourceBreakpoint
	// wanted is the line that was asked for, from 0.
	wanted    int
	condition string
	counts    hitCondition
	// hits counts the visits on which the condition has held.
	hits *atomic.Int64
	// message is that of a log point, which never stops the program.
	message []messagePart
	// invalid says what is wrong with the request, if anything is.
	invalid error
	placement
}

type placement struct {
	stop engine.Stop
	// refusal says why it has no place, if it has none.
	refusal string
}

// newBreakpoint returns one that has no place yet. A client sends all of a file's
// breakpoints whenever one changes, so those that are as before keep their counts.
func (s *session) newBreakpoint(asked dap.SourceBreakpoint, before []breakpoint) breakpoint {
	s.breakpoints.lastID++
	b := breakpoint{
		id: s.breakpoints.lastID, asked: asked, wanted: asked.Line - s.conventions.firstLine(),
		condition: strings.TrimSpace(asked.Condition), hits: new(atomic.Int64),
	}
	b.counts, b.invalid = parseHitCondition(asked.HitCondition)
	if asked.LogMessage != "" {
		b.message = parseLogMessage(asked.LogMessage)
	}
	if asked.HitCondition == "" {
		return b
	}
	for _, old := range before {
		sameLine := b.wanted == old.wanted || b.wanted == old.stop.Line // a client may adopt the line that it moved to
		if sameLine && old.condition == b.condition && old.asked.HitCondition == asked.HitCondition {
			b.hits = old.hits
		}
	}
	return b
}

// A breakpointTable is the breakpoints that are in force. It never changes.
type breakpointTable struct {
	byLine [][]breakpoint
	// path is the client's name for the program: that under which it has it open, if known.
	path string
}

func (t *breakpointTable) at(line int) []breakpoint {
	if line < 0 || line >= len(t.byLine) {
		return nil
	}
	return t.byLine[line]
}

// A breakpointReport is a dap.Breakpoint that does not omit line 0.
type breakpointReport struct {
	dap.Breakpoint
	Line int `json:"line"`
}

func (s *session) report(b breakpoint) breakpointReport {
	return breakpointReport{dap.Breakpoint{Id: b.id, Verified: b.refusal == "", Message: b.refusal}, b.stop.Line + s.conventions.firstLine()}
}

func (s *session) setBreakpoints(args dap.SetBreakpointsArguments) (map[string]any, error) {
	if args.Breakpoints == nil { // the older form
		for _, line := range args.Lines {
			args.Breakpoints = append(args.Breakpoints, dap.SourceBreakpoint{Line: line})
		}
	}
	path, all := localPath(args.Source.Path), &s.breakpoints
	place := s.placer(path)
	var set []breakpoint
	reports := []breakpointReport{}
	for _, asked := range args.Breakpoints {
		b := s.newBreakpoint(asked, all.byPath[path])
		b.placement = place(b)
		set, reports = append(set, b), append(reports, s.report(b))
	}
	if all.byPath == nil {
		all.byPath = map[string][]breakpoint{}
	}
	all.byPath[path] = set
	s.arm()
	return map[string]any{"breakpoints": reports}, nil
}

// reviseBreakpoints places anew those that were set before the program was known.
func (s *session) reviseBreakpoints() {
	for path, set := range s.breakpoints.byPath {
		place := s.placer(path)
		for i := range set {
			b := &set[i]
			if now := place(*b); now != b.placement {
				b.placement = now
				s.notify("breakpoint", map[string]any{"reason": "changed", "breakpoint": s.report(*b)})
			}
		}
	}
	s.arm()
}

// arm gives the program the breakpoints that have a place in it.
func (s *session) arm() {
	if s.debuggee == nil {
		return
	}
	table := &breakpointTable{path: s.debuggee.file.Source.Name}
	for _, path := range slices.Sorted(maps.Keys(s.breakpoints.byPath)) {
		for _, b := range s.breakpoints.byPath[path] {
			if b.refusal != "" {
				continue
			}
			if missing := b.stop.Line + 1 - len(table.byLine); missing > 0 {
				table.byLine = append(table.byLine, make([][]breakpoint, missing)...)
			}
			table.byLine[b.stop.Line], table.path = append(table.byLine[b.stop.Line], b), path
		}
	}
	s.debuggee.armed.Store(table)
}

// placer returns a function that finds the place of a breakpoint in a file.
func (s *session) placer(path string) func(breakpoint) placement {
	stops, err := s.stopsOf(path)
	return func(b breakpoint) placement {
		nowhere := func(why string) placement {
			return placement{engine.Stop{Step: engine.Step{Line: b.wanted}}, why}
		}
		if why := cmp.Or(b.invalid, err); why != nil {
			return nowhere(why.Error())
		}
		if b.wanted < 0 {
			return nowhere("there is no such line")
		}
		stop, found := stops.Nearest(b.wanted)
		if !found {
			return nowhere("there is no code to run on this line or after it")
		}
		return placement{stop: stop}
	}
}

// stopsOf returns where a file can stop. Until the launch, any file may be the program.
func (s *session) stopsOf(path string) (*engine.Stops, error) {
	switch d := s.debuggee; {
	case d == nil:
		file, err := load(path, "")
		if err != nil {
			return nil, err
		}
		if len(file.Errors) > 0 {
			return nil, fmt.Errorf("the file has an error: %w", &file.Errors[0])
		}
		return engine.FindStops(file)
	case d.noDebug:
		return nil, errNoDebug
	case !sameFile(path, d.file.Source.Name):
		return nil, errors.New("this file is not the program that is being debugged")
	default:
		return d.stops()
	}
}

// sameFile sees through links, and through spellings that the file system takes as one.
func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return a == b || errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
