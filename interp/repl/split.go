package repl

import (
	"bytes"
	"context"
	"strings"
	"time"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/internal/feed"
	"lectern/interp/view"
)

// A state is what the parser makes of a text.
type state int

const (
	whole state = iota
	unfinished
	wrong
)

func stateOf(t *syntax.Tree) state {
	switch {
	case t.Unfinished:
		return unfinished
	case diag.HasErrors(t.Diagnostics):
		return wrong
	default:
		return whole
	}
}

func (s *Session) parse(text string, after openIf) *syntax.Tree {
	options := s.parseOptions()
	options.Hasty = true
	return parseEntry(s.Language(), source.NewFile("", text), options, after)
}

// patience is how long a line is waited for that may belong to an entry which could run without it.
const patience = 100 * time.Millisecond

// A Splitter finds the end of one entry, as its lines arrive.
//
// The parser decides. But to parse a long entry at every line would take
// quadratic time, so past a size it is asked only when the entry has doubled,
// and where brackets and layout suggest an end.
type Splitter struct {
	session *Session
	ahead   *feed.Feed

	balance balance
	scanned int // bytes of the entry, which the balance covers
	// parsed is the entry's size at the last parse, and spent the sum of those sizes.
	parsed, spent int
	// hasCode means that the entry is more than comments, and wrong that it has a syntax error.
	hasCode, wrong bool
	tooDeep        bool
	// upcoming is the next line that holds code, once that has been found.
	upcoming string
}

// Splitter returns one for the next entry. It looks at what follows in a feed, and takes nothing from it.
func (s *Session) Splitter(ahead *feed.Feed) *Splitter { return &Splitter{session: s, ahead: ahead} }

// Ends reports whether an entry is over after its last line. From call to call it may only grow.
func (p *Splitter) Ends(ctx context.Context, entry []byte) bool {
	const (
		freeBytes = 64 << 10 // may be parsed without a thought
		rereads   = 16       // how often over a longer entry may be
	)
	language := p.session.Language()
	lines := string(entry[p.scanned:])
	_, addsCode := firstToken(language, lines)
	if addsCode {
		p.hasCode, p.upcoming = true, ""
	}
	inString := p.balance.quote != ""
	p.balance.add(language, lines)
	if name, _, isCommand := splitCommand(lines); isCommand && p.scanned == 0 {
		if c, _ := commandNamed(name); !c.takesCode() || c.name == string(view.Tokens) {
			return true
		}
	}
	p.scanned = len(entry)

	switch {
	case !p.hasCode:
		return strings.TrimSpace(lines) == "" || !p.isTextNext()
	case !addsCode && !inString:
		return false // for the same reason as before
	case p.wrong:
		return p.endsWrong(entry)
	}
	if p.spent > freeBytes && len(entry) < 2*p.parsed {
		if p.balance.isOpen() {
			return false
		}
		if next := p.nextLine(false); p.leans(entry, next) || next != "" && p.spent > freeBytes+rereads*len(entry) {
			return false
		}
	}
	p.parsed, p.spent = len(entry), p.spent+len(entry)
	code := codeOf(string(entry))
	tree := p.parse(ctx, code, p.session.openIf)
	switch stateOf(tree) {
	case unfinished:
		return p.balance.quote == "" && isCommandLine(p.nextLine(false))
	case wrong:
		p.wrong, p.tooDeep = true, len(p.balance.brackets) > syntax.MaxNesting
		return p.endsWrong(entry)
	default:
		_, nested := danglingIf(tree)
		return !p.continues(ctx, code, p.nextLine(nested))
	}
}

// endsWrong is Ends for an entry with a syntax error, whose rest must not run as entries of its own.
func (p *Splitter) endsWrong(entry []byte) bool {
	next := p.nextLine(false)
	if p.tooDeep && next != "" {
		return len(p.balance.brackets) == 0
	}
	return !p.leans(entry, next)
}

