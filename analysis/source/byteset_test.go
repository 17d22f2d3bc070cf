package source_test

import (
	"strings"
	"testing"

	"lectern/analysis/source"
)

func TestByteSetFindsTheFirstMember(t *testing.T) {
	set := source.NewByteSet("{}")
	for gap := range 20 {
		for rest := range 20 {
			text := "{" + strings.Repeat("é", gap)[:gap] + "}" + strings.Repeat("a", rest)
			if got := set.Index(text, 1); got != 1+gap {
				t.Errorf("%q: got %d, want %d", text, got, 1+gap)
			}
			if got := set.Index(text, 2+gap); got != len(text) {
				t.Errorf("%q: got %d after the last, want its length", text, got)
			}
		}
	}
}
