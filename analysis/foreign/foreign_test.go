package foreign_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/kaleidoscope"
	"lectern/analysis/lox"
	"lectern/analysis/source"
)

// Each construct ends at the `»`.
func TestExtents(t *testing.T) {
	for _, c := range []struct {
		extent func(string) int
		marked string
	}{
		{foreign.BlockComment, "/* a */» b */"},
		{foreign.BlockComment, "/* a /* b */ c */» d"},
		{foreign.BlockComment, "/* a /* b */» c"},
		{foreign.BlockComment, "#| a #| b |# |#» c"},
		{foreign.BlockComment, "/*/ never\nclosed»"},
		{foreign.Quoted, "'a \"b\"'» + 'c'"},
		{foreign.Quoted, "“it's”» b"},
		{foreign.Quoted, "»'a\nb'"},
		{foreign.Bracketed, "[[1], \"]\", // ]\n 2]»[0]"},
		{foreign.Bracketed, "»[1, 2"},
		{foreign.RestOfLine, "# a»\r\nb"},
	} {
		before, after, _ := strings.Cut(c.marked, "»")
		if got := c.extent(before + after); got != len(before) {
			t.Errorf("%q has the length %d, want %d", c.marked, got, len(before))
		}
	}
}

func TestEachConstructIsOneErrorWithOneFix(t *testing.T) {
	table := foreign.Table{
		{Role: foreign.Syntax, Written: []string{"&&"}, Meant: "and", Certain: true},
		{Role: foreign.Syntax, Written: []string{"&", "%"}},
		{Role: foreign.Syntax, Written: []string{"let"}, Meant: "var"},
		{Written: []string{"a"}, Meant: "b"},
	}
	file := source.NewFile("", "let letter = a && b % c && d & e")
	var uses []diag.Diagnostic
	for offset := range file.Text {
		if offset > 0 && file.Text[offset-1] != ' ' {
			continue
		}
		for use := range table.At(file, int32(offset), "") {
			uses = append(uses, use.Diagnostic("Toy", func(span source.Span, text string) source.Edit { return source.Edit{Span: span, Text: text} }))
		}
	}
	errors := foreign.Tally(uses)
	var got []string
	for _, d := range errors {
		got = append(got, d.Message)
	}
	want := []string{"Toy writes `let` as `var`", "Toy writes `&&` as `and` (and in 1 more place)", "Toy has no `%`", "Toy has no `&`"}
	if !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	fix := errors[1].Fixes[0]
	if fixed := source.Apply(file.Text, fix.Edits); fixed != "let letter = a and b % c and d & e" || !fix.Safe || errors[0].Fixes[0].Safe {
		t.Errorf("the fix gives %q, and only it should be safe: %v", fixed, errors)
	}
}

// A pattern is compiled only when a text first needs it, which is too late to learn that it is wrong.
func TestEveryPatternCompiles(t *testing.T) {
	for _, row := range slices.Concat(lox.Language.Foreign, kaleidoscope.Language.Foreign) {
		if _, err := regexp.Compile(row.Pattern); err != nil {
			t.Error(err)
		}
	}
}
