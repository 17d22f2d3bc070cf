package worksheet

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"lectern/analysis"
	"lectern/analysis/source"
	"lectern/interp/engine"
	"lectern/interp/profile"
)

// Counting a line takes longer than running many a line does, so counts would spoil
// the times. A profile is therefore two runs at once, with the same input and limits.
// The one that counts is the document's run. The one that is sampled shows nothing else.

// A lineProfile is what the two runs have found.
type lineProfile struct {
	counts  *profile.Counts
	samples *profile.Profile
}

// Profile is [Sheet.Run], and also shows how often each line ran and its share of the time.
func (s *Sheet) Profile(ctx context.Context, job Job) Report {
	return s.runWhole(ctx, &run{Job: job, sheet: s, kind: wholeText, isProfiled: true})
}

func (r *run) runProfiled(ctx context.Context, file *analysis.File, options engine.RunOptions) engine.Outcome {
	var samples *profile.Profile
	var crash error
	sampled := make(chan struct{})
	go func() {
		defer close(sampled)
		defer r.recoverAs(&crash)
		e := engine.New(engine.Options{Language: file.Language, MaxMemory: r.MaxMemory, OneFile: true})
		_, samples = e.Profile(ctx, file, engine.RunOptions{Stdin: r.newInput()})
	}()
	outcome, counts := r.interpreter.Count(ctx, file, options)
	<-sampled
	releaseMemory()
	switch {
	case crash != nil:
		return engine.Outcome{Err: crash}
	case counts != nil && samples != nil:
		r.profile = &lineProfile{counts, samples}
		r.notes = append(r.notes, strings.TrimSuffix(samples.Table(false), "\n"))
	}
	return outcome
}

// leastShown is the smallest share that is not rounded to 0%.
const leastShown = 0.005

// addHints puts a label such as "[42% 1,000×]" before any hint that a line has.
func (p *lineProfile) addHints(hints map[int]string) {
	labels := map[int][]string{}
	for _, l := range p.samples.ByLine() {
		if p.samples.HasShares() && l.Self >= leastShown {
			labels[l.Line] = []string{fmt.Sprintf("%.0f%%", 100*l.Self)}
		}
	}
	for line, visits := range p.counts.Visits {
		labels[line] = append(labels[line], withCommas(visits)+"×")
	}
	for line, parts := range labels {
		hints[line] = strings.TrimSuffix("["+strings.Join(parts, " ")+"]  "+hints[line], "  ")
	}
}

func withCommas(n uint64) string {
	if n < 1000 {
		return strconv.FormatUint(n, 10)
	}
	return fmt.Sprintf("%s,%03d", withCommas(n/1000), n%1000)
}

// neverRan returns the code of the lines that never ran, with a span for each run of neighbours.
func (p *lineProfile) neverRan(text *source.File) (spans []source.Span) {
	for i, line := range p.counts.NeverRan {
		span := text.LineSpan(line)
		if i > 0 && p.counts.NeverRan[i-1] == line-1 {
			spans[len(spans)-1].End = span.End
		} else {
			span.Start += int32(len(source.LeadingSpace(text.Slice(span))))
			spans = append(spans, span)
		}
	}
	return spans
}
