package ide

import (
	"cmp"
	"slices"

	"lectern/analysis"
	"lectern/analysis/syntax"
)

// A Fold is a run of lines, counted from 0, of which all but the first can be hidden.
type Fold struct {
	FirstLine, LastLine int
	IsComment           bool
}

// Folding returns the folds in order, at most one from each line. A closing
// bracket that starts a line is left out of its fold, so that it stays in view.
func Folding(f *analysis.File) []Fold {
	d := open(f)
	folds := d.commentFolds()
	d.tree.Walk(d.tree.Root, func(n syntax.NodeID) bool {
		span := d.tree.Span(n)
		first, last := d.Source.Line(int(span.Start)), d.Source.Line(int(span.End)-1)
		if first >= last {
			return false
		}
		if d.folds(n) {
			if d.startsWithClosingBracket(last) {
				last--
			}
			if first < last {
				folds = append(folds, Fold{FirstLine: first, LastLine: last})
			}
		}
		return true
	})
	slices.SortStableFunc(folds, func(a, b Fold) int { return cmp.Compare(a.FirstLine, b.FirstLine) })
	return slices.CompactFunc(folds, func(a, b Fold) bool { return a.FirstLine == b.FirstLine })
}

func (d document) folds(n syntax.NodeID) bool {
	if !d.isWritten(n) {
		return false
	}
	switch d.tree.Kind(n) {
	case syntax.Program, syntax.Body, syntax.Error, syntax.Binary, syntax.Unary:
		return false
	case syntax.Block:
		return true
	default:
		// Each branch of an `if` folds by itself.
		return !slices.ContainsFunc(d.tree.Children(n), func(child syntax.NodeID) bool {
			return d.tree.Kind(child) == syntax.Block
		})
	}
}

func (d document) startsWithClosingBracket(line int) bool {
	for token := range d.Language.Scan(d.Source.Slice(d.Source.LineSpan(line))) {
		return token.Class == syntax.CloseToken
	}
	return false
}

// commentFolds returns the runs of comments that have their lines to themselves, and the comments of several lines.
func (d document) commentFolds() []Fold {
	var runs, blocks []Fold
	for _, comment := range d.tree.Comments {
		line, end := d.Source.Line(int(comment.Start)), d.Source.Line(int(comment.End))
		switch last := len(runs) - 1; {
		case end > line:
			blocks = append(blocks, Fold{FirstLine: line, LastLine: end, IsComment: true})
		case !d.Source.StartsLine(comment.Start):
		case last >= 0 && runs[last].LastLine == line-1:
			runs[last].LastLine = line
		default:
			runs = append(runs, Fold{FirstLine: line, LastLine: line, IsComment: true})
		}
	}
	return append(slices.DeleteFunc(runs, func(f Fold) bool { return f.FirstLine == f.LastLine }), blocks...)
}
