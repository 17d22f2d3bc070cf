package repl

import (
	"bytes"
	"context"
	"strings"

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

// A Splitter finds the end of one entry, as its lines arrive.
//
// The parser decides. But to parse a long entry at every line would take
// quadratic time, so past a size it is asked only when the entry has doubled,
// and where brackets and layout suggest an end.
type Splitter struct {
	session *Session
	ahead   lookahead
	// after is how the entry before this one went.
	after openIf
	// afterReturn means that the last line ended in a CR, whose LF may still come.
	afterReturn bool

	balance balance
	scanned int // bytes of the entry, which the balance covers
	// parsed is the entry's size at the last parse, and spent the sum of those sizes.
	parsed, spent int
	// code is what was parsed last, and state what the parser made of it.
	code  string
	state state
	// wentOn means that all brackets were closed then. Since the entry has gone on, it may do so again.
	wentOn bool
	// hasCode means that the entry is more than comments.
	hasCode bool
	tooDeep bool
	// upcoming is the next line that holds code, once that has been found.
	upcoming string
}

// TerminalSplitter returns one for the next entry that a person types or pastes.
// It looks at what follows in a feed, and takes nothing from it.
func (s *Session) TerminalSplitter(keys *feed.Feed) *Splitter { return s.splitter(keys, true) }

func (s *Session) splitter(input *feed.Feed, terminal bool) *Splitter {
	return &Splitter{session: s, ahead: lookahead{input, s.Language(), terminal}, after: s.openIf}
}

// Ends reports whether an entry is over after its last line. From call to call it may only grow.
func (p *Splitter) Ends(ctx context.Context, entry []byte) bool {
	language := p.session.Language()
	lines := string(entry[p.scanned:])
	addsCode, inString := hasCode(language, lines), p.balance.quote != ""
	if addsCode {
		p.hasCode, p.upcoming = true, ""
	}
	p.balance.add(language, lines)
	if p.scanned == 0 && isOneLineCommand(lines) {
		return true
	}
	p.scanned = len(entry)

	switch {
	case !p.hasCode:
		return strings.TrimSpace(lines) == "" || !p.ahead.isTextNext(ctx, p.afterReturn)
	case !addsCode && !inString:
		return false // for the same reason as before
	case p.state == wrong:
		return p.endsWrong(ctx, entry)
	case p.canSkipParse(ctx, entry):
		return false
	}

	p.parsed, p.spent, p.wentOn = len(entry), p.spent+len(entry), !p.balance.isOpen()
	p.code = codeOf(string(entry))
	tree := p.parse(ctx, p.code, p.after)
	p.state = stateOf(tree)
	switch p.state {
	case unfinished:
		return p.balance.quote == "" && isCommandLine(p.nextLine(ctx, unlessTyped))
	case wrong:
		p.tooDeep = len(p.balance.brackets) > syntax.MaxNesting
		return p.endsWrong(ctx, entry)
	default:
		return !p.continues(ctx, p.nextLine(ctx, p.urgencyAfter(tree)))
	}
}

// isOneLineCommand is false of a command whose code may go on.
func isOneLineCommand(line string) bool {
	name, _, isCommand := splitCommand(line)
	if !isCommand {
		return false
	}
	c, _ := commandNamed(name)
	return !c.takesCode() || c.name == string(view.Tokens)
}

// canSkipParse reports whether an entry is long, and goes on by all appearances.
func (p *Splitter) canSkipParse(ctx context.Context, entry []byte) bool {
	const (
		freeBytes = 64 << 10 // may be parsed at every line
		rereads   = 16       // how many times a longer entry may be parsed whole
	)
	if p.spent <= freeBytes || len(entry) >= 2*p.parsed {
		return false
	}
	if p.balance.isOpen() {
		return true
	}
	want := ifAtHand
	if p.wentOn {
		want = unlessTyped
	}
	next := p.nextLine(ctx, want)
	return p.looksLikePart(next) || next != "" && p.spent > freeBytes+rereads*len(entry)
}

// urgencyAfter says whether an entry that is whole must still see the next line.
func (p *Splitter) urgencyAfter(t *syntax.Tree) urgency {
	_, nested := danglingIf(t)
	items := t.Children(t.Root)
	separator := p.session.Language().ItemSeparator
	switch {
	case nested:
		return needed
	case separator != "" && p.balance.last != separator && len(items) > 0 && t.Kind(items[len(items)-1]) == syntax.Function:
		return unlessTyped // its body may go on, and a definition has no answer
	default:
		return ifAtHand
	}
}

// endsWrong is Ends for an entry with a syntax error, whose rest must not run as entries of its own.
func (p *Splitter) endsWrong(ctx context.Context, entry []byte) bool {
	// A block, or brackets over several lines, will be closed further down.
	// A single line such as `print (1;` gets its answer at once.
	want := ifAtHand
	severalLines := bytes.IndexByte(entry, '\n') < len(entry)-1
	if len(p.balance.brackets) > 0 && (severalLines || bytes.ContainsRune(entry, '{')) {
		want = unlessTyped
	}
	next := p.nextLine(ctx, want)
	if p.tooDeep && next != "" {
		return len(p.balance.brackets) == 0
	}
	return !p.looksLikePart(next)
}

// GivesUp reports whether a person has ended an unfinished entry with an empty
// line, or with two inside brackets or a string. In a paste, more follows that line.
func (p *Splitter) GivesUp(ctx context.Context, entry []byte) bool {
	const lastLines = 256 // bytes
	entry = entry[max(0, len(entry)-lastLines):]
	breaks := bytes.Count(entry[len(bytes.TrimRight(entry, " \t\n")):], []byte("\n"))
	enough := breaks > 2 || breaks > 1 && len(p.balance.brackets) == 0 && p.balance.quote == ""
	return enough && p.nextLine(ctx, needed) == ""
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

// nextLine returns the next line that holds code, if that is available.
func (p *Splitter) nextLine(ctx context.Context, want urgency) string {
	if p.upcoming == "" {
		p.upcoming = p.ahead.code(ctx, want)
	}
	return p.upcoming
}

// isCommandLine is strict, since a colon may also be an operator.
func isCommandLine(line string) bool {
	name, _, _ := splitCommand(line)
	c, known := commandNamed(name)
	return known && strings.HasPrefix(line, ":"+c.name)
}

// looksLikePart reports whether a line looks like part of the entry: it is indented
// further, or starts with a closing bracket or a word such as `else`.
func (p *Splitter) looksLikePart(line string) bool {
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
	return int(token.Span.Start) > len(source.LeadingSpace(p.code))
}

// continues reports whether a line belongs to an entry that is whole without it:
// its first token can follow the entry, and cannot start one or is an indented operator.
func (p *Splitter) continues(ctx context.Context, line string) bool {
	token, found := firstToken(p.session.Language(), line)
	if !found || isCommandLine(line) || token.Class != syntax.KeywordToken && token.Class != syntax.OperatorToken && token.Class != syntax.PunctuationToken {
		return false
	}
	start := line[:token.Span.End]
	isIndentedOperator := token.Class == syntax.OperatorToken && int(token.Span.Start) > len(source.LeadingSpace(p.code))
	return (isIndentedOperator || stateOf(p.parse(ctx, start, noOpenIf)) == wrong) &&
		stateOf(p.parse(ctx, p.code+start, p.after)) != wrong
}
