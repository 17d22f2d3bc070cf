package view

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/resolve"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A scope is a scope of the resolver's, with the names that it binds.
type scope struct {
	ID     resolve.ScopeID  `json:"id"`
	Parent *resolve.ScopeID `json:"parent"`
	Kind   string           `json:"kind"`
	Name   string           `json:"name,omitempty"`
	diag.Extent
	Bindings []binding `json:"bindings"`

	depth int
	span  source.Span
}

type binding struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	// Declared is nil for a name of the library, or one that nothing defines.
	Declared  *diag.Extent `json:"declared"`
	Undefined bool         `json:"undefined"`
	Assigned  bool         `json:"assigned"`
	Captured  bool         `json:"captured"`
	Uses      []use        `json:"uses"`

	span *source.Span // that of Declared
}

type use struct {
	diag.Extent
	// Distance counts the scopes between the use and its binding. It is nil for a global.
	Distance *int `json:"distance"`

	span source.Span
}

// scopesOf returns the scopes in the order in which they open.
func scopesOf(file *analysis.File) []scope {
	t, names := file.Tree, file.Names
	scopes := make([]scope, len(names.Scopes))
	scopes[0] = scope{Kind: "global", Extent: extentOf(file, t.Span(t.Root)), Bindings: []binding{}, span: t.Span(t.Root)}
	for id := 1; id < len(scopes); id++ {
		s := &names.Scopes[id]
		scopes[id] = scope{
			ID: resolve.ScopeID(id), Parent: &s.Parent, Kind: strings.ToLower(t.Kind(s.Node).String()),
			Name: t.Name(ownName(t, s.Node)), Extent: extentOf(file, t.Span(s.Node)),
			Bindings: []binding{}, depth: scopes[s.Parent].depth + 1, span: t.Span(s.Node),
		}
	}
	uses := usesOf(file, scopes)
	for id := resolve.BindingID(1); int(id) < len(names.Bindings); id++ {
		b := &names.Bindings[id]
		shown := binding{
			Name: t.Names[b.Name], Kind: b.Kind.String(), Uses: append([]use{}, uses[id]...),
			Undefined: names.IsUndefined(id), Assigned: b.Is(resolve.Assigned), Captured: b.Is(resolve.Captured),
		}
		if declaration := cmp.Or(b.Decl, b.Owner); declaration != syntax.None {
			shown.Declared, shown.span = new(extentOf(file, t.Span(declaration))), new(t.Span(declaration))
		}
		if b.Name == 0 && t.Kind(b.Owner) == syntax.Class {
			shown.Name = "super"
		} else if b.Name == 0 {
			shown.Name = "this"
		}
		scopes[b.Scope].Bindings = append(scopes[b.Scope].Bindings, shown)
	}
	return scopes
}

// ownName returns the name of a function or a class, and None for other nodes.
func ownName(t *syntax.Tree, n syntax.NodeID) syntax.NodeID {
	if name := t.Child(n, 0); t.Kind(name) == syntax.Decl || t.Kind(name) == syntax.Property {
		return name
	}
	return syntax.None
}

// usesOf returns the uses of each binding, by BindingID.
func usesOf(file *analysis.File, scopes []scope) [][]use {
	t, names := file.Tree, file.Names
	uses := make([][]use, len(names.Bindings))
	entered := make([]*scope, len(t.Nodes)) // for the nodes at which the scope changes
	for id, s := range names.Scopes {
		entered[s.Node] = &scopes[id]
		for _, part := range partsOutside(t, s.Node) {
			entered[part] = cmp.Or(entered[part], &scopes[s.Parent])
		}
	}
	var visit func(n syntax.NodeID, depth int)
	visit = func(n syntax.NodeID, depth int) {
		if entered[n] != nil {
			depth = entered[n].depth
		}
		isUse := slices.Contains([]syntax.Kind{syntax.Name, syntax.This, syntax.Super}, t.Kind(n))
		if b := names.Binding(n); isUse && b != nil && !t.Has(n, syntax.Generated) {
			u := use{Extent: extentOf(file, t.Span(n)), span: t.Span(n)}
			if !b.IsGlobal() {
				u.Distance = new(depth - scopes[b.Scope].depth)
			}
			uses[names.Of[n]] = append(uses[names.Of[n]], u)
		}
		for _, child := range t.Children(n) {
			visit(child, depth)
		}
	}
	visit(t.Root, 0)
	return uses
}

// partsOutside returns the parts of a node that are not in the scope it opens.
func partsOutside(t *syntax.Tree, n syntax.NodeID) []syntax.NodeID {
	switch kind := t.Kind(n); {
	case kind == syntax.Class:
		return t.Children(n)[1:2]
	case kind == syntax.Repeat:
		return t.Children(n)[:1]
	case kind == syntax.NamedLet, kind == syntax.Let && t.Op(n) != syntax.InOrder:
		_, vars, _ := t.Let(n)
		return vars
	default:
		return nil
	}
}

func jsonScopes(out *bufio.Writer, file *analysis.File) error {
	for _, s := range scopesOf(file) {
		out.WriteString(diag.JSONLine(s))
	}
	return nil
}

func prettyScopes(out *bufio.Writer, file *analysis.File) error {
	for _, s := range scopesOf(file) {
		indent := strings.Repeat("  ", min(s.depth, deepestIndent))
		fmt.Fprintf(out, "%-8s %sscope: %s\n", s.Start(), indent, strings.TrimSpace(s.Kind+" "+diag.Harmless(s.Name)))
		for _, b := range s.Bindings {
			var start string
			if b.Declared != nil {
				start = b.Declared.Start()
			}
			fmt.Fprintf(out, "%-8s %s  %s: %s\n", start, indent, diag.Harmless(b.Name), b.describe())
		}
	}
	return nil
}

func (b binding) facts() string {
	facts := b.Kind
	if b.Undefined {
		facts = "undefined"
	} else if b.Declared == nil {
		facts = "predefined " + b.Kind
	}
	if b.Assigned {
		facts += ", assigned"
	}
	if b.Captured {
		facts += ", captured"
	}
	return facts
}

func (b binding) describe() string {
	if len(b.Uses) == 0 {
		return b.facts() + "; not used"
	}
	uses := make([]string, len(b.Uses))
	for i, u := range b.Uses {
		uses[i] = u.Start()
		if up := u.scopesUp(); up != "" {
			uses[i] += " (" + up + ")"
		}
	}
	return b.facts() + "; used at " + strings.Join(uses, ", ")
}

// scopesUp returns a use's distance in words, unless it has none to speak of.
func (u use) scopesUp() string {
	if u.Distance == nil || *u.Distance <= 0 {
		return ""
	}
	return fmt.Sprintf("%d up", *u.Distance)
}
