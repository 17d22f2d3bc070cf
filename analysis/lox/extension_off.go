package lox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/lang"
	"lectern/analysis/repair"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file is about the syntax of an extension that is off. Its repair is to assume
// the extension: the parser turns it on, and reads the statement again. In
//
//	print a ? b : c;
//	print d ? e : f;
//
// it stops at the first `?`, finds its row in foreign.go, and assumes `ternary`. The
// second line then parses at once. So the tree is whole, and later passes check the code
// in these constructs too. At the end one error is made, with the uses that the tree has.

const codeExtensionOff diag.Code = "extension-off"

// unambiguous are the extensions that change the reading of no text but their own syntax.
const unambiguous = blockCommentsExtension | ternaryExtension | lambdaExtension | moduloExtension | compoundExtension | listsExtension

// extensionFor returns the extension that makes a row's syntax legal, or the empty set.
func extensionFor(row *foreign.Row) lang.ExtensionSet {
	for _, extension := range extensions {
		if extension.Name == row.Extension {
			return extension.Set
		}
	}
	return 0
}

// proposeAssuming proposes to assume the extension of a use, if it has one. That takes no edits.
func (s *search) proposeAssuming(i, cost int, use foreign.Use) {
	// A function that is all of its lines more likely lacks its name than is a lambda.
	isDeclaration := use.Extension == "lambda" && i == 1 && s.BreaksLine(use.Span.End, s.scanCode(use.Span.End).start)
	if use.Extension != "" && !isDeclaration {
		s.Propose(i, cost).Use = &use
	}
}

// tryAssuming is the trial of a candidate that assumes an extension. One construct
// often holds another, as `[a % b]` does, so the trial assumes the others too.
func (s *search) tryAssuming(c *repair.Candidate) (penalty int) {
	plain := s.scanner
	defer func() { s.scanner = plain }()
	s.enabled |= extensionFor(c.Use.Row) | unambiguous
	again := s.readWith(1, nil)
	// A second mistake soon after may be other foreign syntax, or a missing `;`.
	isExcused := again.found.kind == badCharacter || again.found.kind == leftBrace || s.startsLine(again.previous, again.found)
	fits := again.want == nil || s.trial.progress >= leastProgress || s.trial.progress > 0 && isExcused
	if !fits || s.TooDeep() {
		return repair.Rejected
	}
	return 0
}

// assume turns on the extension of a use, and reads a failed statement again.
func (s *search) assume(c repair.Candidate) {
	d, use := s.Describe(c), c.Use
	d.Code, d.Book, d.Fixes = codeExtensionOff, s.bookMessage(s.found, s.want.book), nil
	d.Message += fmt.Sprintf(" without the `%s` extension", use.Extension)
	s.assumptions = append(s.assumptions, assumption{use.Row, d})
	s.enabled |= extensionFor(use.Row)
	s.reread(s.start, 0)
}

// An assumption is the error for the first use of an extension that is off.
type assumption struct {
	row *foreign.Row
	diag.Diagnostic
}

// isAssumed reports whether an extension is on only because the parser has assumed it.
func (p *parser) isAssumed(extension lang.ExtensionSet) bool {
	return p.enabled.Has(extension) && !p.options.Environment.Language.Enabled.Has(extension)
}

// reportAssumptions reports each extension that was assumed, with a count of its
// uses. The first fix turns it on, and any other rewrites them in plain Lox.
func (p *parser) reportAssumptions() {
	for _, a := range p.assumptions {
		var uses []diag.Diagnostic
		for _, rewrite := range p.rewritesOf(a.row) {
			a.Fixes = rewrite
			uses = append(uses, a.Diagnostic)
		}
		d := append(foreign.Tally(uses), a.Diagnostic)[0] // a broken statement may have lost its use
		p.options.Environment.Language.AskFor(a.row.Extension, &d)
		p.Diagnostics = append(p.Diagnostics, d)
	}
}

