package lineedit

import (
	"strings"
	"unicode/utf8"
)

// A recall is a place in the history. The index after its end is the new entry.
type recall struct {
	index int
	// drafts holds the text that was left at each index, so that looking around loses no edit.
	drafts map[int]string
}

// recallNext shows an older or a newer entry, passing over any that equal this one.
func (n *entry) recallNext(step int) {
	for index := n.recall.index + step; 0 <= index && index <= len(n.History); index += step {
		if index == len(n.History) || n.History[index] != string(n.text) {
			n.recallAt(index)
			return
		}
	}
}

func (n *entry) recallAt(index int) {
	r := &n.recall
	if r.drafts == nil {
		r.drafts = map[int]string{}
	}
	r.drafts[r.index] = string(n.text)
	text, edited := r.drafts[index]
	if !edited {
		text = n.History[index]
	}
	r.index, n.buffer = index, buffer{text: []byte(text), cursor: len(text)}
}

// A search is the state of Ctrl-R.
type search struct {
	query string
	// index is that of the entry that was found last, and origin where the search began.
	index, origin int
	failing       bool
}

func (s *search) status() string {
	if s.failing {
		return "search (no match): " + s.query
	}
	return "search: " + s.query
}

// pressInSearch reports whether a key was the search's. Any other ends it, and keeps what it found.
func (n *entry) pressInSearch(k key) bool {
	s := n.search
	switch k.name {
	case typed, pasted:
		s.query += k.text
		n.find(s.index, "")
	case "backspace", "ctrl+h":
		_, size := utf8.DecodeLastRuneInString(s.query)
		s.query = s.query[:len(s.query)-size]
		n.find(len(n.History), "")
	case "ctrl+r":
		n.find(s.index-1, string(n.text))
	case "ctrl+g":
		n.recallAt(s.origin)
		n.search = nil
	default:
		n.search = nil
		if k.name == "enter" {
			n.cursor = len(n.text)
		}
		return k.name == "esc" || k.name == "tab"
	}
	return true
}

// find shows the newest match from an index back, other than one text.
func (n *entry) find(from int, except string) {
	s := n.search
	for index := min(from, len(n.History)-1); index >= 0; index-- {
		if at := strings.LastIndex(n.History[index], s.query); at >= 0 && n.History[index] != except {
			n.recallAt(index)
			n.buffer = buffer{text: []byte(n.History[index]), cursor: at}
			s.index, s.failing = index, false
			return
		}
	}
	s.failing = true
}
