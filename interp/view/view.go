// Package view shows a program at each stage of the pipeline, for people who
// compare it with what their own interpreter makes.
package view

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"lectern/analysis"
	"lectern/analysis/book"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
)

// A Stage is a form that a program takes, by its name on the command line.
type Stage string

// The stages.
const (
	Tokens   Stage = "tokens"
	AST      Stage = "ast"
	Scopes   Stage = "scopes"
	Bytecode Stage = "bytecode"
	IR       Stage = "ir"
	Asm      Stage = "asm"
)

// Stages lists the stages in the pipeline's order.
var Stages = []Stage{Tokens, AST, Scopes, Bytecode, IR, Asm}

// Dot is the format of Graphviz. The other formats are named as those of diagnostics.
const Dot diag.Format = "dot"

// A writer writes one stage in one format. The first failed write is kept by
// the buffer, so that it need not check each.
type writer func(out *bufio.Writer, file *analysis.File) error

// A View is a stage in a format.
type View struct {
	Stage  Stage
	Format diag.Format
	// Chapter is the one after which the book's bytecode is shown. Zero means the last.
	Chapter book.Chapter
}

func (v View) writer() writer {
	return map[Stage]map[diag.Format]writer{
		Tokens:   {diag.Pretty: prettyTokens, diag.Book: bookTokens, diag.JSON: jsonTokens},
		AST:      {diag.Pretty: prettyTree, diag.Book: bookTree, diag.JSON: jsonTree, Dot: dotTree},
		Scopes:   {diag.Pretty: prettyScopes, diag.JSON: jsonScopes},
		Bytecode: {diag.Pretty: listBytecode, diag.Book: v.listBookBytecode},
		IR:       {diag.Pretty: listIR},
		Asm:      {diag.Pretty: listMachineCode},
	}[v.Stage][v.Format]
}

// Formats returns the formats that a stage can be shown in.
func (s Stage) Formats() []diag.Format {
	return slices.DeleteFunc([]diag.Format{diag.Pretty, diag.Book, diag.JSON, Dot}, func(format diag.Format) bool {
		return View{Stage: s, Format: format}.writer() == nil
	})
}

// An UnavailableError says that there is no such view.
type UnavailableError string

func (e UnavailableError) Error() string { return string(e) }

// Write shows a stage of a file. Tokens, tree and scopes are shown whatever
// mistakes it has. The later stages need a file without static errors, and return
// the first one as a *diag.Diagnostic.
func Write(w io.Writer, file *analysis.File, v View) error {
	if err := v.check(file); err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	if err := v.writer()(out, file); err != nil {
		return err
	}
	return out.Flush()
}

// check returns why there is no such view, or none of this file.
func (v View) check(file *analysis.File) error {
	if v.writer() == nil {
		return UnavailableError(fmt.Sprintf("there is no %s view of %s", v.Format, v.Stage))
	}
	if v.Chapter != 0 && (v.Stage != Bytecode || v.Format != diag.Book || !v.Chapter.IsC()) {
		return UnavailableError("only the book's format of bytecode has chapters, which are 17 to 30")
	}
	if refusal := analysis.Refusal(file.Language, file.Source); refusal != nil {
		return refusal
	}
	if i := slices.IndexFunc(file.Errors, isTooDeep); i >= 0 && v.Stage != Tokens {
		return &file.Errors[i] // the parser gave up there
	}
	return nil
}

func isTooDeep(d diag.Diagnostic) bool { return d.Code == diag.TooDeep }

// Errors returns those of a file's static errors that concern a stage: a text
// need not be a program to have tokens.
func (s Stage) Errors(file *analysis.File) []diag.Diagnostic {
	switch s {
	case Tokens:
		return scanningErrors(file)
	case AST:
		return diag.OnlyErrors(file.Tree.Diagnostics)
	default:
		return file.Errors
	}
}

// Analyze prepares a text for [Write].
func Analyze(language *lang.Language, text *source.File, format diag.Format) *analysis.File {
	return AllowExpression(analysis.Analyze(language, text, lang.ParseOptions{Book: format == diag.Book}))
}

// AllowExpression returns a file as it is, unless it is a lone expression. That needs no
// terminator, as in the chapters of Crafting Interpreters that have no statements yet.
func AllowExpression(file *analysis.File) *analysis.File {
	if len(file.Errors) == 1 && len(file.Tree.Children(file.Tree.Root)) <= 1 {
		entry := analysis.Analyze(file.Language, file.Source, lang.ParseOptions{Interactive: true})
		if len(entry.Errors) == 0 && len(entry.Tree.Children(entry.Tree.Root)) == 1 {
			return entry
		}
	}
	return file
}

func extentOf(file *analysis.File, span source.Span) diag.Extent {
	return diag.ExtentOf(file.Source.At(span))
}
