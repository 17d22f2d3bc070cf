package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/windows"
)

// startPiped starts lectern on one program, and returns the read end of its standard output.
func startPiped(t *testing.T, command *exec.Cmd, program string) *os.File {
	command.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(command.Dir, "a.lox"), []byte(program), 0o644); err != nil {
		t.Fatal(err)
	}
	output, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	t.Cleanup(func() { output.Close() })
	command.Stdout = writer
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	return output
}

func TestAClosedPipeEndsARunQuietly(t *testing.T) {
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), "lectern", "a.lox")
	command.Stderr = &stderr
	output := startPiped(t, command, `while (true) print "more";`)
	if _, err := bufio.NewReader(output).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	output.Close()
	if err := command.Wait(); command.ProcessState.ExitCode() != 74 || stderr.Len() > 0 {
		t.Errorf("got %v and %q", err, &stderr)
	}
}

func TestKillingLecternEndsTheInterpreterUnderTest(t *testing.T) {
	command := exec.CommandContext(t.Context(), "lectern", "test", "--timeout", "0", "--with", "fakelox hang", "a.lox")
	startPiped(t, command, "print 1; // expect: 1")
	pid, _ := strconv.Atoi(awaitFile(t, filepath.Join(command.Dir, "pid"), func(text string) bool { return text != "" }))
	interpreter, err := windows.OpenProcess(windows.SYNCHRONIZE|windows.PROCESS_TERMINATE, false, uint32(pid))
	if err != nil {
		t.Fatal(err)
	}
	if err := command.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = command.Wait() // it was killed
	if event, err := windows.WaitForSingleObject(interpreter, 30_000); event != windows.WAIT_OBJECT_0 {
		t.Errorf("the interpreter is still running: %v, %v", err, windows.TerminateProcess(interpreter, 1))
	}
}
