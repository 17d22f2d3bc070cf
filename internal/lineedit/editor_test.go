package lineedit

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	"lectern/internal/feed"
)

// These tests give the editor its keys on a clock of their own, and a file for a
// screen. Those of cmd/lectern use a real terminal.

const (
	up, down, left, erase = "\x1b[A", "\x1b[B", "\x1b[D", "\x7f"
	// endOfInput stands for a read that gives io.EOF.
	endOfInput = "(end)"
)

// braces is a language in which an entry ends when its braces are closed.
type braces struct{}

func (braces) depth(text string) int {
	return max(0, strings.Count(text, "{")-strings.Count(text, "}"))
}

func (b braces) Ends(text []byte, _ bool) bool  { return b.depth(string(text)) == 0 }
func (b braces) Indentation(text string) string { return strings.Repeat(indent, b.depth(text)) }
func (braces) Highlight(string) []Colored       { return nil }

func (braces) Complete(text string, cursor int) (start int, words []string) {
	start = strings.LastIndexAny(text[:cursor], " \n") + 1
	for _, word := range []string{"print", "private", "while"} {
		if strings.HasPrefix(word, text[start:cursor]) {
			words = append(words, word)
		}
	}
	return start, words
}

type result struct {
	entry string
	err   error
	// drawn is all that was written to the terminal.
	drawn []byte
}

// read edits one entry. The bursts of keys come a second apart.
func read(t *testing.T, onWindows bool, bursts ...string) (r result) {
	screen, err := os.Create(filepath.Join(t.TempDir(), "screen"))
	if err != nil {
		t.Fatal(err)
	}
	defer screen.Close()
	synctest.Test(t, func(t *testing.T) {
		keys := feed.New(feed.ReaderFunc(func(into []byte) (int, error) {
			time.Sleep(time.Second)
			if len(bursts) == 0 {
				return 0, io.EOF
			}
			burst := bursts[0]
			bursts = bursts[1:]
			if burst == endOfInput {
				return 0, io.EOF
			}
			return copy(into, burst), nil
		}))
		e := &Editor{terminal: terminal{out: screen}, keys: keys, ctrlZReadsAsEnd: onWindows}
		e.watcher = watcher{editor: e}
		e.watcher.start()
		prompt := Prompt{First: "> ", Further: ". ", History: []string{"old one", "{\n}", "new one"}, Syntax: braces{}}
		r.entry, r.err = e.Read(t.Context(), prompt)
		e.watcher.stop()
		<-keys.Ready() // so that no read is left
	})
	r.drawn, err = os.ReadFile(screen.Name())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestEditing(t *testing.T) {
	// A bar stands for a pause.
	for _, c := range []struct{ name, keys, want string }{
		{"ends of the line", "bc\x01a\x05d", "abcd"},
		{"cut and put back", "one two\x17\x01\x19", "twoone "},
		{"cuts in a row add up", "a b c\x17\x17\x19\x19", "a b cb c"},
		{"swap", "aé\x14", "éa"},
		{"undo takes a word", "one| |t|w|o|\x1f\x1f", ""},
		{"a character with its accent", "ae\u0301" + left + "x\x05" + erase, "ax"},
		{"a character in two reads", "\xc3|\xa9", "é"},
		{"indentation", "{\r|a\r|}", "{\n  a\n}"},
		{"a row up keeps its column", "{ab\r|cd}" + up + left + "x", "{axb\n  cd}"},
		{"a paste brings its own indentation", "{\r\ta\r}", "{\n\ta\n}"},
		{"a paste with CR LF", "{\r\n a\r\n}", "{\n a\n}"},
		{"a bracketed paste", ansi.BracketedPasteStart + "a\r|\x01b" + ansi.BracketedPasteEnd, "a\n\x01b"},
		{"completion", "wh\t| p\t|n\t", "while print"},
		{"history", up + up + up + up, "old one"},
		{"the draft is kept", "draft" + up + down, "draft"},
		{"search", "\x12one\x12", "old one"},
		{"a search that is given up", "draft\x12old\x07", "draft"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := read(t, false, strings.Split(c.keys+"|\r", "|")...); got.entry != c.want || got.err != nil {
				t.Errorf("got %q and %v, want %q", got.entry, got.err, c.want)
			}
		})
	}
}

func TestWaysOut(t *testing.T) {
	for _, c := range []struct {
		name      string
		onWindows bool
		bursts    []string
		entry     string
		err       error
	}{
		{"Ctrl-C", false, []string{"a\x03"}, "", ErrDiscarded},
		{"Ctrl-D", false, []string{"\x04"}, "", io.EOF},
		{"Ctrl-D in an entry", false, []string{"a\x04\r"}, "a", nil},
		{"the terminal is gone", false, []string{"a"}, "", io.EOF},
		{"Ctrl-Z on Windows", true, []string{endOfInput, "a\r"}, "", io.EOF},
		{"Ctrl-Z in an entry on Windows", true, []string{"a", endOfInput, endOfInput, "b\r"}, "ab", nil},
		{"the console is gone on Windows", true, []string{"a"}, "", io.EOF},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := read(t, c.onWindows, c.bursts...); got.entry != c.entry || !errors.Is(got.err, c.err) {
				t.Errorf("got %q and %v", got.entry, got.err)
			}
		})
	}
}

func TestTheScreenShowsOnlyTheEntry(t *testing.T) {
	long := strings.Repeat("日", 50)
	got := read(t, false, "{\r", long, "\r", "p\t", "\t", strings.Repeat(erase, 3), up, "\x05\x15x", down, "}\r")
	screen := vt.NewEmulator(80, 24)
	if _, err := screen.Write(got.drawn); err != nil {
		t.Fatal(err)
	}
	if shown := strings.Join(strings.Fields(screen.String()), " "); shown != "> { . x . }" {
		t.Errorf("the entry %q is shown as %q", got.entry, shown)
	}
}

func FuzzKeys(f *testing.F) {
	f.Add("{\r\tab" + up + "\x14\x1f|\x12o\x12\x1b|\x17\x19}\r")
	f.Add(ansi.BracketedPasteStart + "é\r\n|" + ansi.BracketedPasteEnd + left + "\x0b")
	f.Fuzz(func(t *testing.T, keys string) {
		if strings.Contains(keys, "\x1a") || strings.Contains(keys, ";") {
			t.Skip("some spelling of Ctrl-Z could suspend the test")
		}
		got := read(t, false, strings.Split(keys, "|")...)
		if !strings.Contains(keys, "\x1b") && utf8.ValidString(keys) && !utf8.ValidString(got.entry) {
			t.Errorf("a character was cut in %q", got.entry)
		}
	})
}
