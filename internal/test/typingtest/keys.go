package typingtest

import "strings"

// An Editor says what a key does.
type Editor string

// The editors.
const (
	// Plain inserts just what is typed, as Neovim does, so a bracket stays open until its partner is typed.
	Plain Editor = "plain"
	// Pairing adds the partner of each opening bracket, as VS Code does.
	Pairing Editor = "pairing"
)

// A Key is one keystroke: an insertion into the text that the keys before it left.
type Key struct {
	Text string
	// Offset is in bytes. So is Column, since what is typed is ASCII.
	Offset, Line, Column int
}

// Keys returns the keystrokes that type the program's new function. As in an editor, a line
// break brings its indentation with it. Typing over a bracket's partner changes nothing, and is left out.
func (p Program) Keys(editor Editor) (keys []Key) {
	at := Key{Offset: p.Offset, Line: p.Line}
	for rest := p.typed; rest != ""; {
		size := 1
		if rest[0] == '\n' {
			size = len(rest) - len(strings.TrimLeft(rest[1:], " "))
		}
		typed := rest[:size]
		rest, at.Text = rest[size:], typed
		if editor == Pairing {
			at.Text = strings.NewReplacer("(", "()", "{", "{}", ")", "", "}", "").Replace(typed)
		}
		if at.Text != "" {
			keys = append(keys, at)
		}
		at.Offset, at.Column = at.Offset+size, at.Column+size
		if typed[0] == '\n' {
			at.Line, at.Column = at.Line+1, size-1
		}
	}
	return keys
}

// Apply returns a text after a keystroke.
func (k Key) Apply(text string) string { return text[:k.Offset] + k.Text + text[k.Offset:] }
