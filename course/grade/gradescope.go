package grade

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"lectern/analysis/diag"
	"lectern/course/runner"
)

// gradescopeResults is the results.json of Gradescope's autograder specification.
type gradescopeResults struct {
	Score  Points `json:"score"`
	Output string `json:"output"`
	// With these three as "text", nothing that a submission printed is taken for HTML.
	OutputFormat     string           `json:"output_format"`
	TestOutputFormat string           `json:"test_output_format"`
	TestNameFormat   string           `json:"test_name_format"`
	Tests            []gradescopeTest `json:"tests"`
}

type gradescopeTest struct {
	Name     string   `json:"name"`
	Score    Points   `json:"score"`
	MaxScore Points   `json:"max_score"`
	Status   string   `json:"status"`
	Output   string   `json:"output,omitempty"`
	Tags     []string `json:"tags"`
}

// Gradescope returns a mark in that service's format, which the student will see.
// Unless the tests are public, a failure shows only its hint: the test's code and
// what the interpreter printed would both give the answers away.
func (r *Rubric) Gradescope(mark Mark, arePublic bool) string {
	score, maximum := r.Score(mark), r.Maximum()
	var summary strings.Builder
	if mark.Reason != "" {
		summary.WriteString(diag.HarmlessLines(mark.Reason) + "\n\n")
	}
	for i, chapter := range r.Chapters {
		fmt.Fprintf(&summary, "%s: %v of %v\n", runner.ChapterName(chapter), score.ByChapter[i], maximum.ByChapter[i])
	}
	results := gradescopeResults{Score: score.Total, Output: summary.String(), OutputFormat: "text", TestOutputFormat: "text", TestNameFormat: "text"}
	for _, result := range mark.Results {
		points := r.points[result.Test]
		test := gradescopeTest{
			Name: filepath.ToSlash(result.Path), Score: points, MaxScore: points, Status: "passed",
			Tags: []string{runner.ChapterName(result.Chapter)},
		}
		if result.Failed() {
			test.Score, test.Status, test.Output = 0, "failed", result.Summary()
			if arePublic {
				test.Output = result.Explanation()
			}
		}
		results.Tests = append(results.Tests, test)
	}
	text, _ := json.MarshalIndent(results, "", "  ") // every field is of a type that it can write
	return string(text) + "\n"
}
