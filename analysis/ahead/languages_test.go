package ahead_test

import (
	"flag"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/ahead"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/internal/test/testenv"
	"lectern/internal/test/typingtest"
)

var (
	texts = flag.Int("texts", 20, "how many texts TestAHelperChangesNoTree parses in each language")
	seed  = flag.Uint64("seed", 1, "its seed")
)

const partSize = 16 << 10

// strays can change the meaning of much of the text after them.
var strays = []string{"\"", "(", ")", "{", "}", "'", "/*", "*/", "\n}\n{\n", "\n)\n(\n", "else", " % ", " ? 1 : 2", "${", ";"}

// functions holds the text around a function's body, in the languages whose functions nest.
var functions = map[string][2]string{"lox": {"fun main() {\n", "\n}\n"}, "crisp": {"(defun main ()\n", "\n)\n"}}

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
	if function, nests := functions[programs[0].Language.Name]; nests && random.IntN(4) == 0 {
		result = function[0] + result + function[1]
	}
	for range random.IntN(4) {
		at := random.IntN(len(result) - 1)
		result = result[:at] + strays[random.IntN(len(strays))] + result[at+random.IntN(2):]
	}
	return result
}

func TestAHelperChangesNoTree(t *testing.T) {
	testenv.UseProcessors(t, 1)
	byLanguage := map[string][]*analysis.File{}
	for _, file := range testenv.Files(t, "testdata", "examples") {
		language, _ := analysis.LanguageOf(file.Name)
		if p := analysis.Analyze(language, file, lang.ParseOptions{}); len(p.Tree.Diagnostics) == 0 && len(file.Text) < 8<<10 {
			byLanguage[language.Name] = append(byLanguage[language.Name], p)
		}
	}
	for name, programs := range byLanguage {
		random, allAdopted := rand.New(rand.NewPCG(*seed, 0)), 0
		for i := range *texts {
			options := lang.ParseOptions{Book: name == "lox" && i%8 == 0}
			areEqual, adopted := parseThrice(name, largeText(random, programs), options)
			if !areEqual {
				t.Errorf("%s, text %d: the trees differ", name, i)
			}
			allAdopted += adopted
		}
		if allAdopted < *texts {
			t.Errorf("%s: only %d parts were adopted", name, allAdopted)
		}
	}
}

// parseThrice parses a text without a helper, with one that is always ahead, and with one that races the parser.
func parseThrice(language, text string, options lang.ParseOptions) (areEqual bool, adopted int) {
	file := source.NewFile("", text)
	parse := func() *syntax.Tree { return analysis.Analyze(analysis.LanguageNamed(language), file, options).Tree }
	runtime.GOMAXPROCS(1)
	alone := parse()
	runtime.GOMAXPROCS(2)
	adopted = ahead.CountAdoptions(func() { areEqual = reflect.DeepEqual(alone, parse()) })
	return areEqual && reflect.DeepEqual(alone, parse()), adopted
}

// In each of these, the helper finds nothing wrong with a part that means something else in its place.
// The middle stands across the start of a part, among repeated filler.
var wrongGuesses = []struct{ name, language, filler, middle, end string }{
	{"a string", "lox", "print 1;\n", "print \"\n" + many("print 2;\n") + "// \";\n", ""},
	{"a class", "lox", "print 1;\n", "class A {\n" + many("  print 2;\n") + "}\n", ""},
	{"a missing brace", "lox", "print 1;\n", "fun f() {\n" + many("  print 2;\n"), ""},
	{"an extension that is off", "lox", "print 1;\n", "switch (1) { case 1: print 1; }\n" + many("print default;\n"), ""},
	{"deep blocks", "lox", "print 1;\n", strings.Repeat("{", 999) + many("\nprint ((2));") + strings.Repeat("}", 999), ""},
	{"an open string", "lox", "print 1;\n", "print \"" + strings.Repeat("a", 3*partSize) + "\n", ""},
	{"a sum of several parts", "kaleidoscope", "1;\n", strings.Repeat("1\n+ ", partSize) + "1;\n", ""},
	{"an operator", "kaleidoscope", "1 / 2 + 3;\n", "def binary/ 5 (a b) a;\n", ""},
	{"a long sum", "kaleidoscope", "1;\n", many("1 +\n") + "1;\n", ""},
	{"a misspelt keyword", "kaleidoscope", "1;\n", "dfe f(a) a;\n", ""},
	{"a macro", "crisp", "(twice 1)\n", "(defmacro twice (x) `(+ ,x ,x))\n", ""},
	{"a long list", "crisp", "(f 1)\n", "'(\n" + many("(g 2)\n") + ")\n", ""},
	{"a global", "crisp", "(f 1)\n", "(define defn 1)\n", "(defn f (a) if)"},
	{"a form that is defined later", "crisp", "(f 1)\n", "(delay 1)\n", "(define (delay x) x)"},
}

