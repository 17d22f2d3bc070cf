package project

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/lox"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/internal/parallel"
)

// TestsAnError reports whether a program is a test that expects to fail. It says
// nothing of the dialect: `"a" + 1` is there to be refused, and not to be joined.
func TestsAnError(program *source.File) bool {
	return slices.ContainsFunc([]string{"// expect runtime error:", "// expect error:", "// Error at ", "] Error"}, func(words string) bool {
		return strings.Contains(program.Text, words)
	})
}

// Propose returns the text of the settings that some Lox programs need.
func Propose(ctx context.Context, programs []*source.File) string {
	var used, hinted lang.ExtensionSet
	for sets := range parallel.Map(ctx, programs, func(_ context.Context, file *source.File) (sets [2]lang.ExtensionSet) {
		sets[0], sets[1] = analysis.ExtensionsOf(lox.Language, file)
		return sets
	}) {
		used, hinted = used|sets[0], hinted|sets[1]
	}
	dialect, counts, isUsers := lox.Language.With(used), map[string][]int{}, map[string]bool{}
	for calls := range parallel.Map(ctx, programs, func(_ context.Context, file *source.File) []call {
		return callsOfNatives(analysis.Analyze(dialect, file, lang.ParseOptions{}))
	}) {
		for _, c := range calls {
			counts[c.name] = append(counts[c.name], c.arguments)
			isUsers[c.name] = isUsers[c.name] || !c.fitsLibrary
		}
	}
	var natives []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		if isUsers[name] {
			natives = append(natives, headOf(name, counts[name]))
		}
	}

	text := "# The Lox that the programs in and below this folder are in.\n[lox]\n" + list("enable", lox.Language.ExtensionNames(used))
	for extension := range lox.Language.ExtensionsIn(hinted &^ used) {
		text += fmt.Sprintf("# Some strings may be meant for %q, as in %s. It would change them, so it is left off.\n", extension.Name, extension.Example)
	}
	if len(natives) > 0 {
		text += "# Your interpreter's own: the editor knows them, and lectern's run stops at one.\n" + list("natives", natives)
	}
	return text
}

type call struct {
	name      string
	arguments int
	// fitsLibrary means that the file's dialect has a function of this name that takes so many.
	fitsLibrary bool
}

// callsOfNatives returns the calls of names that neither the book nor any scope
// of a file declares, but for those that look misspelt.
func callsOfNatives(file *analysis.File) (calls []call) {
	t, names := file.Tree, file.Names
	misspelt := map[source.Span]bool{}
	for _, d := range file.Diagnostics() {
		misspelt[d.Span] = d.Code == diag.UnboundName && len(d.Fixes) > 0 && d.Extension == ""
	}
	declared := map[syntax.Symbol]bool{}
	for _, b := range names.Bindings {
		declared[b.Name] = declared[b.Name] || b.Decl != syntax.None
	}
	t.Walk(t.Root, func(n syntax.NodeID) bool {
		callee := t.Child(n, 0)
		if t.Kind(n) != syntax.Call || t.Kind(callee) != syntax.Name || t.Has(n, syntax.Damaged) {
			return true
		}
		name := t.Name(callee)
		if !declared[t.Symbol(callee)] && name != "clock" && !misspelt[t.Span(callee)] {
			arguments, own := len(t.Children(n))-1, file.Language.InLibrary(name)
			calls = append(calls, call{name, arguments, own != nil && own.Accepts(arguments)})
		}
		return true
	})
	return calls
}

// headOf writes a native's head from the numbers of arguments that it is called with.
func headOf(name string, counts []int) string {
	var parameters []string
	for i := range slices.Min(counts) {
		parameters = append(parameters, fmt.Sprint("x", i+1))
	}
	if slices.Max(counts) > len(parameters) {
		parameters = append(parameters, anyMore)
	}
	return name + "(" + strings.Join(parameters, ", ") + ")"
}

// list writes a key and its strings, on one line if they fit.
func list(key string, items []string) string {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = strconv.Quote(item)
	}
	const width = 100
	if line := key + " = [" + strings.Join(quoted, ", ") + "]\n"; len(line) <= width {
		return line
	}
	return key + " = [\n  " + strings.Join(quoted, ",\n  ") + ",\n]\n"
}
