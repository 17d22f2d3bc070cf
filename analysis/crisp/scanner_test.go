package crisp

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lectern/analysis/source"
)

// The quick loop for common tokens must read any text as the scanner itself does.
func TestCommonTokensAreScannedAlike(t *testing.T) {
	pieces := []string{
		"(", ")", " ", "\n", "\r", "\t", "\u00a0", "\u2003", "é", "\xff", "a", "t", "true", "f", "#", "#t", "#lang sicp",
		"1", "-", ".", "+", "e", "'", "`", ",", "@", ";", `"`, `\`, "[", "\x01",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var built strings.Builder
		for range random.IntN(12) {
			built.WriteString(pieces[random.IntN(len(pieces))])
		}
		text := built.String()
		var want []token
		for next := tokenAt(text, source.CodeStart(text)); next.kind != tokenEnd; next = tokenAt(text, int(next.span.End)) {
			if next.kind != tokenComment {
				want = append(want, next)
			}
		}
		if got, _ := scanAll(text, nil, neverOverruns); !slices.Equal(got, want) {
			t.Fatalf("%q: got %v, want %v", text, got, want)
		}
	}
}
