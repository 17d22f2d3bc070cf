package ide

import (
	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A Description says what a name or keyword is.
type Description struct {
	Kind Kind
	// Signature is code: a function's or class's head, or else the name.
	Signature string
	// Detail is the kind in words, such as "local variable" or "library function".
	Detail string
	// Type is what it holds or returns, in words, or empty if that is not known.
	Type string
	// Doc is plain text, in which the library's and the keywords' have code between backticks.
	Doc string
}

// A HoverInfo describes the word under a cursor.
type HoverInfo struct {
	Description
	Span source.Span
	// Global is the word's name if it is a global variable, whose value a run may have left.
	Global string
}

// Hover describes the name or keyword at an offset.
func Hover(f *analysis.File, offset int) (HoverInfo, bool) {
	d := open(f)
	t, ok := d.targetAt(offset)
	if !ok || t.binding == 0 || d.Names.IsUndefined(t.binding) || d.Names.Bindings[t.binding].Kind == lang.Receiver {
		return HoverInfo{}, false
	}
	info := HoverInfo{Description: d.describeBinding(t.binding), Span: t.span}
	if b := &d.Names.Bindings[t.binding]; b.IsGlobal() && b.Kind == lang.Variable {
		info.Global = d.tree.Names[b.Name]
	}
	return info, true
}

func (d document) describeBinding(id resolve.BindingID) Description {
	b := &d.Names.Bindings[id]
	kind := kindOfName(b.Kind)
	description := Description{Kind: kind, Signature: d.tree.Names[b.Name], Detail: kind.String()}
	global := d.Names.Outside[id]
	if b.Decl != syntax.None && b.Kind != lang.Parameter {
		global = d.Describe(b.Owner)
	}
	if global != nil {
		description.Doc = global.Doc
		if kind == Function || kind == Macro {
			description.Signature = d.Language.Signature(global)
		}
	}
	return description
}
