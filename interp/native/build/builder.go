// Package build translates bytecode into a graph for the back ends. All of the
// optimising happens here, in one forward pass.
//
// It is an abstract interpreter. It follows the bytecode as the real one would, but
// a register holds the node that computes its value, instead of the value. So a
// Move emits nothing, and a double that has been unboxed stays so.
//
// It speculates. It compiles only the cases that the interpreter has met, behind
// guards. A guard that fails leaves through an [Exit], which says how to rebuild the
// interpreter's frames. The interpreter then goes on from the start of the same
// instruction. So each instruction's guards come before its effects.
//
// A reading order: snapshot.go (the input), path.go (the state), values.go (boxing), instructions.go (the
// opcodes), merge.go and loops.go (control flow), calls.go and inlining.go (calls).
package build

import (
	"cmp"
	"errors"
	"slices"

	"lectern/interp/bytecode"
	"lectern/interp/native/cpu"
	"lectern/interp/native/internal/arena"
	"lectern/interp/native/ir"
	"lectern/interp/vm"
)

// A Root is a place at which machine code can start, and how boldly to compile from there.
type Root struct {
	Function *Function
	// At is the function's start, or for IsLoop the target of a jump back. The code of
	// a loop is entered while the loop runs (on-stack replacement), and ends with it.
	At     int32
	IsLoop bool
	// End is the position after the last jump back of a loop, or of one inside it.
	End int32
	// types has the type that each register had when the loop was last about to be compiled.
	types []ir.Rep

	// Budget is the size of the graph, in nodes, up to which calls are inlined. With 0, none is.
	Budget int
	// CompilesUnreached is for code that has never run. Otherwise that is left out.
	CompilesUnreached bool
	// IsGeneral treats every check as one that has failed before.
	IsGeneral bool
	// NoGuesses stops a loop from assuming that its variables have the types that they have now.
	NoGuesses bool
	// NarrowInts checks after each operation that an int is still small, instead of only when it is stored.
	NarrowInts bool
	// FailsAtRandom is for tests: each guard fails when the context's countdown ends.
	FailsAtRandom bool
	// Sampler, if set, is the one that the code is to keep informed: see sampling.go.
	Sampler *vm.Sampler
}

// A Result is a graph, and what it relies on.
type Result struct {
	Graph *ir.Graph
	// Exits is indexed by [ir.Exit.Index], and Sources by [ir.Node.Source].
	Exits   []Exit
	Sources []Source
	// IsOverBudget means that a larger budget would have inlined more.
	IsOverBudget bool

	// The code is wrong once one of these is freed, or one of the globals written.
	Units   []*bytecode.Unit
	Shapes  []vm.Shape
	Globals []bytecode.Register
}

// A Source is an instruction.
type Source struct {
	Function *Function
	At       int32
}

// ErrNotCompilable is the error for code that is too large, or is made for the debugger.
var ErrNotCompilable = errors.New("this code is left to the interpreter")

// EstimatedNodes returns about how many nodes it takes to build from a root.
func (r *Root) EstimatedNodes() int {
	f := r.Function
	if !r.IsLoop {
		return 2*nodesPerInstruction*f.size + r.Budget/2
	}
	// A loop is peeled, and takes a few attempts. The whole function around it is analysed.
	return 4*nodesPerInstruction*int(r.End-r.At) + r.Budget + f.size/2
}

// These bound the time and the memory that compiling takes.
const (
	largestGraph = 20_000
	mostAttempts = 20
)

// A workspace is the memory that each build uses again.
type workspace struct {
	graph      ir.Graph
	exits      []Exit
	sources    []Source
	sparePaths []*path
	// constants holds the node of each constant, by its representation and its bits.
	constants [ir.Raw + 1]map[int64]*ir.Node

	flowNodes    arena.Arena[flowNode]
	flowEdges    arena.Arena[*flowNode]
	steps        arena.Arena[step]
	waitingPaths arena.Arena[*path]
}

