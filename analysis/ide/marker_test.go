package ide_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/ide"
	"lectern/analysis/lang"
	"lectern/analysis/source"
)

// The format of these files is described in testdata/ide/README.md.
func TestMarkers(t *testing.T) {
	for _, c := range markedCases(t) {
		t.Run(c.name, func(t *testing.T) {
			for _, m := range c.markers {
				query, ok := queries[m.query]
				if !ok {
					t.Fatalf("%s: no query is called %q", m.place, m.query)
				}
				if got := strings.ReplaceAll(query(c, m), "\n", `\n`); got != m.want {
					t.Errorf("%s: %s %s\n got: %s\nwant: %s", m.place, m.query, m.argument, got, m.want)
				}
			}
		})
	}
}

// A markedCase is a program with its marker lines taken out.
type markedCase struct {
	name    string
	file    *analysis.File
	labels  map[int32]string // by offset
	markers []marker
}

type marker struct {
	place                 string
	offset                int
	query, argument, want string
}

func markedCases(tb testing.TB) []*markedCase {
	tb.Helper()
	var cases []*markedCase
	for _, language := range analysis.Languages {
		paths, err := filepath.Glob("../../testdata/ide/*" + language.FileExtensions[0])
		if err != nil || len(paths) == 0 {
			tb.Fatalf("no marker files for %s: %v", language.Title, err)
		}
		for _, path := range paths {
			cases = append(cases, readCases(tb, language, path)...)
		}
	}
	return cases
}

func readCases(tb testing.TB, language *lang.Language, path string) []*markedCase {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	markerLine := regexp.MustCompile(`^` + language.LineComment + ` *([<^]) (?:@(\S+)|(\w+) ?(.*?) ?=> ?(.*))$`)
	var cases []*markedCase
	var texts []string
	lineStart := 0
	for i, line := range strings.Split(source.NormalizeNewlines(string(data)), "\n") {
		if title, ok := strings.CutPrefix(line, language.LineComment+" --- "); ok {
			cases = append(cases, &markedCase{name: filepath.Base(path) + "/" + title, labels: map[int32]string{}})
			texts = append(texts, "")
			continue
		}
		c, text := cases[len(cases)-1], &texts[len(cases)-1]
		parts := markerLine.FindStringSubmatch(line)
		if parts == nil {
			lineStart = len(*text)
			*text += line + "\n"
			continue
		}
		offset := lineStart
		if parts[1] == "^" {
			column := strings.Index(line, "^")
			*text = strings.TrimSuffix(*text, "\n")
			*text += strings.Repeat(" ", max(lineStart+column-len(*text), 0)) + "\n"
			offset += column
		}
		if parts[2] != "" {
			c.labels[int32(offset)] = parts[2]
		} else {
			c.markers = append(c.markers, marker{fmt.Sprintf("%s:%d", filepath.Base(path), i+1), offset, parts[3], parts[4], parts[5]})
		}
	}
	for i, c := range cases {
		c.file = analyze(language, texts[i])
	}
	return cases
}

func analyze(language *lang.Language, text string) *analysis.File {
	return analysis.Analyze(language, source.NewFile("test"+language.FileExtensions[0], text), lang.ParseOptions{})
}

// label names a span by the marker at its start, or else by its line and column.
func (c *markedCase) label(span source.Span) string {
	if label, ok := c.labels[span.Start]; ok {
		return label
	}
	p := c.file.Source.Position(int(span.Start), source.Bytes)
	return fmt.Sprintf("%d:%d", p.Line+1, p.Column+1)
}

func (c *markedCase) line(m marker) source.Span {
	return c.file.Source.LineSpan(c.file.Source.Line(m.offset))
}

func join[T any](list []T, show func(T) string) string {
	words := make([]string, len(list))
	for i, element := range list {
		words[i] = show(element)
	}
	return strings.Join(words, " ")
}

func labels(items []ide.Item) []string {
	return strings.Fields(join(items, func(item ide.Item) string { return item.Label }))
}

func showDescription(d ide.Description, more ...string) string {
	parts := append([]string{d.Signature, d.Detail, d.Type}, more...)
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " | ")
}

func showSymbols(symbols []ide.Symbol) string {
	return join(symbols, func(s ide.Symbol) string {
		if len(s.Children) > 0 {
			return fmt.Sprintf("%s:%s{%s}", s.Name, s.Kind, showSymbols(s.Children))
		}
		return fmt.Sprintf("%s:%s", s.Name, s.Kind)
	})
}

