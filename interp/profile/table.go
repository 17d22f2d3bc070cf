package profile

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/fatih/color"

	"lectern/analysis/diag"
)

const (
	// With fewer than leastSamples, a share would be mostly chance. Below
	// steadySamples, it can still be more than ten points off.
	leastSamples  = 10
	steadySamples = 100

	mostRows = 10
	// leastShare is the smallest that is worth a row.
	leastShare = 0.005
	// longestText is how many bytes of a name or a line of code are shown.
	longestText = 60
)

// HasShares reports whether the run had enough samples to say where its time went.
func (p *Profile) HasShares() bool {
	count, _ := p.Total()
	return count >= leastSamples
}

// Table returns the summary that people read.
func (p *Profile) Table(colors diag.Colors) string {
	if !p.HasShares() {
		return "No profile: the run was too short to sample. It needs some hundredths of a second.\n"
	}
	count, sum := p.Total()
	head := fmt.Sprintf("Profile: %v in %s", sum.Round(time.Millisecond), diag.Plural(count, "sample"))
	if count < steadySamples {
		head += ", so the shares are rough"
	}
	digits := max(len("line"), len(strconv.Itoa(p.File.LineCount())))
	bold := func(text string) string { return colors.Paint(text, color.Bold) + "\n" }
	return bold(head) +
		"\n" + bold(fmt.Sprintf("    self   total  %*s  function", digits, "line")) + p.functionRows(digits) +
		"\n" + bold(fmt.Sprintf("    self  %*s  code", digits, "line")) + p.lineRows(digits)
}

func (p *Profile) functionRows(digits int) string {
	var rows rows
	for _, f := range p.ByFunction() {
		line := strconv.Itoa(f.Line + 1)
		if f.IsTopLevel {
			line = ""
		}
		rows.add(f.Self, f.Total >= leastShare, fmt.Sprintf("%s  %*s  %s", percent(f.Total), digits, line, asText(f.Name)))
	}
	return rows.finish("function", len(percent(0))+len("  ")+digits)
}

func (p *Profile) lineRows(digits int) string {
	var rows rows
	for _, l := range p.ByLine() {
		code := strings.TrimSpace(p.File.Slice(p.File.LineSpan(l.Line)))
		rows.add(l.Self, l.Self >= leastShare, fmt.Sprintf("%*d  %s", digits, l.Line+1, asText(code)))
	}
	return rows.finish("line", digits)
}

// rows gathers the first rows of a table, and sums up the others.
type rows struct {
	text          strings.Builder
	shown, others int
	othersShare   float64
}

func (r *rows) add(self float64, isWorthShowing bool, rest string) {
	if isWorthShowing && r.shown < mostRows {
		r.shown++
		fmt.Fprintf(&r.text, "  %s  %s\n", percent(self), rest)
	} else {
		r.others, r.othersShare = r.others+1, r.othersShare+self
	}
}

// finish adds a row for the others, whose middle columns are blank.
func (r *rows) finish(noun string, blank int) string {
	if r.othersShare >= leastShare {
		fmt.Fprintf(&r.text, "  %s  %*s  (%s)\n", percent(r.othersShare), blank, "", diag.Plural(r.others, "other "+noun))
	}
	return r.text.String()
}

func percent(share float64) string { return fmt.Sprintf("%5.1f%%", 100*share) }

// asText makes the user's text short, and harmless to a terminal.
func asText(text string) string {
	return diag.Harmless(diag.Abridge(strings.ReplaceAll(text, "\t", " "), longestText))
}
