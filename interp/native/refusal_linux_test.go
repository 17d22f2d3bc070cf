package native_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"lectern/analysis/lox"
	"lectern/interp/engine"
	"lectern/interp/native"
)

// A process cannot take the refusal back, so the test runs in a second one.
func TestInterpretsIfExecutableMemoryIsRefused(t *testing.T) {
	needMachineCode(t)
	const inChild = "LECTERN_TEST_REFUSES_MEMORY"
	if os.Getenv(inChild) == "" {
		child := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), inChild+"=1")
		switch output, err := child.CombinedOutput(); {
		case len(output) == 0 && err != nil:
			t.Skipf("cannot start the test program again, as under qemu: %v", err)
		case strings.Contains(string(output), "--- SKIP"):
			t.Skipf("%s", output)
		case err != nil:
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	if err := unix.Prctl(unix.PR_SET_MDWE, unix.PR_MDWE_REFUSE_EXEC_GAIN, 0, 0, 0); err != nil {
		t.Skipf("needs Linux 6.3: %v", err)
	}
	e := engine.New(engine.Options{Language: lox.Language, JIT: native.Hot})
	wantValue(t, e, "var i = 0; while (i < 100000) i = i + 1; i", "100000")
	if e.Native.Compiled > 0 {
		t.Errorf("got %+v", e.Native.Statistics)
	}
}
