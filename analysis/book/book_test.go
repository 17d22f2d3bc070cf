package book_test

import (
	"testing"

	"lectern/analysis"
	"lectern/analysis/book"
	"lectern/analysis/lang"
	"lectern/analysis/lox"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

func TestExtensionsAreChallenges(t *testing.T) {
	for text, want := range map[string]bool{
		"class A { m() { if (a) b = \"c\r\nd\"; var e = 1 - 2; } }": false,

		"a, b;": true, "a ? b : c;": true, "a + b;": true, "while (a) break;": true, "fun () {};": true,
		"class A { class m() {} }": true, "class A { m {} }": true, `"${a}";`: true, "const a = 1;": true,
		"switch (a) {}": true, `"\n";`: true, "a % b;": true, "a -= 1;": true, "[];": true, "a[0];": true,
	} {
		tree := analysis.Analyze(lox.Language, source.NewFile("", "// lectern:enable all\n"+text), lang.ParseOptions{}).Tree
		got := false
		tree.Walk(tree.Root, func(n syntax.NodeID) bool {
			got = got || book.FeatureOf(tree, n) == book.Challenges
			return true
		})
		if got != want {
			t.Errorf("%q is among the Challenges: %v", text, got)
		}
	}
}
