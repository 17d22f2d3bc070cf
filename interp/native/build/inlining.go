package build

// Inlining saves the call, but mostly it pays because the callee then works on its
// caller's unboxed values and facts. It costs about half a microsecond for each node to
// compile, so it stops when the graph has reached the root's budget.

// The limits, in instructions.
const (
	// A tinyFunction is hardly more code than its call.
	tinyFunction   = 12
	largestInlined = 120
	// A function is inlined into itself while its size times the copies around it stays within this.
	recursionBudget = 50
)

const (
	deepestInlining = 8
	// nodesPerInstruction is a rough average.
	nodesPerInstruction = 4
)

// isTrivial reports whether a function is inlined whatever the budget.
func (f *Function) isTrivial() bool { return f.size <= tinyFunction && !f.hasCalls }

func (b *builder) shouldInline(f *Function) bool {
	// ahead estimates the instructions of the unfinished frames that have yet to be translated.
	depth, copies, ahead := 0, 0, 0
	for around := b.frame; around != nil; around = around.parent {
		depth++
		if around.parent != nil {
			ahead += max(0, around.function.size-int(around.at-around.function.Start))
		}
		if around.function == f {
			copies++
		}
	}
	switch {
	case !f.isCompilable || b.Budget == 0 || b.Graph.Nodes > largestGraph/4:
		return false
	case f.isTrivial() && b.code[f] != nil:
	case b.path.block.Cold || b.inlinesOnlyTrivial || f.size > largestInlined || depth > deepestInlining || copies > 2 || copies*f.size > recursionBudget:
		return false
	case b.code[f] == nil || b.Graph.Nodes-b.peeledNodes+(ahead+f.size)*nodesPerInstruction > b.Budget:
		b.IsOverBudget = true
		return false
	}
	return b.flowOf(f) != nil
}

func (b *builder) flowOf(f *Function) *flow {
	flow, isKnown := b.flows[f]
	if !isKnown {
		flow = b.findFlow(f, f.Start, false)
		b.flows[f] = flow
	}
	return flow
}

// inline translates a function whose frame has been filled in. Each of its returns
// goes on in the caller's frame, or is a real return if that is nil.
func (b *builder) inline(f *Function, caller *frame, offset int32) {
	parent := b.frame
	key := frameKey{parent.id, parent.at, f}
	if b.frameIDs[key] == 0 {
		b.frameIDs[key] = len(b.frameIDs) + 1
	}
	b.frame = &frame{
		function: f, code: b.code[f], flow: b.flowOf(f), offset: offset, at: f.Start,
		caller: caller, parent: parent, id: b.frameIDs[key],
	}
	if caller != nil {
		b.frame.calledAt = caller.at
	}
	b.goTo(f.Start)
	b.walk(b.frame.flow.steps)
	b.frame = parent
}
