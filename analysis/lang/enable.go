package lang

import (
	"errors"
	"fmt"
	"iter"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file is about the comment with which a text turns extensions on for itself:
//
//	// lectern:enable break, lambda

// EnableDirective is the first word of that comment.
const EnableDirective = "lectern:enable"

const codeBadEnable diag.Code = "bad-enable"

// For returns the dialect in which a file is read: the language, with the
// extensions that the comments before the file's first token turn on.
func (l *Language) For(file *source.File) *Language {
	var set ExtensionSet
	for list := range l.leadingLists(file) {
		for name := range wordsOf(file, list) {
			named, _ := l.ExtensionSet(file.Slice(name)) // EnableErrors reports an unknown one
			set |= named
		}
	}
	return l.With(set)
}

// leadingLists yields the list of names in each directive before a file's first token.
func (l *Language) leadingLists(file *source.File) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		if len(l.Extensions) == 0 {
			return
		}
		// A block comment may stand above the directive that allows it.
		for token := range l.ScanAll(file.Text) {
			if token.Class != syntax.CommentToken {
				return
			}
			if list, found := l.listIn(file, token.Span); found && !yield(list) {
				return
			}
		}
	}
}

// listIn returns the part of a comment that follows the directive, if it starts with that.
func (l *Language) listIn(file *source.File, comment source.Span) (list source.Span, found bool) {
	text, isLineComment := strings.CutPrefix(file.Slice(comment), l.LineComment)
	rest, found := strings.CutPrefix(strings.TrimLeft(text, " \t"), EnableDirective)
	if !isLineComment || !found || rest != "" && source.IsWordByte(rest[0]) {
		return list, false
	}
	start := int(comment.End) - len(rest)
	rest, _, _ = strings.Cut(rest, l.LineComment) // a remark may follow
	return source.SpanOf(start, start+len(strings.TrimRight(rest, separators))), true
}

// IsEnableComment reports whether one of a file's comments is the directive.
func (l *Language) IsEnableComment(file *source.File, comment source.Span) bool {
	_, found := l.listIn(file, comment)
	return found
}

const separators = " \t,"

// SplitNames returns the names in a list of extensions, which has commas or spaces between them.
func SplitNames(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(separators, r) })
}

func wordsOf(file *source.File, list source.Span) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		at := int(list.Start)
		for _, word := range SplitNames(file.Slice(list)) {
			at += strings.Index(file.Text[at:], word) + len(word)
			if !yield(source.SpanOf(at-len(word), at)) {
				return
			}
		}
	}
}

// EnableErrors returns the errors in the directives among a file's comments.
func (l *Language) EnableErrors(file *source.File, comments []source.Span) (found []diag.Diagnostic) {
	var lastLeading source.Span
	for list := range l.leadingLists(file) {
		lastLeading = list
	}
	for _, comment := range comments {
		list, isDirective := l.listIn(file, comment)
		if !isDirective {
			continue
		}
		d := diag.Diagnostic{Code: codeBadEnable, Location: file.At(comment)}
		switch {
		case list.Start > lastLeading.Start:
			d.Message, d.Help = fmt.Sprintf("`%s` must stand before the first token", EnableDirective), "move this comment to the top"
			found = append(found, d)
		case list.Len() == 0:
			d.Message, d.Help = fmt.Sprintf("`%s` needs the name of an extension after it", EnableDirective), l.unknownExtension("").Help
			found = append(found, d)
		default:
			found = append(found, l.unknownNames(file, list)...)
		}
	}
	return found
}

func (l *Language) unknownNames(file *source.File, list source.Span) (found []diag.Diagnostic) {
	for name := range wordsOf(file, list) {
		var unknown *UnknownExtensionError
		if _, err := l.ExtensionSet(file.Slice(name)); !errors.As(err, &unknown) {
			continue
		}
		d := diag.Diagnostic{Code: codeBadEnable, Location: file.At(name), Message: unknown.Message, Help: unknown.Help}
		if unknown.Nearest != "" {
			d.Fixes = []diag.Fix{diag.Respell(name, unknown.Nearest)}
		}
		found = append(found, d)
	}
	return found
}

// EnableComment returns the comment that turns on a list of extensions.
func (l *Language) EnableComment(names string) string {
	return l.LineComment + " " + EnableDirective + " " + names
}

// AskFor makes a diagnostic ask for an extension that is off. Its help then starts
// with how to turn that on for the file, and so do its fixes.
func (l *Language) AskFor(extension string, d *diag.Diagnostic) {
	advice := fmt.Sprintf("turn it on with `%s` at the top of the file", l.EnableComment(extension))
	if d.Help != "" {
		advice += "; or " + d.Help
	}
	fix := diag.Fix{Title: fmt.Sprintf("Turn on `%s` for this file", extension), Edits: []source.Edit{l.enabling(d.File, extension)}}
	d.Extension, d.Help, d.Fixes = extension, advice, append([]diag.Fix{fix}, d.Fixes...)
}

// enabling returns the edit that adds an extension to a file's directive, or adds one.
func (l *Language) enabling(file *source.File, extension string) source.Edit {
	for list := range l.leadingLists(file) {
		if list.Len() > 0 {
			return source.Insert(list.End, ", "+extension)
		}
	}
	return source.InsertFirstLine(file.Text, l.EnableComment(extension))
}
