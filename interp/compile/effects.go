package compile

import (
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
)

// effects are what evaluating a node may do, besides failing.
type effects uint8

const (
	// assigns is for a node that may write a variable itself.
	assigns effects = 1 << iota
	// acts is for one that may do anything else that shows: call, print or change an object.
	acts
	// known marks an entry of the compiler's table as worked out.
	known
)

// effectsOf returns those of some nodes, together. The table keeps nested expressions from being read again.
func (c *compiler) effectsOf(nodes ...syntax.NodeID) (all effects) {
	for _, n := range nodes {
		kind := c.tree.Kind(n)
		if kind.IsLeaf() || kind == syntax.Lambda || kind == syntax.Method {
			continue
		}
		if c.effects[n] == 0 {
			c.effects[n] = known | c.ownEffects(n) | c.effectsOf(c.tree.Children(n)...)
		}
		all |= c.effects[n]
	}
	return all &^ known
}

// ownEffects leaves out those of a node's children.
func (c *compiler) ownEffects(n syntax.NodeID) effects {
	t := c.tree
	switch t.Kind(n) {
	case syntax.Assign:
		if place := t.Kind(t.Child(n, 0)); place == syntax.Get || place == syntax.Index {
			return acts
		}
		return assigns
	case syntax.Get, syntax.Super:
		if c.mayRunGetter(n) {
			return acts
		}
	case syntax.Var, syntax.Function:
		if t.Has(n, syntax.YieldsName) {
			return assigns
		}
	case syntax.Call:
		if c.builtinsMayChange || !isPure(c.intrinsicOf(n)) {
			return acts
		}
	case syntax.Print, syntax.Repeat, syntax.NamedLet:
		return acts | assigns
	}
	return 0
}

// operand returns a register that holds a node's value. It may take one.
func (c *compiler) operand(n syntax.NodeID) bytecode.Register { return c.operandBefore(n, 0) }

// operandBefore is operand for a value that must outlast some effects: each
// value is taken at once, so a variable that they may change is copied.
func (c *compiler) operandBefore(n syntax.NodeID, later effects) bytecode.Register {
	if r, found := c.inPlace(n, later); found {
		return r
	}
	c.emit(n, into(c.free))
	return c.take()
}

// inPlace returns the register of the variable that a node names, if the
// effects leave it as it is.
func (c *compiler) inPlace(n syntax.NodeID, later effects) (r bytecode.Register, found bool) {
	n = c.tree.Unwrap(n)
	if kind := c.tree.Kind(n); kind != syntax.Name && kind != syntax.This {
		return 0, false
	}
	id := c.names.Of[n]
	r, found = c.registerOf(id)
	switch b := &c.names.Bindings[id]; {
	case !found:
		return 0, false
	case b.IsGlobal():
		return r, later == 0
	default:
		return r, later&assigns == 0 || !b.Is(resolve.Assigned)
	}
}

// mentionBudget bounds the nodes that mentions reads before it gives up.
const mentionBudget = 64

// mentions reports whether the nodes may name a variable.
func (c *compiler) mentions(nodes []syntax.NodeID, id resolve.BindingID) bool {
	budget, found := mentionBudget, len(nodes) > mentionBudget
	for i := 0; i < len(nodes) && !found; i++ {
		c.tree.Walk(nodes[i], func(n syntax.NodeID) bool {
			budget--
			found = found || budget < 0 || c.names.Of[n] == id
			return !found
		})
	}
	return found
}
