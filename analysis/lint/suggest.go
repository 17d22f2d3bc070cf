package lint

import (
	"fmt"
	"iter"
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// searchBudget bounds the names that are read for all of a file's suggestions,
// so that many misspellings among many names do not take quadratic time.
const searchBudget = 400_000

// maySearch reports whether the budget allows a search, and charges it.
func (c *checker) maySearch(names int) bool {
	allowed := c.searched < searchBudget
	c.searched += names
	return allowed
}

// nearest is [diag.Nearest] within the budget.
func (c *checker) nearest(name string, candidates iter.Seq[string]) string {
	if !c.maySearch(0) {
		return ""
	}
	return diag.Nearest(name, func(yield func(string) bool) {
		for candidate := range candidates {
			c.searched++
			if candidate != "" && !yield(candidate) {
				return
			}
		}
	})
}

func didYouMean(name string) string { return fmt.Sprintf("did you mean `%s`?", name) }

// visibleNames yields what could stand in place of a Name, innermost first.
func (c *checker) visibleNames(n syntax.NodeID, as role) iter.Seq[string] {
	// A local that has no value yet still hides the outer names that are spelled like it.
	var hidden []string
	around := c.bindingsAround(n)
	for _, b := range around {
		if !b.IsGlobal() && c.isInScope(b, n) && !c.canReplace(b, n) && len(hidden) < diag.MaxShown {
			hidden = append(hidden, c.Tree.Names[b.Name])
		}
	}
	return func(offer func(string) bool) {
		yield := func(name string) bool { return slices.Contains(hidden, name) || offer(name) }
		for _, b := range slices.Backward(around) {
			if c.canReplace(b, n) && (as != asTarget || !b.Is(resolve.Constant)) && !yield(c.Tree.Names[b.Name]) {
				return
			}
		}
		for name := range c.outsideNames() {
			if !yield(name) {
				return
			}
		}
		for _, keyword := range c.Language.Keywords {
			if as == asValue && c.isValueHere(keyword) && !yield(keyword.Word) {
				return
			}
		}
	}
}

// bindingsAround returns the globals, and the locals whose scopes hold a node. The slice is
// valid until the next call. Most bindings are neither, and this quick test halves a search.
func (c *checker) bindingsAround(n syntax.NodeID) []*resolve.Binding {
	bindings := c.Names.Bindings
	if c.scopeSpans == nil {
		c.scopeSpans = make([]source.Span, len(bindings))
		for id := range bindings {
			c.scopeSpans[id] = c.Tree.Span(c.Names.Scopes[bindings[id].Scope].Node)
		}
	}
	around, use := c.around[:0], c.Tree.Span(n)
	for id, scope := range c.scopeSpans {
		if scope.Covers(use) {
			around = append(around, &bindings[id])
		}
	}
	c.around = around
	return around
}

func (c *checker) outsideNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		for global := range c.Environment.Globals() {
			if global.Kind != lang.Macro && !yield(global.Name) {
				return
			}
		}
	}
}

func (c *checker) keyword(word string) lang.Keyword {
	if keyword := c.Language.Keyword(word); keyword != nil {
		return *keyword
	}
	return lang.Keyword{}
}

// isValueHere reports whether a keyword is an expression by itself at this point.
func (c *checker) isValueHere(keyword lang.Keyword) bool {
	return keyword.IsValue && (keyword.Places&lang.InMethod == 0 || c.method != syntax.None)
}
