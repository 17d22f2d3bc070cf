package lsp

import (
	"errors"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"lectern/analysis/source"
)

type change struct {
	Range *protocol.Range `json:"range"` // nil for the whole text
	Text  *string         `json:"text"`
}

// applyChanges returns the text after the changes, each of which has its range in
// the text that the one before left.
func applyChanges(file *source.File, changes []change, unit source.Unit) (*source.File, error) {
	text := newRope(file.Text, unit)
	for _, change := range changes {
		switch {
		case change.Text == nil:
			return nil, errors.New("a change needs a text")
		case change.Range == nil:
			text = newRope(*change.Text, unit)
		case isBackwards(*change.Range):
			return nil, errBackwards
		default:
			text.replace(*change.Range, *change.Text)
		}
	}
	return source.NewFile(file.Name, text.String()), nil
}

// A rope is a text in short pieces. A rename or a formatting can be thousands of
// changes, in any order, and each then copies a few pieces and not the whole text.
type rope struct {
	pieces []piece // at least one
	unit   source.Unit
}

type piece struct {
	text string
	// breaks counts its line breaks, and columns the units after the last of them.
	breaks, columns int
}

const pieceSize = 2048

func newRope(text string, unit source.Unit) *rope {
	r := &rope{unit: unit}
	r.pieces = r.split(text)
	return r
}

func (r *rope) split(text string) (pieces []piece) {
	for text != "" || pieces == nil {
		size := min(pieceSize, len(text))
		for !isBoundary(text, size) {
			size++
		}
		part := text[:size]
		lastLine := part[strings.LastIndexAny(part, "\r\n")+1:]
		pieces, text = append(pieces, piece{part, source.CountLineBreaks(part), r.unit.Count(lastLine)}), text[size:]
	}
	return pieces
}

// find returns the piece that holds a position, and the offset in it.
func (r *rope) find(at protocol.Position) (index, offset int) {
	// rest is the position, counted from the start of the piece at index.
	rest := source.Position{Line: int(at.Line), Column: int(at.Character)}
	for _, p := range r.pieces[:len(r.pieces)-1] {
		if rest.Line < p.breaks || rest.Line == p.breaks && rest.Column < p.columns {
			break
		}
		rest.Line -= p.breaks
		if rest.Line == 0 {
			rest.Column -= p.columns
		}
		index++
	}
	return index, source.NewFile("", r.pieces[index].text).Offset(rest, r.unit)
}

func (r *rope) replace(span protocol.Range, text string) {
	first, start := r.find(span.Start)
	last, end := r.find(span.End)
	text = r.pieces[first].text[:start] + text + r.pieces[last].text[end:]
	// The neighbours are split again too, in case a CR and an LF have met.
	if first > 0 {
		first--
		text = r.pieces[first].text + text
	}
	if last < len(r.pieces)-1 {
		last++
		text += r.pieces[last].text
	}
	r.pieces = slices.Replace(r.pieces, first, last+1, r.split(text)...)
}

func (r *rope) String() string {
	return strings.Join(each(r.pieces, func(p piece) string { return p.text }), "")
}
