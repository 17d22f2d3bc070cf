package native_test

import (
	"strings"
	"testing"

	"lectern/analysis/lox"
	"lectern/interp/engine"
)

// The lengths cross each boundary of a word, and the one at which a result becomes a rope.
func TestJoinsOfEveryLength(t *testing.T) {
	needMachineCode(t)
	const text = `
		fun repeat(piece, count) {
			var text = "";
			for (var i = 0; i < count; i = i + 1) text = text + piece;
			return text;
		}
		for (var m = 0; m < 110; m = m + 1) {
			for (var n = 0; n < 20; n = n + 1) {
				var left = repeat("a", m);
				if (n == 9) print left; // which flattens a rope
				print "<" + (left + repeat("é", n)) + "|" + repeat("xyz", 3 * n) + " ends in a literal";
			}
		}`
	var want strings.Builder
	for m := range 110 {
		for n := range 20 {
			left := strings.Repeat("a", m)
			if n == 9 {
				want.WriteString(left + "\n")
			}
			want.WriteString("<" + left + strings.Repeat("é", n) + "|" + strings.Repeat("xyz", 3*n) + " ends in a literal\n")
		}
	}
	for _, mode := range repeatableModes {
		got, statistics := compare(t, engine.Options{Language: lox.Language}, text, mode)
		if got.output != want.String() || statistics.Compiled == 0 {
			t.Errorf("%v: the output is wrong, or nothing was compiled: %+v", mode, statistics)
		}
	}
}
