package dap

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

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
	id        int
	condition string
	wanted    int // a line, from 0
	placement
}

type placement struct {
	line int
	// crowded means that the line has code of more than one scope.
	crowded bool
	// problem says why it has no place, if it has none.
	problem string
}

// A trapTable is the breakpoints that are in force. It never changes.
type trapTable struct {
	byLine [][]breakpoint
	// path is the client's name for the program: that under which it has it open, if known.
	path string
}

func (t *trapTable) at(line int) []breakpoint {
	if line >= len(t.byLine) {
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
	return breakpointReport{dap.Breakpoint{Id: b.id, Verified: b.problem == "", Message: b.problem}, b.line + s.dialect.firstLine()}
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
		all.lastID++
		line := asked.Line - s.dialect.firstLine()
		b := breakpoint{all.lastID, strings.TrimSpace(asked.Condition), line, place(line)}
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
			if now := place(b.wanted); now != b.placement {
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
	table := &trapTable{path: s.debuggee.file.Source.Name}
	for _, path := range slices.Sorted(maps.Keys(s.breakpoints.byPath)) {
		for _, b := range s.breakpoints.byPath[path] {
			if b.problem != "" {
				continue
			}
			if missing := b.line + 1 - len(table.byLine); missing > 0 {
				table.byLine = append(table.byLine, make([][]breakpoint, missing)...)
			}
			table.byLine[b.line], table.path = append(table.byLine[b.line], b), path
		}
	}
	s.debuggee.traps.Store(table)
}

// placer returns a function that moves a line of a file to the next that has code.
func (s *session) placer(path string) func(line int) placement {
	steps, err := s.stepsOf(path)
	return func(line int) placement {
		i, _ := slices.BinarySearch(steps, line)
		switch {
		case err != nil:
			return placement{line: line, problem: err.Error()}
		case line < 0:
			return placement{line: line, problem: "there is no such line"}
		case i == len(steps):
			return placement{line: line, problem: "there is no code to run on this line or after it"}
		default:
			return placement{line: steps[i], crowded: i+1 < len(steps) && steps[i+1] == steps[i]}
		}
	}
}

// stepsOf returns the lines of a file that can stop. Until the launch, any file may be the program.
func (s *session) stepsOf(path string) ([]int, error) {
	switch d := s.debuggee; {
	case d == nil:
		file, err := load(path, "")
		if err != nil {
			return nil, err
		}
		if len(file.Errors) > 0 {
			return nil, fmt.Errorf("the file has an error: %w", &file.Errors[0])
		}
		return engine.Steps(file)
	case d.noDebug:
		return nil, errNoDebug
	case !sameFile(path, d.file.Source.Name):
		return nil, errors.New("this file is not the program that is being debugged")
	default:
		return d.steps()
	}
}

// sameFile sees through links, and through spellings that the file system takes as one.
func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return a == b || errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
