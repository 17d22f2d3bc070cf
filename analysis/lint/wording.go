package lint

import (
	"fmt"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/infer"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// noun names a type within a sentence: "a number", "an instance of `Point` or nil".
func (c *checker) noun(t infer.Type) string {
	var nouns []string
	for kinds, word := range c.Language.TypeWords(t.Kinds) {
		if kinds == lang.InstanceType && t.Decl != syntax.None {
			word += fmt.Sprintf(" of `%s`", c.nameOf(t.Decl))
		}
		switch {
		case word == "nil":
		case kinds == lang.NilType:
			word = "the " + word
		case strings.ContainsAny(word[:1], "aeiou"):
			word = "an " + word
		default:
			word = "a " + word
		}
		nouns = append(nouns, word)
	}
	return strings.Join(nouns, " or ")
}

// nameOf returns the name that a declaration declares.
func (c *checker) nameOf(declaration syntax.NodeID) string {
	return c.Tree.Name(c.Tree.Child(declaration, 0))
}

// lastName returns the Name or the Property with which an expression ends, or else the expression.
func (c *checker) lastName(n syntax.NodeID) syntax.NodeID {
	if kind := c.Tree.Kind(n); kind == syntax.Get || kind == syntax.Super {
		return c.Tree.Child(n, 1)
	}
	return n
}

// subject names an expression within a sentence.
func (c *checker) subject(n syntax.NodeID) string {
	if name := c.lastName(n); c.Tree.Kind(name) != syntax.Quoted && c.Tree.Name(name) != "" {
		return "`" + c.Tree.Name(name) + "`"
	}
	return "this"
}

// describe says what an expression is: "`x` is a string".
func (c *checker) describe(n syntax.NodeID) string {
	return c.subject(n) + " is " + c.noun(c.Types.Of(n))
}

// sourceOf points at the declaration that an expression's type comes from, if there is one.
func (c *checker) sourceOf(n syntax.NodeID) []diag.Label {
	t := c.Tree
	n = t.Unwrap(n)
	switch t.Kind(n) {
	case syntax.Name:
		if b := c.Names.Binding(n); b != nil && b.Decl != syntax.None {
			return c.label(b.Decl, "declared here")
		}
	case syntax.Call:
		if function := c.Types.Of(t.Child(n, 0)).Decl; t.Kind(function) == syntax.Function || t.Kind(function) == syntax.Method {
			return c.label(t.Child(function, 0), "this always returns %s", c.noun(c.Types.Of(n)))
		}
	default:
	}
	return nil
}

func (c *checker) removal(title string, span source.Span) diag.Fix {
	return diag.Removal(title, c.Tree.File.At(span))
}
