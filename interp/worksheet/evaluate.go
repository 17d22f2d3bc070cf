package worksheet

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// evaluate runs some code in the sheet's interpreter, after giving that what the
// user can see in the document: its run, and any declarations added since.
func (r *run) evaluate(ctx context.Context, code *source.File) Report {
	if ctx.Err() == nil {
		first := r.runDocumentOnce(ctx)
		if ctx.Err() != nil && first.Error != nil {
			return first
		}
	}
	if ctx.Err() != nil {
		return r.refuse(NeverRan(ctx))
	}
	r.interpreter = r.sheet.swap(nil)
	if r.interpreter == nil { // a panic has lost it
		r.interpreter = newInterpreter(r.Job)
	}
	return r.execute(ctx, r.missingDeclarations(code.Text), func() *analysis.File { return r.analyze(code) })
}

// runDocumentOnce runs the document if it has not run, or else those of its items that can run.
func (r *run) runDocumentOnce(ctx context.Context) Report {
	switch present := r.sheet.peek(); {
	case len(r.File.Errors) == 0 && (present == nil || !present.ranWhole):
		return r.sheet.Run(ctx, r.Job)
	case present != nil:
		return Report{}
	}
	t := r.File.Tree
	var whole []source.Span
	for _, item := range t.Children(t.Root) {
		if isWhole(r.File, item) {
			whole = append(whole, t.Span(item))
		}
	}
	first := &run{Job: r.Job, sheet: r.sheet, kind: wholeItems, interpreter: newInterpreter(r.Job)}
	return first.execute(ctx, whole, nil)
}

func isWhole(file *analysis.File, item syntax.NodeID) bool {
	span := file.Tree.Span(item)
	next := sort.Search(len(file.Errors), func(i int) bool { return file.Errors[i].Span.Start >= span.Start })
	return !file.Tree.Has(item, syntax.Damaged) && (next == len(file.Errors) || file.Errors[next].Span.Start >= span.End)
}

// NeverRan returns the error of a job that was cancelled while it waited.
func NeverRan(ctx context.Context) *diag.Diagnostic {
	message := "it was stopped before it ran"
	if errors.Is(context.Cause(ctx), ErrSuperseded) {
		message = ErrSuperseded.Error()
	}
	return &diag.Diagnostic{Code: diag.Interrupted, Message: message}
}

// missingDeclarations returns the items that some code needs, directly or through
// other items, and whose names the interpreter lacks. They were written after
// the last run, or that run failed above them. The code may not parse without
// them, so any of its words counts as a use.
func (r *run) missingDeclarations(code string) (missing []source.Span) {
	t := r.File.Tree
	declarations := map[string][]syntax.NodeID{}
	t.Definitions(t.Root, func(n syntax.NodeID) {
		word := r.File.Source.Slice(t.Span(t.Child(n, 0)))
		declarations[word] = append(declarations[word], n)
	})
	items := t.Children(t.Root)
	for texts := []string{code}; len(texts) > 0; texts = texts[1:] {
		for token := range r.File.Language.Scan(texts[0]) {
			word := texts[0][token.Span.Start:token.Span.End]
			for _, n := range declarations[word] {
				item := items[sort.Search(len(items)-1, func(i int) bool { return t.Span(items[i]).End > t.Span(n).Start })]
				span := t.Span(item)
				if r.kind == selection && r.span.Covers(t.Span(t.Child(n, 0))) {
					continue
				}
				texts = append(texts, r.File.Source.Slice(span))
				switch {
				case r.interpreter.has(t, n):
				case isWhole(r.File, item):
					missing = append(missing, span)
				default:
					r.notes = append(r.notes, fmt.Sprintf("`%s` has an error, so it is not defined yet", word))
				}
			}
			delete(declarations, word)
		}
	}
	slices.SortFunc(missing, func(a, b source.Span) int { return int(a.Start - b.Start) })
	return slices.Compact(missing)
}

// has reports whether a declaration of the same name has run.
func (in *interpreter) has(t *syntax.Tree, declaration syntax.NodeID) bool {
	name := t.Name(t.Child(declaration, 0))
	known := in.Environment.Lookup(name)
	if known == nil || known.IsPredefined() {
		return false
	}
	_, bound := in.Global(name)
	return t.Kind(declaration) == syntax.Extern || known.Kind == lang.Macro || bound && !known.Extern
}

// localOutside returns the error for a selection that uses a local variable from
// around it, or nil. By itself, the selection would take the name for a global's.
func localOutside(file *analysis.File, span source.Span) (refusal *diag.Diagnostic) {
	t, names := file.Tree, file.Names
	t.Walk(t.Root, func(n syntax.NodeID) bool {
		if refusal != nil || t.Span(n).End <= span.Start || t.Span(n).Start >= span.End {
			return false
		}
		b := names.Binding(n)
		if b == nil || b.IsGlobal() || !t.Kind(n).IsLeaf() || !span.Covers(t.Span(n)) {
			return true
		}
		if declared := t.Span(b.Owner).Start; span.Start <= declared && declared < span.End {
			return true
		}
		when := "only during a call"
		if names.Scopes[b.Scope].Function == syntax.None {
			when = "only while the code around it runs"
		}
		name := t.Name(n)
		if t.Kind(n) == syntax.This {
			name = "this"
		}
		refusal = &diag.Diagnostic{
			Code: diag.UnboundName, Location: t.Location(n),
			Message: fmt.Sprintf("`%s` has a value %s; the debugger can stop there", name, when),
		}
		return false
	})
	return refusal
}
