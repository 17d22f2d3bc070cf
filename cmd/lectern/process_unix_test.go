//go:build unix

package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

// A session is lectern at work in a folder of its own, with both of its output
// streams in one pipe.
type session struct {
	*testing.T
	*exec.Cmd
	input  io.WriteCloser
	output *os.File
	lines  *bufio.Reader
}

// prepare returns a session that has not started, whose folder holds a.lox.
func prepare(t *testing.T, program string, args ...string) *session {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	s := &session{T: t, Cmd: exec.CommandContext(ctx, "lectern", args...)} // TestMain put it on PATH
	s.Dir = t.TempDir()
	s.save("a.lox", program)
	return s
}

func start(t *testing.T, program string, args ...string) *session {
	s := prepare(t, program, args...)
	s.begin()
	return s
}

func (s *session) begin() {
	output, writer, err := os.Pipe()
	s.check(err)
	defer writer.Close()
	s.Cleanup(func() { output.Close() })
	s.Stdout, s.Stderr, s.output, s.lines = writer, writer, output, bufio.NewReader(output)
	s.input, err = s.StdinPipe()
	s.check(err)
	s.check(s.Start())
}

func (s *session) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// save writes a file as editors do, by renaming a new one.
func (s *session) save(name, text string) {
	temporary := filepath.Join(s.Dir, "new.tmp")
	s.check(os.WriteFile(temporary, []byte(text), 0o644))
	s.check(os.Rename(temporary, filepath.Join(s.Dir, name)))
}

// await reads lines until one holds the text.
func (s *session) await(text string) {
	s.Helper()
	for seen := ""; !strings.Contains(seen, text); {
		line, err := s.lines.ReadString('\n')
		seen += line
		if err != nil {
			s.Fatalf("no %q in %q: %v", text, seen, err)
		}
	}
}

func (s *session) wantStatus(want int) {
	s.Helper()
	if err := s.Wait(); s.ProcessState.ExitCode() != want {
		s.Fatalf("got %v, want exit status %d", err, want)
	}
}

func TestOutputAppearsWhileTheProgramRunsAndCtrlCStopsIt(t *testing.T) {
	s := start(t, `print "looping"; while (true) {}`, "a.lox")
	s.await("looping")
	s.check(s.Process.Signal(os.Interrupt))
	s.await("error[interrupted]")
	s.wantStatus(130)
}

func TestCtrlCEndsAWaitForInput(t *testing.T) {
	s := start(t, `print "name?"; print chr(getc()); print "again?"; getc(); print "end";`, "a.lox")
	s.await("name?")
	_, err := io.WriteString(s.input, "x")
	s.check(err)
	s.await("x\nagain?")
	s.check(s.Process.Signal(os.Interrupt))
	s.wantStatus(130)
}

func TestTimeoutEndsAWaitForInput(t *testing.T) {
	s := start(t, `getc();`, "--timeout", "50ms", "a.lox")
	s.await("error[timeout]")
	s.wantStatus(70)
}

func TestStreamsStayInOrder(t *testing.T) {
	s := start(t, `print 1; print_error("2"); print 3; nil();`, "--format", "book", "a.lox")
	s.await("1\n2\n3\nCan only call")
	s.wantStatus(70)
}

func TestClosedPipeEndsARun(t *testing.T) {
	s := start(t, `while (true) print "more";`, "a.lox")
	s.await("more")
	s.check(s.output.Close())
	s.wantStatus(74)
}

func TestFullDisk(t *testing.T) {
	for _, args := range [][]string{{"run"}, {"check"}, {"show", "tokens"}, {"test"}, {"--version"}} {
		t.Run(args[0], func(t *testing.T) {
			s := prepare(t, "print 1; print lost;", append(args, "a.lox")...)
			full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
			if err != nil {
				t.Skip(err)
			}
			defer full.Close()
			var stderr strings.Builder
			s.Stdout, s.Stderr = full, &stderr
			s.check(s.Start())
			s.wantStatus(74)
			if !strings.Contains(stderr.String(), "no space left") {
				t.Errorf("got %q", stderr.String())
			}
		})
	}
}

func TestWatchRunsAgainOnEachSave(t *testing.T) {
	s := start(t, `print "first"; while (true) {}`, "run", "--watch", "a.lox")
	s.await("first")
	s.save("a.lox", "print ;")
	s.await("exit status 65")
	s.save("a.lox", `print "third";`)
	s.await("third")
	s.check(s.Process.Signal(os.Interrupt))
	s.wantStatus(130)
}

func TestWatchFindsANewTest(t *testing.T) {
	s := start(t, "print 1; // expect: 1", "test", "--watch", ".")
	s.await("1 passed, 0 failed")
	s.save("b.lox", "print 1; // expect: 2")
	s.await("1 passed, 1 failed")
	s.check(s.Process.Signal(os.Interrupt))
	s.wantStatus(130)
}