var queries = map[string]func(*markedCase, marker) string{
	"hover": func(c *markedCase, m marker) string {
		info, _ := ide.Hover(c.file, m.offset)
		if info.Global != "" {
			return showDescription(info.Description, "value of "+info.Global)
		}
		return showDescription(info.Description)
	},
	"doc": func(c *markedCase, m marker) string {
		info, _ := ide.Hover(c.file, m.offset)
		if m.argument == "any" {
			return fmt.Sprint(info.Doc != "")
		}
		return info.Doc
	},
	"definition": func(c *markedCase, m marker) string {
		return join(ide.Definition(c.file, m.offset), func(l source.Location) string { return c.label(l.Span) })
	},
	"implementations": func(c *markedCase, m marker) string { return join(ide.Implementations(c.file, m.offset), c.label) },
	"references": func(c *markedCase, m marker) string {
		return join(ide.References(c.file, m.offset, m.argument != "only"), c.label)
	},
	"highlights": func(c *markedCase, m marker) string {
		return join(ide.Highlights(c.file, m.offset), func(o ide.Occurrence) string {
			return c.label(o.Span) + [...]string{":reads", ":writes", ":declares"}[o.Access]
		})
	},
	"complete": func(c *markedCase, m marker) string {
		return strings.Join(labels(ide.Completion(c.file, m.offset).Items), " ")
	},
	"offers": func(c *markedCase, m marker) string {
		return strings.Join(slices.DeleteFunc(labels(ide.Completion(c.file, m.offset).Items), func(label string) bool {
			return !slices.Contains(strings.Fields(m.argument), label)
		}), " ")
	},
	"first": func(c *markedCase, m marker) string {
		for _, item := range ide.Completion(c.file, m.offset).Items {
			return showDescription(item.Description, item.Doc)
		}
		return ""
	},
	"signature": func(c *markedCase, m marker) string {
		s, _ := ide.SignatureHelp(c.file, m.offset)
		if s.Active >= len(s.Parameters) {
			return s.Label
		}
		active := s.Parameters[s.Active]
		return source.Apply(s.Label, []source.Edit{source.Insert(active.Start, "*"), source.Insert(active.End, "*")})
	},
	"prepare": func(c *markedCase, m marker) string {
		span, err := ide.PrepareRename(c.file, m.offset)
		if err != nil {
			return err.Error()
		}
		return c.file.Source.Slice(span)
	},
	"rename": func(c *markedCase, m marker) string {
		edits, err := ide.Rename(c.file, m.offset, m.argument)
		if err != nil {
			return err.Error()
		}
		return strings.Join(strings.Fields(source.Apply(c.file.Source.Text, edits)), " ")
	},
	"symbols": func(c *markedCase, _ marker) string { return showSymbols(ide.Symbols(c.file)) },
	"search": func(c *markedCase, m marker) string {
		return join(ide.MatchSymbols(ide.Symbols(c.file), m.argument), func(found ide.Match) string {
			return strings.TrimPrefix(found.Container+"/"+found.Name, "/")
		})
	},
	"tokens": func(c *markedCase, m marker) string {
		return join(slices.Collect(ide.SemanticTokens(c.file, c.line(m))), func(token ide.Token) string {
			text := c.file.Source.Slice(token.Span) + ":" + token.Kind.String()
			if token.Declaration {
				text += "+declaration"
			}
			if token.Library {
				text += "+library"
			}
			return text
		})
	},
	"folds": func(c *markedCase, _ marker) string {
		return join(ide.Folding(c.file), func(fold ide.Fold) string {
			if fold.IsComment {
				return fmt.Sprintf("%d-%d:comment", fold.FirstLine+1, fold.LastLine+1)
			}
			return fmt.Sprintf("%d-%d", fold.FirstLine+1, fold.LastLine+1)
		})
	},
	"selections": func(c *markedCase, m marker) string {
		spans := ide.SelectionRanges(c.file, m.offset)
		return join(spans[:len(spans)-1], func(span source.Span) string { return "«" + c.file.Source.Slice(span) + "»" })
	},
	"hints": func(c *markedCase, m marker) string {
		var edits []source.Edit
		line := c.line(m)
		for _, hint := range ide.ParameterHints(c.file, line) {
			edits = append(edits, source.Insert(int32(hint.Offset)-line.Start, hint.Parameter+":"))
		}
		return source.Apply(c.file.Source.Slice(line), edits)
	},
	"item": func(c *markedCase, m marker) string {
		span, _ := ide.ItemAt(c.file, m.offset)
		return c.file.Source.Slice(span)
	},
}