// GivesUp reports whether a person has ended an unfinished entry with an empty
// line, or with two inside brackets or a string. In a paste, more follows that line.
func (p *Splitter) GivesUp(entry []byte) bool {
	const lastLines = 256 // bytes
	entry = entry[max(0, len(entry)-lastLines):]
	breaks := bytes.Count(entry[len(bytes.TrimRight(entry, " \t\n")):], []byte("\n"))
	enough := breaks > 2 || breaks > 1 && len(p.balance.brackets) == 0 && p.balance.quote == ""
	return enough && p.nextLine(true) == ""
}

// codeOf returns an entry without the command that it may start with.
func codeOf(entry string) string {
	if _, argument, isCommand := splitCommand(entry); isCommand {
		return argument + "\n"
	}
	return entry
}

// parse takes the engine's lock. If that is refused the text counts as empty, and the loop is about to end.
func (p *Splitter) parse(ctx context.Context, text string, after openIf) *syntax.Tree {
	tree := syntax.NewBuilder(source.NewFile("", ""), 1).Finish(nil)
	_ = p.session.withLock(ctx, func() { tree = p.session.parse(text, after) })
	return tree
}

// isTextNext reports whether the very next line is there, and may be what a comment documents.
func (p *Splitter) isTextNext() bool {
	next := bytes.TrimLeft(p.ahead.Buffered(), " \t")
	return len(next) > 0 && next[0] > ' ' && next[0] != ':'
}

// nextLine returns the next line that holds code, if it has arrived or does so soon.
func (p *Splitter) nextLine(expected bool) string {
	if p.upcoming == "" {
		p.upcoming = p.findCode(expected)
	}
	return p.upcoming
}

func (p *Splitter) findCode(expected bool) string {
	const farthest = 64 << 10
	for start := 0; start < farthest; {
		rest := p.ahead.Buffered()[start:]
		end := bytes.IndexAny(rest, "\r\n")
		if end < 0 {
			if len(rest) < farthest && (expected || p.ahead.InBulk()) && p.ahead.FillWithin(patience) {
				continue
			}
			end = len(rest)
		}
		line := string(rest[:end])
		if _, found := firstToken(p.session.Language(), line); found {
			return line
		} else if end == len(rest) {
			return ""
		}
		start += end + 1
	}
	return ""
}

// isCommandLine is strict, since a colon may also be an operator.
func isCommandLine(line string) bool {
	name, _, _ := splitCommand(line)
	c, known := commandNamed(name)
	return known && strings.HasPrefix(line, ":"+c.name)
}

// leans reports whether a line looks like part of the entry above it.
func (p *Splitter) leans(entry []byte, line string) bool {
	language := p.session.Language()
	token, found := firstToken(language, line)
	if !found {
		return false
	}
	switch token.Class {
	case syntax.CloseToken:
		return true
	case syntax.KeywordToken:
		if followsOperand(language, line[token.Span.Start:token.Span.End]) {
			return true
		}
	}
	return int(token.Span.Start) > len(entry)-len(bytes.TrimLeft(entry, " \t"))
}

// continues reports whether a line belongs to an entry that is whole without it:
// its first token can follow the entry, and cannot start one or is an indented operator.
func (p *Splitter) continues(ctx context.Context, code, line string) bool {
	token, found := firstToken(p.session.Language(), line)
	if !found || isCommandLine(line) || token.Class != syntax.KeywordToken && token.Class != syntax.OperatorToken && token.Class != syntax.PunctuationToken {
		return false
	}
	start := line[:token.Span.End]
	isIndentedOperator := token.Class == syntax.OperatorToken && int(token.Span.Start) > len(indentation(code))
	return (isIndentedOperator || stateOf(p.parse(ctx, start, noOpenIf)) == wrong) &&
		stateOf(p.parse(ctx, code+start, p.session.openIf)) != wrong
}

func indentation(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }
