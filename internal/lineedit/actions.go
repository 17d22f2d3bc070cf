package lineedit

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// indent is one level of indentation.
const indent = "  "

// press carries out a key. An error ends the editing.
func (n *entry) press(k key) error {
	if k.name == ignored {
		return nil
	}
	defer func() { n.last = k.name }()
	n.menu = nil
	if n.search != nil && n.pressInSearch(k) {
		return nil
	}
	switch k.name {
	case typed:
		n.typeText(k.text)
	case pasted:
		n.insert(k.text)
	case "enter":
		return n.enter()
	case "alt+enter", "shift+enter":
		n.newLine()
	case "tab":
		n.tab()
	case "ctrl+c":
		return ErrDiscarded
	case "ctrl+d", "delete":
		if len(n.text) == 0 && k.name == "ctrl+d" {
			return io.EOF
		}
		n.replace(n.cursor, n.after(n.cursor), "")
	case "backspace", "ctrl+h":
		n.replace(n.before(n.cursor), n.cursor, "")

	case "left", "ctrl+b":
		n.cursor = n.before(n.cursor)
	case "right", "ctrl+f":
		n.cursor = n.after(n.cursor)
	case "ctrl+left", "alt+left", "alt+b":
		n.cursor = n.wordBefore(isWord)
	case "ctrl+right", "alt+right", "alt+f":
		n.cursor = n.wordAfter()
	case "home", "ctrl+a":
		n.cursor = n.lineStart(n.cursor)
	case "end", "ctrl+e":
		n.cursor = n.lineEnd(n.cursor)
	case "ctrl+home", "alt+<":
		n.cursor = 0
	case "ctrl+end", "alt+>":
		n.cursor = len(n.text)
	case "up", "ctrl+p":
		n.moveVertically(-1)
	case "down", "ctrl+n":
		n.moveVertically(+1)
	case "pgup":
		n.recallNext(-1)
	case "pgdown":
		n.recallNext(+1)
	case "ctrl+r":
		n.search = &search{index: len(n.History), origin: n.recall.index}

	case "ctrl+k":
		n.kill(n.cursor, max(n.lineEnd(n.cursor), n.after(n.cursor)))
	case "ctrl+u":
		n.kill(n.lineStart(n.cursor), n.cursor)
	case "ctrl+w":
		n.kill(n.wordBefore(isVisible), n.cursor)
	case "alt+backspace":
		n.kill(n.wordBefore(isWord), n.cursor)
	case "alt+d", "ctrl+delete":
		n.kill(n.cursor, n.wordAfter())
	case "ctrl+y":
		n.insert(n.killed)
	case "ctrl+t":
		n.transpose()
	case "ctrl+_":
		n.undo()

	case "ctrl+l":
		n.write(ansi.CursorHomePosition + ansi.EraseEntireScreen)
		n.drawn = drawing{}
	case "ctrl+z":
		n.drawLast(false)
		n.suspend()
	}
	return nil
}

// typeText inserts what was typed. A closing brace leaves the indentation of its block.
func (n *entry) typeText(text string) {
	start := n.cursor
	if text[0] == '}' && !n.keys.InPaste() {
		line := n.lineStart(start)
		if margin := n.Syntax.Indentation(string(n.text[:line])); margin != "" && string(n.text[line:start]) == margin {
			start -= len(indent)
		}
	}
	n.replace(start, n.cursor, text)
}

// kill removes a range for Ctrl-Y, which gets all that a run of such keys has removed.
func (n *entry) kill(start, end int) {
	switch text := string(n.text[start:end]); {
	case text == "":
	case !slices.Contains([]string{"ctrl+k", "ctrl+u", "ctrl+w", "alt+backspace", "alt+d", "ctrl+delete"}, n.last):
		n.killed = text
	case start < n.cursor:
		n.killed = text + n.killed
	default:
		n.killed += text
	}
	n.replace(start, end, "")
}

func (n *entry) enter() error {
	n.keys.NoteLineBreak()
	grows := n.keys.InPaste() && n.cursor == len(n.text)
	switch {
	case n.Syntax.Ends(append(n.text, '\n'), grows):
		return errSubmit
	case n.keys.InPaste():
		n.insert("\n") // it brings its own indentation
	default:
		n.newLine()
	}
	return nil
}

func (n *entry) newLine() {
	n.insert("\n" + n.Syntax.Indentation(string(n.text[:n.cursor])))
}

func (n *entry) tab() {
	switch {
	case n.isTabPasted():
		n.insert("\t")
	case n.inMargin():
		n.insert(indent)
	default:
		n.complete()
	}
}

// isTabPasted guesses from what comes with it, for a terminal that does not bracket a paste.
func (n *entry) isTabPasted() bool {
	next := bytes.TrimLeft(n.keys.Buffered(), "\t")
	switch {
	case len(next) == 0:
		return false
	case n.lineStart(n.cursor) > 0:
		return n.keys.InPaste() || !isControl(next[0])
	default:
		return !isControl(next[0]) && !n.isAbbreviated()
	}
}

// isAbbreviated reports whether the cursor is after the start of just one name,
// as it is when a Tab was typed ahead, and hardly ever in a paste.
func (n *entry) isAbbreviated() bool {
	const longestTyped = 200
	if len(n.text) > longestTyped {
		return false
	}
	start, words := n.Syntax.Complete(string(n.text), n.cursor)
	return start < n.cursor && len(words) == 1 && len(words[0]) > n.cursor-start
}

// complete types as much as the candidates share, and lists them if that is nothing.
func (n *entry) complete() {
	start, words := n.Syntax.Complete(string(n.text), n.cursor)
	if len(words) == 0 {
		return
	}
	shared, last := words[0], words[len(words)-1]
	for !strings.HasPrefix(last, shared) {
		_, size := utf8.DecodeLastRuneInString(shared)
		shared = shared[:len(shared)-size]
	}
	if len(shared) > n.cursor-start {
		n.replace(start, n.cursor, shared)
	} else if len(words) > 1 {
		n.menu = words
	}
}

// moveVertically goes to the row above or below, and from the entry's edge into the history.
func (n *entry) moveVertically(step int) {
	width, _ := n.size()
	l := n.layOut(width)
	row, column := l.place(n.cursor)
	if n.last != "up" && n.last != "down" && n.last != "ctrl+p" && n.last != "ctrl+n" {
		n.goal = column
	}
	row += step
	if row < 0 || row >= len(l.rows) {
		n.recallNext(step)
	} else {
		n.cursor = l.offset(row, n.goal)
	}
}
