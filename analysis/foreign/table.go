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
	"regexp"
	"slices"
	"strings"
	"sync"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// Code is the code of an error about foreign syntax.
const Code diag.Code = "foreign-syntax"

// Nothing is the ReadAs of a construct that the parser skips, though something is Meant.
const Nothing = " "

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
	// Written holds its spellings, or with a Pattern or an Extent those of its start.
	Written []string
	// In, if set, names the construct that it must stand in, in words of the language's choice.
	In string
	// Marks holds characters, any of which makes a name count as one of the spellings.
	Marks string
	// Pattern, if set, is a regular expression that must match at its start. If that has
	// groups, the construct ends with the first, and the rest only has to follow.
	Pattern string
	// Extent, if set, finds the end of a construct. It is given the text from the
	// construct's start, and returns its length, or 0 if this is no such construct.
	Extent func(text string) int

	// Meant is what this language writes for the spelling, if it can. With `$1` and
	// the like for the Pattern's groups, it takes the place of the whole construct.
	Meant string
	// Certain means that nothing but Meant can be meant, so that the fix is safe.
	// Where nothing is Meant, the fix removes the text.
	Certain bool
	// ReadAs holds the tokens that the parser goes on with, if not those of Meant.
	// If both are empty, it skips the construct.
	ReadAs string
	// Fix, if set, makes a fix that takes more than Meant can say.
	Fix func(source.Location) []diag.Fix

	// Code, if set, replaces that of foreign syntax, for what is as likely a wrong key.
	Code diag.Code
	// Message replaces the usual one. A `%s` in it stands for the spelling.
	Message string
	// Help says what to do, where the fix does not say it all. It may have a `%s` too.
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
		if row.Role != Syntax && (slices.Contains(row.Written, name) || row.Marks != "" && strings.ContainsAny(name, row.Marks)) {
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
	Spelling string // the one of Written that is there, or else all its text
	source.Location
}

// At yields the uses of Syntax rows that start at an offset in some construct, or that of a look-alike character.
// A spelling that is a word must be a whole one, and `&` is not found in `&&` if that has an earlier row.
func (t Table) At(file *source.File, offset int32, in string) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		text, longest := file.Text[offset:], 0
		if row := lookAlike(text); row != nil {
			t = Table{*row}
		}
		for i := range t {
			spelling, length := t[i].match(text)
			if length == 0 || len(spelling) < longest {
				continue
			}
			longest = len(spelling)
			if (t[i].In == "" || t[i].In == in) && !yield(Use{&t[i], spelling, file.At(source.SpanOf(int(offset), int(offset)+length))}) {
				return
			}
		}
	}
}

func (r *Row) match(text string) (spelling string, length int) {
	index := slices.IndexFunc(r.Written, func(written string) bool {
		rest, found := strings.CutPrefix(text, written)
		return found && (rest == "" || !source.IsWordByte(rest[0]) || !source.IsWordByte(written[len(written)-1]))
	})
	if r.Role != Syntax || index < 0 && len(r.Written) > 0 {
		return "", 0
	}
	if index >= 0 {
		spelling, length = r.Written[index], len(r.Written[index])
	}
	if r.Pattern != "" {
		_, groups := r.find(text)
		if groups == nil {
			return "", 0
		}
		length = groups[min(len(groups)-1, 3)] // the end of the first group, or else of the match
	}
	if r.Extent != nil {
		length = r.Extent(text)
	}
	return cmp.Or(spelling, text[:length]), length
}

// patterns holds those that have been compiled. A run with no error compiles none.
var patterns sync.Map

// find matches the row's Pattern at the start of a text.
func (r *Row) find(text string) (pattern *regexp.Regexp, groups []int) {
	const reach = 512
	compiled, _ := patterns.Load(r.Pattern)
	pattern, isCompiled := compiled.(*regexp.Regexp)
	if !isCompiled {
		pattern = regexp.MustCompile("^(?:" + r.Pattern + ")")
		patterns.Store(r.Pattern, pattern)
	}
	return pattern, pattern.FindStringSubmatchIndex(text[:min(len(text), reach)])
}

// Diagnostic returns the error for a use in the language with this title. Its fix has the edit from rewrite.
func (u Use) Diagnostic(language string, rewrite func(source.Span, string) source.Edit) diag.Diagnostic {
	d := diag.Diagnostic{Code: cmp.Or(u.Code, Code), Location: u.Location, Help: strings.ReplaceAll(u.Help, "%s", u.Spelling)}
	d.Message = fmt.Sprintf("%s has no `%s`", language, u.Spelling)
	span, meant := source.Span{Start: u.Span.Start, End: u.Span.Start + int32(len(u.Spelling))}, u.Meant
	if strings.Contains(meant, "$") {
		text := u.File.Text[u.Span.Start:]
		pattern, groups := u.find(text)
		span, meant = u.Span, string(pattern.ExpandString(nil, meant, text, groups))
	}
	switch {
	case u.Fix != nil:
		d.Fixes = u.Fix(u.Location)
	case meant != "":
		d.Message = fmt.Sprintf("%s writes `%s` as `%s`", language, u.Spelling, meant)
		d.Fixes = []diag.Fix{{Title: "Change to `" + meant + "`", Edits: []source.Edit{rewrite(span, meant)}, Safe: u.Certain}}
	case u.ReadAs == "" && (u.Certain || u.Help == "" || len(u.Written) == 0):
		d.Fixes = []diag.Fix{{Title: "Remove it", Edits: []source.Edit{rewrite(u.Span, "")}, Safe: u.Certain}}
	}
	d.Message = cmp.Or(strings.ReplaceAll(u.Message, "%s", u.Spelling), d.Message)
	return d
}
