package kaleidoscope

import (
	"cmp"
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/repair"
	"lectern/analysis/source"
)

// The costs of the mistakes that a repair undoes.
const (
	misspeltKeyword = 10
	missingExpected = 20 // the token that the grammar asked for
	missingClose    = 22
	missingBranch   = 25
	otherMistake    = 30
	missingOpener   = 35
	missingUnknown  = 40 // a token whose text only the author knows
)

// nearReach is how many tokens from a failure most mistakes can be. Brackets and keywords act from afar.
const nearReach = 4

// aName spells a name that a repair supplies.
const aName = "name"

// openers are the tokens that belong with what follows them.
var openers = []string{"(", "if", "for", "var"}

// A candidateList collects the changes that are worth a try.
type candidateList []repair.Candidate[change]

func (l *candidateList) add(cost, index int, edits ...edit) {
	*l = append(*l, repair.Candidate[change]{Repair: change{index: index, edits: edits}, Cost: cost})
}

// candidates lists them so that, of equal cost, the nearer to the failure is first.
func (r *recovery) candidates(g *grammar) (list candidateList) {
	if r.budget.IsSpent() {
		return nil
	}
	f, undeclared := g.failure, r.undeclaredNames(g)
	r.addTranslations(&list, g, undeclared)
	// Where the text is grammatical, its one error is most likely real.
	if len(r.tree.Diagnostics) > diag.MaxShown || f == nil && len(r.errorsOf(g)) < 2 {
		return list
	}
	for _, i := range slices.Backward(undeclared) {
		r.addForName(&list, f, i)
	}
	if f != nil && f.wanted != tokenEnd {
		unknown := map[kind]string{tokenName: aName, tokenNumber: anOperand, tokenOperator: anOperator}
		r.insert(&list, missingExpected, f.index, cmp.Or(unknown[f.wanted], f.wanted.spelling()))
	}
	if f != nil && f.wanted == tokenElse {
		list.add(missingBranch, f.index, source.Insert(f.previous.span.End, "else"), source.Insert(f.previous.span.End, "0"))
	}
	for i, lowest := g.last(), r.lowest(g); i >= lowest; i-- {
		isNear := f != nil && f.index-i <= nearReach
		r.addFar(&list, f, i, isNear)
		if i > r.first && isNear {
			r.addNear(&list, i)
		}
	}
	r.insert(&list, missingOpener, r.first, "def")
	return list
}

// addForName is for an undeclared name: a misspelt keyword, or two words that have lost the `(` between them.
func (r *recovery) addForName(list *candidateList, f *failure, index int) {
	file, name := r.tree.File, r.lexer.at(index).span
	for k := tokenDef; k <= tokenBinary; k++ {
		if repair.Resembles(file.Slice(name), k.spelling()) {
			list.add(misspeltKeyword, index, edit{Span: name, Text: k.spelling()})
		}
	}
	if f == nil || f.wanted != tokenOpen && f.found.kind != tokenClose && f.found.kind != tokenComma {
		return
	}
	for _, edits := range repair.Splits(file, name) {
		// In a head, most splits parse. The library or the calls say which is right.
		if head := edits[0]; r.functionsSoFar().Lookup(head.Text) != nil || repair.IsUsedNear(file, head.Span, r.budget) {
			list.add(missingExpected, index, edits...)
		} else {
			list.add(otherMistake, index, edits...)
		}
	}
}

// addFar is for the brackets and keywords, whose mistakes may show only much later.
func (r *recovery) addFar(list *candidateList, f *failure, index int, mayRemoveOperand bool) {
	t, previous := r.lexer.at(index), r.lexer.at(max(index-1, r.first))
	if t.kind != tokenEnd && !t.startsDeclaration() && (mayRemoveOperand || t.kind != tokenName && t.kind != tokenNumber) {
		list.add(otherMistake, index, edit{Span: t.span})
	}
	if previous.kind == tokenName && t.kind == tokenOpen && previous.touches(t) {
		return // nothing is missing in the middle of `f(`
	}
	isListed := f != nil && f.index == index && f.wanted == tokenClose
	if index > r.first && previous.endsOperand() && !isListed {
		r.insert(list, missingClose, index, ")")
	}
	if t.mayStartOperand() || t.kind == tokenClose {
		r.insert(list, missingOpener, index, openers...)
	}
}

// addNear is for the other tokens, whose mistakes stop the grammar almost at once.
func (r *recovery) addNear(list *candidateList, index int) {
	t := r.lexer.at(index)
	confusedWith := map[string][]string{";": {",", "in"}, ":": {"then", "in"}, "}": {")"}, "]": {")"}, "then": {"in", "else"}}
	for _, meant := range confusedWith[r.tree.File.Slice(t.span)] {
		list.add(otherMistake, index, edit{Span: t.span, Text: meant})
	}
	r.insert(list, otherMistake, index, ",", "then", "else", "in")
	r.insert(list, missingUnknown, index, anOperand, aName, anOperator, "=")
}

// insert adds a candidate for each of some tokens. It puts that before the token at an index, beside the one that it belongs with.
func (r *recovery) insert(list *candidateList, cost, index int, texts ...string) {
	next, previous := r.lexer.at(index), r.lexer.at(max(index-1, r.first))
	for _, text := range texts {
		e := source.Insert(previous.span.End, text)
		startsCall := text == "(" && previous.kind == tokenName && !next.is(startsLine)
		if index == r.first || slices.Contains(openers, text) && !startsCall {
			e = source.Insert(next.span.Start, text)
		}
		list.add(cost, index, e)
	}
}