func TestWatchReadsTheSettingsAgain(t *testing.T) {
	s := start(t, "print 1; // expect: 1", "test", "--watch", ".")
	s.await("1 passed, 0 failed")
	s.save("lectern.toml", "[lox]\nenable = [\"lamda\"]\n")
	s.await("did you mean `lambda`")
	s.check(s.Process.Signal(os.Interrupt))
	s.wantStatus(130)
}

func TestWatchSeesTheSettingsOfAFolderAbove(t *testing.T) {
	s := prepare(t, "", "run", "--watch", "week/b.lox")
	s.check(os.Mkdir(filepath.Join(s.Dir, "week"), 0o755))
	s.save("week/b.lox", `print true ? "on" + "ce" : "never";`)
	s.save("lectern.toml", "")
	s.begin()
	s.await("exit status 65")
	s.save("lectern.toml", "[lox]\nenable = [\"ternary\"]\n")
	s.await("once")
	s.check(s.Process.Signal(os.Interrupt))
	s.wantStatus(130)
}

func TestASignalEndsTheInterpreterUnderTest(t *testing.T) {
	for _, signal := range []string{"INT", "QUIT", "TERM"} {
		t.Run(signal, func(t *testing.T) {
			// The interpreter signals lectern, its parent, and then hangs.
			interpreter := "sh -c 'echo $$ > pid; kill -" + signal + " $PPID; exec sleep 60'"
			s := start(t, "print 1; // expect: 1", "test", "--timeout", "1h", "--with", interpreter, ".")
			s.wantStatus(130)
			text, err := os.ReadFile(filepath.Join(s.Dir, "pid"))
			s.check(err)
			pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
			s.check(err)
			if syscall.Kill(pid, 0) == nil {
				t.Error("the interpreter is still running")
			}
		})
	}
}

func TestKillingLecternEndsTheInterpreterUnderTest(t *testing.T) {
	// The shell's child holds the pipe open for as long as it lives.
	s := prepare(t, "print 1; // expect: 1", "test", "--timeout", "0", "--with", "sh -c 'fakelox hang > pipe; true'", ".")
	s.check(syscall.Mkfifo(filepath.Join(s.Dir, "pipe"), 0o600))
	s.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	s.begin()
	pipe, err := os.Open(filepath.Join(s.Dir, "pipe"))
	s.check(err)
	defer pipe.Close()
	awaitFile(t, filepath.Join(s.Dir, "pid"), func(string) bool { return true })
	s.check(syscall.Kill(-s.Process.Pid, syscall.SIGKILL))
	s.wantStatus(-1)
	killed := time.Now()
	_, err = io.ReadAll(pipe)
	s.check(err)
	if time.Since(killed) > time.Minute {
		t.Error("the interpreter ran on to its own end")
	}
}

func TestOneCtrlCStopsACommandWhoseOutputNobodyReads(t *testing.T) {
	const endless = `while (true) print "more";`
	long := strings.Repeat("print  1;\n", 100_000)
	for command, program := range map[string]string{"run": endless, "repl": endless, "fmt --diff": long, "show ast": long} {
		t.Run(command, func(t *testing.T) {
			s := start(t, program, strings.Fields(command+" a.lox")...)
			s.await("\n")
			s.check(s.Process.Signal(os.Interrupt))
			s.wantStatus(130)
		})
	}
}

func TestWatchOutlastsAFolderThatIsMadeAgain(t *testing.T) {
	s := prepare(t, "", "run", "--watch", "build/b.lox")
	build := func(text string) {
		s.check(os.Mkdir(filepath.Join(s.Dir, "build"), 0o755))
		s.save("build/b.lox", text)
	}
	build(`print "first";`)
	s.begin()
	s.await("first")
	s.check(os.RemoveAll(filepath.Join(s.Dir, "build")))
	s.await("exit status 74")
	build(`print "second";`)
	s.await("second")
	s.check(s.Process.Signal(os.Interrupt))
	s.wantStatus(130)
}

func TestColourIsForTerminalsThatWantIt(t *testing.T) {
	for noColor, want := range map[string]bool{"": true, "1": false} {
		t.Run("NO_COLOR="+noColor, func(t *testing.T) {
			s := prepare(t, "print;", "check", "a.lox")
			s.Env = append(os.Environ(), "TERM=xterm", "NO_COLOR="+noColor)
			terminal, err := pty.Start(s.Cmd)
			s.check(err)
			defer terminal.Close()
			screen, _ := io.ReadAll(terminal) // a closed terminal ends with an error
			s.wantStatus(65)
			if strings.Contains(string(screen), "\x1b[") != want {
				t.Errorf("got %q", screen)
			}
		})
	}
}
