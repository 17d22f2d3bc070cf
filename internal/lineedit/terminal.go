package lineedit

import (
	"io"
	"os"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"
)

// A terminal is the device, and the way back to the modes that it had.
type terminal struct {
	in, out       *os.File
	original      *term.State
	restoreOutput func()
}

func (t *terminal) acquire() (err error) {
	t.original, err = term.MakeRaw(int(t.in.Fd()))
	if err != nil {
		return err
	}
	t.restoreOutput = prepareOutput(t)
	t.write(ansi.SetModeBracketedPaste)
	return nil
}

// release ignores errors: they mean that the terminal is gone.
func (t *terminal) release() {
	t.write(ansi.ResetModeBracketedPaste)
	t.restoreOutput()
	if t.original != nil {
		_ = term.Restore(int(t.in.Fd()), t.original)
	}
}

// suspend hands the terminal back to the shell, until that continues the process.
func (t *terminal) suspend() {
	t.release()
	stopProcess()
	_ = t.acquire()
}

// write ignores errors, since a terminal that is gone ends the input too.
func (t *terminal) write(text string) { _, _ = io.WriteString(t.out, text) }

func (t *terminal) size() (width, height int) {
	width, height, err := term.GetSize(int(t.out.Fd()))
	if err != nil || width <= 0 || height <= 0 {
		return 80, 24
	}
	return width, height
}
