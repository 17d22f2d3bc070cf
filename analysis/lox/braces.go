package lox

import (
	"math"
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/repair"
	"lectern/analysis/resolve"
	"lectern/analysis/source"
)

// A missing brace shows far from its place, if the parser fails at all, so braces
// get a search of their own before the parse. It has three steps:
//
//  1. braces_pair.go counts the braces, and finds one that has no partner.
//  2. braces_candidates.go lists the places near it where a brace could be added or
//     removed. Their costs come from the layout: indentation and blank lines.
//  3. The trial of each parses and resolves that region alone. Its penalty comes
//     from the errors and the other [repair.Evidence].
//
// The layout alone is not enough, since an editor indents whatever follows a
// missing `}` as if it belonged there.

const (
	// braceReach is how many bytes from an unpaired brace the mistake is looked for.
	braceReach = 16 << 10
	// braceBudget is how many bytes the trials for one brace may parse.
	braceBudget = 256 << 10
	// maxBraceRepairs is how many braces get a search. The parser meets the rest as it goes.
	maxBraceRepairs = 50
	// braceMargin is how near to the best place another must be to make it a guess.
	braceMargin = 25

	penaltySyntaxError = 100
	penaltyScopeError  = 60
	penaltyOddCode     = 30 // allowed, but seldom meant
)

// programWithBraces reads the program, after repairing its braces if they need it.
func (p *parser) programWithBraces() {
	if p.options.Hasty || p.options.Book {
		p.program()
		return
	}
	// Counting bytes costs a valid text next to nothing.
	countsDiffer := strings.Count(p.text, "{") != strings.Count(p.text, "}")
	if countsDiffer {
		p.repairBraces()
	}
	p.program()
	// The counts also agree if two mistakes cancel out, or if a string holds a brace.
	if !countsDiffer && slices.ContainsFunc(p.mistakes, func(m mistake) bool { return m.Code == codeUnmatchedBrace }) {
		*p = *newParser(p.Tree.File, p.options)
		p.repairBraces()
		p.program()
	}
	if len(p.braceMistakes) > 0 {
		// Only a parse without repairs can tell, and only an interactive caller asks.
		p.Unfinished = p.options.Interactive && parse(p.Tree.File, p.hastyOptions()).Unfinished
	}
}

func (p *parser) hastyOptions() lang.ParseOptions {
	options := p.options
	options.Hasty = true
	return options
}

func (p *parser) repairBraces() {
	scanner := &braceScanner{parser: p}
	unpaired, disputes := scanner.unpairedBraces()
	for _, offset := range unpaired[:min(len(unpaired), maxBraceRepairs)] {
		if p.budget.IsSpent() {
			return
		}
		r := &region{braceScanner: scanner, brace: p.scan(offset), floor: p.beforeCode().end, reach: braceReach}
		if i := slices.IndexFunc(disputes, r.mayExplain); i >= 0 {
			r.follow(disputes[i])
			disputes = slices.Delete(disputes, i, i+1)
		}
		r.placeTokens()
		r.repair()
	}
}

// repair adds the likeliest repair to the parser's edits, and records the mistake.
func (r *region) repair() {
	r.firstFailure = r.findFirstFailure()
	r.budget.Spend(2 * r.span.Len())
	ranking := repair.Search(r.candidates(), braceMargin, r.budget.Share(braceBudget), r.try)
	if len(ranking) == 0 {
		return
	}
	if ranking[0].Repair.fitsIndentation {
		// The author's own indentation is no guess, so a rival must fit it too.
		ranking = slices.DeleteFunc(ranking, func(c repair.Candidate[braceRepair]) bool { return !c.Repair.fitsIndentation })
	}
	best := ranking[0].Repair
	d := repair.Explain(ranking, r.explain)
	d.Book = r.bookMessage(r.brace, wantExpression.book)
	if r.brace.kind == leftBrace {
		d.Book = r.bookMessage(token{}, wantBlockEnd.book)
	}
	// A block that ends on another line than it starts on is more than a half-typed line.
	line := r.Line(d.Span.Start)
	isSettled := best.Text == "}" && r.Line(r.openerAt(best).start) != line
	r.braceMistakes = append(r.braceMistakes, mistake{Diagnostic: d, line: line, isSettled: isSettled})
	r.edits = repair.Add(r.edits, best.edit)
}

