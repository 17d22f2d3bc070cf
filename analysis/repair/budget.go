package repair

import "lectern/analysis/lang"

const (
	// baseBudget is the bytes that any file's trials may parse. A larger file may
	// parse its own length besides, so recovery stays linear in the size of the text.
	baseBudget = 2 << 20
	// overhead is how many bytes could be parsed in the time that starting a trial takes.
	overhead = 32
)

// A Budget is how many more bytes the recovery of one file may parse. Once it is
// spent, a parser reports each error where it stops, and looks for no repair.
type Budget struct {
	bytes int
	whole *Budget // that this one is a share of, if any
}

// NewBudget returns the budget for a text. A hasty parse has none.
func NewBudget(text string, options lang.ParseOptions) *Budget {
	if options.Hasty {
		return &Budget{}
	}
	return &Budget{bytes: baseBudget + len(text)}
}

// Spend pays for one reading of this many bytes.
func (b *Budget) Spend(bytes int) {
	for ; b != nil; b = b.whole {
		b.bytes -= overhead + bytes
	}
}

// IsSpent reports whether nothing is left.
func (b *Budget) IsSpent() bool { return b.bytes <= 0 }

// Share returns a budget that may spend at most this many of b's bytes, so that
// one search cannot use up what the others need.
func (b *Budget) Share(bytes int) *Budget { return &Budget{min(bytes, b.bytes), b} }