type builder struct {
	*Snapshot
	Result

	// These last from one attempt to the next.
	flows     map[*Function]*flow
	frameIDs  map[frameKey]int
	loopPlans map[loopKey]*loopPlan
	// mustRetry means that a loop did not keep to its plan, which has been changed.
	mustRetry bool

	frame *frame
	path  *path
	// nowhere stands in for the current path once that has ended.
	nowhere path
	// discarded is the block of nowhere.
	discarded ir.Block
	words

	// recipes holds the node of each constant global that refers to the heap.
	recipes map[bytecode.Register]*ir.Node
	// methods holds the function of each recipe for a method.
	methods map[*ir.Node]*Function
	pins    [3]*ir.Node
	// positions has an entry for each of the Sources, if there is a sampler.
	positions []position

	// highestFrame is the greatest offset of a callee's frame, inlined or not.
	highestFrame int32
	// lastIndex is the greatest index of a block so far.
	lastIndex int
	// phiArguments counts the arguments of all phis, and exitWords the words of all exits.
	phiArguments, exitWords int
	isTooLarge              bool
	// peeledNodes counts the nodes in the first rounds of loops, which are outside the budget.
	peeledNodes int
	// returns counts the ways out of the root that are not cold, and returnedWork adds up their work.
	returns, returnedWork int32
	// loops counts the loops so far, and calls the calls that are not cold.
	loops, calls       int
	inlinesOnlyTrivial bool
}

// A frame is a call that is being translated: that of the root, or an inlined one.
type frame struct {
	function *Function
	code     []observation
	flow     *flow
	// offset is where its registers start, in words from those of the root.
	offset int32
	// at is the instruction that is being translated.
	at int32
	// caller is the frame that it returns to. parent is the one that made the call,
	// which differs for a tail call.
	caller, parent *frame
	id             int
	// calledAt is the caller's instruction, and callPosition the sampler's number for that.
	calledAt     int32
	callPosition uint64
	// pending holds the paths that wait at its instructions.
	pending []*path
}

// A frameKey names an inlined call in the same way in every attempt.
type frameKey struct {
	parent int
	at     int32
	callee *Function
}

// Build translates a function or a loop. The graph is good until the next build.
func (s *Snapshot) Build() (*Result, error) {
	b := &builder{Snapshot: s, flows: map[*Function]*flow{}, frameIDs: map[frameKey]int{}, loopPlans: map[loopKey]*loopPlan{}}
	f := s.Function
	if !f.isCompilable {
		return nil, ErrNotCompilable
	}
	s.flowNodes.Reset()
	s.flowEdges.Reset()
	s.steps.Reset()
	flow := b.findFlow(f, s.At, s.IsLoop)
	if flow == nil {
		return nil, ErrNotCompilable
	}
	for range mostAttempts {
		b.attempt(flow)
		s.exits, s.sources = b.Exits, b.Sources
		s.Effort += b.Graph.Nodes
		b.checkSize()
		if b.isTooLarge {
			break
		}
		if !b.mustRetry {
			b.orderBlocks()
			if b.Sampler != nil {
				b.instrument()
			}
			return &b.Result, nil
		}
	}
	return nil, ErrNotCompilable
}

func (b *builder) attempt(flow *flow) {
	b.graph.Reset()
	b.waitingPaths.Reset()
	for _, known := range b.constants {
		clear(known)
	}
	*b = builder{
		Snapshot: b.Snapshot, flows: b.flows, frameIDs: b.frameIDs, loopPlans: b.loopPlans,
		Result:  Result{Graph: &b.graph, Exits: b.exits[:0], Sources: b.sources[:0], Units: []*bytecode.Unit{b.Function.Unit}},
		frame:   &frame{function: b.Function, code: b.code[b.Function], flow: flow, at: b.At},
		recipes: map[bytecode.Register]*ir.Node{},
		methods: map[*ir.Node]*Function{},
	}
	for pin := range b.pins {
		b.pins[pin] = b.Graph.New(ir.Pinned, ir.Raw)
		b.pins[pin].Imm = int64(pin)
	}
	b.path = b.newPath(b.newBlock(false))
	*b.slot(bytecode.OwnClosure) = slot{kind: closureKind, function: b.Function}

	// The interpreter checks for room on the stack before each call. This code checks once,
	// for all its calls. How high their frames go, and how much work it does, are known only at the end.
	highest := b.Graph.New(ir.Constant, ir.Raw)
	top := b.emit(ir.Add, ir.Raw, b.pins[ir.Frame], highest)
	b.exitUnless(test{unsigned(ir.Less | ir.Equal), top, b.loadContext(cpu.FrameLimit)}, FrameCheck)
	var poll *ir.Node
	if !b.IsLoop {
		poll = b.poll()
	} else if !b.NoGuesses {
		b.guessTypes()
	}

	b.goTo(b.At)
	b.walk(flow.steps)

	highest.Imm = int64(b.highestFrame) * vm.WordSize
	b.Exits[0].HighestFrame = b.highestFrame
	if poll != nil {
		setFuel(poll, b.returnedWork/max(b.returns, 1))
	}
}

