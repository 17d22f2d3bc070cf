package analysis

import (
	"slices"
	"strings"

	"lectern/analysis/lang"
	"lectern/analysis/layout"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A line that is being typed gets its indentation from the formatter. That needs
// a whole program, so the line's item is cut off at the line and finished with
// the language's fillers. To indent the third line of
//
//	fun f(a) {
//	  if (a)
//
// the formatter is asked where it would put the `x` of `fun f(a) { if (a) x; }`.

// Tabs are an editor's settings for indentation.
type Tabs struct {
	Width int
	Used  bool // to indent with, in place of spaces
}

// Indentation returns the columns by which a line, from 0, should be indented.
// It fails inside a string, and after a syntax error in the same item.
func (f *File) Indentation(line int, tabs Tabs) (columns int, ok bool) {
	span := f.Source.LineSpan(line)
	indent, ok := f.newIndenter(span.Start, tabs).indent(f.Source.Text, span)
	return indent.Columns, ok
}

// Reindent returns the edits to make after a key was typed on a line: one that
// starts the line, or one that may show that the line belongs further out.
func (f *File) Reindent(line int, isNew bool, tabs Tabs) (edits []source.Edit) {
	text, span := f.Source.Text, f.Source.LineSpan(line)
	typed := span
	if isNew {
		typed = f.Source.LineSpan(max(line-1, 0))
	}
	in := f.newIndenter(typed.Start, tabs)
	if columns, misplaced := in.correction(text, typed); misplaced {
		edits = in.edit(text, typed, columns)
	}
	if !isNew || line == 0 {
		return edits
	}
	corrected := source.Apply(text, edits)
	shift := int32(len(corrected) - len(text))
	if indent, ok := in.indent(corrected, source.Span{Start: span.Start + shift, End: span.End + shift}); ok {
		edits = append(edits, in.edit(text, span, indent.Columns)...)
	}
	return edits
}

// An indenter indents the lines of one top-level item.
type indenter struct {
	language *lang.Language
	widths   layout.Widths
	usesTabs bool
	// start is that of the item's first line. The text before it is left out,
	// but for the macros and operators in prelude, which change how code reads.
	start   int32
	prelude string
}

func (f *File) newIndenter(lineStart int32, tabs Tabs) *indenter {
	in := &indenter{language: f.Language, widths: layout.Widths{Tab: max(tabs.Width, 1)}, usesTabs: tabs.Used}
	t, text := f.Tree, f.Source.Text
	in.widths.Step = in.stepOf(f.Source, lineStart)

	// Recovery may have ended an item early, so one inside brackets counts only at the margin.
	items, depth := t.Children(t.Root), 0
	for token := range f.Language.Scan(text[:lineStart]) {
		for len(items) > 0 && t.Span(items[0]).Start < token.Span.Start {
			items = items[1:]
		}
		if len(items) > 0 && t.Span(items[0]).Start == token.Span.Start && f.Source.StartsLine(token.Span.Start) {
			line := f.Source.LineSpan(f.Source.Line(int(token.Span.Start)))
			if depth == 0 || line.Start == token.Span.Start {
				in.start, depth = line.Start, 0
			}
		}
		switch token.Class {
		case syntax.OpenToken:
			depth++
		case syntax.CloseToken:
			depth = max(depth-1, 0)
		}
	}

	var prelude strings.Builder
	for _, item := range t.Children(t.Root) {
		if t.Span(item).End <= in.start && !t.Has(item, syntax.Damaged) && f.addsSyntax(item) {
			prelude.WriteString(f.Source.Slice(t.Span(item)) + f.Language.ItemSeparator + "\n")
		}
	}
	in.prelude = prelude.String()
	return in
}

// addsSyntax reports whether an item is a macro, or an operator, whose name is more than its spelling.
func (f *File) addsSyntax(item syntax.NodeID) bool {
	t, name := f.Tree, f.Tree.Child(item, 0)
	return t.Kind(item) == syntax.Macro || t.Kind(name) == syntax.Decl && t.Name(name) != f.Source.Slice(t.Span(name))
}

// stepOf returns how far a text indents its first block, so that a file in
// another style than ours stays in one style.
func (in *indenter) stepOf(file *source.File, end int32) int {
	text := file.Text[:end]
	if !strings.Contains(text, "{") {
		text = "" // to scan it would find nothing
	}
	var previous syntax.Token
	for token := range in.language.Scan(text) {
		if text[previous.Span.Start:previous.Span.End] == "{" && token.Class != syntax.CloseToken && file.StartsLine(token.Span.Start) {
			if step := in.columnsAt(text, token.Span.Start) - in.columnsAt(text, previous.Span.Start); step > 0 {
				return step
			}
		}
		previous = token
	}
	if in.usesTabs {
		return in.widths.Tab
	}
	return layout.Step
}

// columnsAt returns the indentation that the line around an offset has.
func (in *indenter) columnsAt(text string, offset int32) int {
	return in.widths.Columns(source.LeadingSpace(text[strings.LastIndexAny(text[:offset], "\r\n")+1:]))
}

// correction says whether a line that has been typed should move. It does if it is
// blank, if its first word belongs elsewhere than a statement would, as `else` and `}`
// do, or if it only follows the line above. Any other indentation is taken to be meant.
func (in *indenter) correction(text string, line source.Span) (columns int, misplaced bool) {
	indent, ok := in.indent(text, line)
	if strings.TrimSpace(text[line.Start:line.End]) == "" {
		return 0, ok
	}
	if !ok || !indent.Planned || indent.Columns == in.columnsAt(text, line.Start) {
		return 0, false
	}
	above := int32(len(strings.TrimRight(text[:line.Start], " \t\r\n")))
	if above > 0 && in.columnsAt(text, above) == in.columnsAt(text, line.Start) {
		return indent.Columns, true
	}
	whenEmpty, _ := in.indent(text, source.Span{Start: line.Start, End: line.Start})
	return indent.Columns, indent.Columns != whenEmpty.Columns
}

func (in *indenter) edit(text string, line source.Span, columns int) []source.Edit {
	space := strings.Repeat(" ", columns)
	if in.usesTabs {
		space = strings.Repeat("\t", columns/in.widths.Tab) + space[:columns%in.widths.Tab]
	}
	old := source.LeadingSpace(text[line.Start:line.End])
	if old == space {
		return nil
	}
	return []source.Edit{{Span: source.Span{Start: line.Start, End: line.Start + int32(len(old))}, Text: space}}
}

// indent goes by all of a line if it can, else by its first token, else by what could stand there.
func (in *indenter) indent(text string, line source.Span) (layout.Indent, bool) {
	above := in.prelude + text[in.start:line.Start]
	code := strings.TrimLeft(text[line.Start:line.End], " \t")
	var first syntax.Token
	for first = range in.language.Scan(above + code + "\n") {
		if int(first.Span.End) > len(above) {
			break
		}
	}
	if int(first.Span.Start) < len(above) && int(first.Span.End) > len(above) {
		return layout.Indent{}, false // the line starts inside a token
	}
	if code != "" && first.Class != syntax.CommentToken {
		for _, known := range slices.Compact([]string{code, code[:min(first.Span.Len(), len(code))]}) {
			// Where no line starts with a closing bracket, something is about to be typed before it.
			if indent, ok := in.measure(above+known+"\n", len(above)); ok && (indent.Planned || first.Class != syntax.CloseToken) {
				return indent, true
			}
		}
	}
	if indent, ok := in.measure(above+"x ", len(above)); ok {
		return indent, true
	}
	// Only a case can start the body of a `switch`.
	if i := slices.IndexFunc(in.language.Keywords, func(k lang.Keyword) bool { return k.Places&lang.InSwitch != 0 }); i >= 0 {
		if indent, ok := in.measure(above+in.language.Keywords[i].Word+" ", len(above)); ok {
			return indent, true
		}
	}
	return in.measure(above, len(above))
}

// measure finishes a text, and returns the indentation of its token at an offset.
func (in *indenter) measure(text string, offset int) (layout.Indent, bool) {
	tree := finish(in.language, text)
	if tree == nil {
		return layout.Indent{}, false
	}
	printer := layout.New(tree.File.Text, in.language.Scan(tree.File.Text))
	return printer.IndentAt(offset, in.widths, func() { in.language.Layout(tree, printer) }), true
}

// mostFillers is enough to finish an expression in a dozen others that are unfinished.
const mostFillers = 40

// finish returns the tree of a text with what it lacks at its end added, or nil
// if that is not all that is wrong with it.
func finish(language *lang.Language, text string) *syntax.Tree {
	options := lang.ParseOptions{Environment: lang.NewEnvironment(language), Hasty: true}
	parse := func(text string) *syntax.Tree { return language.Parse(source.NewFile("", text), options) }
	tree := parse(text)
	for range mostFillers {
		if firstSyntaxError(tree) == nil {
			return tree
		}
		if !tree.Unfinished {
			break
		}
		// All the brackets at once usually fit, which saves a parse for each.
		text, words := tree.File.Text, language.Fillers
		if closers := missingClosers(language, text); closers != "" {
			words = slices.Concat(slices.Compact([]string{closers, closers[:1]}), words)
		}
		for _, word := range words {
			tree = parse(text + word + " ")
			if tree.Unfinished || firstSyntaxError(tree) == nil {
				break
			}
		}
	}
	return nil
}

// missingClosers returns the brackets that would close those that a text leaves open.
func missingClosers(language *lang.Language, text string) string {
	var closers []byte
	for token := range language.Scan(text) {
		switch {
		case token.Class == syntax.OpenToken:
			closers = append(closers, ")]}"[strings.IndexByte("([{", text[token.Span.Start])])
		case token.Class == syntax.CloseToken && len(closers) > 0:
			closers = closers[:len(closers)-1]
		}
	}
	slices.Reverse(closers)
	return string(closers)
}