// rewritesOf has an element for each use of a row's extension, in the order of the
// text. That is the fix that writes it in plain Lox, or nil if there is none.
func (p *parser) rewritesOf(row *foreign.Row) (rewrites [][]diag.Fix) {
	extension := extensionFor(row)
	if extension == blockCommentsExtension {
		for _, comment := range p.Comments {
			if strings.HasPrefix(p.text[comment.Start:], "/*") {
				rewrites = append(rewrites, lineCommentFix(p.Tree.File.At(comment)))
			}
		}
		return rewrites
	}
	var uses []syntax.NodeID
	for _, item := range p.stack {
		p.Walk(item, func(n syntax.NodeID) bool {
			if p.extensionsOf(n).Has(extension) {
				uses = append(uses, n)
			}
			return true
		})
	}
	slices.SortStableFunc(uses, func(a, b syntax.NodeID) int { return cmp.Compare(p.Span(a).Start, p.Span(b).Start) })
	for _, n := range uses {
		rewrites = append(rewrites, p.rewrite(n, extension))
		if extension == constExtension {
			p.Nodes[n].Op = syntax.NoOp // a `var` may be meant, so assigning to it is no second mistake
		}
	}
	return rewrites
}

// extensionsOf returns those without which a node's own text is an error.
func (p *parser) extensionsOf(n syntax.NodeID) lang.ExtensionSet {
	set := extensionOfKind[p.Kind(n)] | extensionOfOp[p.Op(n)]
	if p.Kind(n) == syntax.Assign && p.Op(n) != syntax.NoOp {
		set |= compoundExtension
	}
	if p.Has(n, syntax.Static) {
		set |= staticExtension
	}
	if p.Kind(n) == syntax.String && strings.Contains(p.Tree.File.Slice(p.Span(n)), `\"`) {
		set |= escapesExtension
	}
	return set
}

var (
	extensionOfKind = [256]lang.ExtensionSet{
		syntax.Sequence: commaExtension, syntax.Lambda: lambdaExtension, syntax.Interpolation: interpolationExtension,
		syntax.Switch: switchExtension, syntax.Array: listsExtension, syntax.Index: listsExtension,
	}
	extensionOfOp = [256]lang.ExtensionSet{
		syntax.Conditional: ternaryExtension, syntax.Getter: gettersExtension, syntax.Const: constExtension, syntax.Modulo: moduloExtension,
	}
)

// rewrite returns the fix that writes a node without an extension, if that is simple.
func (p *parser) rewrite(n syntax.NodeID, extension lang.ExtensionSet) []diag.Fix {
	switch {
	case extension == constExtension:
		return diag.Offer("Change to `var`", source.Edit{Span: p.scan(p.Span(n).Start).span(), Text: "var"})
	case extension == gettersExtension:
		return diag.Offer("Add `()`", source.Insert(p.Span(p.Child(n, 0)).End, "()"))
	case extension == compoundExtension && !p.Has(n, syntax.Damaged):
		return p.spelledOut(n)
	default:
		return nil
	}
}

// spelledOut returns the fix that writes `a += b` as `a = a + b`, with parentheses if
// b needs them. There is none if evaluating the target twice could make a difference.
func (p *parser) spelledOut(n syntax.NodeID) []diag.Fix {
	target, value := p.Pair(n)
	object := target
	for p.Kind(object) == syntax.Get {
		object = p.Child(object, 0)
	}
	if p.Kind(object) != syntax.Name && p.Kind(object) != syntax.This {
		return nil
	}
	operator := p.scan(int32(p.Nodes[n].Value))
	applied := updates[operator.kind]
	text := fmt.Sprintf("= %s %s", p.Tree.File.Slice(p.Span(target)), applied.text())
	if p.Has(value, syntax.Generated) {
		text += " 1"
		return safe(diag.Offer("Change to `"+text+"`", source.Edit{Span: source.Span{Start: p.Span(target).End, End: operator.end}, Text: " " + text}))
	}
	edits := []source.Edit{{Span: operator.span(), Text: text}}
	if binds := precedenceOf(p.Tree, value); binds <= infix[applied].precedence {
		edits = append(edits, source.Insert(p.Span(value).Start, "("), source.Insert(p.Span(value).End, ")"))
	}
	return safe(diag.Offer("Change to `"+text+" …`", edits...))
}

func safe(fixes []diag.Fix) []diag.Fix {
	fixes[0].Safe = true
	return fixes
}
