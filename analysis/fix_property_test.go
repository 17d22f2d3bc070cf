package analysis_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/internal/test/testenv"
	"lectern/interp"
)

var (
	fixesWanted = flag.Int("fixes", 300, "how many fixes TestFixIsHarmless makes in each language")
	fixSeed     = flag.Uint64("fix-seed", 1, "the seed of TestFixIsHarmless")
	fixFolders  = flag.String("fix-programs", "testdata", "the folders of programs that TestFixIsHarmless mutates, joined as in PATH")
)

// foreignSpellings holds, for each language, what people write in place of a token.
var foreignSpellings = map[string]map[string][]string{
	"lox": {
		"nil": {"null", "None"}, "true": {"True"}, "false": {"False"}, "this": {"self"}, "and": {"&&"}, "or": {"||"},
		"var": {"let", "const", "int"}, "fun": {"function", "def"}, "!=": {"!==", "<>"}, "==": {"==="}, ";": {""},
	},
	"kaleidoscope": {"def": {"fun", "df"}, "then": {"thenn", "then:"}, "else": {"els", "else:"}, "in": {"", "inn"}, "extern": {"#"}},
	"crisp": {
		"true": {"#true", "True"}, "false": {"#false"}, "map": {"mapcar"}, "newline": {"terpri"}, "float": {"inexact"}, "'": {""},
	},
}

var strays = []string{";", ",", ".", ":", "(", ")", "{", "}", "[", "\"", "'", "“", "//", "/*", "*/", "#", "\n", "\u00a0", "new ", "++", "()"}

// A mutator makes mistakes in a valid program.
type mutator struct {
	*rand.Rand
	program *analysis.File
	tokens  []syntax.Token
}

// respellings returns up to three edits that each write one token as another language does.
func (m mutator) respellings() (edits []source.Edit) {
	for _, i := range m.Perm(len(m.tokens)) {
		span := m.tokens[i].Span
		if foreign := foreignSpellings[m.program.Language.Name][m.program.Source.Slice(span)]; foreign != nil {
			edits = append(edits, source.Edit{Span: span, Text: foreign[m.IntN(len(foreign))]})
		}
	}
	return edits[:min(len(edits), 1+m.IntN(3))]
}

// damage returns a text with one token deleted, doubled, replaced or preceded by a stray one.
func (m mutator) damage(text string) string {
	tokens := slices.Collect(m.program.Language.Scan(text))
	if len(tokens) == 0 {
		return text
	}
	span, other := tokens[m.IntN(len(tokens))].Span, tokens[m.IntN(len(tokens))].Span
	token, stray := text[span.Start:span.End], strays[m.IntN(len(strays))]
	choices := []string{"", token + " " + token, text[other.Start:other.End], stray, stray + token, token + stray}
	return source.Apply(text, []source.Edit{{Span: span, Text: choices[m.IntN(len(choices))]}})
}

// A mutant may loop for ever, so its run is cut short, and then shows nothing.
// A run that must end gets time enough for a busy machine.
const (
	shortRun = 50 * time.Millisecond
	longRun  = time.Minute
)

// outputOf runs a program, and reports whether it ended in time without an error.
func outputOf(t *testing.T, f *analysis.File, limit time.Duration) (output string, ok bool) {
	if len(f.Errors) > 0 {
		return "", false
	}
	var out strings.Builder
	interpreter, err := interp.New(interp.Options{Language: f.Language.Name, Stdout: &out, MaxMemory: 16 << 20})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	defer cancel()
	_, err = interpreter.Eval(ctx, f.Source.Name, f.Source.Text)
	return out.String(), err == nil
}

// spellings returns the text of each of a file's tokens that is wanted.
func spellings(f *analysis.File, wanted func(class syntax.TokenClass, text string) bool) (texts []string) {
	for token := range f.Language.Scan(f.Source.Text) {
		if text := f.Source.Slice(token.Span); wanted(token.Class, text) {
			texts = append(texts, text)
		}
	}
	return texts
}

