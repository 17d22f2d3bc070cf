package runner

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"lectern/analysis/book"
	"lectern/analysis/diag"
	"lectern/interp/engine"
)

// This file keeps a comparison from false alarms. It finds the runs, and the parts
// of a run, in which a sound interpreter may differ from lectern.

// whyOpen returns why nothing of a run can be relied on, or "".
func (r Runner) whyOpen(ctx context.Context, t *Test, ours Observation) string {
	if why := whyNoReference(t, ours); why != "" {
		return why
	}
	if !t.file.Language.InBook || t.kind == tokenDump {
		return ""
	}
	if ours.Status == staticErrorStatus { // the messages tell which chapter broken code needs
		for _, d := range ours.errors {
			t.want.bookErrors = append(t.want.bookErrors, bookError{expectation: expectation{text: d.Book}})
		}
	}
	if needs := t.needs(); r.Chapter != 0 && t.kind != treeDump && !r.Chapter.Has(needs) {
		return fmt.Sprintf("it needs more of Lox than chapter %d has", r.Chapter)
	}
	var found []departure
	switch {
	case t.kind != kindOf(r.Chapter):
		return fmt.Sprintf("chapter %d takes one expression", r.Chapter)
	case len(t.file.Errors) > 0:
		// Errors after the first are not compared, so how clox recovers does not matter.
		found = slices.DeleteFunc(staticDepartures(t, ours), func(d departure) bool { return d.of == cInterpreter })
	case t.kind == treeDump:
	case t.file.Language.Enabled != 0: // its author has said that the interpreter has more than the book's
		found = r.limitDepartures(ctx, t, ours)
	default:
		found = slices.Concat(codeDepartures(t), r.limitDepartures(ctx, t, ours))
	}
	found = append(found, textDepartures(t)...)
	if i := slices.IndexFunc(found, r.applies); i >= 0 {
		return strings.TrimSuffix(found[i].note, ".")
	}
	return ""
}

// whyNoReference returns why lectern's own run does not show what a program of any language should do, or "".
func whyNoReference(t *Test, ours Observation) string {
	if len(ours.errors) > 0 {
		switch first := ours.errors[0]; first.Code {
		case diag.StackOverflow:
			return "no rule says how deep calls may nest"
		case diag.OutOfMemory, diag.UnresolvedExtern:
			return first.Message
		}
	}
	for _, name := range t.nativesUsed() {
		if slices.Contains(unrepeatableNatives, name) {
			return fmt.Sprintf("`%s` yields another value in each run", name)
		}
	}
	return ""
}

// unrepeatableNatives lacks Lox's `clock`, since a variant finds the lines that depend on it.
var unrepeatableNatives = []string{"random", "runtime"}

// longRun is how many steps a slow interpreter, such as one in Python, may take seconds for.
const longRun = 1_000_000

// isLongRun tells a program that a sound interpreter may not finish in time from one on which it must have hung.
func isLongRun(ctx context.Context, t *Test) bool {
	if t.kind != program {
		return false
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	steps := 0
	evaluate(ctx, t, engine.RunOptions{OnStep: func(engine.Pause, engine.Step) {
		steps++
		if steps == longRun {
			stop()
		}
	}})
	return steps >= longRun
}

// leeway holds the parts of a run that may differ from lectern's.
type leeway struct {
	lines map[int]bool // of the output, by index
	// ending covers the status, and all that is printed after lectern's last line.
	ending bool
	// wording covers the message and the line of a run-time error, and what is printed just before it.
	wording bool
	// numbersInText covers how a number is written inside a line, as only extensions can put one there.
	numbersInText bool
}

func (r Runner) leewayOf(ctx context.Context, t *Test, ours Observation) leeway {
	may := leeway{lines: map[int]bool{}, numbersInText: t.file.Language.Enabled != 0}
	if !t.file.Language.InBook || len(t.file.Errors) > 0 || t.kind == tokenDump || t.kind == treeDump {
		return may
	}
	want := splitLines(ours.Stdout)
	for _, variant := range variantsOf(t, interpreterOf(r.Chapter)) {
		other := Runner{Timeout: r.Timeout, Language: t.file.Language}.Observe(ctx, variant, t.input)
		got := splitLines(other.Stdout)
		for i := range want {
			may.lines[i] = may.lines[i] || i >= len(got) || got[i] != want[i]
		}
		may.ending = may.ending || len(got) != len(want) || other.Status != ours.Status || firstLine(other.Stderr) != firstLine(ours.Stderr)
	}
	may.wording = slices.ContainsFunc(errorDepartures(t, ours), r.applies) || r.Chapter.IsC() && !r.Chapter.Has(book.Strings)

	// clox never counts the arguments of a native, nor those of a class before it has initializers.
	isLax := strings.Contains(t.file.Source.Text, "clock") || r.Chapter.IsC() && r.Chapter.Has(book.Classes) && !r.Chapter.Has(book.Methods)
	if isLax && interpreterOf(r.Chapter) != javaInterpreter && strings.HasPrefix(ours.Stderr, "Expected 0 arguments") {
		may.ending = true
	}
	return may
}
