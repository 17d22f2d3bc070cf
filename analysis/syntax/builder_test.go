package syntax_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

func newBuilder() *syntax.Builder { return syntax.NewBuilder(source.NewFile("", ""), 0) }

func TestDecimalsKeepTheirValues(t *testing.T) {
	b := newBuilder()
	for _, digits := range []string{"0", "007", "999999999", "1000000000", "4294967297", "1.5", ".5", strings.Repeat("9", 400)} {
		want, _ := strconv.ParseFloat(digits, 64)
		if got := b.Number(b.AddDecimal(source.Span{}, digits)); got != want {
			t.Errorf("%.20s: got %v, want %v", digits, got, want)
		}
	}
}

func TestEachNameHasOneSymbol(t *testing.T) {
	b := newBuilder()
	for range 2 {
		for i := range 10_000 {
			name := fmt.Sprint("name", i)
			if symbol := b.Intern(name); int(symbol) != i+1 || b.Names[symbol] != name {
				t.Fatalf("%s: got the symbol %d", name, symbol)
			}
		}
	}
}

func TestOnlyAChainIsTooDeep(t *testing.T) {
	const limit = syntax.MaxDepth + 4*syntax.MaxNesting
	b := newBuilder()
	chain := func(height int) (n syntax.NodeID) {
		for range height {
			n = b.Add(syntax.Node{Kind: syntax.Group}, n)
		}
		return n
	}
	start := b.Checkpoint()
	chain(limit - 1)
	b.Rewind(start) // the heights of these must not count for the nodes that take their place
	top := b.Add(syntax.Node{Kind: syntax.List}, chain(300), chain(limit-1), chain(300))
	if b.TooDeep() {
		t.Fatal("a tree at the limit is refused")
	}
	if over := b.Add(syntax.Node{Kind: syntax.Group}, top); !b.TooDeep() || b.Kind(over) != syntax.Error || len(b.Children(over)) > 0 {
		t.Errorf("past the limit, got a %v with the children %v", b.Kind(over), b.Children(over))
	}
}

func TestNamesThatDifferInOneByteHaveTwoSymbols(t *testing.T) {
	b, seen := newBuilder(), map[syntax.Symbol]string{}
	for length := 1; length <= 20; length++ {
		for at := range length {
			for _, other := range []string{"\x00", "b", "\xff"} {
				name := strings.Repeat("a", at) + other + strings.Repeat("a", length-at-1)
				if found := b.Find(name); found != 0 {
					t.Fatalf("%q is taken for %q", name, seen[found])
				}
				seen[b.Intern(name)] = name
			}
		}
	}
	for symbol, name := range seen {
		if found := b.Find(name); found != symbol {
			t.Errorf("%q: got the symbol %d, want %d", name, found, symbol)
		}
	}
}

func TestAnAdoptedChainKeepsItsHeight(t *testing.T) {
	b, other := newBuilder(), newBuilder()
	b.Add(syntax.Node{Kind: syntax.Nil})
	top := syntax.None
	for range syntax.MaxDepth + 4*syntax.MaxNesting {
		top = other.Add(syntax.Node{Kind: syntax.Group}, top)
	}
	adopted, _ := b.Adopt(other, []syntax.NodeID{top})
	if b.Add(syntax.Node{Kind: syntax.Group}, adopted...); !b.TooDeep() {
		t.Error("one more level is not too deep")
	}
}
