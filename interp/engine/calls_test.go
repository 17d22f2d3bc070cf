package engine_test

import (
	"slices"
	"strings"
	"testing"

	"lectern/analysis/diag"
	"lectern/interp/engine"
)

func TestTailCallOfBuiltinThatIsRedefinedLater(t *testing.T) {
	newSession("crisp", engine.Options{MaxMemory: 2 << 20}).expect(t,
		"(defun even? (n) (if (= n 0) true (odd? (- n 1))))", "even?",
		"(defun odd? (n) (if (= n 0) false (even? (- n 1))))", "odd?",
		"(even? 200000)", "true",
		"(defun down (n) (if (= n 0) 'done (list (- n 1))))", "down",
		"(define list down) (down 200000)", "done",
	)
}

func TestVariablesOfFailedCall(t *testing.T) {
	for _, c := range []struct{ program, want string }{
		{"(defun f (a) (let ((b 2)) (+ b (car a)))) (f 1)", "a=1 b=2"},
		{"(let next ((n 0) (m 1)) (lambda () (set! n 0)) (next 7 (error \"stop\")))", "n=0 m=1"},
	} {
		var s *session
		var got []string
		s = newSession("crisp", engine.Options{
			OnError: func(*diag.Diagnostic) {
				for _, v := range s.Machine.Variables(slices.Collect(s.Machine.Frames())[0]) {
					got = append(got, v.Name+"="+s.Show(s.Machine.Get(v)))
				}
			},
		})
		if _, err := s.run(t.Context(), c.program); err == nil || strings.Join(got, " ") != c.want {
			t.Errorf("%s: %v, with variables %q", c.program, err, got)
		}
	}
}
