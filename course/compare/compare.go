// Package compare looks for a program on which a student's interpreter differs from
// lectern, and makes it as small as it can. This is differential testing, with
// shrinking as in property-based testing.
package compare

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"time"

	"lectern/analysis/book"
	"lectern/analysis/source"
	"lectern/course/loxgen"
	"lectern/course/runner"
	"lectern/internal/parallel"
)

// A Program is a text with its standard input.
type Program struct {
	File  *source.File
	Input string
}

// A Trial is a program, and what the two interpreters did with it.
type Trial struct {
	Program
	runner.Comparison
	Elapsed time.Duration
}

// Differs reports whether the trial found a difference.
func (t Trial) Differs() bool { return t.Difference != "" }

// Try runs one program on both interpreters.
func Try(ctx context.Context, r runner.Runner, p Program) Trial {
	return tryWith(ctx, r, p, r.ObserveOwn(ctx, p.File, p.Input))
}

func tryWith(ctx context.Context, r runner.Runner, p Program, ours runner.Observation) Trial {
	start := time.Now()
	comparison := r.Compare(ctx, p.File, p.Input, ours)
	return Trial{p, comparison, time.Since(start)}
}

// Files yields the trials of some programs, in their order.
func Files(ctx context.Context, r runner.Runner, programs []Program) iter.Seq[Trial] {
	return parallel.Map(ctx, programs, func(ctx context.Context, p Program) Trial { return Try(ctx, r, p) })
}

// ownPatience is how long lectern may take for a program that was generated or
// shrunk. Those that end take a hundredth of it.
const ownPatience = 250 * time.Millisecond

func observeBriefly(ctx context.Context, r runner.Runner, p Program) runner.Observation {
	r.Timeout = ownPatience
	return r.ObserveOwn(ctx, p.File, p.Input)
}

// Generated yields the trials of generated programs, until ctx is done. A seed
// always gives the same programs in the same order.
func Generated(ctx context.Context, r runner.Runner, seed uint64) iter.Seq[Trial] {
	chapter := cmp.Or(r.Chapter, book.CLast)
	try := func(ctx context.Context, number uint64) Trial {
		p := Program{File: source.NewFile(fmt.Sprintf("program-%d.lox", number), loxgen.ForChapter(chapter, seed<<32+number))}
		return tryWith(ctx, r, p, observeBriefly(ctx, r, p))
	}
	return func(yield func(Trial) bool) {
		batch := make([]uint64, 16*parallel.Processors())
		for next := uint64(1); ctx.Err() == nil; {
			for i := range batch {
				batch[i] = next
				next++
			}
			for trial := range parallel.Map(ctx, batch, try) {
				if !yield(trial) {
					return
				}
			}
		}
	}
}
