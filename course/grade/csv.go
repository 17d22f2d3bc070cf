package grade

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"

	"lectern/analysis/diag"
)

// CSV returns the marks for a spreadsheet.
func (r *Rubric) CSV(marks []Mark) string {
	heading := []string{"submission", "score", "max_score"}
	for _, chapter := range r.Chapters {
		heading = append(heading, chapterHeading("chapter_", chapter))
	}
	rows, maximum := [][]string{heading}, r.Maximum().Total.String()
	for _, mark := range marks {
		rows = append(rows, slices.Insert(cells(asText(mark.Submission), r.Score(mark)), 2, maximum))
	}
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll(rows) // to a string
	return text.String()
}

// asText puts an apostrophe wherever a spreadsheet could begin to read a name as
// a formula, a number or a truth value. That is also after a `;`, which parts the
// columns in many countries.
func asText(name string) string {
	name = diag.Harmless(name)
	if regexp.MustCompile(`^([^\pL_/\\.]|\.\d|(?i:true|false)$)`).MatchString(name) {
		name = "'" + name
	}
	return regexp.MustCompile(`([;\t])([\s"]*[-=+@])`).ReplaceAllString(name, "$1'$2")
}
