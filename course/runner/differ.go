package runner

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"lectern/analysis/book"
	"lectern/analysis/source"
	"lectern/interp/clox"
)

// A Comparison says whether another interpreter did with a text what lectern did.
type Comparison struct {
	Ours, Theirs Observation
	// Difference says in a sentence how they differ, or is empty.
	Difference string
	// Line is that of the text, from 1, where the difference first shows, or 0.
	Line int
	// Open says why the book does not settle what the text does, if that hides a difference.
	Open string
}

// Compare runs the other interpreter on a text, for which ours is from [Runner.ObserveOwn].
// What the book's own interpreters do differently is no difference.
func (r Runner) Compare(ctx context.Context, file *source.File, input string, ours Observation) Comparison {
	c := Comparison{Ours: ours}
	if ours.Ending != Exited {
		c.Open = "in lectern, " + ours.Reason
		return c
	}
	c.Theirs = r.Observe(ctx, file, input)
	if c.Theirs.Ending == NotRun {
		c.Open = c.Theirs.Reason
		return c
	}
	if difference, _ := r.firstDifference(ours, c.Theirs, leeway{}); difference == "" {
		return c // as nearly always, so the leeway is not worked out
	}
	r.With = nil
	t := r.newProgram(file, input)
	c.Open = r.whyOpen(ctx, t, ours)
	if c.Open == "" && c.Theirs.Ending == Hung && isLongRun(ctx, t) {
		c.Open = c.Theirs.Reason + ", but the program does so much that the interpreter may only be slow; raise the time limit"
	}
	if c.Open == "" {
		c.Difference, c.Line = r.firstDifference(ours, c.Theirs, r.leewayOf(ctx, t, ours))
	}
	if ctx.Err() != nil {
		return Comparison{Ours: ours, Theirs: c.Theirs, Open: context.Cause(ctx).Error()}
	}
	return c
}

func (r Runner) firstDifference(ours, theirs Observation, may leeway) (difference string, line int) {
	want, got := splitLines(ours.Stdout), splitLines(theirs.Stdout)
	for i := range want {
		switch {
		case may.lines[i]:
		case i >= len(got):
			return fmt.Sprintf("it should print %s, but %s", visible(want[i]), theirs.howItEnded()), ours.lineThatPrinted(i)
		case may.numbersInText && isSameText(want[i], got[i], r.Chapter):
		case !isSameValue(want[i], got[i], r.Chapter):
			return fmt.Sprintf("it should print %s, but prints %s", visible(want[i]), visible(got[i])), ours.lineThatPrinted(i)
		}
	}
	line = cmp.Or(lineNamedIn(ours.Stderr), lineNamedIn(theirs.Stderr), ours.lineThatPrinted(len(want)-1))
	switch {
	case may.ending:
		return "", 0
	case len(got) > len(want) && !may.wording:
		return fmt.Sprintf("it should print no more, but prints %s", visible(got[len(want)])), line
	case r.endsAlike(ours, theirs, may):
		return "", 0
	default:
		return fmt.Sprintf("%s, where lectern's %s", theirs.howItEnded(), strings.TrimPrefix(ours.howItEnded(), "the ")), line
	}
}

func (o Observation) lineThatPrinted(index int) int {
	if index < 0 || index >= len(o.printedOn) {
		return 0
	}
	return max(o.printedOn[index], 0)
}

// endsAlike leaves the words of static errors alone, since jlox and clox find
// them in different orders. The built-in tests check those.
func (r Runner) endsAlike(ours, theirs Observation, may leeway) bool {
	switch {
	case theirs.Ending != Exited:
		return false
	case r.Lenient:
		return ours.HadError() == theirs.HadError()
	case ours.Status != theirs.Status:
		return false
	case ours.Status != runtimeErrorStatus || may.wording || len(ours.errors) == 0 || ours.errors[0].Book == "":
		return true
	default:
		return firstLine(ours.Stderr) == firstLine(theirs.Stderr) && lineNamedIn(ours.Stderr) == lineNamedIn(theirs.Stderr)
	}
}

func firstLine(text string) string { return text[:source.LineEnd(text, 0)] }

func (o Observation) howItEnded() string {
	switch {
	case o.Ending != Exited:
		return o.Reason
	case !o.HadError():
		return "the run ends with no error"
	case o.Status == runtimeErrorStatus && lineNamedIn(o.Stderr) > 0:
		return fmt.Sprintf("the run ends with `%s` on line %d", visible(firstLine(o.Stderr)), lineNamedIn(o.Stderr))
	case o.Stderr == "":
		return fmt.Sprintf("the run ends with status %d", o.Status)
	default:
		return fmt.Sprintf("the run ends with status %d and `%s`", o.Status, visible(firstLine(o.Stderr)))
	}
}

// Describe returns what a run wrote and how it ended, under a heading.
func (o Observation) Describe(heading string) string {
	ending := fmt.Sprint("exit status ", o.Status)
	if o.Ending != Exited {
		ending = o.Reason
	}
	output := cmp.Or(quoted("\nstandard output:", splitLines(o.Stdout)), "\nno output")
	return heading + strings.ReplaceAll(output+quoted("\nstandard error:", splitLines(o.Stderr))+"\n"+ending, "\n", "\n  ") + "\n"
}

var numberInText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`-?(\d+(\.\d+)?([eE][-+]?\d+)?|nan|NaN|inf|Infinity)`)
})

// isSameText is [isSameValue] for a line such as "[0.5, 2]", which has numbers among other text.
func isSameText(want, got string, chapter book.Chapter) bool {
	number := numberInText()
	return slices.Equal(number.Split(want, -1), number.Split(got, -1)) &&
		slices.EqualFunc(number.FindAllString(want, -1), number.FindAllString(got, -1), func(want, got string) bool {
			return isSameValue(want, got, chapter)
		})
}

// isSameValue allows for the ways in which the book's interpreters write a number:
// clox keeps six digits, and jlox has its own exponents and names. Neither ends one in ".0".
func isSameValue(want, got string, chapter book.Chapter) bool {
	if want == got {
		return true
	}
	wanted, notNumber := strconv.ParseFloat(want, 64)
	value, alsoNot := strconv.ParseFloat(strings.Replace(got, "-nan", "nan", 1), 64)
	if notNumber != nil || alsoNot != nil || strings.HasSuffix(got, ".0") {
		return false
	}
	isEqual := math.Float64bits(wanted) == math.Float64bits(value) || math.IsNaN(wanted) && math.IsNaN(value)
	return isEqual || interpreterOf(chapter) != javaInterpreter && clox.Number(wanted) == got
}