// harm says what fixing a file did to it that it must not do, or returns "".
func harm(t *testing.T, before, after *analysis.File) string {
	isProse := func(class syntax.TokenClass, _ string) bool {
		return class == syntax.StringToken || class == syntax.CommentToken
	}
	if !slices.Equal(spellings(before, isProse), spellings(after, isProse)) {
		return "a string or a comment changed"
	}
	declared := map[string]bool{}
	before.Tree.Walk(before.Tree.Root, func(n syntax.NodeID) bool {
		if before.Tree.Kind(n) == syntax.Decl {
			declared[before.Tree.Name(n)] = true
		}
		return true
	})
	isDeclared := func(class syntax.TokenClass, text string) bool { return class == syntax.NameToken && declared[text] }
	left := spellings(after, isDeclared)
	for _, name := range spellings(before, isDeclared) {
		i := slices.Index(left, name)
		if i < 0 {
			return fmt.Sprintf("a use of `%s` was lost", name)
		}
		left = left[i+1:]
	}
	if len(after.Errors) > len(before.Errors) {
		return "it has more errors"
	}
	if want, ran := outputOf(t, before, shortRun); ran {
		if got, runs := outputOf(t, after, longRun); !runs || got != want {
			return fmt.Sprintf("it printed %q, and now prints %q", want, got)
		}
	}
	return ""
}

// repeatablePrograms returns a language's small, valid programs that print the same on each run.
func repeatablePrograms(t *testing.T, language *lang.Language) (programs []*analysis.File) {
	varies := regexp.MustCompile(`clock|random|runtime`)
	for _, file := range testenv.Files(t, filepath.SplitList(*fixFolders)...) {
		if of, _ := analysis.LanguageOf(file.Name); of != language || len(file.Text) > 2500 || varies.MatchString(file.Text) {
			continue
		}
		if f := analyze(file.Name, file.Text); len(f.Errors) == 0 && len(f.Tree.Children(f.Tree.Root)) > 0 {
			programs = append(programs, f)
		}
	}
	if len(programs) == 0 {
		t.Fatalf("there are no programs in %s", language.Title)
	}
	return programs
}

// Valid programs are given other languages' spellings and random damage, and then
// fixed. No fix may do harm. If there were only spellings, all were fixed and the
// result runs, it must print what the valid program does.
func TestFixIsHarmless(t *testing.T) {
	for _, language := range analysis.Languages {
		t.Run(language.Name, func(t *testing.T) {
			programs, random := repeatablePrograms(t, language), rand.New(rand.NewPCG(*fixSeed, 0))
			var mutants, fixes, compared int
			for ; fixes < *fixesWanted; mutants++ {
				if mutants > 100**fixesWanted {
					t.Fatalf("%d mutants got only %d fixes", mutants, fixes)
				}
				valid := programs[random.IntN(len(programs))]
				m := mutator{random, valid, slices.Collect(language.Scan(valid.Source.Text))}
				respellings, damages := m.respellings(), random.IntN(3)
				text := source.Apply(valid.Source.Text, respellings)
				for range damages {
					text = m.damage(text)
				}
				fixed, count := fix(valid.Source.Name, text)
				if count == 0 {
					continue
				}
				fixes += count
				after := analyze(valid.Source.Name, fixed)
				problem := harm(t, analyze(valid.Source.Name, text), after)
				if damages == 0 && count >= len(respellings) && problem == "" {
					got, runs := outputOf(t, after, shortRun)
					if want, ran := outputOf(t, valid, shortRun); ran && runs {
						compared++
						if got != want {
							problem = fmt.Sprintf("it prints %q, and the valid program %q", got, want)
						}
					}
				}
				if problem != "" {
					t.Fatalf("%s: %s\n--- before\n%s\n--- after\n%s", valid.Source.Name, problem, text, fixed)
				}
			}
			t.Logf("%d fixes in %d mutants of %d programs; %d outputs compared with the valid program's", fixes, mutants, len(programs), compared)
		})
	}
}
