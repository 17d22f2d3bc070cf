package ide

import (
	"fmt"
	"slices"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// checkSameMeaning analyses the edited text and compares it with the original, so it
// needs no copy of the rules for scopes, operators and macros. Renaming b to a in
//
//	var a = 1; { var b = 2; print a; }
//
// gives a tree of the same shape, but the last name has another declaration, so it is refused.
func (d document) checkSameMeaning(edits []source.Edit, newName string) error {
	edited := source.NewFile(d.Source.Name, source.Apply(d.Source.Text, edits))
	after := open(analysis.Analyze(d.Language, edited, lang.ParseOptions{Environment: d.Environment}))

	if added := addedError(d.Errors, after.Errors); added != nil {
		return fmt.Errorf("that would give an error on line %d: %s", added.LineNumber(), added.Message)
	}
	c := comparison{before: d, after: after, newName: newName, twins: make([]syntax.NodeID, len(d.tree.Nodes))}
	if err := c.pair(d.tree.Root, after.tree.Root); err != nil {
		return err
	}
	return c.checkBindings()
}

// addedError returns the first of the later errors that is not among the earlier ones.
func addedError(before, after []diag.Diagnostic) *diag.Diagnostic {
	for i := range after {
		if i >= len(before) || before[i].Code != after[i].Code || before[i].LineNumber() != after[i].LineNumber() {
			return &after[i]
		}
	}
	return nil
}

// A comparison is of a file before and after a rename.
type comparison struct {
	before, after document
	newName       string
	// twins holds, for each node before, the node in its place after.
	twins []syntax.NodeID
}

// pair checks that two trees have one shape and hold the same data.
func (c comparison) pair(n, twin syntax.NodeID) error {
	t, u := c.before.tree, c.after.tree
	if t.Kind(n) != u.Kind(twin) || t.Op(n) != u.Op(twin) || len(t.Children(n)) != len(u.Children(twin)) {
		return fmt.Errorf("`%s` would change how line %d is read", c.newName, c.before.line(n))
	}
	if t.Kind(n) == syntax.Quoted && t.Name(n) != u.Name(twin) {
		return fmt.Errorf("line %d also uses `%s` as data, which would change", c.before.line(n), t.Name(n))
	}
	c.twins[n] = twin
	for i, child := range t.Children(n) {
		if err := c.pair(child, u.Child(twin, i)); err != nil {
			return err
		}
	}
	return nil
}

// checkBindings checks that each name has kept its declaration.
func (c comparison) checkBindings() error {
	private := c.before.privateNames()
	for i, twin := range c.twins {
		n := syntax.NodeID(i)
		declaration := c.after.declarationOf(twin)
		if twin != syntax.None && c.twins[c.before.declarationOf(n)] != declaration && private[c.before.tree.Span(n)] == 0 {
			return c.captureError(n, declaration)
		}
	}
	return nil
}

// declarationOf returns the Decl that a node refers to, or None.
func (d document) declarationOf(n syntax.NodeID) syntax.NodeID {
	return d.Names.Bindings[d.Names.Of[n]].Decl
}

// captureError explains that a node before would refer to another Decl after.
func (c comparison) captureError(n, declaration syntax.NodeID) error {
	name, line := c.before.tree.Name(n), c.before.line(n)
	renamed := name != c.after.tree.Name(c.twins[n])
	switch isDecl := c.before.tree.Kind(n) == syntax.Decl; {
	case declaration == syntax.None:
		return fmt.Errorf("`%s` on line %d would no longer refer to its declaration", name, line)
	case isDecl && renamed:
		return fmt.Errorf("`%s` is already declared on line %d", c.newName, c.after.line(declaration))
	case isDecl:
		return fmt.Errorf("`%s` is already declared on line %d", c.newName, line)
	case renamed:
		return fmt.Errorf("`%s` on line %d would be captured by the `%s` declared on line %d", name, line, c.newName, c.after.line(declaration))
	default:
		return fmt.Errorf("the new name would capture the `%s` on line %d", c.newName, line)
	}
}

// checkNoneIsLost refuses if the parser skipped a word that is spelled like the
// renamed one, since nothing says whether it is the same.
func (d document) checkNoneIsLost(word string) error {
	if !d.tree.Has(d.tree.Root, syntax.Damaged) {
		return nil
	}
	known := map[source.Span]bool{}
	d.tree.Walk(d.tree.Root, func(n syntax.NodeID) bool {
		if l := d.written(n); d.tree.Symbol(n) != 0 && l.File == d.Source && d.Source.Slice(l.Span) == word {
			known[l.Span] = true
		}
		return true
	})
	for token := range d.tokensFrom(0) {
		if token.Class == syntax.NameToken && d.Source.Slice(token.Span) == word && !known[token.Span] {
			return fmt.Errorf("the `%s` on line %d is not understood: fix the syntax errors first", word, d.Source.At(token.Span).LineNumber())
		}
	}
	return nil
}

// checkNotLookedUp refuses to rename a global that code made at run time may
// name, by its old or its new spelling.
func (d document) checkNotLookedUp(names ...string) error {
	var evaluator, symbolMaker string
	for _, global := range d.Names.Outside {
		if global.Evaluates {
			evaluator = max(evaluator, global.Name)
		} else if global.Yields == lang.SymbolType {
			symbolMaker = max(symbolMaker, global.Name)
		}
	}
	if evaluator == "" {
		return nil
	}
	if symbolMaker != "" {
		return fmt.Errorf("the program uses `%s` and `%s`, so it may look up any global by name", evaluator, symbolMaker)
	}
	for n := range syntax.NodeID(len(d.tree.Nodes)) {
		if d.tree.Kind(n) == syntax.Quoted && slices.Contains(names, d.tree.Name(n)) {
			return fmt.Errorf("`%s` is quoted on line %d, and `%s` may look it up", d.tree.Name(n), d.line(n), evaluator)
		}
	}
	return nil
}

// line returns the line of a node as people count them.
func (d document) line(n syntax.NodeID) int { return d.tree.Location(n).LineNumber() }