func many(line string) string { return strings.Repeat(line, 300) }

func TestEveryPartOfSeveralRoundsIsAdopted(t *testing.T) {
	testenv.UseProcessors(t, 1)
	for _, sample := range typingtest.Samples {
		text := sample.Program(45_000, false).Text
		if areEqual, adopted := parseThrice(sample.Language, text, lang.ParseOptions{}); !areEqual || adopted != len(text)/partSize-1 {
			t.Errorf("%s: %d parts were adopted of %d bytes, and the trees are equal: %v", sample.Name, adopted, len(text), areEqual)
		}
	}
}

func TestAWrongGuessIsNotAdopted(t *testing.T) {
	testenv.UseProcessors(t, 1)
	for _, guess := range wrongGuesses {
		fill := func(bytes int) string { return strings.Repeat(guess.filler, bytes/len(guess.filler)) }
		for _, before := range []int{20, min(len(guess.middle)/3, 5000), min(len(guess.middle)+100, 10_000)} {
			text := fill(2*partSize-before) + guess.middle + fill(3*partSize) + guess.end
			if areEqual, _ := parseThrice(guess.language, text, lang.ParseOptions{}); !areEqual {
				t.Errorf("%s, %d bytes before a part: the trees differ", guess.name, before)
			}
		}
	}
}

func TestPartsOfALongBodyAreAdopted(t *testing.T) {
	testenv.UseProcessors(t, 1)
	for _, sample := range typingtest.Samples {
		if !sample.Nests() {
			continue
		}
		text := sample.Program(45_000, true).Text
		// The first part is the parser's, and the last has the end of the function.
		if areEqual, adopted := parseThrice(sample.Language, text, lang.ParseOptions{}); !areEqual || adopted < len(text)/partSize-2 {
			t.Errorf("%s: %d parts were adopted of %d bytes, and the trees are equal: %v", sample.Name, adopted, len(text), areEqual)
		}
	}
}

// The helper takes a part of a crisp body to be at top level. In each of these, that would show.
func TestAPartOfABodyIsNotTakenForTheTopLevel(t *testing.T) {
	testenv.UseProcessors(t, 1)
	const macro = "(defmacro twice (x) `(+ ,x ,x))\n"
	flat := strings.Repeat("(f 1)\n", partSize/4)
	for name, c := range map[string]struct{ start, middle, end string }{
		"a local hides a macro":     {macro + flat + "(defun main (twice)\n", "(twice 1)\n", ")"},
		"a local hides a form":      {"(defun main (delay)\n", "(delay 1)\n", ")"},
		"a builtin gets ()":         {"(defun main ()\n", "(null? ())\n", ")"},
		"a definition is local":     {"(defun main ()\n", "(define defn 1)\n", ")\n(defn f (a) if)"},
		"a row of atoms":            {"(defun main ()\n", strings.Repeat("1 ", 800) + "\n", ")"},
		"a macro changes the order": {"(defmacro m (a &rest b) `(lambda () ,@b ,a))\n" + flat + "(m\n", "(f 2)\n", ")\n" + flat + flat},
		"the budget runs out":       {"(defun main ()\n", "", strings.Repeat("(dfine x ", 40) + "if" + strings.Repeat(")", 41)},
	} {
		text := c.start + strings.Repeat(flat+flat+c.middle, 12) + c.end
		if areEqual, adopted := parseThrice("crisp", text, lang.ParseOptions{}); !areEqual || adopted == 0 {
			t.Errorf("%s: %d parts were adopted, and the trees are equal: %v", name, adopted, areEqual)
		}
	}
}
