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

// checkSameMeaning analyses the edited text and compares it with the original.
// So the scope rules, the operators and the macros are asked, not imitated.
func (d document) checkSameMeaning(edits []source.Edit, newName string) error {
	edited := source.NewFile(d.Source.Name, source.Apply(d.Source.Text, edits))
	after := open(analysis.Analyze(d.Language, edited, lang.ParseOptions{Environment: d.Environment}))

	if added := addedError(d.Errors, after.Errors); added != nil {
		return fmt.Errorf("that would give an error on line %d: %s", lineOf(added.Location), added.Message)
	}
	return d.compare(d.tree.Root, after, after.tree.Root, newName)
}

// addedError returns the first of the later errors that is not among the earlier ones.
func addedError(before, after []diag.Diagnostic) *diag.Diagnostic {
	for i := range after {
		if i >= len(before) || before[i].Code != after[i].Code || lineOf(before[i].Location) != lineOf(after[i].Location) {
			return &after[i]
		}
	}
	return nil
}

// compare checks that node n of the document means what node m of the other does.
func (d document) compare(n syntax.NodeID, other document, m syntax.NodeID, newName string) error {
	children, otherChildren := d.tree.Children(n), other.tree.Children(m)
	// A parser numbers the nodes of two texts of one shape alike.
	if d.tree.Kind(n) != other.tree.Kind(m) || d.tree.Op(n) != other.tree.Op(m) || len(children) != len(otherChildren) {
		return fmt.Errorf("`%s` would change how line %d is read", newName, d.line(n))
	}
	if d.tree.Kind(n) == syntax.Quoted && d.tree.Name(n) != other.tree.Name(m) {
		return fmt.Errorf("line %d also uses `%s` as data, which would change", d.line(n), d.tree.Name(n))
	}
	if was, is := d.declarationOf(n), other.declarationOf(m); was != is {
		return d.captureError(n, is, newName)
	}
	for i, child := range children {
		if err := d.compare(child, other, otherChildren[i], newName); err != nil {
			return err
		}
	}
	return nil
}

// declarationOf returns the Decl that a node refers to, or None.
func (d document) declarationOf(n syntax.NodeID) syntax.NodeID {
	return d.Names.Bindings[d.Names.Of[n]].Decl
}

func (d document) captureError(n, captor syntax.NodeID, newName string) error {
	switch {
	case captor == syntax.None || int(captor) >= len(d.tree.Nodes):
		return fmt.Errorf("`%s` on line %d would no longer refer to its declaration", d.tree.Name(n), d.line(n))
	case d.tree.Kind(n) == syntax.Decl:
		other := n
		if d.tree.Name(n) != newName {
			other = captor
		}
		return fmt.Errorf("`%s` is already declared on line %d", newName, d.line(other))
	case d.tree.Name(n) == newName:
		return fmt.Errorf("the new name would capture the `%s` on line %d", newName, d.line(n))
	default:
		return fmt.Errorf("`%s` on line %d would be captured by the `%s` declared on line %d",
			d.tree.Name(n), d.line(n), newName, d.line(captor))
	}
}

// checkNoneIsLost refuses if the parser skipped a word that is spelled like the
// renamed one, since nothing says whether it is the same.
func (d document) checkNoneIsLost(word string) error {
	if !d.tree.Has(d.tree.Root, syntax.Damaged) {
		return nil
	}
	for token := range d.tokensFrom(0) {
		if d.Source.Slice(token.Span) != word {
			continue
		}
		if n := d.pathTo(token.Span).up(0); d.tree.Symbol(n) == 0 && d.tree.Has(n, syntax.Damaged) {
			return fmt.Errorf("line %d has `%s` in code with a syntax error: fix that first", lineOf(d.Source.At(token.Span)), word)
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
func (d document) line(n syntax.NodeID) int { return lineOf(d.tree.Location(n)) }

func lineOf(l source.Location) int { return l.File.Line(int(l.Span.Start)) + 1 }
