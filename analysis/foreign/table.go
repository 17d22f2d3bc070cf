// Package foreign recognises foreign syntax: what people bring from other
// languages, or paste from a web page.
//
// Each language has one [Table] of it. The scanners and grammars know none of it.
// A parser looks in the table only where it has stopped, and the linter only for
// a name that is undefined, so a valid program never changes its meaning.
package foreign

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// Code is the code of an error about foreign syntax.
const Code diag.Code = "foreign-syntax"

// A Role says how a language's own grammar takes the text of a row.
type Role uint8

// The roles. In all but Syntax, the text parses as a name that is undefined.
const (
	Name   Role = iota
	Form        // it would begin a special form, whose operands are not expressions
	Prose       // it would begin a comment or a string, so the rest of its line is not code
	Syntax      // it does not parse
)

// A Row is one piece of foreign syntax.
type Row struct {
	Role Role
	// Written holds its spellings, or with an Extent those of its start.
	// With an Extent and none, it may start with anything.
	Written []string
	// In, if set, names the construct that it must stand in, in words of the language's choice.
	In string
	// Marks holds characters, any of which makes a name count as one of the spellings.
	Marks string
	// Extent, if set, finds the end of a construct. It is given the text from the
	// construct's start, and returns its length, or 0 if this is no such construct.
	Extent func(text string) int

	// Meant is what this language writes for the same, if it can.
	Meant string
	// Certain means that nothing but Meant can be meant, so that the fix is safe.
	// Where nothing is Meant, the fix removes the text.
	Certain bool
	// ReadAs is the text that the parser goes on with where nothing is Meant, in a
	// notation of the language's choice. If both are empty, it skips the construct.
	ReadAs string

	// Message replaces the usual one. A `%s` in it stands for the spelling.
	Message string
	// Help says what to do, where Meant does not say it all.
	Help string
	// Extension names the extension of the language that makes it legal, if any does.
	Extension string
}

// A Table holds a language's rows. Of two that fit equally well, the first wins.
type Table []Row

// Name returns the row that explains an undefined name, or nil.
func (t Table) Name(name string) *Row {
	for i := range t {
		row := &t[i]
		if row.Role != Syntax && (slices.Contains(row.Written, name) || strings.ContainsAny(name, row.Marks)) {
			return row
		}
	}
	return nil
}

// Advice says what to write in place of a row's name, in the language with this title.
func (r *Row) Advice(language string) string {
	return cmp.Or(r.Help, fmt.Sprintf("in %s this is written `%s`", language, r.Meant))
}

// A Use is a place where a text has a row's syntax.
type Use struct {
	*Row
	Spelling string // the one of Written that is there
	source.Location
}

// At yields the uses of Syntax rows that start at an offset. A spelling that is a word
// must be a whole one, and `&` is not found in `&&` if that has an earlier row.
func (t Table) At(file *source.File, offset int32) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		text, longest := file.Text[offset:], 0
		for i := range t {
			if t[i].Role != Syntax {
				continue
			}
			spelling, length := t[i].match(text)
			if length == 0 || len(spelling) < longest {
				continue
			}
			longest = len(spelling)
			if !yield(Use{&t[i], spelling, file.At(source.SpanOf(int(offset), int(offset)+length))}) {
				return
			}
		}
	}
}

func (r *Row) match(text string) (spelling string, length int) {
	if len(r.Written) == 0 {
		return "", r.Extent(text)
	}
	for _, written := range r.Written {
		rest, found := strings.CutPrefix(text, written)
		if !found || rest != "" && source.IsWordByte(rest[0]) && source.IsWordByte(written[len(written)-1]) {
			continue
		}
		if r.Extent != nil {
			return written, r.Extent(text)
		}
		return written, len(written)
	}
	return "", 0
}

// Diagnostic returns the error for a use in the language with this title. If
// something is Meant, it has the fix that writes it with the edit from rewrite.
func (u Use) Diagnostic(language string, rewrite func(source.Span, string) source.Edit) diag.Diagnostic {
	d := diag.Diagnostic{Code: Code, Location: u.Location, Help: u.Help}
	d.Message = fmt.Sprintf("%s has no `%s`", language, u.Spelling)
	if u.Meant != "" {
		d.Message = fmt.Sprintf("%s writes `%s` as `%s`", language, u.Spelling, u.Meant)
		d.Fixes = []diag.Fix{{Title: "Change to `" + u.Meant + "`", Edits: []source.Edit{rewrite(u.Span, u.Meant)}, Safe: u.Certain}}
	}
	if u.Meant == "" && u.ReadAs == "" && u.Certain {
		d.Fixes = []diag.Fix{{Title: "Remove it", Edits: []source.Edit{rewrite(u.Span, "")}, Safe: true}}
	}
	d.Message = cmp.Or(strings.ReplaceAll(u.Message, "%s", u.Spelling), d.Message)
	return d
}
