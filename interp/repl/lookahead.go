package repl

import (
	"bytes"
	"context"
	"strings"

	"lectern/analysis/lang"
	"lectern/internal/feed"
)

// A lookahead reads the lines after an entry, and leaves them in their feed.
//
// What it sees of a file or a pipe never depends on timing. It sees all of a file.
// The writer of a pipe may be waiting for an answer, so there it sees the next
// line only if the splitter cannot do without, and then however late that comes.
// Only at a terminal does it go by what has arrived, which is a paste.
type lookahead struct {
	feed     *feed.Feed
	language *lang.Language
	terminal bool
}

// An urgency says how much the splitter wants the next line.
type urgency uint8

const (
	// ifAtHand is for an entry whose answer is due.
	ifAtHand urgency = iota
	// unlessTyped is for an entry that has no answer yet. A person is prompted for more at once.
	unlessTyped
	// needed is for one that must not run without the next line, if that belongs to it.
	needed
)

// farthest is how many bytes a lookahead reads at most.
const farthest = 64 << 10

// line returns the line that starts at an offset in the feed, if that is available.
func (l lookahead) line(ctx context.Context, start int, want urgency) (text string, found bool) {
	if want == ifAtHand && !l.terminal && !l.feed.IsStored() {
		return "", false
	}
	for {
		data := l.feed.Buffered()
		rest := data[min(start, len(data)):min(farthest, len(data))]
		if end := bytes.IndexAny(rest, "\r\n"); end >= 0 {
			return string(rest[:end]), true
		}
		if len(data) >= farthest || !l.fill(ctx, want) {
			return string(rest), len(rest) > 0
		}
	}
}

func (l lookahead) fill(ctx context.Context, want urgency) bool {
	if l.terminal {
		return l.feed.FillPaste(want == needed)
	}
	return l.feed.TryFill(ctx)
}

// code returns the next line that holds code, or "".
func (l lookahead) code(ctx context.Context, want urgency) string {
	for start := 0; start < farthest; {
		line, found := l.line(ctx, start, want)
		if !found || hasCode(l.language, line) {
			return line
		}
		start += len(line) + 1
	}
	return ""
}

// isTextNext reports whether the very next line may be what a comment documents.
// After a CR, an LF still belongs to the comment's line.
func (l lookahead) isTextNext(ctx context.Context, afterReturn bool) bool {
	line, found := l.line(ctx, 0, unlessTyped)
	if found && afterReturn && l.feed.Buffered()[0] == '\n' {
		line, _ = l.line(ctx, 1, unlessTyped)
	}
	line = strings.TrimLeft(line, " \t")
	return line != "" && line[0] > ' ' && line[0] != ':'
}
