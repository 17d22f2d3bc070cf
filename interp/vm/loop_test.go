package vm_test

import (
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"lectern/internal/test/testenv"
)

// The two copies of the loop have the lengths of their modes' arrays in their names.
const plainLoop, sampledLoop = "0", "1"

// loopCode returns the lines of a loop's machine code.
func loopCode(t *testing.T, mode string) []string {
	listing, err := exec.Command(testenv.Program(t, "go"), "tool", "objdump", "-s", `vm\.execute\[go\.shape\.\[`+mode+`\]`, testenv.Binary(t)).Output()
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(string(listing), "\n")
	if len(lines) < 100 {
		t.Fatalf("the loop was not found:\n%s", listing)
	}
	return lines
}

// One call in the loop, such as a helper that has grown too large to inline,
// would make Go keep its state in memory for every instruction.
func TestLoopCallsNothing(t *testing.T) {
	for _, line := range slices.Concat(loopCode(t, plainLoop), loopCode(t, sampledLoop)) {
		_, callee, isCall := strings.Cut(line, "\tCALL ")
		if isCall && !strings.HasPrefix(callee, "runtime.panic") && !strings.HasPrefix(callee, "runtime.morestack") {
			t.Errorf("the loop makes a call: %s", strings.Join(strings.Fields(line), " "))
		}
	}
}

// The dispatch runs from the step to the next instruction to the indirect jump on its opcode.
func TestDispatchIsAligned(t *testing.T) {
	if runtime.GOARCH != "amd64" || !strings.HasPrefix(runtime.Version(), "go1.26") {
		t.Skip("the shim is sized for Go 1.26 on amd64")
	}
	checkDispatch(t, plainLoop)
	checkDispatch(t, sampledLoop)
}

func checkDispatch(t *testing.T, mode string) {
	var start uint64
	for _, line := range loopCode(t, mode)[1:] {
		var place, encoding, mnemonic, operand string
		var address uint64
		_, _ = fmt.Sscan(line, &place, &address, &encoding, &mnemonic, &operand) // some have no operand
		if (mnemonic == "LEAQ" || mnemonic == "MOVZX") && start == 0 {
			start = address
		} else if mnemonic == "JMP" && strings.HasSuffix(operand, "*8)") {
			if last := address + uint64(len(encoding)/2) - 1; start/32 != last/32 {
				t.Errorf("the dispatch runs from %#x to %#x: resize the shim in execute", start, last)
			}
			return
		}
	}
	t.Error("the dispatch was not found")
}
