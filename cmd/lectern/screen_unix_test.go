//go:build unix

package main

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"golang.org/x/term"
)

// The keys, as a terminal sends them.
const (
	up, down, right, left      = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
	ctrlC, ctrlD, ctrlR, erase = "\x03", "\x04", "\x12", "\x7f"
)

func paste(text string) string {
	return ansi.BracketedPasteStart + strings.ReplaceAll(text, "\n", "\r") + ansi.BracketedPasteEnd
}

// A screen is lectern on a pseudo-terminal, and an emulator that shows what a user would see.
type screen struct {
	testing.TB
	command          *exec.Cmd
	keyboard, device *os.File
	modes            *term.State // before lectern started

	mutex    sync.Mutex
	emulator *vt.Emulator // nil in a benchmark, where it would be the slow part
	written  []byte
}

// launch starts lectern in a folder, which also holds its history. Arguments such as A=B go to its environment.
func launch(t testing.TB, folder string, args ...string) *screen {
	return launchProgram(t, "lectern", folder, args...) // TestMain put it on PATH
}

func launchProgram(t testing.TB, program, folder string, args ...string) *screen {
	s := &screen{TB: t, command: exec.CommandContext(t.Context(), program)}
	s.command.Dir = folder
	s.command.Env = append(os.Environ(), "TERM=xterm-256color", "NO_COLOR=", "XDG_STATE_HOME="+folder)
	for _, arg := range args {
		if strings.Contains(arg, "=") {
			s.command.Env = append(s.command.Env, arg)
		} else {
			s.command.Args = append(s.command.Args, arg)
		}
	}
	var err error
	s.keyboard, s.device, err = pty.Open()
	s.check(err)
	t.Cleanup(func() {
		_ = s.command.Wait()
		s.device.Close()
		s.keyboard.Close()
	})
	if _, isTest := t.(*testing.T); isTest {
		s.emulator = vt.NewEmulator(80, 24)
	}
	s.check(pty.Setsize(s.keyboard, &pty.Winsize{Cols: 80, Rows: 24}))
	s.modes, err = term.GetState(int(s.keyboard.Fd()))
	s.check(err)
	s.command.Stdin, s.command.Stdout, s.command.Stderr = s.device, s.device, s.device
	s.command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	s.check(s.command.Start())
	go func() { _, _ = io.Copy(s, s.keyboard) }()
	return s
}

// prompted returns a REPL at its first prompt.
func prompted(t *testing.T, args ...string) *screen {
	t.Parallel()
	return launch(t, t.TempDir(), args...).ready()
}

func (s *screen) ready() *screen {
	s.Helper()
	s.until("a prompt", func() bool { return bytes.Contains(s.written, []byte("> ")) })
	return s
}

func (s *screen) Write(output []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.written = append(s.written, output...)
	if s.emulator == nil {
		return len(output), nil
	}
	return s.emulator.Write(output)
}

func (s *screen) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *screen) save(name, text string) {
	s.check(os.WriteFile(filepath.Join(s.command.Dir, name), []byte(text), 0o644))
}

func (s *screen) send(keys string) {
	s.Helper()
	_, err := s.keyboard.WriteString(keys)
	s.check(err)
}

func (s *screen) resize(width, height int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.emulator.Resize(width, height)
	s.check(pty.Setsize(s.keyboard, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}))
}

// text returns the screen without blanks at the ends of its lines.
func (s *screen) text() string {
	if s.emulator == nil {
		return string(s.written[max(0, len(s.written)-1000):])
	}
	lines := strings.Split(ansi.Strip(s.emulator.Render()), "\n")
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " \r")
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

// until polls, for as long as a very busy machine may need.
func (s *screen) until(what string, holds func() bool) {
	s.Helper()
	for deadline := time.Now().Add(testPatience); ; time.Sleep(2 * time.Millisecond) {
		s.mutex.Lock()
		done, late, shown := holds(), time.Now().After(deadline), ""
		if late {
			shown = s.text()
		}
		s.mutex.Unlock()
		if done {
			return
		} else if late {
			s.Fatalf("waited for %q, and the screen is\n%s", what, shown)
		}
	}
}

const testPatience = time.Minute

// step sends keys, and waits until the screen ends with a text.
func (s *screen) step(keys, end string) {
	s.Helper()
	s.send(keys)
	s.until(end, func() bool { return strings.HasSuffix(s.text(), end) })
}

// stepTo sends keys, and waits until a text is anywhere on the screen, above an empty prompt.
func (s *screen) stepTo(keys, part string) {
	s.Helper()
	s.send(keys)
	s.until(part, func() bool { return strings.Contains(s.text(), part) && strings.HasSuffix(s.text(), ">") })
}

func (s *screen) cursorAt(column int) {
	s.Helper()
	s.until("the cursor", func() bool { return s.emulator.CursorPosition().X == column })
}

// ends checks the exit status, and that the terminal is as it was.
func (s *screen) ends(status int) {
	s.Helper()
	timer := time.AfterFunc(testPatience, func() { _ = s.command.Process.Kill() })
	defer timer.Stop()
	_ = s.command.Wait()
	if s.command.ProcessState.ExitCode() != status {
		s.Errorf("%v, want status %d", s.command.ProcessState, status)
	}
	if now, err := term.GetState(int(s.keyboard.Fd())); err != nil || !reflect.DeepEqual(now, s.modes) {
		s.Errorf("the terminal's modes were not restored: %v", err)
	}
	s.until("bracketed paste to be off", func() bool {
		return bytes.Count(s.written, []byte(ansi.SetModeBracketedPaste)) == bytes.Count(s.written, []byte(ansi.ResetModeBracketedPaste))
	})
}
