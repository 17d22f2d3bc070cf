package lox

import (
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/repair"
	"lectern/analysis/syntax"
)

const (
	// maxRepairs is how many repairs one statement gets before the rest of it is skipped.
	maxRepairs = 48
	// maxErrors is where the parser stops reading a text that is nothing like Lox.
	maxErrors = 200_000
)

// A recovery is the part of a parser that the grammar never touches.
type recovery struct {
	repair.Layout
	budget *repair.Budget
	trial  trial

	failures int
	// These become errors at the end, with the extensions that were assumed and the uses of other languages' syntax.
	mistakes, braceMistakes []mistake
	assumptions             []assumption
	foreignUses             []diag.Diagnostic
}

// A rule names a piece of the grammar that recovery can read again. Rules are small:
// only a lambda can put a whole block before a failure, for each trial to read again.
type rule uint8

const (
	declarationRule rule = iota
	methodRule
	caseRule
	clauseRule // an `if` after an `else`
	branchRule // any other statement after an `else`
)

// A checkpoint is the parser's state at the start of a rule.
type checkpoint struct {
	rule     rule
	previous token
	built    syntax.Checkpoint
	stack    int
}

// recoverable pushes the nodes of one rule, whatever is wrong with its text. It
// stands where the book has its `try` and `catch`.
func (p *parser) recoverable(r rule) {
	start := checkpoint{r, p.previous, p.Checkpoint(), len(p.stack)}
	outerDamage := p.damage
	p.damage = 0
	if p.token.nextEdit != p.previous.nextEdit {
		p.damage = syntax.Damaged
	}
	p.read(r)
	switch {
	case p.failure.want == nil || p.trial.active || p.isHelper || p.TooDeep():
	case p.options.Book:
		p.recoverAsBook(r)
	default:
		p.recover(start)
	}
	p.damage = outerDamage
}

func (p *parser) read(r rule) {
	switch {
	case r == clauseRule:
		p.clause()
	case r == branchRule:
		p.push(p.body())
	case p.token.kind == endOfFile || p.token.kind == rightBrace && p.nesting > 0 || r != caseRule && p.atNextCase():
		// A repair has removed the whole statement.
	case r == methodRule:
		p.push(p.member())
	case r == caseRule:
		p.push(p.switchCase())
	case p.token.kind == elseWord && p.followsIf():
		start := p.token.start
		p.advance()
		p.push(p.node(syntax.If, start, p.emptyError(), p.body(), syntax.None))
	default:
		p.push(p.declaration())
	}
}

// followsIf reports whether the current token could go on with the last statement, as an `else`.
// A repair may supply one when the `if` is in the tree already, as for `elif`.
func (p *parser) followsIf() bool {
	isRepaired := p.token.nextEdit != p.previous.nextEdit
	return isRepaired && len(p.stack) > 0 && slices.Contains([]syntax.Kind{syntax.If, syntax.While, syntax.For, syntax.Error}, p.Kind(p.stack[len(p.stack)-1]))
}

// recover repairs a rule that has failed, and reads it again, until it is whole.
// If no repair helps, it keeps what was read, and skips the rest.
func (p *parser) recover(start checkpoint) {
	for repairs := 0; p.failure.want != nil && !p.TooDeep(); repairs++ {
		p.noteFailure(p.failure)
		if p.failures > maxErrors {
			p.failure = failure{}
			return
		}
		// A block that never ends was left to the search for braces, which has given up.
		if repairs == maxRepairs || p.budget.IsSpent() || p.failure.want.kind == rightBrace || !p.repair(start) {
			p.synchronize(start)
			return
		}
	}
}

// noteFailure decides, at the first failure, whether the text only ends too soon.
func (p *parser) noteFailure(f failure) {
	if p.failures == 0 && len(p.Diagnostics) == 0 {
		p.Unfinished = f.found.kind == endOfFile || f.found.kind == openString && (f.want.kind == placeholder || f.want.kind == stringTail)
	}
	p.failures++
}

// reread goes back to a checkpoint, and reads its rule with the edits that are now in place.
func (p *parser) reread(start checkpoint, damage syntax.Flags) {
	p.Rewind(start.built)
	p.stack, p.damage = p.stack[:start.stack], damage
	p.resumeAfter(start.previous)
	p.read(start.rule)
	p.budget.Spend(int(p.token.end - start.previous.end))
}

// synchronize is the book's panic mode: it reports the failure, and skips to the
// next statement. An Error holds what was skipped, with the block that it leads to.
func (p *parser) synchronize(start checkpoint) {
	f := p.failure
	p.record(start, f, p.unexpected(f), false)
	p.resumeAfter(f.previous)
	base, skippedFrom := len(p.stack), p.token.start
	if start.rule == clauseRule || start.rule == branchRule {
		base-- // the `if` has room for only one node, which is the last one pushed
		skippedFrom = p.Span(p.stack[base]).Start
	} else if f.previous == start.previous && p.token.kind != leftBrace && p.token.kind != endOfFile {
		p.skipToken() // nothing was read, and the parser must move on
	}
	first := p.scanCode(start.previous.end)
	for p.continuesStatement(first) {
		p.skipToken()
	}
	if p.token.kind == leftBrace && (!p.startsLine(p.previous, p.token) || f.want.kind != semicolon) {
		p.push(p.bodyOf(first))
		// The block may have been a lambda's, in the middle of an expression.
		for slices.Contains([]kind{semicolon, comma, rightParen, rightBracket}, p.token.kind) || p.previous.kind != rightBrace && p.continuesStatement(first) {
			p.skipToken()
		}
	}
	if p.previous != f.previous {
		p.push(p.collect(syntax.Error, skippedFrom, base))
	}
	if p.failure.want != nil {
		p.synchronize(checkpoint{previous: start.previous}) // that block runs to the end of the text
	}
}

// bodyOf reads the braces after a head that is past repair, which began with first.
func (p *parser) bodyOf(first token) syntax.NodeID {
	start, base := p.token.start, len(p.stack)
	switch lost := (syntax.Node{Kind: syntax.Error, Span: point(start)}); first.kind {
	case switchWord:
		p.push(p.Add(lost)) // its value
		p.braced(caseRule, wantSwitchBody, wantSwitchEnd)
		return p.collect(syntax.Switch, start, base)
	case classWord:
		p.stack = append(p.stack, p.Add(lost), p.Add(lost)) // its name and its superclass
		p.braced(methodRule, wantClassBody, wantClassEnd)
		return p.collect(syntax.Class, start, base)
	default:
		return p.block(wantFunctionBody)
	}
}

// continuesStatement reports whether the current token seems to be part of the statement that began with first.
func (p *parser) continuesStatement(first token) bool {
	switch t := p.token; {
	case t.kind == endOfFile || t.isBrace() || p.atNextCase():
		return false
	case p.previous.kind == semicolon && first.kind != forWord:
		return false
	case p.startsLine(p.previous, t):
		return !t.kind.startsStatement() && p.Indentation(t.start) > p.Indentation(first.start)
	default:
		return true
	}
}

func (p *parser) skipToken() {
	if p.token.kind == openString {
		p.token.end = p.LineSpan(p.token.start).End
	}
	p.advance()
}
