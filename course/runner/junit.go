package runner

import (
	"encoding/xml"
	"fmt"
	"path/filepath"
	"strings"
	"time"
)

// JUnit returns results as the XML report that CI services read.
func JUnit(results []Result) ([]byte, error) {
	type note struct {
		Message string `xml:"message,attr"`
		Text    string `xml:",chardata"`
	}
	type testCase struct {
		Name    string `xml:"name,attr"`
		Folder  string `xml:"classname,attr"`
		Time    string `xml:"time,attr"`
		Failure *note  `xml:"failure"`
		Skipped *note  `xml:"skipped"`
	}
	type totals struct {
		Name     string `xml:"name,attr"`
		Tests    int    `xml:"tests,attr"`
		Failures int    `xml:"failures,attr"`
		Errors   int    `xml:"errors,attr"`
		Skipped  int    `xml:"skipped,attr"`
		Time     string `xml:"time,attr"`
	}
	var report struct {
		XMLName xml.Name `xml:"testsuites"`
		totals
		Suite struct {
			totals
			Cases []testCase `xml:"testcase"`
		} `xml:"testsuite"`
	}

	var tally Tally
	var elapsed time.Duration
	for _, r := range results {
		c := testCase{Name: filepath.ToSlash(r.Path), Folder: filepath.ToSlash(filepath.Dir(r.Path)), Time: seconds(r.Elapsed)}
		if r.Skipped != "" {
			c.Skipped = &note{Message: "skipped " + r.Skipped}
		} else if r.Failed() {
			headline, _, _ := strings.Cut(r.Problems[0], "\n")
			c.Failure = &note{headline, strings.Join(r.Problems, "\n")}
		}
		report.Suite.Cases = append(report.Suite.Cases, c)
		tally.Add(r)
		elapsed += r.Elapsed
	}
	report.totals = totals{Name: "lectern", Tests: len(results), Failures: tally.Failed, Skipped: tally.Skipped, Time: seconds(elapsed)}
	report.Suite.totals = report.totals
	body, err := xml.MarshalIndent(report, "", "  ")
	return []byte(xml.Header + string(body) + "\n"), err
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.3f", d.Seconds()) }