// findFirstFailure returns the offset at which the region's text, as it stands, stops being Lox.
// The budget allows a long region only some 16 trials, and this says where to spend them.
func (r *region) findFirstFailure() int32 {
	p := newParser(r.fileWith(), r.hastyOptions())
	p.program()
	if len(p.mistakes) == 0 || p.mistakes[0].found.kind == endOfFile {
		return math.MaxInt32
	}
	return r.span.Start + p.mistakes[0].found.start
}

func (r *region) try(c *braceRepair) repair.Trial {
	tree := parse(r.fileWith(c.edit), r.hastyOptions())
	evidence := repair.Examine(tree, resolve.Resolve(tree, r.options.Environment))
	if c.fitsIndentation {
		evidence.OutOfScope = 0 // the name may be declared above the region too, and the author's layout says so
	}
	return repair.Trial{
		Bytes: r.span.Len(),
		Penalty: penaltySyntaxError*len(tree.Diagnostics) + penaltyScopeError*evidence.Errors +
			penaltyOddCode*(evidence.OutOfScope+evidence.Unreachable+evidence.EndlessRecursions),
	}
}

// fileWith returns the region as a text of its own, with the earlier repairs and some more written into it.
func (r *region) fileWith(more ...edit) *source.File {
	return source.NewFile("", repair.Excerpt(r.Tree.File, r.span, slices.Concat(r.edits, more)))
}

// explain words the mistake that a repair undoes.
func (r *region) explain(c braceRepair) diag.Diagnostic {
	d := repair.Describe(r.Tree.File, c.edit)
	switch c.Text {
	case "}":
		r.explainUnclosed(&d, c)
	case "{":
		r.explainUnopened(&d, c)
	default:
		d.Hint = "it has no partner"
	}
	d.Code = codeUnmatchedBrace
	if c.fitsIndentation {
		d.Hint += ", as the indentation shows"
	}
	return d
}

func (r *region) explainUnclosed(d *diag.Diagnostic, c braceRepair) {
	open, at := r.openerAt(c), c.Span.Start
	d.Message, d.Hint = "this block needs a `}` at its end", "it seems to end here"
	d.Labels = repair.Label(d.File, open.span(), "the block starts here")
	if !r.endsLine(token{end: at}) || r.Line(at) == r.Line(open.start) && at != open.end {
		return
	}
	// The `}` gets a line of its own, after the comments that are indented under the block.
	for t := r.scan(at); t.kind == comment && (c.fitsIndentation || r.BlankLines(at, t.start) == 0); t = r.scan(at) {
		if r.Line(t.start) != r.Line(at) && r.Indentation(t.start) <= r.Indentation(open.start) {
			break
		}
		at = t.end
	}
	d.Span, d.Fixes = point(at), fix("Add `}`", source.Insert(at, source.LineBreak(r.text)+r.Margin(open.start)+"}"))
}

func (r *region) explainUnopened(d *diag.Diagnostic, c braceRepair) {
	end, previous, first := r.closerAfter(c), r.tokens[c.index], r.tokens[c.index+1]
	d.Message, d.Hint = "this block needs a `{` at its start", "it seems to start here"
	d.Labels = repair.Label(d.File, end.span(), "this `}` has no `{`")
	if first.isInserted() || !d.File.StartsLine(first.start) || !r.endsWholeLine(previous.token) {
		return
	}
	// A block with no head starts on a line of its own, after the last blank one.
	start := first.start
	for t := r.scan(previous.end); t.start < first.start; t = r.scan(t.end) {
		if r.BlankLines(previous.end, t.start) > 0 && r.BlankLines(t.end, first.start) == 0 {
			start = min(start, t.start)
		}
	}
	lineStart := start - int32(len(r.Margin(start)))
	d.Span, d.Fixes = point(start), fix("Add `{`", source.Insert(lineStart, r.Margin(end.start)+"{"+source.LineBreak(r.text)))
}
