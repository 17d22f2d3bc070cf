package ide

import (
	"lectern/analysis/infer"
	"lectern/analysis/lang"
	"lectern/analysis/resolve"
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
	// Predefined means that it belongs to the library or the host.
	Predefined bool
}

const constant = "constant"

// declaredAt returns a copy of a binding that points at its last declaration above an
// offset. The resolver's points at the first, so they differ after `var a; fun a() {}`.
func (d document) declaredAt(id resolve.BindingID, offset int32) *resolve.Binding {
	b := d.Names.Bindings[id]
	if b.Decl == syntax.None || !b.Is(resolve.Assigned) {
		return &b
	}
	d.tree.Definitions(d.Names.Scopes[b.Scope].Node, func(declaration syntax.NodeID) {
		name, value := d.tree.Pair(declaration)
		inOwnValue := d.tree.Kind(declaration) == syntax.Var && d.tree.Kind(value) != syntax.Lambda &&
			d.tree.Span(value).Touches(int(offset))
		if d.Names.Of[name] == id && d.tree.Span(name).Start <= offset && !inOwnValue {
			b.Decl, b.Owner, b.Kind = name, declaration, lang.Declared(d.Tree, declaration).Kind
		}
	})
	return &b
}

func (d document) describeBinding(id resolve.BindingID, b *resolve.Binding) Description {
	if outside := d.Names.Outside[id]; outside != nil && !d.isDefinedHere(b) {
		return d.describeGlobal(outside)
	}
	name, types := d.tree.Names[b.Name], d.Types()
	description := Description{Kind: d.kindOf(b), Signature: name}
	description.Detail = description.Kind.String()
	if b.Decl != syntax.None && b.Kind != lang.Parameter {
		description.Doc = d.Doc(b.Owner)
	}
	switch function := d.functionOf(b); {
	case function != syntax.None:
		description.Signature = d.signature(name, function)
		if description.Doc == "" {
			description.Doc = d.Doc(function)
		}
		if b.Kind != lang.Macro {
			description.Type = types.Describe(types.ResultOf(function))
		}
	case b.Kind == lang.Class:
		description.Signature = d.classHead(b.Owner)
	default:
		description.Type = types.Describe(types.OfBinding(id))
		if b.Is(resolve.Constant) {
			description.Detail = constant
		}
		if b.Kind == lang.Variable && b.IsGlobal() {
			description.Detail = "global " + description.Detail
		} else if b.Kind == lang.Variable {
			description.Detail = "local " + description.Detail
		}
	}
	return description
}

// isDefinedHere reports whether the file has more for a binding than an Extern.
func (d document) isDefinedHere(b *resolve.Binding) bool {
	return b.Decl != syntax.None && d.tree.Kind(b.Owner) != syntax.Extern
}

// functionOf returns the node that has the parameters of a binding that is
// declared as a function or macro, or None.
func (d document) functionOf(b *resolve.Binding) syntax.NodeID {
	switch {
	case b.Kind == lang.Function || b.Kind == lang.Macro:
		return b.Owner
	case b.Kind == lang.Variable && d.tree.Kind(d.tree.Child(b.Owner, 1)) == syntax.Lambda:
		return d.tree.Child(b.Owner, 1)
	default:
		return syntax.None
	}
}

func (d document) kindOf(b *resolve.Binding) Kind {
	switch {
	case b.Kind == lang.Variable && d.functionOf(b) != syntax.None:
		return Function
	case b.Kind == lang.Function && d.isOperator(b.Decl):
		return Operator
	default:
		return kindOfName(b.Kind)
	}
}

// isOperator reports whether a name is written as only its last character.
func (d document) isOperator(name syntax.NodeID) bool {
	return d.isWritten(name) && d.tree.Span(name).Len() < len(d.tree.Name(name))
}

func (d document) describeGlobal(g *lang.Global) Description {
	description := Description{Kind: kindOfName(g.Kind), Signature: g.Name, Doc: g.Doc, Predefined: g.IsPredefined()}
	if description.Kind == Function || description.Kind == Macro {
		description.Signature = d.Language.Signature(g)
	}
	description.Detail = description.Kind.String()
	if g.Constant {
		description.Detail = constant
	}
	if g.IsPredefined() {
		description.Detail = "library " + description.Detail
	}
	if g.Yields != 0 {
		description.Type = d.Types().Describe(infer.Type{Kinds: g.Yields})
	}
	return description
}

func (d document) describeMember(m *infer.Member) Description {
	types := d.Types()
	description := Description{Kind: d.kindOfMember(m), Signature: d.qualifiedName(m), Doc: d.Doc(m.Definition)}
	description.Detail = description.Kind.String()
	if m.IsMethod {
		description.Signature = d.signature(description.Signature, m.Definition)
		description.Type = types.Describe(types.ResultOf(m.Definition))
	}
	if d.tree.Op(m.Definition) == syntax.Getter {
		description.Detail = "getter"
	}
	if m.Class != nil && m.Class.IsMeta {
		description.Detail = "static " + description.Detail
	}
	return description
}

func (d document) kindOfMember(m *infer.Member) Kind {
	if m.IsMethod {
		return d.kindOfMethod(m.Definition)
	}
	return Field
}

func (d document) kindOfMethod(method syntax.NodeID) Kind {
	switch d.tree.Op(method) {
	case syntax.Initializer:
		return Constructor
	case syntax.Getter:
		return Field // it is used as one
	default:
		return Method
	}
}

func (d document) qualifiedName(m *infer.Member) string {
	if m.Class == nil {
		return d.tree.Name(m.Name)
	}
	return d.declaredName(m.Class.Node) + "." + d.tree.Name(m.Name)
}

func (d document) declaredName(declaration syntax.NodeID) string {
	return d.tree.Name(d.tree.Child(declaration, 0))
}

// signature writes the head of a function under a name.
func (d document) signature(name string, function syntax.NodeID) string {
	if d.tree.Op(function) == syntax.Getter {
		return name
	}
	g := lang.Declared(d.Tree, function)
	g.Name = name
	return d.Language.Signature(g)
}

// classHead returns a class's text up to its methods, on one line.
func (d document) classHead(class syntax.NodeID) string {
	return d.Language.ClassHead(d.declaredName(class), d.tree.Name(d.tree.Child(class, 1)))
}

func describeKeyword(keyword *lang.Keyword) Description {
	return Description{Kind: Keyword, Signature: keyword.Word, Detail: Keyword.String(), Doc: keyword.Doc}
}
