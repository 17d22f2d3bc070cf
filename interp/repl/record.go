package repl

import (
	"slices"
	"strings"
	"time"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/resolve"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/interp/engine"
)

// A record is what a session has run since it started afresh. It keeps only
// text, so that all else of a replaced definition can be freed.
type record struct {
	// text holds the items that ran to their end, as one program.
	text []byte
	// hoisted holds the parts of the text in which an expression ran after a definition below it.
	hoisted []source.Span
	// runTime is how long all entries have run.
	runTime time.Duration
	// saved holds what :save has written to each path. It may replace that, and nothing else.
	saved map[string]string
}

// add records a file that has run. If it failed, the items before the failing one
// have had their effect and later entries may rely on it, so they are kept.
// Without its first item, an entry loses an `else` whose `if` is not in the record.
func (r *record) add(file *analysis.File, outcome engine.Outcome, withoutFirst bool) {
	start := len(r.text)
	r.addItems(file, outcome, withoutFirst)
	if file.Language.Rules.HoistFunctions && definesAfterExpression(file.Tree) {
		r.hoisted = append(r.hoisted, source.SpanOf(start, len(r.text)))
	}
}

func definesAfterExpression(t *syntax.Tree) bool {
	items := t.Children(t.Root)
	first := slices.IndexFunc(items, func(item syntax.NodeID) bool { return !t.Kind(item).IsDeclaration() })
	return first >= 0 && slices.ContainsFunc(items[first:], func(item syntax.NodeID) bool { return t.Kind(item) == syntax.Function })
}

func (r *record) addItems(file *analysis.File, outcome engine.Outcome, withoutFirst bool) {
	t := file.Tree
	if outcome.Ending == engine.Finished && !withoutFirst {
		r.addText(file, source.SpanOf(source.CodeStart(t.File.Text), len(t.File.Text)))
		return
	}
	reached := int32(len(t.File.Text))
	if outcome.Ending != engine.Finished {
		reached = outermostPlace(outcome.Errors, t.File)
	}
	for i, item := range t.Children(t.Root) {
		isHoisted := file.Language.Rules.HoistFunctions && t.Kind(item).IsDeclaration()
		if (t.Span(item).End <= reached || isHoisted) && (i > 0 || !withoutFirst) {
			r.addText(file, t.Span(item))
		}
	}
}

// outermostPlace returns an offset inside the top-level item that a run failed
// in, or 0 if that is not known.
func outermostPlace(errors []diag.Diagnostic, text *source.File) int32 {
	if len(errors) == 0 {
		return 0
	}
	for _, call := range slices.Backward(errors[0].Stack) {
		if call.Function == "" && call.File == text {
			return min(call.Span.Start, call.Span.End-1) // an empty span is at the end of its item
		}
	}
	return 0
}

// addText records part of a file, with the terminator that an entry may leave out.
func (r *record) addText(file *analysis.File, span source.Span) {
	language, text := file.Language, file.Source.Slice(span)
	var last source.Span
	for token := range language.Scan(text) {
		if token.Class != syntax.CommentToken && token.Span.Len() > 0 {
			last = token.Span
		}
	}
	if last.Len() > 0 && text[last.Start:last.End] != language.Terminator && needsTerminator(file, span.Start+last.End) {
		text = text[:last.End] + language.Terminator + text[last.End:]
	}
	r.text = append(r.text, strings.Trim(source.NormalizeNewlines(text), "\n")+"\n"...)
}

// needsTerminator reports whether a file needs one at the end of an item. A block does not.
func needsTerminator(file *analysis.File, end int32) bool {
	return file.Language.ItemSeparator != "" || slices.ContainsFunc(file.Tree.Nodes, func(n syntax.Node) bool {
		return n.Kind == syntax.Statement && n.Span.End == end
	})
}

// outlastsPause reports whether an entry at a breakpoint only declares globals,
// without the paused call's variables. Any other has no place in a program.
func outlastsPause(file *analysis.File) bool {
	t, all := file.Tree, true
	for _, item := range t.Children(t.Root) {
		all = all && t.Kind(t.Unwrap(item)).IsDeclaration()
	}
	t.Walk(t.Root, func(n syntax.NodeID) bool {
		b := file.Names.Binding(n)
		all = all && (b == nil || !b.Is(resolve.Paused))
		return all
	})
	return all
}
