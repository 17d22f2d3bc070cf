package ahead_test

import (
	"flag"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/internal/test/testenv"
	"lectern/internal/test/typingtest"
)

var (
	texts = flag.Int("texts", 30, "how many texts TestAHelperChangesNoTree parses in each language")
	seed  = flag.Uint64("seed", 1, "its seed")
)

// strays can change the meaning of much of the text after them.
var strays = []string{"\"", "(", ")", "{", "}", "'", "/*", "*/", "\n}\n{\n", "\n)\n(\n", "else", " % ", " ? 1 : 2", "${", ";"}

// largeText has some programs, then a hundred kilobytes of their items, and up to three mistakes.
func largeText(random *rand.Rand, programs []*analysis.File) string {
	var text strings.Builder
	var items, definitions []string
	for range 1 + random.IntN(5) {
		p := programs[random.IntN(len(programs))]
		text.WriteString(p.Source.Text + "\n")
		for _, item := range p.Tree.Children(p.Tree.Root) {
			written := p.Source.Slice(p.Tree.Span(item))
			if p.Language.Name == "kaleidoscope" {
				written += ";"
			}
			// With a new macro in every part, none could be adopted.
			if p.Tree.Kind(item) == syntax.Macro {
				definitions = append(definitions, written)
			} else {
				items = append(items, written)
			}
		}
	}
	for text.Len() < 100<<10 && len(items) > 0 {
		from := items
		if len(definitions) > 0 && random.IntN(3000) == 0 {
			from = definitions
		}
		text.WriteString(from[random.IntN(len(from))] + []string{"\n", "\n\n", "\r\n", " "}[random.IntN(4)])
	}
	result := text.String()
	if programs[0].Language.Name == "lox" && random.IntN(4) == 0 {
		result = "fun main() {\n" + result + "\n}\n"
	}
	for range random.IntN(4) {
		at := random.IntN(len(result) - 1)
		result = result[:at] + strays[random.IntN(len(strays))] + result[at+random.IntN(2):]
	}
	return result
}

func TestAHelperChangesNoTree(t *testing.T) {
	useProcessors(t, 1)
	byLanguage := map[string][]*analysis.File{}
	for _, file := range testenv.Files(t, "testdata", "examples") {
		language, _ := analysis.LanguageOf(file.Name)
		if p := analysis.Analyze(language, file, lang.ParseOptions{}); len(p.Tree.Diagnostics) == 0 && len(file.Text) < 8<<10 {
			byLanguage[language.Name] = append(byLanguage[language.Name], p)
		}
	}
	for name, programs := range byLanguage {
		random := rand.New(rand.NewPCG(*seed, 0))
		for i := range *texts {
			options := lang.ParseOptions{Book: name == "lox" && i%8 == 0}
			if !hasOneTree(name, largeText(random, programs), options) {
				t.Errorf("%s, text %d: the trees differ", name, i)
			}
		}
	}
}

// hasOneTree reports whether a text gets the same with a helper as without.
func hasOneTree(language, text string, options lang.ParseOptions) bool {
	file := source.NewFile("", text)
	runtime.GOMAXPROCS(1)
	alone := analysis.Analyze(analysis.LanguageNamed(language), file, options).Tree
	runtime.GOMAXPROCS(2)
	helped := analysis.Analyze(analysis.LanguageNamed(language), file, options).Tree
	return slices.Equal(alone.Nodes, helped.Nodes) && reflect.DeepEqual(alone, helped)
}

// In each of these, the helper finds nothing wrong with a part that means something else in its place.
// The middle stands across the start of a part, among repeated filler.
var wrongGuesses = []struct{ name, language, filler, middle, end string }{
	{"a string", "lox", "print 1;\n", "print \"\n" + many("print 2;\n") + "// \";\n", ""},
	{"a class", "lox", "print 1;\n", "class A {\n" + many("  print 2;\n") + "}\n", ""},
	{"a missing brace", "lox", "print 1;\n", "fun f() {\n" + many("  print 2;\n"), ""},
	{"an extension that is off", "lox", "print 1;\n", "switch (1) { case 1: print 1; }\n" + many("print default;\n"), ""},
	{"deep blocks", "lox", "print 1;\n", strings.Repeat("{", 999) + many("\nprint ((2));") + strings.Repeat("}", 999), ""},
	{"an operator", "kaleidoscope", "1 / 2 + 3;\n", "def binary/ 5 (a b) a;\n", ""},
	{"a long sum", "kaleidoscope", "1;\n", many("1 +\n") + "1;\n", ""},
	{"a misspelt keyword", "kaleidoscope", "1;\n", "dfe f(a) a;\n", ""},
	{"a macro", "crisp", "(twice 1)\n", "(defmacro twice (x) `(+ ,x ,x))\n", ""},
	{"a long list", "crisp", "(f 1)\n", "'(\n" + many("(g 2)\n") + ")\n", ""},
	{"a global", "crisp", "(f 1)\n", "(define defn 1)\n", "(defn f (a) if)"},
	{"a form that is defined later", "crisp", "(f 1)\n", "(delay 1)\n", "(define (delay x) x)"},
}

func many(line string) string { return strings.Repeat(line, 300) }

func TestATextOfSeveralRoundsHasOneTree(t *testing.T) {
	useProcessors(t, 1)
	for _, sample := range typingtest.Samples {
		if !hasOneTree(sample.Language, sample.Program(80_000, false).Text, lang.ParseOptions{}) {
			t.Errorf("%s: the trees differ", sample.Name)
		}
	}
}

func TestAWrongGuessIsNotAdopted(t *testing.T) {
	useProcessors(t, 1)
	const partSize = 16 << 10
	for _, guess := range wrongGuesses {
		fill := func(bytes int) string { return strings.Repeat(guess.filler, bytes/len(guess.filler)) }
		for _, before := range []int{20, len(guess.middle) / 3, len(guess.middle) + 100} {
			text := fill(12*partSize-before) + guess.middle + fill(3*partSize) + guess.end
			if !hasOneTree(guess.language, text, lang.ParseOptions{}) {
				t.Errorf("%s, %d bytes before a part: the trees differ", guess.name, before)
			}
		}
	}
}
