package kaleidoscope

import (
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/repair"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// The costs of the mistakes that a repair undoes, and the penalties of its result.
const (
	misspeltKeyword = 10
	missingExpected = 20 // the token that the grammar asked for
	missingClose    = 22
	missingBranch   = 25
	otherMistake    = 30
	missingOpener   = 35
	missingUnknown  = 40 // a token whose text only the author knows

	oddLayout = 25
	nameError = 100

	// guessMargin is how far behind the best repair another may be, and still be offered.
	guessMargin = 5
)

// nearReach is how many tokens from a failure most mistakes can be. Brackets and keywords act from afar.
const nearReach = 4

// A change is a repair: some tokens put before the lexer's token at an index, or in its place.
type change struct {
	index int
	edits []edit
	// What its trial showed.
	errors, oddities int
	changesHead      bool
}

// repair searches for one change after which the paragraph parses. If there is one, it settles on it.
func (r *recovery) repair(broken *grammar) bool {
	// Where the text is grammatical, its errors may all be real.
	if len(r.tree.Diagnostics) > diag.MaxShown || r.budget.IsSpent() || broken.failure == nil && len(r.errorsOf(broken)) < 2 {
		return false
	}
	declared := broken.declaredNames()
	ranking := repair.Search(r.candidates(broken), guessMargin, r.budget, func(c *change) repair.Trial {
		g := r.read(c.edits)
		if g.failure != nil || g.tree.TooDeep() || !g.hasPassed(c.edits) || g.index < broken.last() {
			return repair.Trial{Rejected: true}
		}
		errors := r.errorsOf(g)
		c.errors, c.oddities, c.changesHead = len(errors), r.oddities(g), g.inHead(c.edits[0])
		// A change that takes a variable out of its scope only trades one mistake for another.
		trades := c.edits[0].Span.Len() > 0 && slices.ContainsFunc(errors, func(d diag.Diagnostic) bool {
			return d.Code == diag.UnknownVariable && declared[r.tree.File.Slice(d.Span)]
		})
		return repair.Trial{Rejected: trades || broken.failure == nil && c.errors > 0, Penalty: c.errors*nameError + c.oddities*oddLayout}
	})
	if len(ranking) == 0 {
		return false
	}
	best := ranking[0].Repair
	d := repair.Explain(ranking, func(c change) diag.Diagnostic { return r.explain(broken, c) })
	if best.changesHead {
		r.brokenHead = true
		r.checkAgainstCallers(&d)
		if best.edits[0].Removes && r.lexer.at(best.index).kind == tokenOperator && r.lexer.at(best.index-1).kind == tokenOperator {
			d.Fixes = nil // of two characters, either may be the operator
		}
	}
	r.edits, r.errors = repair.Add(r.edits, best.edits...), append(r.errors, d)
	return true
}

// hasPassed reports whether a reading went beyond some edits before its paragraph ended.
func (g *grammar) hasPassed(edits []edit) bool {
	last := edits[len(edits)-1]
	return g.end >= last.Span.End && g.token.span != last.Span || last.Removes && g.token.span.Start >= last.Span.End
}

// inHead reports whether an edit is in the name or the parameters of the paragraph's function.
func (g *grammar) inHead(e edit) bool {
	if !g.declares() || e.Span.Start < g.first.span.End || e.Kind.kind == tokenUnary || e.Kind.kind == tokenBinary {
		return false
	}
	end := g.tree.Span(g.items[0].parameters).End
	return e.Span.Start < end || e.Span.Start == end && e.Kind.kind == tokenClose
}

// checkAgainstCallers drops a fix of a function's head with which the text below disagrees.
func (r *recovery) checkAgainstCallers(d *diag.Diagnostic) {
	const following = 16 << 10
	start, text := int(r.lexer.at(r.first).span.Start), r.tree.File.Text
	env := r.functionsSoFar()
	repair.CheckFixes(d, source.SpanOf(start, source.LineEnd(text, min(start+following, len(text)))), r.budget, func(text string) int {
		return len(staticErrors(parse(source.NewFile("", text), lang.ParseOptions{Environment: env, Hasty: true}), env))
	})
}

// oddities counts the places where the layout disagrees with a reading: items that it
// does not set apart, and lines that are not indented under their bracket or keyword.
func (r *recovery) oddities(g *grammar) int {
	t, count, lastLine := g.tree, max(len(g.items)-1, 0), -1
	var visit func(n syntax.NodeID, opener int32)
	visit = func(n syntax.NodeID, opener int32) {
		start, children := t.Span(n).Start, t.Children(n)
		if line := r.layout.Line(start); opener >= 0 && line > max(lastLine, r.layout.Line(opener)) {
			lastLine = line
			if r.layout.Indentation(start) <= r.layout.Indentation(opener) || t.Kind(n) == syntax.Decl {
				count++
			}
		}
		for i, child := range children {
			isBody := (t.Kind(n) == syntax.Let || t.Kind(n) == syntax.Repeat) && i == len(children)-1
			switch {
			case child == syntax.None:
			case t.Kind(n) == syntax.Group, t.Kind(n) == syntax.Call && t.Op(n) == syntax.NoOp, n == g.items[0].parameters,
				isBody && r.layout.Indentation(t.Span(child).Start) > r.layout.Indentation(start):
				visit(child, start)
			case t.Kind(n) == syntax.List:
				visit(child, -1)
			default:
				visit(child, opener)
			}
		}
	}
	visit(t.Root, -1)
	return count
}

// A candidateList collects the changes that are worth a try.
type candidateList []repair.Candidate[change]

func (l *candidateList) add(cost, index int, edits ...edit) {
	*l = append(*l, repair.Candidate[change]{Repair: change{index: index, edits: edits}, Cost: cost})
}

// candidates lists them so that, of equal cost, the nearer to the failure is first.
func (r *recovery) candidates(g *grammar) (list candidateList) {
	f := g.failure
	for _, i := range slices.Backward(r.undeclaredNames(g)) {
		r.addForName(&list, g, i)
	}
	if f != nil && f.wanted != tokenEnd {
		list.add(missingExpected, f.index, r.insertion(f.index, f.wanted))
	}
	if f != nil && f.wanted == tokenElse {
		list.add(missingBranch, f.index, r.insertion(f.index, tokenElse), r.insertion(f.index, tokenNumber))
	}
	for i, lowest := g.last(), r.lowest(g); i >= lowest; i-- {
		nearFailure := f != nil && f.index-i <= nearReach
		nearEarlyEnd := len(g.items) > 1 && r.isNear(i, g.items[1].span.Start)
		r.addFar(&list, f, i, nearFailure || nearEarlyEnd)
		if f != nil && i > r.first && (nearFailure || nearEarlyEnd) {
			r.addNear(&list, i)
		}
	}
	list.add(missingOpener, r.first, r.insertion(r.first, tokenDef))
	return list
}

// addForName is for an undeclared name: a misspelt keyword, or two words that have lost the `(` between them.
func (r *recovery) addForName(list *candidateList, g *grammar, index int) {
	const longestName = 40
	t, f := r.lexer.at(index), g.failure
	if keyword := keywordNear(g.textOf(t)); keyword != tokenEnd {
		list.add(misspeltKeyword, index, replacement(t, keyword))
	}
	if f != nil && (f.wanted == tokenOpen || f.found.kind == tokenClose || f.found.kind == tokenComma) {
		for cut := min(t.span.End-1, t.span.Start+longestName); cut > t.span.Start; cut-- {
			cost, name := missingExpected, r.tree.File.Text[t.span.Start:cut]
			// In a head, most cuts parse. The library or the calls say which is right.
			if f.wanted == tokenOpen && r.functionsSoFar().Lookup(name) == nil && !isCalled(r.tree.File.Text, name) {
				cost = otherMistake
			}
			list.add(cost, index, r.split(t, cut)...)
		}
	}
}

func isCalled(text, name string) bool {
	for {
		before, after, found := strings.Cut(text, name+"(")
		if !found || before == "" || !source.IsWordByte(before[len(before)-1]) {
			return found
		}
		text = after
	}
}

// addFar is for the brackets and keywords, whose mistakes may show only much later.
func (r *recovery) addFar(list *candidateList, f *failure, index int, mayRemoveOperand bool) {
	t, previous := r.lexer.at(index), r.lexer.at(max(index-1, r.first))
	if t.kind != tokenEnd && !t.startsDeclaration() && (mayRemoveOperand || t.kind != tokenName && t.kind != tokenNumber) {
		list.add(otherMistake, index, repair.Remove[token](t.span))
	}
	if previous.kind == tokenName && t.kind == tokenOpen && previous.touches(t) {
		return // nothing is missing in the middle of `f(`
	}
	isListed := f != nil && f.index == index && f.wanted == tokenClose
	if index > r.first && previous.endsOperand() && !isListed {
		list.add(missingClose, index, r.insertion(index, tokenClose))
	}
	if t.mayStartOperand() || t.kind == tokenClose {
		for _, k := range []kind{tokenOpen, tokenIf, tokenFor, tokenVar} {
			list.add(missingOpener, index, r.insertion(index, k))
		}
	}
}

// addNear is for the other tokens, whose mistakes stop the grammar almost at once.
func (r *recovery) addNear(list *candidateList, index int) {
	t := r.lexer.at(index)
	for _, k := range confusedWith(t) {
		list.add(otherMistake, index, replacement(t, k))
	}
	for _, k := range []kind{tokenComma, tokenThen, tokenElse, tokenIn} {
		list.add(otherMistake, index, r.insertion(index, k))
	}
	for _, k := range []kind{tokenNumber, tokenName, tokenOperator} {
		list.add(missingUnknown, index, r.insertion(index, k))
	}
	assign := r.insertion(index, tokenOperator)
	assign.Kind.char = '='
	list.add(missingUnknown, index, assign)
}

// isNear reports whether the token at an index is a few from an offset.
func (r *recovery) isNear(index int, offset int32) bool {
	return r.lexer.at(max(index-nearReach, 0)).span.Start <= offset && offset <= r.lexer.at(index+nearReach).span.Start
}

// confusedWith returns the tokens that people write this one in place of.
func confusedWith(t token) []kind {
	switch {
	case t.kind == tokenSemicolon:
		return []kind{tokenComma, tokenIn}
	case t.isOperator(':'):
		return []kind{tokenThen, tokenIn}
	case t.isOperator('}') || t.isOperator(']'):
		return []kind{tokenClose}
	case t.kind == tokenThen:
		return []kind{tokenIn, tokenElse}
	}
	return nil
}

// keywordNear returns the keyword that a word may be a misspelling of, or tokenEnd.
func keywordNear(word string) kind {
	for k := tokenDef; k <= tokenBinary; k++ {
		swapped := len(word) == 2 && k.spelling() == word[1:]+word[:1]
		if swapped || diag.Nearest(word, slices.Values([]string{k.spelling()})) != "" {
			return k
		}
	}
	return tokenEnd
}

// opensConstruct reports whether a token belongs with what follows it.
func opensConstruct(k kind) bool {
	return k == tokenOpen || k == tokenIf || k == tokenFor || k == tokenVar || k == tokenDef
}

// insertion returns the edit that adds a token before the one at an index, beside the one that it belongs with.
func (r *recovery) insertion(index int, missing kind) edit {
	next, previous := r.lexer.at(index), r.lexer.at(max(index-1, r.first))
	startsCall := missing == tokenOpen && previous.kind == tokenName && !next.is(startsLine)
	if index == r.first || opensConstruct(missing) && !startsCall {
		return repair.Insert(next.span.Start, token{kind: missing, place: place{next.indent, next.flags & startsLine}})
	}
	return repair.Insert(previous.span.End, token{kind: missing, char: '+', place: place{indent: previous.indent}})
}

func replacement(t token, meant kind) edit {
	t.kind = meant
	return repair.Replace(t.span, t)
}

// split returns the edits that put a `(` inside a name, as in `sqrtx)`.
func (r *recovery) split(name token, cut int32) []edit {
	rest := token{span: source.Span{Start: cut, End: name.span.End}, place: place{indent: name.indent}}
	rest.kind, _ = kindAt(r.tree.File.Text, int(cut))
	name.span.End = cut
	return []edit{replacement(name, tokenName), repair.Insert(cut, token{kind: tokenOpen, place: rest.place}), replacement(rest, rest.kind)}
}

func (c change) isSplit() bool { return len(c.edits) == 3 }
