package lox

import (
	"math"
	"slices"

	"lectern/analysis/syntax"
)

// These bounds keep recovery linear in the size of the text.
const (
	// horizon is how many tokens a repair must get past to be believed, and
	// leastProgress how many will do if none gets that far.
	horizon, leastProgress = 24, 3
	// maxRepairs is how many repairs one unit gets before the rest of it is skipped.
	maxRepairs = 12
	// maxSearches is how many failures of a file get a search. The rest are skipped.
	maxSearches = 1000
	// searchBudget is how many bytes all the trials of a file may read.
	searchBudget = 4 << 20
	// maxErrors is where the parser stops reading a text that is nothing like Lox.
	maxErrors = 200_000
)

type recovery struct {
	trial trial
	// supplied holds what the last gap stood for.
	supplied []*expectation
	budget   int
	failures int
	slips    []slip

	// bracesChecked says whether braceSlips has been worked out.
	bracesChecked bool
	braceSlips    []slip
}

// A unitKind names a piece of the grammar that recovery can read again. Nothing
// in a unit can fail after a unit inside it, so no block is ever read twice.
type unitKind uint8

const (
	declarationUnit unitKind = iota
	methodUnit
	clauseUnit // an `if` after an `else`
	bodyUnit   // any other statement after an `else`, or one after a gap
)

// A unit is the parser's state at the start of such a piece.
type unit struct {
	kind      unitKind
	previous  token
	built     syntax.Checkpoint
	stack     int
	openIfEnd int32
}

func (p *parser) read(k unitKind) {
	if k <= methodUnit && (p.token.kind == endOfFile || p.token.kind == rightBrace && p.nesting > 0) {
		return // a repair has removed the whole item
	}
	switch k {
	case declarationUnit:
		p.declaration()
	case methodUnit:
		p.method()
	case clauseUnit:
		p.clause()
	case bodyUnit:
		p.push(p.body())
	}
	p.accept(gap)
}

// recovering pushes the nodes of one unit, whatever is wrong with it.
func (p *parser) recovering(k unitKind) {
	u := unit{k, p.previous, p.Checkpoint(), len(p.stack), p.openIfEnd}
	outerDamage := p.damage
	p.damage, p.trial.passedUnit = 0, true
	if p.token.pending != p.previous.pending {
		p.damage = syntax.Damaged
	}
	switch p.read(k); {
	case p.failure.want == nil || p.trial.active || p.TooDeep():
	case p.options.Book:
		p.recoverAsBook(k)
	default:
		p.recover(u)
	}
	p.damage = outerDamage
}

// recover patches a unit that has failed until it can be read.
func (p *parser) recover(failed unit) {
	u := &failed
	for repairs := 0; p.failure.want != nil && !p.TooDeep(); repairs++ {
		f := p.failure
		if p.noteFailure(f); p.blameBraces(f) || p.failures > maxErrors {
			p.failure = failure{}
			return
		}
		s := p.newSearch(u, f)
		chosen, result := s.choose(repairs < maxRepairs && p.failures <= maxSearches)
		p.record(s.explain(chosen, result), repairs > 0)
		p.addPatches(u, fromRepair, chosen.patches)
		p.rewind(u)
		p.read(u.kind)
	}
	if u.kind == declarationUnit && p.token.kind == leftBrace && !p.startsLine(p.previous, p.token) {
		// This may be the body of a function whose head is past repair.
		body := p.statement()
		p.push(p.node(syntax.Error, p.Span(body).Start, body))
	}
}

// noteFailure decides, at the first failure, whether the text only ends too soon.
func (p *parser) noteFailure(f failure) {
	if p.failures == 0 && len(p.Diagnostics) == 0 && len(p.oddSpaces) == 0 {
		p.Unfinished = f.found.kind == endOfFile || f.found.kind == openString && f.want.kind == hole
	}
	p.failures++
}

func (p *parser) rewind(u *unit) {
	p.Rewind(u.built)
	p.stack, p.openIfEnd, p.supplied, p.damage = p.stack[:u.stack], u.openIfEnd, nil, syntax.Damaged
	p.resumeAfter(u.previous)
}

// A trial is a reading of a unit with a repair, to see how far it gets.
type trial struct {
	active bool
	// The trial halts when it has read limit tokens that start after anchor.
	anchor       int32
	limit, reach int
	// passedUnit means that another unit has begun, so the first one is mended.
	passedUnit bool
}

// An outcome is what a trial found.
type outcome struct {
	reach    int // math.MaxInt if nothing failed
	mended   bool
	supplied []*expectation
}

func (t *trial) count(next token) token {
	if next.start > t.anchor && !next.isInserted() {
		if t.reach++; t.reach > t.limit {
			next.kind = halt
		}
	}
	return next
}

// try reads a unit with a repair, and what follows it in the same block.
func (p *parser) try(u *unit, r *repair, limit int) outcome {
	lowest := p.addPatches(u, fromTrial, r.patches)
	p.trial = trial{active: true, anchor: r.anchor, limit: limit}
	p.rewind(u)
	p.read(u.kind)
	result := outcome{reach: math.MaxInt, mended: p.failure.want == nil || p.trial.passedUnit, supplied: p.supplied}
	switch {
	case u.kind == methodUnit:
		p.items(methodUnit)
	case u.kind == declarationUnit || p.token.kind != elseWord:
		p.items(declarationUnit)
	}
	if p.failure.want != nil || p.TooDeep() {
		result.reach = p.trial.reach
	}
	p.budget -= int(p.token.end - u.previous.end)
	p.trial = trial{}
	kept := slices.DeleteFunc(p.patches[lowest:], func(a patch) bool { return a.origin == fromTrial })
	p.patches = p.patches[:lowest+len(kept)]
	u.previous.pending = int32(len(p.patches))
	return result
}
