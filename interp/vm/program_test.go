package vm_test

import (
	"strconv"
	"strings"
	"testing"

	"lectern/interp"
)

// A session is an interpreter whose entries must all succeed.
type session struct {
	*interp.Interpreter
	t      *testing.T
	output strings.Builder
}

func newSession(t *testing.T, language string, maxMemory int64) *session {
	t.Helper()
	s := &session{t: t}
	var err error
	if s.Interpreter, err = interp.New(interp.Options{Language: language, MaxMemory: maxMemory, Stdout: &s.output}); err != nil {
		t.Fatal(err)
	}
	return s
}

// enter runs an entry, and returns what it printed, followed by its value.
func (s *session) enter(text string) string {
	s.t.Helper()
	s.output.Reset()
	v, err := s.Eval(s.t.Context(), "entry", text)
	if err != nil {
		s.t.Fatalf("%.300s\nfailed: %v", text, err)
	}
	return s.output.String() + v.String()
}

func (s *session) expect(text, want string) {
	s.t.Helper()
	if got := s.enter(text); got != want {
		s.t.Fatalf("%.300s\n got %.300q\nwant %.300q", text, got, want)
	}
}

// numbered returns copies of a text, in which # counts from 0.
func numbered(count int, text string) string {
	var all strings.Builder
	for i := range count {
		all.WriteString(withNumber(text, i))
	}
	return all.String()
}

func withNumber(text string, n int) string { return strings.ReplaceAll(text, "#", strconv.Itoa(n)) }
