package lang

import "lectern/analysis/syntax"

// Declared returns what a declaration, Method, Lambda or NamedLet says of itself, but for its documentation.
func Declared(t *syntax.Tree, declaration syntax.NodeID) *Global {
	name := t.Child(declaration, 0)
	g := &Global{Name: t.Name(name), Origin: FromProgram, Declared: t.Location(name), Extern: t.Kind(declaration) == syntax.Extern}
	switch t.Kind(declaration) {
	case syntax.Var:
		g.Kind, g.Constant = Variable, t.Op(declaration) == syntax.Const
	case syntax.Class:
		g.Kind = Class
	case syntax.NamedLet:
		_, vars, _ := t.Let(declaration)
		for _, v := range vars {
			g.Parameters = append(g.Parameters, t.Name(t.Child(v, 0)))
		}
	case syntax.Macro:
		g.Kind, g.Template = Macro, t.Templates[declaration]
		fallthrough
	default:
		_, parameters, _ := t.Function(declaration)
		for _, parameter := range parameters {
			g.Parameters = append(g.Parameters, t.Name(parameter))
		}
		g.Variadic, g.Precedence = t.IsVariadic(declaration), int(t.Nodes[declaration].Value)
	}
	return g
}
