package analysis

import (
	"slices"
	"sort"
	"strings"

	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// Export adds the file's top-level declarations to an environment, for the
// entries that follow it.
func (f *File) Export(env *lang.Environment) { f.ExportExcept(env, nil) }

// ExportExcept is [File.Export] for all but the declarations of some names.
func (f *File) ExportExcept(env *lang.Environment, names map[string]bool) {
	f.Tree.Definitions(f.Tree.Root, func(declaration syntax.NodeID) {
		global := f.Describe(declaration)
		if names[global.Name] {
			return
		}
		if earlier := env.Lookup(global.Name); earlier != nil && f.Tree.Kind(declaration) == syntax.Extern {
			if earlier.Origin == lang.FromProgram {
				return // it says nothing new
			}
			global.Doc = earlier.Doc
		}
		env.Define(global)
	})
}

// Getters returns the names that the file declares as getters.
func (f *File) Getters() map[string]bool {
	if !f.Language.Rules.Getters {
		return nil
	}
	t, names := f.Tree, map[string]bool{}
	for n := range syntax.NodeID(len(t.Nodes)) {
		if t.Op(n) == syntax.Getter {
			names[t.Name(t.Child(n, 0))] = true
		}
	}
	return names
}

// Describe returns what a declaration, Method, Lambda or NamedLet says of itself.
func (f *File) Describe(declaration syntax.NodeID) *lang.Global {
	g := lang.Declared(f.Tree, declaration)
	g.Doc = f.Doc(declaration)
	return g
}

// Doc returns a declaration's documentation string, or else the comments that
// stand on lines of their own directly above it.
func (f *File) Doc(declaration syntax.NodeID) string {
	if doc, ok := f.Tree.Docs[declaration]; ok {
		return doc
	}
	text, comments := f.Source.Text, f.Tree.Comments
	below := f.Tree.Span(declaration).Start
	var lines []string
	for i := sort.Search(len(comments), func(i int) bool { return comments[i].Start >= below }) - 1; i >= 0; i-- {
		comment := comments[i]
		gap := strings.TrimRight(text[comment.End:below], " \t")
		if gap != "\n" && gap != "\r\n" && gap != "\r" || !f.Source.StartsLine(comment.Start) {
			break
		}
		if f.Language.IsEnableComment(f.Source, comment) {
			break
		}
		lines = append(lines, f.commentText(comment))
		below = comment.Start
	}
	slices.Reverse(lines)
	return strings.Join(lines, "\n")
}

// commentText returns a comment without its marks, also the `*` that may start each line of a block comment.
func (f *File) commentText(comment source.Span) string {
	text := f.Source.Slice(comment)
	inner, isBlock := strings.CutPrefix(text, "/*")
	if !isBlock {
		return strings.TrimPrefix(strings.TrimLeft(text, f.Language.LineComment), " ")
	}
	var lines []string
	for line := range strings.Lines(source.NormalizeNewlines(strings.TrimSuffix(inner, "*/"))) {
		lines = append(lines, strings.Trim(line, "* \t\n"))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
