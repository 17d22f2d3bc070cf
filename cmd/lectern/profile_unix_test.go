//go:build unix

package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	pprof "github.com/google/pprof/profile"
)

func TestCtrlCEndsWithAProfile(t *testing.T) {
	s := start(t, `print "looping"; while (true) {}`, "--profile-out", "time.pprof", "a.lox")
	s.await("looping")
	s.check(s.Process.Signal(os.Interrupt))
	s.await("error[interrupted]")
	s.await("rofile: ")
	s.wantStatus(130)
	stored, err := os.ReadFile(filepath.Join(s.Dir, "time.pprof"))
	s.check(err)
	_, err = pprof.ParseData(stored)
	s.check(err)
}

func TestAProfileLeavesOutWaitsForInput(t *testing.T) {
	s := start(t, `print "name?"; getc();`, "--profile", "a.lox")
	s.await("name?")
	time.Sleep(300 * time.Millisecond)
	s.check(s.input.Close())
	rest, err := io.ReadAll(s.lines)
	s.check(err)
	if !regexp.MustCompile(`No profile|in \d\d samples`).Match(rest) {
		t.Errorf("the wait was sampled:\n%s", rest)
	}
}

func TestAProfileNeverOverwritesTheProgram(t *testing.T) {
	for name, link := range map[string]func(string, string) error{"symbolic": os.Symlink, "hard": os.Link} {
		t.Run(name, func(t *testing.T) {
			s := prepare(t, `print 1;`, "--profile-out", "link", "a.lox")
			s.check(link(filepath.Join(s.Dir, "a.lox"), filepath.Join(s.Dir, "link")))
			s.begin()
			s.await("would write over link")
			s.wantStatus(64)
		})
	}
}
