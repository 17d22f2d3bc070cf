package vm_test

import (
	"os/exec"
	"strings"
	"testing"

	"lectern/internal/testenv"
)

// One call in the loop, such as a helper that has grown too large to inline,
// would make Go keep its state in memory for every instruction.
func TestLoopCallsNothing(t *testing.T) {
	listing, err := exec.Command("go", "tool", "objdump", "-s", `vm\.\(\*Machine\)\.execute$`, testenv.Binary(t)).Output()
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(string(listing), "\n")
	if len(lines) < 100 {
		t.Fatalf("the loop was not found:\n%s", listing)
	}
	for _, line := range lines {
		_, callee, isCall := strings.Cut(line, "\tCALL ")
		if isCall && !strings.HasPrefix(callee, "runtime.panic") && !strings.HasPrefix(callee, "runtime.morestack") {
			t.Errorf("the loop makes a call: %s", strings.Join(strings.Fields(line), " "))
		}
	}
}
