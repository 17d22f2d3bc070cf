package runner

import (
	"testing"

	"lectern/analysis/source"
)

func FuzzBlankingLeavesNoAnswerAndMovesNoLine(f *testing.F) {
	f.Add("// chapter: 10, 24\r\n// hint: See `// x`.\nprint 1; // points: 2 // expect: 1\n\"open // [line 4] Error: a\n// so // expect: // expect: 2")
	f.Fuzz(func(t *testing.T, text string) {
		file := source.NewFile("a.lox", text)
		want := readExpectations(file, "//")
		blanked := source.NewFile("a.lox", want.blanked(text))
		if left := readExpectations(blanked, "//"); !left.isEmpty() || left.hint != "" || blanked.LineCount() != file.LineCount() {
			t.Errorf("got %q", blanked.Text)
		}
	})
}
