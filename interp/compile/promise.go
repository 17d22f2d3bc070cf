package compile

import (
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
	"lectern/interp/vm"
)

// A promise is a closure whose first capture is its memo: a box that holds the
// result, and until there is one Unbound.

// memo stands for that box among a function's captures. No variable has this ID.
const memo resolve.BindingID = 0

// newMemo takes a register for the memo of a promise that is about to be made.
func (c *compiler) newMemo(n syntax.NodeID) {
	r := c.take()
	c.constant(n, vm.Unbound, into(r))
	c.add(n, bytecode.Instruction{Op: bytecode.NewBox, A: r, B: r})
}

func (c *compiler) promiseBody(body syntax.NodeID) {
	c.captures = append(c.captures, memo)
	c.info.Captures = append(c.info.Captures, bytecode.Binding{Name: "memo", Boxed: true, InTemplate: true})
	kept := c.take()
	var known label
	leaveIfKnown := func() {
		c.add(body, bytecode.Instruction{Op: bytecode.GetCapturedBox, A: kept})
		c.jump(body, equalsConstant(kept, vm.Unbound, false), &known)
	}
	leaveIfKnown()
	c.step(body)
	value := c.operand(body)
	leaveIfKnown() // the body may have forced this very promise, and the first result stands
	c.add(body, bytecode.Instruction{Op: bytecode.SetCapturedBox, A: value})
	c.deliver(body, value, result)
	c.place(&known)
	c.deliver(body, kept, result)
}
