package ide

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"
)

// A Fit says how well a name fits what was typed, in any letter case. Greater is better.
type Fit uint8

// The fits.
const (
	NoFit        Fit = iota
	ScatteredFit     // the name has the letters in order
	PrefixFit
	ExactFit
)

func fit(typed, name string) Fit {
	best := PrefixFit
	for _, want := range typed {
		for {
			if name == "" {
				return NoFit
			}
			got, size := utf8.DecodeRuneInString(name)
			name = name[size:]
			if got == want || unicode.ToLower(got) == unicode.ToLower(want) {
				break
			}
			best = ScatteredFit
		}
	}
	if best == PrefixFit && name == "" {
		return ExactFit
	}
	return best
}

// A Match is a symbol that a search found.
type Match struct {
	*Symbol
	// Container is the name of the symbol that holds it, if any.
	Container string
	// Fit orders the matches of several files.
	Fit Fit
}

// MatchSymbols searches an outline at every depth, and returns the best fits
// first. The empty query matches everything.
func MatchSymbols(outline []Symbol, query string) []Match {
	matches := appendMatches(nil, outline, "", query)
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.Fit, a.Fit) })
	return matches
}

func appendMatches(matches []Match, symbols []Symbol, container, query string) []Match {
	for i := range symbols {
		symbol := &symbols[i]
		if quality := fit(query, symbol.Name); quality != NoFit {
			matches = append(matches, Match{symbol, container, quality})
		}
		matches = appendMatches(matches, symbol.Children, symbol.Name, query)
	}
	return matches
}
