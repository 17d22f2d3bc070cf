package crisp

import (
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// About what ordinary programs have.
const (
	bytesPerToken = 4
	bytesPerNode  = 5
)

// fixBudget is how many bytes may be parsed again to try out a file's fixes.
const fixBudget = 256 << 10

// parse is [lang.Language.Parse]. As far as its budget goes, it drops the fixes
// that would only trade an error for another.
func parse(file *source.File, options lang.ParseOptions) *syntax.Tree {
	tree := parseText(file, options.Environment)
	budget := fixBudget
	for i, d := range tree.Diagnostics {
		if d.Severity != diag.Error || len(d.Fixes) == 0 || options.Hasty {
			continue
		}
		if budget -= max(len(file.Text), fixBudget/8); budget < 0 {
			break
		}
		fixed := source.NewFile(file.Name, source.Apply(file.Text, d.Fixes[0].Edits))
		if countErrors(parseText(fixed, options.Environment)) >= countErrors(tree) {
			tree.Diagnostics[i].Fixes = nil
		}
	}
	return tree
}

func countErrors(t *syntax.Tree) (count int) {
	for _, d := range t.Diagnostics {
		if d.Severity == diag.Error {
			count++
		}
	}
	return count
}

func parseText(file *source.File, env *lang.Environment) *syntax.Tree {
	x := newExpander(syntax.NewBuilder(file, len(file.Text)/bytesPerNode), env)
	tokens, state := tokenize(x.b)
	x.b.Grow(state.data + state.data/64)
	if state.whole || state.tooDeep {
		tree := x.finish(x.read(tokens, false))
		if state.tooDeep || !cancellingSlips(tree, tokens) {
			return tree
		}
		x = newExpander(syntax.NewBuilder(file, len(tree.Nodes)), env)
		x.b.Comments = tree.Comments
	}
	items := newMender(x).read(tokens)
	x.b.Unfinished = state.unfinished && !x.b.TooDeep() && !slices.ContainsFunc(x.b.Diagnostics, func(d diag.Diagnostic) bool {
		return d.Severity == diag.Error && d.Span.Start < state.lastForm
	})
	return x.finish(items)
}

// read returns the items that balanced tokens make. It expands each form as soon
// as it is read, so the data of a large file are never all held at once. Nothing
// is reported about tokens that were mended.
func (x *expander) read(tokens []token, mended bool) (items []syntax.NodeID) {
	r := newReader(x.b, tokens)
	r.quiet = mended
	for r.more() {
		reported := len(x.b.Diagnostics)
		form := r.datum()
		x.damaged = mended || len(x.b.Diagnostics) > reported
		items = append(items, x.topLevel(form))
	}
	return items
}

// A Host is the running program whose data are being expanded. Its lists are
// opened on demand, since quoted ones are never read, however large or shared.
type Host interface {
	// Open fills in Items and Dotted for a List that has a Constant and no Items.
	Open(list *Datum)
	// Reserve does not return if the program may not use this many bytes on the form.
	Reserve(bytes int)
}

// Expand returns the tree of one top-level form that a program gave to `eval`.
// Its data all have a span in file. An Opaque and a quoted List become a
// [syntax.Constant].
func Expand(form *Datum, host Host, file *source.File, env *lang.Environment) *syntax.Tree {
	x := newExpander(syntax.NewBuilder(file, 0), env)
	x.host = host
	return x.finish([]syntax.NodeID{x.topLevel(form)})
}
