package source_test

import (
	"strings"
	"testing"

	"lectern/analysis/source"
)

func TestColumnsOnALongLine(t *testing.T) {
	first, line := strings.Repeat("é", 201)+"\n", strings.Repeat("a日🦉\xb5\xe6é", 200)
	file := source.NewFile("", first+line)
	for _, unit := range []source.Unit{source.Bytes, source.CodePoints, source.UTF16} {
		for offset := range len(line) + 1 {
			want := source.Position{Line: 1, Column: unit.Count(line[:offset])}
			if got := file.Position(len(first)+offset, unit); got != want {
				t.Fatalf("unit %d, offset %d: got %v, want %v", unit, offset, got, want)
			}
		}
	}
}

func TestOffsetsOnALongLine(t *testing.T) {
	first, line := strings.Repeat("é", 201)+"\n", strings.Repeat("a日🦉\xb5\xe6é", 200)
	file := source.NewFile("", first+line+"\n"+first+first)
	for _, unit := range []source.Unit{source.Bytes, source.CodePoints, source.UTF16} {
		for offset := range line {
			if got := file.Offset(source.Position{Line: 1, Column: unit.Count(line[:offset])}, unit); got != len(first)+offset {
				t.Fatalf("unit %d: got offset %d, want %d", unit, got, len(first)+offset)
			}
		}
		if got := file.Offset(source.Position{Line: 1, Column: 1 << 30}, unit); got != len(first+line) {
			t.Fatalf("unit %d: a column past the line's end gave offset %d", unit, got)
		}
	}
}
