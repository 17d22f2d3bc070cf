package syntax

// This file answers the questions about control flow, for every pass that has one.

// Exits is the set of ways in which a run can leave some code. It is empty for
// code that never ends, or that ends the program. The exits of two branches are
// joined with `|`, and other constructs have a method here:
//
//	print 1;                  ToNext
//	if (a) return;            ToNext | ByReturn
//	{ return; print 1; }      ByReturn
//	while (true) print 1;     none
//	while (true) break;       ToNext
type Exits uint8

// The ways of leaving.
const (
	ToNext     Exits = 1 << iota // the code completes, and the run goes on after it
	ByReturn                     // the function returns
	ByBreak                      // the loop around it ends
	ByContinue                   // the loop around it goes on to its next pass
)

// CanComplete reports whether a run can go on to the code that follows.
func (e Exits) CanComplete() bool { return e&ToNext != 0 }

// CanJump reports whether a run can skip the code that follows.
func (e Exits) CanJump() bool { return e&^ToNext != 0 }

// CanRepeat reports whether a loop whose body has these exits can go on to its next pass.
func (e Exits) CanRepeat() bool { return e&(ToNext|ByContinue) != 0 }

// Then returns the exits of some code followed by other code.
func (e Exits) Then(next Exits) Exits {
	if !e.CanComplete() {
		return e
	}
	return e&^ToNext | next
}

// OfLoop returns the exits of a loop, given those of its body. A loop is endless
// if its condition never ends it.
func (e Exits) OfLoop(endless bool) Exits {
	if endless && e&ByBreak == 0 {
		return e & ByReturn
	}
	return e&ByReturn | ToNext
}

// Exits returns the exits of a statement, taking each condition to go either way.
// It calls visit for each jump that a run can reach, such as a Return.
func (t *Tree) Exits(statement NodeID, visit func(jump NodeID)) Exits {
	switch t.Kind(statement) {
	case Return:
		visit(statement)
		return ByReturn
	case Break:
		visit(statement)
		return ByBreak
	case Continue:
		visit(statement)
		return ByContinue
	case Switch:
		_, cases := t.Switch(statement)
		var exits Exits
		for _, c := range cases {
			exits |= t.Exits(t.Child(c, 1), visit)
		}
		if !t.IsDefault(t.LastChild(statement)) {
			exits |= ToNext
		}
		return exits
	case Block:
		exits := ToNext
		for _, inner := range t.Children(statement) {
			if exits.CanComplete() {
				exits = exits.Then(t.Exits(inner, visit))
			}
		}
		return exits
	case If:
		_, then, otherwise := t.If(statement)
		return t.Exits(then, visit) | t.Exits(otherwise, visit)
	case While, For:
		_, _, _, body := t.Loop(statement)
		return t.Exits(body, visit).OfLoop(t.IsEndless(statement))
	default:
		return ToNext
	}
}

// LastStatement returns the statement with which a Block ends, inside any further Blocks. It is None for an empty one.
func (t *Tree) LastStatement(block NodeID) NodeID {
	for t.Kind(block) == Block {
		block = t.LastChild(block)
	}
	return block
}

// IsEndless reports whether a While or a For has no condition, or a plain True.
func (t *Tree) IsEndless(loop NodeID) bool {
	_, condition, _, _ := t.Loop(loop)
	return t.Kind(condition) == True || condition == None && !t.Has(loop, Damaged)
}

// EndsWithCall reports whether the last thing that a body without branches does is to make a call.
func (t *Tree) EndsWithCall(body, call NodeID) bool {
	for body != call && t.Kind(body) != Call && len(t.Children(body)) > 0 {
		body = t.LastChild(body)
	}
	return body == call
}
