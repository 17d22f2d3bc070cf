package lineedit

import (
	"bytes"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"lectern/analysis/source"
)

// A key is a named key such as "ctrl+a" or "left", or some text.
type key struct{ name, text string }

// The names of keys that have text, and of input that means nothing here.
const typed, pasted, ignored = "typed", "pasted", "ignored"

func isControl(b byte) bool { return b < ' ' || b == ansi.DEL }

// readKey takes the next key from the feed, which is not empty.
func (n *entry) readKey() (key, error) {
	data := n.keys.Buffered()
	afterReturn := n.afterReturn
	n.afterReturn = data[0] == '\r'
	switch first := data[0]; {
	case first == '\n' && afterReturn:
		n.keys.Take(1)
		return key{name: ignored}, nil
	case first == '\n' || first == '\r':
		n.keys.Take(1)
		return key{name: "enter"}, nil
	case !isControl(first):
		size := 1
		for size < len(data) && !isControl(data[size]) {
			size++
		}
		return key{typed, string(n.keys.Take(size))}, nil
	}
	switch event := n.decode().(type) {
	case uv.KeyPressEvent:
		return key{name: event.Keystroke()}, nil
	case uv.PasteStartEvent:
		return n.readPaste()
	default:
		return key{name: ignored}, nil
	}
}

// decode takes one control character or escape sequence, whose rest may be on its way.
func (n *entry) decode() uv.Event {
	const afterEscape, insideSequence = 50 * time.Millisecond, time.Second
	var decoder uv.EventDecoder
	for {
		data := n.keys.Buffered()
		size, event := decoder.Decode(data)
		_, unknown := event.(uv.UnknownEvent)
		if size >= len(data) && data[0] == ansi.ESC {
			opens := len(data) == 2 && (data[1] == '[' || data[1] == 'O')
			if len(data) == 1 && n.keys.FillWithin(afterEscape) || (unknown || opens) && n.keys.FillWithin(insideSequence) {
				continue
			}
		}
		n.keys.Take(min(max(size, 1), len(data)))
		return event
	}
}

func (n *entry) readPaste() (key, error) {
	end := []byte(ansi.BracketedPasteEnd)
	for searched := 0; ; {
		data := n.keys.Buffered()
		if i := bytes.Index(data[searched:], end); i >= 0 {
			text := n.keys.Take(searched + i + len(end))[:searched+i]
			return key{pasted, source.NormalizeNewlines(string(text))}, nil
		}
		searched = max(0, len(data)-len(end))
		// A connection may lose the end mark, and Ctrl-C must still work then.
		if bytes.HasSuffix(data, []byte{ctrlC}) && !n.keys.FillWithin(time.Second) {
			n.keys.Take(len(data))
			return key{}, ErrDiscarded
		}
		if len(n.keys.Buffered()) == len(data) {
			if err := n.fill(n.ctx, true); err != nil {
				return key{}, err
			}
		}
	}
}
