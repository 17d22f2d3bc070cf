package runner

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/fatih/color"

	"lectern/analysis/book"
	"lectern/analysis/diag"
)

// A Count is a number of passed and of failed tests.
type Count struct{ Passed, Failed int }

// Score returns "N passed, N failed".
func (c Count) Score() string { return fmt.Sprintf("%d passed, %d failed", c.Passed, c.Failed) }

// A Tally counts results.
type Tally struct {
	Count
	Skipped int
	// OnlyWording counts the failures that a lenient runner would pass.
	OnlyWording int

	reasons      map[string]int
	chapters     map[book.Chapter]Count
	endings      [NotRun + 1]int
	leftChildren int
}

// Add counts a result.
func (t *Tally) Add(r Result) {
	if t.reasons == nil {
		t.reasons, t.chapters = map[string]int{}, map[book.Chapter]Count{}
	}
	if r.Skipped != "" {
		t.reasons[r.Skipped]++
		t.Skipped++
		return
	}
	chapter := t.chapters[r.Chapter]
	if r.Failed() {
		t.Failed++
		chapter.Failed++
	} else {
		t.Passed++
		chapter.Passed++
	}
	t.chapters[r.Chapter] = chapter
	t.endings[r.Ending]++
	if r.OnlyWording {
		t.OnlyWording++
	}
	if r.LeftChildren {
		t.leftChildren++
	}
}

// ChapterName returns the heading of a chapter's tests.
func ChapterName(c book.Chapter) string {
	if c == 0 {
		return "other tests"
	}
	return fmt.Sprintf("chapter %d, %s", c, c.Title())
}

// ByChapter returns a line for each chapter that has a failure.
func (t *Tally) ByChapter() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, chapter := range slices.Sorted(maps.Keys(t.chapters)) {
		if count := t.chapters[chapter]; count.Failed > 0 {
			fmt.Fprintf(table, "  %s\t%d of %d failed\n", ChapterName(chapter), count.Failed, count.Passed+count.Failed)
		}
	}
	_ = table.Flush() // to a string
	return text.String()
}

// Findings says what went wrong apart from wrong answers, as in "crashed on 2
// tests; hung on 1 test". It returns "" if nothing did.
func (t *Tally) Findings() string {
	var findings []string
	note := func(what string, count int) {
		if count > 0 {
			findings = append(findings, what+" "+diag.Plural(count, "test"))
		}
	}
	note("crashed on", t.endings[Crashed])
	note("hung on", t.endings[Hung])
	note("flooded its output on", t.endings[Flooded])
	note("left processes running after", t.leftChildren)
	note("was not run on", t.endings[NotRun])
	return strings.Join(findings, "; ")
}

// Text returns the lines that end a report. The last is the score.
func (t *Tally) Text(colors diag.Colors) string {
	var text string
	if findings := t.Findings(); findings != "" {
		text = "The interpreter " + findings + ".\n"
	}
	if t.Skipped > 0 {
		var counts []string
		for _, reason := range slices.Sorted(maps.Keys(t.reasons)) {
			counts = append(counts, fmt.Sprintf("%d %s", t.reasons[reason], reason))
		}
		text += fmt.Sprintf("%d skipped: %s\n", t.Skipped, strings.Join(counts, ", "))
	}
	tint := color.FgGreen
	if t.Failed > 0 {
		tint = color.FgRed
	}
	return text + colors.Paint(t.Score(), tint, color.Bold) + "\n"
}
