package crisp

import (
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// ParseBothWays parses a text with lists left unread, and with each read at once. It returns nils if the text does not balance.
func ParseBothWays(file *source.File) (unread, read *syntax.Tree) {
	parse := func(tokens []token) *syntax.Tree {
		p := newParser(syntax.NewBuilder(file, 0), lang.ParseOptions{Environment: lang.NewEnvironment(Language), Hasty: true}, nil)
		p.readIntact(tokens)
		return p.x.finish(p.items)
	}
	measured, _, state := tokenize(file.Text)
	if !state.whole {
		return nil, nil
	}
	unmeasured, _ := scanAll(file.Text, nil, neverOverruns)
	return parse(measured), parse(unmeasured)
}
