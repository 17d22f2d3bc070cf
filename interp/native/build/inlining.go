package build

import "lectern/interp/bytecode"

// Inlining saves the call, but mostly it pays because the callee then works on its
// caller's unboxed values and facts. It costs time to compile, so there is a budget.

// The limits, in instructions.
const (
	// A tinyFunction is hardly more code than its call, and is inlined whatever the budget.
	tinyFunction   = 12
	largestInlined = 120
	inliningBudget = 500
	// A function is inlined into itself while its size times the copies around it stays within this.
	recursionBudget = 50
)

const (
	deepestInlining = 12
	// highestInlined is an offset in words. The collector leaves that much room above the running frame.
	highestInlined = 250
)

func (b *builder) shouldInline(f *Function, offset int32) bool {
	depth, copies := 0, 0
	for around := b.frame; around != nil; around = around.parent {
		depth++
		if around.function == f {
			copies++
		}
	}
	switch {
	case !f.isCompilable || b.NoInlining || depth > deepestInlining || offset > highestInlined || b.Graph.Nodes > largestGraph/2:
		return false
	case copies > 2 || copies*f.size > recursionBudget:
		return false
	case copies == 0 && f.size <= tinyFunction:
		return b.flowOf(f) != nil
	default:
		return !b.path.block.Cold && f.size <= largestInlined && b.inlined+f.size <= inliningBudget && b.flowOf(f) != nil
	}
}

func (b *builder) flowOf(f *Function) *flow {
	flow, isKnown := b.flows[f]
	if !isKnown {
		flow = findFlow(f, f.Start, false, func(in *bytecode.Instruction) bool { return b.mayCall(in, f) })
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
	if f.size > tinyFunction {
		b.inlined += f.size
	}
	b.highestFrame = max(b.highestFrame, offset)
	b.frame = &frame{
		function: f, flow: b.flowOf(f), offset: offset, at: f.Start,
		caller: caller, parent: parent, id: b.frameIDs[key],
	}
	b.goTo(f.Start)
	b.walk(b.frame.flow.steps)
	b.frame = parent
}
