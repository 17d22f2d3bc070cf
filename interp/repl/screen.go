package repl

import (
	"fmt"
	"io"

	"lectern/analysis/diag"
	"lectern/interp/engine"
)

// A screen orders what a session says with what its programs print. The
// session's words wait for flush, so that a guest does not hold the lock while a
// slow reader takes them.
type screen struct {
	// shared means that both streams end up in one place.
	shared bool
	queue  []message
	// unended is the stream whose last line lacks its line feed, if any.
	unended *outlet
	// stdout and stderr are the streams.
	stdout, stderr outlet
	err            error
}

type message struct {
	to   *outlet
	text string
}

// An outlet is a stream that tells its screen how the last line stands.
type outlet struct {
	screen *screen
	io.Writer
}

func (o *outlet) Write(text []byte) (int, error) {
	if len(text) > 0 && (o.screen.shared || o == &o.screen.stdout) {
		o.screen.unended = nil
		if text[len(text)-1] != '\n' {
			o.screen.unended = o
		}
	}
	return o.Writer.Write(text)
}

// endLine ends a line that a program has left open.
func (c *screen) endLine() {
	if c.unended != nil {
		c.queue, c.unended = append(c.queue, message{c.unended, "\n"}), nil
	}
}

// add queues whole lines.
func (c *screen) add(to *outlet, text string) {
	if c.shared || c.unended == to {
		c.endLine()
	}
	c.queue = append(c.queue, message{to, text})
}

// flush writes what is queued, and returns the first error of any flush.
func (c *screen) flush() error {
	for _, m := range c.queue {
		if c.err == nil && m.text != "" {
			_, c.err = io.WriteString(m.to.Writer, m.text)
		}
	}
	c.queue = nil
	return c.err
}

func (s *Session) say(lines string) { s.screen.add(&s.screen.stdout, lines) }

// sayf says one line, which may hold the user's text.
func (s *Session) sayf(format string, args ...any) {
	s.say(diag.HarmlessLines(fmt.Sprintf(format, args...)) + "\n")
}

// refuse says why a command was not carried out. Its result is for that command to return.
func (s *Session) refuse(format string, args ...any) error {
	s.status = max(s.status, engine.StatusStaticError)
	s.screen.add(&s.screen.stderr, "error: "+diag.Harmless(fmt.Sprintf(format, args...))+"\n")
	return nil
}

func (s *Session) report(status int, list ...diag.Diagnostic) {
	s.status = max(s.status, status)
	list = withEnableCommand(list)
	if len(list) == 1 {
		s.screen.add(&s.screen.stderr, s.Renderer.Render(&list[0]))
	} else {
		s.screen.add(&s.screen.stderr, s.Renderer.RenderAll(list))
	}
}
