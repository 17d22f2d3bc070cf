package repl

import (
	"slices"
	"strings"

	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// An `if` runs as soon as it is whole, yet the next entry may be its `else`.
// Neither the parser nor the compiler knows of this: the REPL rewrites the trees.
//
// An entry that ends in an `if` without an `else` is made to yield whether a branch ran:
//
//	if (a) x();      becomes    if (a) { x(); true } else false
//
// An entry that starts with `else` gets an `if` whose condition is that answer:
//
//	else y();        becomes    if (ANSWER) {} else y();

const elseWord = "else"

// An openIf says how the last entry went, if it ended in an `if` without an `else`.
type openIf uint8

const (
	noOpenIf  openIf = iota
	ifTaken          // a branch ran, so an `else` is passed over
	ifUntaken        // none did, so an `else` runs
	ifFailed         // it had an error, so an `else` is passed over, and is not saved
)

// parseEntry parses an entry, which may start with `else` if an `if` is open.
func parseEntry(language *lang.Language, text *source.File, options lang.ParseOptions, last openIf) *syntax.Tree {
	if last == noOpenIf || !startsWithElse(language, text.Text) {
		return language.Parse(text, options)
	}
	word, _ := firstToken(language, text.Text)
	// Blanks in place of the word keep every position. Errors then quote the real text.
	blanks := source.Edit{Span: word.Span, Text: strings.Repeat(" ", len(elseWord))}
	file := source.NewFile(text.Name, source.Apply(text.Text, []source.Edit{blanks}))
	tree := language.Parse(file, options)
	file.Text = text.Text

	items := slices.Clone(tree.Children(tree.Root))
	if len(items) == 0 || tree.Kind(items[0]).IsDeclaration() { // which cannot be a branch
		tree = language.Parse(text, options) // for its error
		tree.Unfinished = len(items) == 0
		return tree
	}
	b := syntax.Extend(tree)
	answer := addBool(b, last != ifUntaken, word.Span)
	nothing := b.Add(syntax.Node{Kind: syntax.Block, Span: word.Span})
	span := source.Span{Start: word.Span.Start, End: tree.Span(items[0]).End}
	items[0] = b.Add(syntax.Node{Kind: syntax.If, Span: span}, answer, nothing, items[0])
	return b.Finish(items)
}

func startsWithElse(language *lang.Language, text string) bool {
	word, found := firstToken(language, text)
	return found && text[word.Span.Start:word.Span.End] == elseWord
}

// yieldWhetherTaken rewrites a tree for which [endsInOpenIf] is true.
func yieldWhetherTaken(tree *syntax.Tree) *syntax.Tree {
	items := slices.Clone(tree.Children(tree.Root))
	last := &items[len(items)-1]
	var chain []syntax.NodeID // the `if` and its `else if`s
	for n := *last; n != syntax.None; n = tree.Child(n, 2) {
		chain = append(chain, n)
	}

	b, end := syntax.Extend(tree), tree.Span(*last).End
	rest := addBool(b, false, source.Span{Start: end, End: end})
	for _, n := range slices.Backward(chain) {
		condition, then, _ := tree.If(n)
		span := tree.Span(then)
		taken := b.Add(syntax.Node{Kind: syntax.Sequence, Span: span}, then, addBool(b, true, span))
		rest = b.Add(syntax.Node{Kind: syntax.If, Span: tree.Span(n)}, condition, taken, rest)
	}
	*last = rest
	return b.Finish(items)
}

func addBool(b *syntax.Builder, value bool, span source.Span) syntax.NodeID {
	kind := syntax.False
	if value {
		kind = syntax.True
	}
	return b.Add(syntax.Node{Kind: kind, Span: span})
}

// endsInOpenIf reports whether an `else` after a tree can be an entry of its own.
func endsInOpenIf(t *syntax.Tree) bool {
	found, nested := danglingIf(t)
	return found && !nested
}

// danglingIf reports whether an `else` after a tree would have an `if` to belong to.
// A nested one is the body of a loop or of another `if`, and so must not run without its `else`.
func danglingIf(t *syntax.Tree) (found, nested bool) {
	items := t.Children(t.Root)
	if len(items) == 0 {
		return false, false
	}
	last, innermost := items[len(items)-1], syntax.None
	end := t.Span(last).End
	t.Walk(last, func(n syntax.NodeID) bool {
		if t.Span(n).End != end {
			return false
		}
		if t.Kind(n) == syntax.If && t.Child(n, 2) == syntax.None && isStatement(t, n) {
			innermost = n
		}
		return true
	})
	if innermost == syntax.None {
		return false, false
	}
	for last != innermost && t.Kind(last) == syntax.If {
		last = t.Child(last, 2)
	}
	return true, last != innermost
}

// isStatement tells an `if` of statements from one that yields a value.
func isStatement(t *syntax.Tree, n syntax.NodeID) bool {
	for t.Kind(n) == syntax.If {
		n = t.Child(n, 1)
	}
	return t.Kind(n).IsStatement()
}