// walk translates instructions in order.
func (b *builder) walk(steps []step) {
	for _, s := range steps {
		switch {
		case !slices.ContainsFunc(b.frame.pending, func(p *path) bool { return p.at == s.at }) || b.isTooLarge:
		case s.loop != nil:
			b.loop(s.loop)
		default:
			b.visit(s.at)
			b.checkSize()
		}
	}
}

// checkSize counts, beside the nodes, what grows with the number of variables. Each is
// weighed by the memory that it takes: a phi's argument may become a move.
func (b *builder) checkSize() {
	waitingSlots := len(b.frame.pending) * len(b.wordOf)
	b.isTooLarge = b.isTooLarge || b.Graph.Nodes+b.phiArguments+b.exitWords/3+waitingSlots/8 > largestGraph
}

// arrivals moves to an instruction, and returns the paths that have arrived there.
func (b *builder) arrivals(at int32) (paths []*path) {
	b.frame.pending = slices.DeleteFunc(b.frame.pending, func(p *path) bool {
		if p.at == at {
			paths = b.waitingPaths.Append(paths, p)
		}
		return p.at == at
	})
	b.frame.at = at
	return paths
}

// source returns the index of the current instruction in Sources.
func (b *builder) source() int32 {
	if current, last := (Source{b.frame.function, b.frame.at}), len(b.Sources)-1; last < 0 || b.Sources[last] != current {
		b.Sources = append(b.Sources, current)
		if b.Sampler != nil {
			b.positions = append(b.positions, position{frame: b.frame})
		}
	}
	return int32(len(b.Sources) - 1)
}

func (b *builder) visit(at int32) {
	paths, in := b.arrivals(at), b.instruction()
	if !b.isWorthSplitting(in, paths) {
		paths = append(paths[:0], b.merge(paths))
	}
	for _, p := range paths {
		b.resume(p)
		p.work++
		if translate := translatorOf(in.Op); translate != nil {
			translate(b, in)
		} else {
			b.leave(Unsupported)
		}
	}
}

func (f *frame) observation(at int32) *observation { return &f.code[at-f.function.Start] }

// instruction returns the snapshot's copy of the current instruction.
func (b *builder) instruction() *bytecode.Instruction {
	return &b.frame.observation(b.frame.at).Instruction
}

// site returns what is known of the current instruction, or nil.
func (b *builder) site() *site { return b.frame.observation(b.frame.at).site }

// goTo ends the current path's work on an instruction, and leaves it waiting at another.
func (b *builder) goTo(at int32) {
	f := b.frame
	switch {
	case b.path.hasEnded:
	case f.flow.members.Has(at - f.function.Start):
		b.path.at = at
		f.pending = b.setAside(f.pending)
	default:
		from := f.at
		f.at = at
		b.leave(LoopEnded)
		f.at = from
	}
}

// goOn goes to the next instruction.
func (b *builder) goOn() { b.goTo(b.frame.at + b.instruction().Next()) }

// finish gives the current instruction its result, and goes on.
func (b *builder) finish(result *ir.Node) {
	b.set(b.instruction().A, result)
	b.goOn()
}

// failures returns how often a check of the current instruction has failed.
func (b *builder) failures() int {
	const many = 100
	if b.IsGeneral {
		return many
	}
	if s := b.site(); s != nil {
		return s.failures
	}
	return 0
}

// leaveIfUnreached is for an instruction that has never run. It leaves it out, if it may.
func (b *builder) leaveIfUnreached() (left bool) {
	if s := b.site(); b.CompilesUnreached || s != nil && s.reached {
		return false
	}
	b.leave(Unreached)
	return true
}

// A block is put after all others whenever work on it resumes. That keeps the
// blocks in the order of the bytecode, and each after its predecessors.

func (b *builder) newBlock(cold bool) *ir.Block {
	block := b.Graph.NewBlock()
	block.Cold = cold
	b.putLast(block)
	return block
}

func (b *builder) putLast(block *ir.Block) {
	b.lastIndex++
	block.Index = b.lastIndex
}

func (b *builder) resume(p *path) {
	b.path = p
	b.putLast(p.block)
}

func (b *builder) orderBlocks() {
	slices.SortFunc(b.Graph.Blocks, func(x, y *ir.Block) int { return cmp.Compare(x.Index, y.Index) })
	for i, block := range b.Graph.Blocks {
		block.Index = i
	}
}

func appendNew[T comparable](all []T, item T) []T {
	if slices.Contains(all, item) {
		return all
	}
	return append(all, item)
}
