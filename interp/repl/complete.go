package repl

import (
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lectern/analysis"
	"lectern/analysis/ide"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// Complete returns the words that may replace the text from start up to the
// cursor, sorted. Each begins with that text. It runs no code.
func (s *Session) Complete(entry string, cursor int) (start int, words []string) {
	start, words = s.candidates(entry, cursor)
	words = slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, entry[start:cursor]) })
	slices.Sort(words)
	return start, slices.Compact(words)
}

func (s *Session) candidates(entry string, cursor int) (start int, words []string) {
	name, _, isCommand := splitCommand(entry[:cursor])
	if !isCommand {
		return s.completeCode(entry, cursor)
	}
	afterName := strings.IndexByte(entry, ':') + 1 + len(name)
	if cursor == afterName {
		for _, c := range commands() {
			if s.whyUnavailable(c) == "" {
				words = append(words, ":"+c.name)
			}
		}
		return afterName - len(name) - 1, words
	}
	start = afterName + len(source.LeadingSpace(entry[afterName:cursor]))
	switch c, _ := commandNamed(name); {
	case c.argument == "FILE":
		return completePath(entry[:cursor], start)
	case c.name == "lang":
		return start, analysis.LanguageNames()
	case c.name == "doc" && !strings.Contains(entry[start:cursor], "."):
		for global := range s.engine.Environment.Globals() {
			words = append(words, global.Name)
		}
		for _, keyword := range s.Language().Keywords {
			words = append(words, keyword.Word)
		}
		return start, words
	default:
		inCode, words := s.completeCode(entry[start:], cursor-start)
		return start + inCode, words
	}
}

func (s *Session) completeCode(code string, cursor int) (start int, words []string) {
	file := s.analyze(source.NewFile("", code))
	found := ide.Completion(file, cursor)
	start = int(found.Typed.Start)
	object, known := s.engine.Peek(s.frame(), file.Source.Slice(found.Object))
	if known && object.HasProperties() {
		for name := range object.Fields() {
			words = append(words, name)
		}
		return start, append(words, object.Methods()...)
	}
	for _, item := range found.Items {
		words = append(words, item.Label)
	}
	return start, words
}

// completePath completes the last part of the path that ends a text.
func completePath(text string, pathStart int) (start int, names []string) {
	folder, typed := filepath.Split(text[pathStart:])
	files, _ := os.ReadDir(pathOf(folder + ".")) // a folder that cannot be read offers nothing
	for _, file := range files {
		name := file.Name()
		if file.IsDir() {
			name += "/"
		}
		if typed != "" || name[0] != '.' {
			names = append(names, name)
		}
	}
	return len(text) - len(typed), names
}

// Tokens yields those of an entry, for highlighting. A command counts as a keyword.
func (s *Session) Tokens(entry string) iter.Seq[syntax.Token] {
	name, _, isCommand := splitCommand(entry)
	if !isCommand {
		return s.Language().Scan(entry)
	}
	return func(yield func(syntax.Token) bool) {
		end := strings.IndexByte(entry, ':') + 1 + len(name)
		c, known := commandNamed(name)
		if !known || !yield(syntax.Token{Class: syntax.KeywordToken, Span: source.SpanOf(0, end)}) || !c.takesCode() {
			return
		}
		for token := range s.Language().Scan(strings.Repeat(" ", end) + entry[end:]) {
			if !yield(token) {
				return
			}
		}
	}
}
