package crisp

import (
	"lectern/analysis/diag"
	"lectern/interp/vm"
)

// privateNatives serve prelude.crisp. Those that can fail first take the name of
// the builtin to blame.
var privateNatives = []vm.Native{
	{Name: "%not-a-list", Run: refuseList, Private: true},
	{Name: "%reverse!", Run: reverseInPlace, Primitive: vm.PrimitiveReverseInPlace, Private: true},
	{Name: "%not-a-stream", Run: refuseStream, Private: true},
	{Name: "%reverse", Run: reverseFor, Primitive: vm.PrimitiveReverseSecond, Private: true},
	{Name: "%cars", Run: cars, Private: true},
	{Name: "%cdrs", Run: cdrs, Private: true},
}

func refuseList(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	return vm.Void, notAList(m, m.SymbolName(args[0]), args[1])
}

func refuseStream(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	d := vm.Errorf(diag.Type, "`stream-cdr` needs a stream that has an element, but this is %s", describeWithValue(m, args[0]))
	if args[0].IsPair() {
		d.Help = "a stream is made with `cons-stream`, and not with `cons` or `list`"
	}
	return vm.Void, d
}

// reverseInPlace is for a list that nothing else has seen.
func reverseInPlace(_ *vm.Machine, args []vm.Value) (vm.Value, error) {
	reversed := vm.Nil
	for pair := args[0]; pair != vm.Nil; {
		next := pair.Cdr()
		pair.SetCdr(reversed)
		reversed, pair = pair, next
	}
	return reversed, nil
}

func reverseFor(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	return reversed(m, m.SymbolName(args[0]), args[1])
}

// cars returns the first element of each of some lists, or False if one is empty.
func cars(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	var firsts listBuilder
	ended := false
	for lists := args[1]; lists != vm.Nil; lists = lists.Cdr() {
		switch items := lists.Car(); {
		case items.IsPair():
			firsts.add(m, items.Car())
		case items == vm.Nil:
			ended = true
		default:
			return vm.Void, notAList(m, m.SymbolName(args[0]), items)
		}
	}
	if ended {
		return vm.False, nil
	}
	return firsts.endingIn(vm.Nil), nil
}

// cdrs returns the rest of each of some lists, none of which is empty.
func cdrs(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	var rests listBuilder
	for lists := args[0]; lists != vm.Nil; lists = lists.Cdr() {
		rests.add(m, lists.Car().Cdr())
	}
	return rests.endingIn(vm.Nil), nil
}
