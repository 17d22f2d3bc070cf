package ide

import (
	"cmp"

	"lectern/analysis/resolve"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A target is the name under a cursor.
type target struct {
	path path
	// node is a Name, Decl, Property, This or Super.
	node syntax.NodeID
	span source.Span
	// binding is 0 for a Property, and for a name that refers to nothing.
	binding resolve.BindingID
}

// targetAt returns the name that a cursor touches.
func (d document) targetAt(offset int) (target, bool) {
	var found target
	for _, token := range d.tokensAt(offset) {
		p := d.pathTo(token.Span)
		n := p.up(0)
		switch d.tree.Kind(n) {
		case syntax.Name, syntax.Decl, syntax.Property, syntax.This:
			found = target{path: p, node: n, span: d.tree.Span(n), binding: d.Names.Of[n]}
		case syntax.Super:
			if token.Class != syntax.KeywordToken {
				continue
			}
			found = target{path: p, node: n, span: token.Span, binding: d.Names.Of[n]}
		default:
			continue
		}
		// In `x|!y` with a user's operator, the word is the likelier one.
		if token.Class != syntax.OperatorToken {
			break
		}
	}
	if d.isInTemplate(found.path) && d.hasPrivateNamesake(&d.Names.Bindings[found.binding]) {
		found.binding = cmp.Or(d.privateNames()[found.span], found.binding)
	}
	return found, found.node != syntax.None
}

func (d document) isProperty(t target) bool { return d.tree.Kind(t.node) == syntax.Property }

func (d document) isReceiver(t target) bool {
	return d.tree.Kind(t.node) == syntax.This || d.tree.Kind(t.node) == syntax.Super
}
