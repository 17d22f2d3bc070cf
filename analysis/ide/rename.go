package ide

import (
	"errors"
	"fmt"
	"slices"

	"lectern/analysis"
	"lectern/analysis/infer"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// ErrNothingToRename is the refusal for a place where no name stands.
var ErrNothingToRename = errors.New("there is no name here")

// PrepareRename returns the span of the name at an offset, or the reason why it
// cannot be given any other. Reasons are for the user, with code between backticks.
func PrepareRename(f *analysis.File, offset int) (source.Span, error) {
	r, err := open(f).prepareRename(offset)
	return r.span, err
}

// Rename returns the edits, in order, that give the thing at an offset a new
// name. It refuses, with the reason, if the program would then do anything else
// than show the new name where it prints the function or class.
//
// Since any object may reach any `.name`, a property is renamed in all classes.
func Rename(f *analysis.File, offset int, newName string) ([]source.Edit, error) {
	d := open(f)
	r, err := d.prepareRename(offset)
	if err != nil {
		return nil, err
	}
	if newName == d.Source.Slice(r.span) {
		return nil, nil
	}
	if err := d.checkNewName(r, newName); err != nil {
		return nil, err
	}
	edits := make([]source.Edit, len(r.occurrences))
	for i, occurrence := range r.occurrences {
		edits[i] = source.Edit{Span: occurrence.Span, Text: newName}
	}
	if err := d.checkSameMeaning(edits, newName); err != nil {
		return nil, err
	}
	return edits, nil
}

// A renaming is a name that can be changed, with the places that spell it.
type renaming struct {
	target
	occurrences []Occurrence
}

func (d document) prepareRename(offset int) (renaming, error) {
	t, ok := d.targetAt(offset)
	if !ok || d.isReceiver(t) {
		if keyword, ok := d.hoverKeyword(offset); ok {
			return renaming{}, fmt.Errorf("`%s` is a keyword", keyword.Signature)
		}
		return renaming{}, ErrNothingToRename
	}
	r := renaming{target: t}
	var err error
	if d.isProperty(t) {
		r.occurrences = d.propertyOccurrences(d.tree.Symbol(t.node), nil)
		err = d.checkProperty(t)
	} else {
		r.occurrences = d.bindingOccurrences(t.binding)
		err = d.checkBinding(r)
	}
	if err == nil {
		err = d.checkNoneIsLost(d.Source.Slice(t.span))
	}
	if err != nil {
		return renaming{}, err
	}
	return r, nil
}

func (d document) checkProperty(t target) error {
	members := d.Types().Named(d.tree.Symbol(t.node))
	if len(members) == 0 {
		return fmt.Errorf("nothing in this file defines a property `%s`", d.tree.Name(t.node))
	}
	if slices.ContainsFunc(members, func(m infer.Member) bool { return d.kindOfMember(&m) == Constructor }) {
		return fmt.Errorf("`%s` is the name by which a class finds its initializer", d.tree.Name(t.node))
	}
	return nil
}

func (d document) checkBinding(r renaming) error {
	b, name := &d.Names.Bindings[r.binding], d.Source.Slice(r.span)
	outside := d.Names.Outside[r.binding]
	switch {
	case outside != nil && !d.isDefinedHere(b) && outside.IsPredefined():
		return fmt.Errorf("`%s` belongs to the library", name)
	case !d.isDefinedHere(b):
		return fmt.Errorf("`%s` is not defined in this file", name)
	case !b.IsGlobal():
		return nil
	case outside != nil && !d.Language.Rules.HoistFunctions:
		// Until the file's definition has run, the name is still the library's.
		defined := d.tree.Span(b.Owner)
		if d.functionOf(b) != syntax.None {
			defined.End = defined.Start
		}
		for _, o := range r.occurrences {
			if o.Access != Declares && o.Span.Start < defined.End {
				return fmt.Errorf("`%s` on line %d may still be the library's", name, d.Source.At(o.Span).LineNumber())
			}
		}
	}
	return d.checkNotLookedUp(name)
}

func (d document) checkNewName(r renaming, newName string) error {
	class := d.Language.ClassOf(d.Source.Slice(r.span))
	if d.isProperty(r.target) {
		class = syntax.NameToken // though it may be spelled like a keyword of an extension
	}
	switch keyword := d.Language.Keyword(newName); {
	case keyword != nil && !keyword.Contextual:
		return fmt.Errorf("`%s` is a keyword", newName)
	case d.Language.ClassOf(newName) != class && class == syntax.OperatorToken:
		return fmt.Errorf("`%s` is not an operator character", newName)
	case d.Language.ClassOf(newName) != class:
		return fmt.Errorf("`%s` is not a valid name in %s", newName, d.Language.Title)
	case d.isProperty(r.target):
		return d.checkNoProperty(newName)
	case !d.Names.Bindings[r.binding].IsGlobal():
		return nil
	case d.Environment.Lookup(newName) != nil:
		return fmt.Errorf("the library already has `%s`", newName)
	default:
		return d.checkNotLookedUp(newName)
	}
}

func (d document) checkNoProperty(name string) error {
	for n := range syntax.NodeID(len(d.tree.Nodes)) {
		if d.tree.Kind(n) == syntax.Property && d.tree.Name(n) == name {
			return fmt.Errorf("line %d already has a property `%s`", d.line(n), name)
		}
	}
	return nil
}
