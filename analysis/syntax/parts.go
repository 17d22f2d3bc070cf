package syntax

// Pair returns the two children of a Binary, Assign, Get, Index, Super, While, Case, Var or MacroUse.
func (t *Tree) Pair(n NodeID) (first, second NodeID) { return t.Child(n, 0), t.Child(n, 1) }

// If returns the parts of an If.
func (t *Tree) If(n NodeID) (condition, then, otherwise NodeID) {
	return t.Child(n, 0), t.Child(n, 1), t.Child(n, 2)
}

// Loop returns the parts of a For, a Repeat or a While, which has no initializer or step.
func (t *Tree) Loop(n NodeID) (initializer, condition, step, body NodeID) {
	if t.Kind(n) == While {
		return None, t.Child(n, 0), None, t.Child(n, 1)
	}
	return t.Child(n, 0), t.Child(n, 1), t.Child(n, 2), t.Child(n, 3)
}

// Call returns the parts of a Call.
func (t *Tree) Call(n NodeID) (callee NodeID, arguments []NodeID) {
	children := t.Children(n)
	return children[0], children[1:]
}

// Let returns the parts of a Let, whose name is None, or of a NamedLet.
func (t *Tree) Let(n NodeID) (name NodeID, vars []NodeID, body NodeID) {
	if t.Kind(n) == Let {
		return None, t.Children(t.Child(n, 0)), t.Child(n, 1)
	}
	return t.Child(n, 0), t.Children(t.Child(n, 1)), t.Child(n, 2)
}

// Function returns the parts of a Function, Lambda, Method, Extern or Macro.
func (t *Tree) Function(n NodeID) (name NodeID, parameters []NodeID, body NodeID) {
	return t.Child(n, 0), t.Children(t.Child(n, 1)), t.Child(n, 2)
}

// IsVariadic reports whether a function's last parameter takes the remaining arguments.
func (t *Tree) IsVariadic(function NodeID) bool { return t.Has(t.Child(function, 1), Variadic) }

// Class returns the parts of a Class.
func (t *Tree) Class(n NodeID) (name, superclass NodeID, methods []NodeID) {
	children := t.Children(n)
	return children[0], children[1], children[2:]
}

// Switch returns the parts of a Switch.
func (t *Tree) Switch(n NodeID) (value NodeID, cases []NodeID) {
	children := t.Children(n)
	return children[0], children[1:]
}

// IsDefault reports whether a node is the Case that fits any value.
func (t *Tree) IsDefault(n NodeID) bool { return t.Kind(n) == Case && t.Child(n, 0) == None }

// Unwrap returns the expression inside any Groups and MacroUses.
func (t *Tree) Unwrap(n NodeID) NodeID {
	for {
		switch t.Kind(n) {
		case Group:
			n = t.Child(n, 0)
		case MacroUse:
			n = t.Child(n, 1)
		default:
			return n
		}
	}
}

// Definitions visits the declarations that stand directly in a Program or a
// Body, or are passed that right by a Sequence or a MacroUse.
func (t *Tree) Definitions(n NodeID, visit func(declaration NodeID)) {
	for _, item := range t.Children(n) {
		switch t.Kind(item) {
		case Var, Function, Extern, Macro, Class:
			visit(item)
		case Sequence, MacroUse, Error:
			t.Definitions(item, visit)
		}
	}
}
