package compile

import (
	"lectern/analysis/lang"
	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
)

func (c *compiler) findMacros() {
	c.macros = map[string]bool{}
	for macro := range c.tree.Templates {
		c.macros[c.tree.Name(c.tree.Child(macro, 0))] = true
	}
}

// export ends a declaration that makes, replaces or is replaced by a macro.
// Those take effect as they run, so `eval` and later entries see only the ones that have.
func (c *compiler) export(declaration syntax.NodeID) {
	decl := c.tree.Child(declaration, 0)
	if !c.names.Binding(decl).IsGlobal() {
		return
	}
	name := c.tree.Name(decl)
	if earlier := c.file.Environment.Lookup(name); c.macros[name] || earlier != nil && earlier.Kind == lang.Macro {
		c.add(declaration, bytecode.Instruction{Op: bytecode.Export, N: int32(len(c.unit.Exports))})
		c.unit.Exports = append(c.unit.Exports, c.file.Describe(declaration))
	}
}
