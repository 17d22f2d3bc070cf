package syntax

// Extend returns a builder that adds nodes to a tree which nothing shares yet, so
// that a host can wrap the parser's items in others. The new nodes cannot be names.
func Extend(t *Tree) *Builder { return &Builder{Tree: t} }
