package bytecode_test

import (
	"slices"
	"strings"
	"testing"

	. "lectern/interp/bytecode" //nolint:revive // code reads best with bare opcodes
)

const globals = 2

// soundUnit has a function that captures one variable, and top-level code that makes and calls it.
func soundUnit() *Unit {
	return &Unit{
		Code: []Instruction{
			0:  {Op: Prologue, J: 1},
			1:  {Op: GetCapture, A: 4, N: 0},
			2:  {Op: Sum, A: 4, B: 3, C: 4, N: 2},
			3:  {Op: Return, A: 4},
			4:  {Op: Jump, J: -3},
			5:  {Op: Prologue, J: 1},
			6:  {Op: Closure, A: -2, J: -5, N: 1},
			7:  {Op: Capture, B: 3},
			8:  {Op: CallGlobal, A: 3, B: 4, C: -2, N: 1},
			9:  {Op: Invoke, A: 3, B: 4, C: 3, Mode: 1},
			10: {Op: ReturnK},
		},
		Functions: []Function{
			{Name: "inner", Start: 1, End: 5, FrameSize: 5, Parameters: 1, Captures: make([]Binding, 1)},
			{Start: 6, End: 11, FrameSize: 8},
		},
	}
}

func TestVerifyAcceptsCodeAtItsBounds(t *testing.T) {
	if err := soundUnit().Verify(globals); err != nil {
		t.Fatal(err)
	}
}

// Each change goes one step past a bound that the dispatch loop relies on.
func TestVerifyRefusesUnsafeCode(t *testing.T) {
	for _, test := range []struct {
		name   string
		change func(code []Instruction)
		want   string
	}{
		{"result beyond the frame", func(c []Instruction) { c[2].A = 5 }, "operand A of instruction 2"},
		{"left operand beyond the frame", func(c []Instruction) { c[2].B = 5 }, "operand B of instruction 2"},
		{"right operand beyond the frame", func(c []Instruction) { c[2].C = 5 }, "operand C of instruction 2"},
		{"global as a register of a function", func(c []Instruction) { c[3].A = -1 }, "operand A of instruction 3"},
		{"register below the globals", func(c []Instruction) { c[6].A = -3 }, "operand A of instruction 6"},
		{"global that does not exist", func(c []Instruction) { c[8].C = -3 }, "operand G of instruction 8"},
		{"local as a global", func(c []Instruction) { c[8].C = 0 }, "operand G of instruction 8"},
		{"arguments beyond the frame", func(c []Instruction) { c[8].N = 2 }, "operand W of instruction 8"},
		{"method's arguments beyond the frame", func(c []Instruction) { c[9].Mode = 2 }, "operand W of instruction 9"},
		{"callee's frame over the caller's own words", func(c []Instruction) { c[8].B = Receiver }, "operand W of instruction 8"},
		{"jump before the function", func(c []Instruction) { c[4].J = -4 }, "operand J of instruction 4"},
		{"jump past the function", func(c []Instruction) { c[4].J = 1 }, "operand J of instruction 4"},
		{"fallback past the function", func(c []Instruction) { c[2].N = 3 }, "operand E of instruction 2"},
		{"fallback to itself", func(c []Instruction) { c[2].N = 0 }, "operand E of instruction 2"},
		{"variable that is not captured", func(c []Instruction) { c[1].N = 1 }, "operand U of instruction 1"},
		{"closure of its own function", func(c []Instruction) { c[6].J = 0 }, "operand F of instruction 6"},
		{"closure of the middle of a function", func(c []Instruction) { c[6].J = -4 }, "whole closure"},
		{"closure with too few variables", func(c []Instruction) { c[6].N = 0 }, "whole closure"},
		{"closure without its captures", func(c []Instruction) { c[7].Op = Move }, "whole closure"},
		{"capture beyond the frame", func(c []Instruction) { c[7].B = 8 }, "operand B of instruction 7"},
		{"running off the end", func(c []Instruction) { c[10].Op = Load }, "ends in load"},
		{"no prologue", func(c []Instruction) { c[5].Op = Move }, "no prologue"},
		{"unknown opcode", func(c []Instruction) { c[1].Op = OpCount }, "unknown opcode"},
	} {
		u := soundUnit()
		test.change(u.Code)
		if err := u.Verify(globals); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.name, err, test.want)
		}
	}
}

func TestLiveRegisters(t *testing.T) {
	u := soundUnit()
	for at, want := range map[int32][]Register{
		1:  {3},    // r4 is about to be written
		2:  {3, 4}, // the operands
		3:  {4},
		4:  {3}, // by way of the jump back
		6:  {3, 7},
		8:  {7}, // the argument; r3 gets the result
		9:  {3, 7},
		10: nil,
	} {
		var live []Register
		f := u.FunctionAt(at)
		for r := Receiver; r < f.FrameSize; r++ {
			if u.Liveness(f).IsLive(at, r) {
				live = append(live, r)
			}
		}
		if !slices.Equal(live, want) {
			t.Errorf("before instruction %d, %v are live, want %v", at, live, want)
		}
	}
	huge := *u.FunctionAt(1)
	huge.FrameSize = 1 << 24
	if !u.Liveness(&huge).IsLive(1, 4) {
		t.Error("in a function that is too large to analyse, a register is taken for dead")
	}
}
