package worksheet

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"weak"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// Running code knows its place in the text that it was compiled from. That may be
// the document, an excerpt of it, or an older version of either. Older code is
// found again if the text of its function has not changed.

// functionSpans holds where the functions are in each text that has run, outer ones first.
type functionSpans struct {
	mu sync.Mutex
	// The keys are weak, so that a text is freed with its code.
	byText map[weak.Pointer[source.File]][]source.Span
	// kept is how many texts were left when the freed ones were last dropped.
	kept int
}

func functionsIn(t *syntax.Tree) (spans []source.Span) {
	for _, n := range slices.Backward(t.Nodes) {
		switch n.Kind {
		case syntax.Function, syntax.Method, syntax.Lambda, syntax.Macro, syntax.Class:
			spans = append(spans, n.Span)
		}
	}
	return slices.Compact(spans)
}

func (f *functionSpans) add(t *syntax.Tree) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.byText == nil {
		f.byText = map[weak.Pointer[source.File]][]source.Span{}
	}
	if len(f.byText) > 2*f.kept {
		maps.DeleteFunc(f.byText, func(text weak.Pointer[source.File], _ []source.Span) bool { return text.Value() == nil })
		f.kept = len(f.byText)
	}
	f.byText[weak.Make(t.File)] = functionsIn(t)
}

func (f *functionSpans) in(text *source.File) []source.Span {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.byText[weak.Make(text)]
}

// locate returns where running code is in the document, or no place.
func (r *run) locate(at source.Location) source.Location {
	text := r.File.Source
	moved := func(by int32) source.Location {
		return text.At(source.Span{Start: at.Span.Start + by, End: at.Span.End + by})
	}
	if at.File == nil || at.File == text {
		return at
	}
	if start, found := r.Version.startOf(at.File); found {
		return moved(start)
	}
	for _, old := range r.interpreter.functions.in(at.File) {
		if !old.Covers(at.Span) {
			continue
		}
		if same := r.functionsWithText(at.File.Slice(old)); len(same) == 1 {
			return moved(same[0].Start - old.Start)
		}
	}
	return source.Location{}
}

func (r *run) functionsWithText(text string) []source.Span {
	if r.functions == nil {
		r.functions = map[string][]source.Span{}
		for _, span := range functionsIn(r.File.Tree) {
			text := r.File.Source.Slice(span)
			r.functions[text] = append(r.functions[text], span)
		}
	}
	return r.functions[text]
}

func (r *run) placeOrSelection(at source.Location) source.Location {
	return cmp.Or(r.locate(at), r.selected())
}

// placed returns an error with its places in the document. If the failing code
// is not there, the error goes to the nearest call that is, or else has no place.
func (r *run) placed(failure diag.Diagnostic) *diag.Diagnostic {
	here := r.locate(failure.Location)
	if here.File == nil && len(failure.Stack) > 0 && r.interpreter.functions.in(failure.File) != nil && failure.Stack[0].Function != "" {
		failure.Message += ", in `" + failure.Stack[0].Function + "` as it was before you changed it"
		failure.Help = "evaluate the function again, or run the file"
	}
	failure.Location, failure.Fixes = here, nil
	failure.Labels, failure.Stack = slices.Clone(failure.Labels), slices.Clone(failure.Stack)
	for i, label := range failure.Labels {
		failure.Labels[i].Location = r.locate(label.Location)
	}
	for i, frame := range failure.Stack {
		failure.Stack[i].Location = r.locate(frame.Location)
		failure.Location = cmp.Or(failure.Location, failure.Stack[i].Location)
	}
	return &failure
}
