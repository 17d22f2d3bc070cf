package ide_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/ide"
	"lectern/analysis/source"
)

// askAt puts every question about one place, and checks what editors rely on.
func askAt(f *analysis.File, offset int) error {
	whole := source.SpanOf(0, len(f.Source.Text))
	spans := ide.Implementations(f, offset)
	if info, ok := ide.Hover(f, offset); ok && !info.Span.Touches(offset) {
		return fmt.Errorf("hover is for %v", info.Span)
	}
	for _, l := range ide.Definition(f, offset) {
		spans = append(spans, l.Span)
	}
	references := ide.References(f, offset, true)
	if !areApart(references) {
		return fmt.Errorf("references overlap: %v", references)
	}
	if typed := ide.Completion(f, offset).Typed; int(typed.End) != offset || strings.ContainsAny(f.Source.Slice(typed), "\r\n") {
		return fmt.Errorf("completion replaces %v", typed)
	}
	s, _ := ide.SignatureHelp(f, offset)
	for _, parameter := range s.Parameters {
		if !source.SpanOf(0, len(s.Label)).Covers(parameter) {
			return fmt.Errorf("%q has a parameter at %v", s.Label, parameter)
		}
	}
	inner := source.SpanOf(offset, offset)
	for _, span := range ide.SelectionRanges(f, offset) {
		if !span.Covers(inner) {
			return fmt.Errorf("the selection %v does not cover %v", span, inner)
		}
		inner = span
	}
	edits, _ := ide.Rename(f, offset, "renamed")
	source.Apply(f.Source.Text, edits)
	item, _ := ide.ItemAt(f, offset)
	near := source.SpanOf(offset, min(offset+20, len(f.Source.Text)))
	ide.ParameterHints(f, near)
	for token := range ide.SemanticTokens(f, near) {
		spans = append(spans, token.Span)
	}
	for _, span := range append(slices.Concat(spans, references), item) {
		if !whole.Covers(span) || span.Len() < 0 {
			return fmt.Errorf("%v is outside the text", span)
		}
	}
	return nil
}

// askOfFile is askAt for the questions about a whole file.
func askOfFile(f *analysis.File) error {
	whole := source.SpanOf(0, len(f.Source.Text))
	var tokens []source.Span
	for token := range ide.SemanticTokens(f, whole) {
		tokens = append(tokens, token.Span)
		if strings.ContainsAny(f.Source.Slice(token.Span), "\r\n") {
			return fmt.Errorf("the token at %v has a line break", token.Span)
		}
	}
	if !areApart(tokens) {
		return fmt.Errorf("tokens overlap: %v", tokens)
	}
	for _, fold := range ide.Folding(f) {
		if fold.FirstLine >= fold.LastLine || fold.LastLine >= f.Source.LineCount() {
			return fmt.Errorf("bad fold %v", fold)
		}
	}
	ide.ParameterHints(f, whole)
	for _, m := range ide.MatchSymbols(ide.Symbols(f), "") {
		if m.Name == "" || !whole.Covers(m.Span) || !m.Span.Covers(m.NameSpan) {
			return fmt.Errorf("bad symbol %v", *m.Symbol)
		}
	}
	return nil
}

// areApart reports whether spans are in order, not empty, and do not overlap.
func areApart(spans []source.Span) bool {
	for i, span := range spans {
		if span.Len() <= 0 || i > 0 && spans[i-1].End > span.Start {
			return false
		}
	}
	return true
}

func askEverywhere(t *testing.T, f *analysis.File) {
	t.Helper()
	offset := -1
	defer func() {
		if t.Failed() || offset <= len(f.Source.Text) {
			t.Logf("at offset %d of this %s:\n%q", offset, f.Language.Title, f.Source.Text)
		}
	}()
	if err := askOfFile(f); err != nil {
		t.Fatal(err)
	}
	for offset++; offset <= len(f.Source.Text); offset++ {
		if err := askAt(f, offset); err != nil {
			t.Fatal(err)
		}
	}
}

// damage cuts out, copies in or inserts a few short pieces.
func damage(random *rand.Rand, text string) string {
	strays := []string{"(", ")", "{", "}", "\"", ".", ",", ";", "`", "'", "#!", "\r", "\xff", "é", "🦉", "=", source.ByteOrderMark}
	piece := func() (start, end int) {
		start = random.IntN(len(text) + 1)
		return start, min(start+random.IntN(12), len(text))
	}
	for range 1 + random.IntN(3) {
		switch start, end := piece(); random.IntN(4) {
		case 0:
			text = text[:start] + text[end:]
		case 1:
			from, to := piece()
			text = text[:start] + text[from:to] + text[start:]
		case 2:
			text = text[:start] + strays[random.IntN(len(strays))] + text[start:]
		default:
			text = text[:max(start, len(text)/2)]
		}
	}
	return text
}

func TestEveryOffsetOfDamagedFiles(t *testing.T) {
	for i, c := range markedCases(t) {
		random := rand.New(rand.NewPCG(1, uint64(i)))
		for range 2 {
			askEverywhere(t, analyze(c.file.Language, damage(random, c.file.Source.Text)))
		}
	}
}

func FuzzQueries(f *testing.F) {
	for _, c := range markedCases(f) {
		f.Add(c.file.Language.Name, c.file.Source.Text)
	}
	f.Fuzz(func(t *testing.T, name, text string) {
		if language := analysis.LanguageNamed(name); language != nil && len(text) < 500 {
			askEverywhere(t, analyze(language, text))
		}
	})
}

// Each of these is one line, and would take minutes if a query were quadratic.
func TestDeepAndLongFiles(t *testing.T) {
	const deepest, n = 199_000, 60_000
	for name, text := range map[string]string{
		"sum.lox":      "var a = 1; print a" + strings.Repeat("+a", deepest) + ";",
		"members.lox":  "class A { m(x) { return this; } } A()" + strings.Repeat(".m(1)", n/2) + ".",
		"branches.lox": "var a;" + strings.Repeat("if (a) a = 1; else ", n/2) + "print (a",
		"calls.ks":     "def binary| 5 (a b) a; def f(a) a" + strings.Repeat("|a", n),
		"cond.crisp":   "(defvar a 1) (cond" + strings.Repeat(" (a a)", n/2) + ")",
		"open.lox":     "fun f(a) {}" + strings.Repeat("f(", n),
		"open.crisp":   strings.Repeat("(g ", n),
		"errors.ks":    strings.Repeat("g(a ", n/10),
		"list.crisp":   "(defun f (&rest a) (f" + strings.Repeat(" a", n),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			language, _ := analysis.LanguageOf(name)
			f := analyze(language, text)
			if err := askOfFile(f); err != nil {
				t.Fatal(err)
			}
			for _, offset := range []int{len(text) / 100, len(text)} {
				if err := askAt(f, offset); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}
