// Package ahead lets a second processor help with the parse of a large text.
//
// The text is cut into parts, at lines that seem to start an item. The parser goes
// forward as usual. Meanwhile a helper parses parts from the end backward, each into
// a tree of its own, until the two meet:
//
//	| part 0 | part 1 | part 2 | part 3 | part 4 | part 5 |
//	  parser ---------------->   <----------------- helper
//
// A very large text is done in rounds of this, so that few trees wait to be adopted.
//
// The helper can only guess: a part may start inside a string, or use a macro that it has
// not seen. So it keeps only the parts that have nothing to report, and the parser adopts
// one only if it arrives at its first token in the state that the helper assumed. It parses
// any other itself. So the tree is the same as without a helper, whatever the timing.
package ahead

import (
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"lectern/analysis/source"
)

const (
	// partSize is about how many bytes a part has. The parser may have to wait for one.
	partSize = 16 << 10
	// A text of fewer parts is parsed in about a millisecond, and gets no helper.
	fewestParts = 4
	// roundSize is how many parts a round has at most.
	roundSize = 48
	// cutReach is how many bytes are searched for the line at which a part starts.
	cutReach = 1 << 10
)

// A Helper parses parts. A P is what a language keeps of one. A nil Helper has no parts.
type Helper[P any] struct {
	parse func(source.Span) *P
	parts []part[P]
	// reached counts the parts whose start the parser has come to.
	reached int
	// The helper's latest round has the parts from the index roundStart up to roundEnd.
	roundStart, roundEnd int
}

type part[P any] struct {
	span source.Span
	// isTaken means that the helper has started on it, or that the parser has passed it.
	isTaken atomic.Bool
	// parsing is over once the helper has stored its result.
	parsing sync.WaitGroup
	result  *P
}

// underTest is nil but in this package's tests. They have each round done before the parser goes on, and count the adoptions.
var underTest *struct{ adopted int }

// Start starts a helper, if the text is large and there is a processor for it. Parse reads the
// items that start in a span, and returns nil unless they are fit to adopt. The caller must call Stop.
func Start[P any](text string, parse func(source.Span) *P) *Helper[P] {
	count := len(text) / partSize
	if count < fewestParts || runtime.GOMAXPROCS(0) == 1 {
		return nil
	}
	h := &Helper[P]{parse: parse, parts: make([]part[P], count-1)} // the first part is always the parser's
	start := FirstPart(text).End
	for i := range h.parts {
		end := cutAfter(text, (i+2)*partSize)
		h.parts[i].span, start = source.Span{Start: start, End: end}, end
		h.parts[i].parsing.Add(1)
	}
	h.startRound()
	return h
}

// FirstPart returns the part in which most programs define their operators or macros.
// A helper can parse it first, to learn what to assume for the others.
func FirstPart(text string) source.Span {
	return source.Span{Start: int32(source.CodeStart(text)), End: cutAfter(text, partSize)}
}

// TextFor returns the text up to some way after a part. A helper reads no further, or
// a block that is never closed would take in all the rest. A token at its end may be cut short.
func TextFor(text string, part source.Span) string {
	return text[:min(int(part.End)+partSize, len(text))]
}

// cutAfter returns the start of a line soon after an offset, or else the offset. The
// line is one of the least indented, and follows a blank line if one of those does.
func cutAfter(text string, offset int) int32 {
	if len(text)-offset < partSize {
		return int32(len(text))
	}
	cut, leastCost := offset, 2*cutReach
	start, followsBlank := offset, false
	for line := range strings.Lines(text[offset : offset+cutReach]) {
		code, cost := strings.TrimSpace(line), 2*len(source.LeadingSpace(line))
		if followsBlank {
			cost--
		}
		isWhole := start > offset
		if isWhole && code != "" && code[0] != '}' && code[0] != ')' && cost < leastCost {
			cut, leastCost = start, cost
		}
		start, followsBlank = start+len(line), isWhole && code == ""
	}
	return int32(cut)
}

func (h *Helper[P]) startRound() {
	h.roundStart = max(h.reached, h.roundEnd)
	size := roundSize
	if h.roundStart > 0 {
		// The helper is idle while the last round is adopted, so the rounds get shorter toward the end.
		size = min(size, (len(h.parts)-h.roundStart)/2+fewestParts)
	}
	h.roundEnd = min(h.roundStart+size, len(h.parts))
	if round := h.parts[h.roundStart:h.roundEnd]; underTest != nil {
		h.work(round)
	} else {
		go h.work(round)
	}
}

func (h *Helper[P]) work(round []part[P]) {
	for i := len(round) - 1; i >= 0 && !round[i].isTaken.Swap(true); i-- {
		round[i].parseWith(h.parse)
		// Go's collector needs a turn too. Until it has finished, each store of a pointer is slow.
		runtime.Gosched()
	}
}

func (p *part[P]) parseWith(parse func(source.Span) *P) {
	defer p.parsing.Done()
	if underTest == nil {
		// On this goroutine a bug would end the process. Instead, the part is left to the parser.
		defer func() { _ = recover() }()
	}
	p.result = parse(p.span)
}

// take returns the helper's result, if it has started on the part, and else keeps it from starting.
func (p *part[P]) take() (result *P) {
	if p.isTaken.Swap(true) {
		p.parsing.Wait()
		result, p.result = p.result, nil
	}
	return result
}

// Reach says that the parser is about to read an item at an offset. If that is its first
// in a part, and it can adopt what the helper made of the part, it returns that.
func (h *Helper[P]) Reach(offset int32, canAdopt func(*P) bool) *P {
	if h == nil || !h.isAtPart(offset) {
		return nil
	}
	var result *P
	for ; h.isAtPart(offset); h.reached++ {
		result = h.parts[h.reached].take()
	}
	// Once the two have met, the helper can go on while the parser adopts.
	haveMet := result != nil && h.reached > h.roundStart || h.reached >= h.roundEnd
	if haveMet && max(h.reached, h.roundEnd) < len(h.parts) {
		h.startRound()
	}
	if result == nil || !canAdopt(result) {
		return nil
	}
	if underTest != nil {
		underTest.adopted++
	}
	return result
}

// isAtPart reports whether an offset is in or after the first part that the parser has not reached.
func (h *Helper[P]) isAtPart(offset int32) bool {
	return h.reached < len(h.parts) && h.parts[h.reached].span.Start <= offset
}

// Stop ends the helper's work, and waits for the part that it has in hand.
func (h *Helper[P]) Stop() { h.Reach(source.MaxSize, func(*P) bool { return false }) }
