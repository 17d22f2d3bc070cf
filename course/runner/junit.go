package runner

import (
	"encoding/xml"
	"fmt"
	"path/filepath"
	"strings"
	"time"
)

// A JUnit is the XML report that CI services read, with a suite for each chapter.
type JUnit struct {
	XMLName xml.Name `xml:"testsuites"`
	junitTotals
	Suites []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitTotals
	Cases []junitCase `xml:"testcase"`
}

type junitTotals struct {
	Name     string  `xml:"name,attr"`
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Skipped  int     `xml:"skipped,attr"`
	Time     seconds `xml:"time,attr"`
}

type junitCase struct {
	Name    string     `xml:"name,attr"`
	Class   string     `xml:"classname,attr"`
	Time    seconds    `xml:"time,attr"`
	Failure *junitNote `xml:"failure"`
	Skipped *junitNote `xml:"skipped"`
}

type junitNote struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

type seconds time.Duration

func (s seconds) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%.3f", time.Duration(s).Seconds()), nil
}

// Add adds results that are in the order of their chapters. The prefix goes before the names of their suites.
func (j *JUnit) Add(prefix string, results []Result) {
	for i, r := range results {
		if i == 0 || r.Chapter != results[i-1].Chapter {
			j.Suites = append(j.Suites, &junitSuite{junitTotals: junitTotals{Name: prefix + ChapterName(r.Chapter)}})
		}
		suite := j.Suites[len(j.Suites)-1]
		// Some services group by the suite, and others by the class.
		c := junitCase{Name: filepath.ToSlash(r.Path), Class: suite.Name, Time: seconds(r.Elapsed)}
		if r.Skipped != "" {
			c.Skipped = &junitNote{Message: "skipped " + r.Skipped}
		} else if r.Failed() {
			headline, _, _ := strings.Cut(r.Problems[0], "\n")
			c.Failure = &junitNote{headline, r.Explanation()}
		}
		suite.Cases = append(suite.Cases, c)
		suite.count(c)
		j.count(c)
	}
}

func (t *junitTotals) count(c junitCase) {
	t.Tests++
	t.Time += c.Time
	if c.Failure != nil {
		t.Failures++
	}
	if c.Skipped != nil {
		t.Skipped++
	}
}

// Text returns the report as a file's text.
func (j *JUnit) Text() string {
	j.Name = "lectern"
	body, _ := xml.MarshalIndent(j, "", "  ") // every field is of a type that it can write
	return xml.Header + string(body) + "\n"
}
