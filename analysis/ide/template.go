package ide

import (
	"lectern/analysis/resolve"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A macro's template is data, so the resolver takes each name in it for a global
// or a parameter. Only the macro's expansions show which names the template binds. In
//
//	(defmacro swap (a b) `(let ((old ,a)) (set! ,a ,b) (set! ,b old)))
//
// `old` is private: each expansion has a new local for it, apart from any global `old`.

// privateNames maps the places in the file's templates that name a template's own
// local to that local in the first expansion.
func (d document) privateNames() map[source.Span]resolve.BindingID {
	private := map[source.Span]resolve.BindingID{}
	for _, made := range d.tree.Origins {
		id, origin := d.Names.Of[made.Node], made.At
		if b := &d.Names.Bindings[id]; origin.File == d.Source && !b.IsGlobal() && !d.isWritten(b.Decl) {
			if first := private[origin.Span]; first == 0 || id < first {
				private[origin.Span] = id
			}
		}
	}
	return private
}

// isInTemplate reports whether a path ends at a name that a template mentions.
func (d document) isInTemplate(p path) bool {
	return d.tree.Kind(p.up(2)) == syntax.Macro && d.tree.Kind(p.up(0)) == syntax.Name
}

// hasPrivateNamesake reports whether a template binds a local that is spelled like a binding.
func (d document) hasPrivateNamesake(b *resolve.Binding) bool {
	if len(d.tree.Origins) == 0 {
		return false
	}
	for symbol, name := range d.tree.Names {
		if syntax.Symbol(symbol) != b.Name && name == d.tree.Names[b.Name] {
			return true
		}
	}
	return false
}
