package profile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	pprof "github.com/google/pprof/profile"

	"lectern/analysis/source"
	"lectern/interp/profile"
)

// example has two functions of one name, a recursion, and text that would upset a terminal.
func example() *profile.Profile {
	top := profile.Site{Function: &profile.Function{Name: "(top level)", IsTopLevel: true}, Line: 4}
	outer := &profile.Function{Name: "f", Line: 0}
	inner := &profile.Function{Name: "f", Line: 2}
	sample := func(count int, stack ...profile.Site) profile.Sample {
		return profile.Sample{Stack: append(stack, top), Count: count, Time: time.Duration(count) * time.Millisecond}
	}
	return &profile.Profile{
		File: source.NewFile("a.lox", "fun f() {\n\tprint \"\x1b[2J\";\n  fun f() { return f(); }\n  f(); }\nf();\n"),
		Samples: []profile.Sample{
			sample(800, profile.Site{Function: inner, Line: 2}, profile.Site{Function: inner, Line: 2}, profile.Site{Function: outer, Line: 3}),
			sample(199, profile.Site{Function: outer, Line: 1}),
			sample(1),
		},
	}
}

func TestTable(t *testing.T) {
	const want = `Profile: 1s in 1000 samples

    self   total  line  function
   80.0%   80.0%     3  f
   19.9%   99.9%     1  f
    0.1%  100.0%        (top level)

    self  line  code
   80.0%     3  fun f() { return f(); }
   19.9%     2  print "\x1b[2J";
`
	if got := example().Table(false); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestTableIsShort(t *testing.T) {
	p := &profile.Profile{File: source.NewFile("a.lox", strings.Repeat(strings.Repeat("long ", 100)+"\n", 50))}
	for line := range 50 {
		site := profile.Site{Function: &profile.Function{Name: fmt.Sprint("f", line), Line: line}, Line: line}
		p.Samples = append(p.Samples, profile.Sample{Stack: []profile.Site{site}, Count: 1, Time: time.Millisecond})
	}
	table := p.Table(false)
	for _, want := range []string{"so the shares are rough", "80.0%                (40 other functions)", "80.0%        (40 other lines)"} {
		if !strings.Contains(table, want) {
			t.Errorf("no %q in\n%s", want, table)
		}
	}
	if lines := strings.Split(table, "\n"); len(lines) > 30 || slices.ContainsFunc(lines, func(l string) bool { return len(l) > 80 }) {
		t.Errorf("the table is too large:\n%s", table)
	}
}

func TestPprofReadsTheFile(t *testing.T) {
	read, err := pprof.ParseData(example().Pprof("/course/a.lox"))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, s := range read.Sample {
		text := fmt.Sprint(s.Value)
		for _, location := range s.Location {
			line := location.Line[0]
			text += fmt.Sprintf(" %s@%s:%d", line.Function.Name, line.Function.Filename, line.Line)
		}
		got = append(got, strings.ReplaceAll(text, "/course/a.lox", "a"))
	}
	want := []string{
		"[800 800000000] f:3@a:3 f:3@a:3 f:1@a:4 (top level)@a:5",
		"[199 199000000] f:1@a:2 (top level)@a:5",
		"[1 1000000] (top level)@a:5",
	}
	if !slices.Equal(got, want) || read.SampleType[1].Unit != "nanoseconds" || read.DurationNanos != int64(time.Second) {
		t.Errorf("got %q from\n%v", got, read)
	}
	if _, err := pprof.ParseData((&profile.Profile{}).Pprof("a.lox")); err != nil {
		t.Errorf("without samples: %v", err)
	}
}
