package grade

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"lectern/analysis/book"
	"lectern/course/runner"
)

// Points are counted in thousandths, so that sums such as 0.1 + 0.2 are exact.
type Points int64

const onePoint Points = 1000

// mostPoints is how many whole points one test may be worth.
const mostPoints = 1_000_000

func (p Points) String() string {
	return strconv.FormatFloat(float64(p)/float64(onePoint), 'f', -1, 64)
}

// MarshalJSON writes points as a number.
func (p Points) MarshalJSON() ([]byte, error) { return []byte(p.String()), nil }

// A Rubric is the tests that count, and what each is worth.
type Rubric struct {
	// Tests are in the order of their Chapters.
	Tests    []*runner.Test
	Chapters []book.Chapter
	points   map[*runner.Test]Points
}

// NewRubric leaves out the tests that are skipped. It refuses one that has a
// mistake, which every student would fail.
func NewRubric(tests []*runner.Test) (*Rubric, error) {
	r := &Rubric{points: map[*runner.Test]Points{}}
	for _, test := range tests {
		if test.Skipped != "" {
			continue
		}
		if len(test.Mistakes) > 0 {
			return nil, fmt.Errorf("the test %s cannot be used: %s", test.Path, test.Mistakes[0])
		}
		points, err := parsePoints(test.Points())
		if err != nil {
			return nil, fmt.Errorf("the test %s cannot be used: %w", test.Path, err)
		}
		r.Tests, r.Chapters, r.points[test] = append(r.Tests, test), append(r.Chapters, test.Chapter), points
	}
	if len(r.Tests) == 0 {
		return nil, errors.New("there is no test to grade by: none was found, or all were skipped")
	}
	r.Chapters = slices.Compact(r.Chapters)
	return r, nil
}

func parsePoints(text string) (Points, error) {
	if text == "" {
		return onePoint, nil
	}
	number, err := strconv.ParseFloat(text, 64)
	if isInRange := number >= 0 && number <= mostPoints; err != nil || !isInRange {
		return 0, fmt.Errorf("`points: %s` should be a number from 0 to %d, such as 2 or 0.5", text, mostPoints)
	}
	return Points(math.Round(number * float64(onePoint))), nil
}

// A Score is a number of points in all, and for each of a rubric's chapters.
type Score struct {
	Total     Points
	ByChapter []Points
}

// Maximum returns the score of a submission that passes every test.
func (r *Rubric) Maximum() Score { return r.sum(r.Tests) }

// Score returns what a mark is worth.
func (r *Rubric) Score(mark Mark) Score {
	var passed []*runner.Test
	for _, result := range mark.Results {
		if !result.Failed() {
			passed = append(passed, result.Test)
		}
	}
	return r.sum(passed)
}

func (r *Rubric) sum(tests []*runner.Test) Score {
	score := Score{ByChapter: make([]Points, len(r.Chapters))}
	for _, test := range tests {
		score.Total += r.points[test]
		score.ByChapter[slices.Index(r.Chapters, test.Chapter)] += r.points[test]
	}
	return score
}
