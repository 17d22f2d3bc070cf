package lint

import (
	"fmt"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

func (c *checker) checkUnused() {
	t := c.Tree
	for i := range c.Names.Bindings {
		b := &c.Names.Bindings[i]
		if b.Reads > 0 || b.IsGlobal() || b.Decl == syntax.None || !c.mustBeUsed(b) {
			continue
		}
		name := t.Name(b.Decl)
		d := diag.Diagnostic{
			Code:        codeUnusedVariable,
			Message:     fmt.Sprintf("the %s `%s` is never used", b.Kind, name),
			Help:        "remove it, or start its name with `_` to show that this is meant",
			Unnecessary: true,
		}
		if b.Kind == lang.Parameter {
			d.Code = codeUnusedParameter
		}
		if b.Is(resolve.Assigned) {
			d.Message = fmt.Sprintf("the %s `%s` is assigned but never read", b.Kind, name)
		} else {
			d.Fixes = c.fixesForUnused(b)
		}
		c.warn(t.Span(b.Decl), d)
	}
}

// mustBeUsed reports whether the author was free to leave a local out.
func (c *checker) mustBeUsed(b *resolve.Binding) bool {
	t := c.Tree
	scope := c.Names.Scopes[b.Scope].Node
	if strings.HasPrefix(t.Name(b.Decl), "_") || c.isInBrokenText(b.Decl) || t.Has(b.Decl, syntax.Generated) || t.Has(scope, syntax.Damaged) {
		return false
	}
	if b.Kind != lang.Parameter {
		return t.Kind(scope) != syntax.Repeat
	}
	switch t.Kind(b.Owner) {
	case syntax.Extern, syntax.Macro:
		return false
	case syntax.Function:
		return t.Nodes[b.Owner].Value == 0 // a binary operator has two, needed or not
	case syntax.Method:
		// Methods that share a name are called alike.
		return t.Op(b.Owner) == syntax.Initializer || len(c.Types.Named(t.Symbol(t.Child(b.Owner, 0)))) <= 1
	default:
		return true
	}
}

func (c *checker) fixesForUnused(b *resolve.Binding) (fixes []diag.Fix) {
	t := c.Tree
	if c.underscored == nil {
		c.underscored = map[string]bool{}
		for _, name := range t.Names {
			if rest, found := strings.CutPrefix(name, "_"); found {
				c.underscored[rest] = true
			}
		}
	}
	if name := t.Name(b.Decl); !c.underscored[name] {
		fixes = append(fixes, diag.Respell(t.Span(b.Decl), "_"+name))
	}
	if c.isRemovable(b) {
		fixes = append(fixes, c.removal(fmt.Sprintf("Remove the %s", b.Kind), t.Span(b.Owner)))
	}
	return fixes
}

// isRemovable reports whether a local is declared by a whole statement that has no effect.
func (c *checker) isRemovable(b *resolve.Binding) bool {
	t, scope := c.Tree, c.Names.Scopes[b.Scope]
	// A function's block shares the scope of its parameters.
	inFunctionBlock := scope.Node == scope.Function && t.Kind(t.Child(scope.Function, 2)) == syntax.Block
	if b.Kind == lang.Parameter || t.Kind(scope.Node) != syntax.Block && !inFunctionBlock {
		return false
	}
	return b.Kind != lang.Variable || t.Kind(t.Child(b.Owner, 1)).IsLeaf()
}
