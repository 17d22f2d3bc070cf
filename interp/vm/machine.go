// Package vm runs bytecode: the dispatch loop, the heap and its collector.
//
// The loop in loop.go does the common case of each instruction and calls
// nothing. For all else it returns to run.go, which deals with the one
// instruction and starts the loop again. Calls between a program's functions
// never use the Go stack.
//
// A Machine serves one goroutine at a time, and shares nothing with others.
package vm

import (
	"context"
	"io"
	"math"
	"sync/atomic"
	"time"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
)

// Config holds for a machine's whole life.
type Config struct {
	Language *lang.Language
	Library  *Library
	// Environment holds the macros that eval can use.
	Environment *lang.Environment
	// Compile turns a tree that eval has built into a function of no arguments.
	// The constants are the values of its Constant nodes.
	Compile func(tree *syntax.Tree, constants []Value) (Value, error)

	MaxMemory int64
	// Trace receives a line for each instruction, before it runs.
	Trace io.Writer
}

// A Host is what the run in progress is connected to.
type Host struct {
	Stdin          io.RuneReader
	Stdout, Stderr io.Writer

	// The hooks are optional. All but the first may inspect the machine and run
	// more code on it; OnError is called while the failed calls are still on the stack.
	OnOutput     func(at source.Location, text []byte)
	OnBreakpoint func()
	OnStep       func(kind StepKind, line int)
	OnError      func(*diag.Diagnostic)
	// OnValue carries out the Echo instruction.
	OnValue func(Value)
}

// tableEntrySize is about what an entry in one of the machine's Go maps costs.
const tableEntrySize = 96

// A Machine is the state of one interpreter.
type Machine struct {
	// limit is the address that a frame's base may not pass. It is set to zero
	// to get the loop's attention, so one test guards the stack and polls.
	limit atomic.Uint64
	// pc and base are the addresses of the current instruction and frame.
	pc, base Value
	// origin is the first frame. The globals lie below it.
	origin *Value
	// needed is the size of the object that the loop had no room for.
	needed int
	// shim is written only to align the loop's machine code.
	shim [5]int
	// sampling comes this early so that the loop's store to it is short enough for that alignment.
	sampling
	heap
	memberCache

	stack
	globals
	code
	classes
	symbols
	sweeper
	activation

	Config
	Host
	// BeforeCollection, if set, may release handles. It is told whether memory is short.
	BeforeCollection func(short bool)
	// State is for the library's own use.
	State any
	// Scratch is a buffer that a native may use until it returns.
	Scratch []byte

	// tier is nil if all code is interpreted.
	tier Tier

	natives       pool[native]
	literals      map[string][]Value
	handles       map[*Handle]struct{}
	weakHandles   []*Handle
	stringIndexes stringIndexes
	started       time.Time

	maxMemory, otherMemory int // in bytes
}

// New returns a machine that has its library's natives and constants.
func New(config Config) *Machine {
	m := &Machine{
		Config:     config,
		heap:       heap{trigger: minHeadroom, stress: stressBudget},
		code:       newCode(),
		globals:    globals{globalNames: newPool[string](), globalIndex: map[string]bytecode.Register{}},
		classes:    classes{layouts: map[layoutKey]*layout{}, shapes: newPool[*shape](), transitions: map[transition]*shape{}, getterNames: map[string]bool{}},
		symbols:    symbols{symbolNames: newPool[string](), symbolIndex: map[string]symbolID{}},
		natives:    newPool[native](),
		activation: activation{ctx: context.Background(), laidOut: notLaidOut},
		literals:   map[string][]Value{},
		handles:    map[*Handle]struct{}{},
		started:    time.Now(),
		maxMemory:  math.MaxInt, // until it is set up, which must not fail
	}
	m.moveStack(initialGlobals, initialStack)
	for _, n := range config.Library.Natives {
		m.defineNative(n, config.Environment.Lookup(n.Name))
	}
	m.DefineOptionalNatives()
	for _, constant := range config.Library.Constants {
		m.SetGlobal(constant.Name, constant.Value)
	}
	m.untilSweep = minSweepInterval
	return m
}

// EnforceLimit starts to hold the machine to its MaxMemory, once its prelude has run.
func (m *Machine) EnforceLimit() { m.maxMemory = int(m.MaxMemory) }

// Elapsed returns the time since the machine was made.
func (m *Machine) Elapsed() time.Duration { return time.Since(m.started) }

// Write writes the program's output.
func (m *Machine) Write(text []byte) error { return m.WriteStream(m.Stdout, text) }

// WriteStream is Write for either of the program's output streams.
func (m *Machine) WriteStream(stream io.Writer, text []byte) error {
	if m.OnOutput != nil {
		m.OnOutput(m.Location(), text)
	}
	_, err := stream.Write(text)
	return err
}

// Breakpoint is the native that calls the host's hook.
func Breakpoint(m *Machine, _ []Value) (Value, error) {
	if m.OnBreakpoint != nil {
		m.OnBreakpoint()
		m.framesMayChange()
	}
	return Nil, m.Poll()
}
