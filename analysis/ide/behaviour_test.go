package ide_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/ide"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/interp/engine"
)

// behaviour runs a program, and returns its output and the code of its error.
func behaviour(t *testing.T, f *analysis.File) string {
	t.Helper()
	var out strings.Builder
	err := engine.New(engine.Options{Language: f.Language}).Run(t.Context(), f, engine.RunOptions{Stdout: &out}).Err
	if failure, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return fmt.Sprintf("%serror %s", &out, failure.Code)
	} else if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAcceptedRenameKeepsBehaviour(t *testing.T) {
	for name, generate := range map[string]func(generator) string{
		"lox": generator.lox, "kaleidoscope": generator.kaleidoscope, "crisp": generator.crisp,
	} {
		t.Run(name, func(t *testing.T) {
			language := analysis.LanguageNamed(name)
			newNames := append([]string{"fresh", "init", "if", language.Library[0].Name}, fewNames...)
			var accepted, refused int
			for seed := range uint64(60) {
				random := rand.New(rand.NewPCG(seed, 2))
				f := analyze(language, generate(generator{Rand: random}))
				if len(f.Errors) > 0 {
					t.Fatalf("%s in:\n%s", f.Errors[0].Message, f.Source.Text)
				}
				want := behaviour(t, f)
				words := slices.DeleteFunc(slices.Collect(language.Scan(f.Source.Text)), func(token syntax.Token) bool {
					return token.Class != syntax.NameToken
				})
				for range 15 {
					offset, newName := int(words[random.IntN(len(words))].Span.Start), newNames[random.IntN(len(newNames))]
					edits, err := ide.Rename(f, offset, newName)
					if err != nil {
						refused++
						continue
					}
					accepted++
					renamed := analyze(language, source.Apply(f.Source.Text, edits))
					if got := behaviour(t, renamed); got != want {
						t.Fatalf("%s\ngives %q, but\n%s\ngives %q", f.Source.Text, want, renamed.Source.Text, got)
					}
				}
			}
			if accepted < 100 || refused < 100 {
				t.Errorf("%d renames were accepted and %d refused: too few to show anything", accepted, refused)
			}
		})
	}
}

// Programs draw on so few names that most renames meet another use of theirs.
var fewNames = []string{"a", "b", "c", "d", "e", "f", "g"}

// A generator writes programs that print numbers and end. It is a scope: a
// copy declares names without changing the original.
type generator struct {
	*rand.Rand
	sorts map[string]sort
}

// A sort is what a name stands for. Functions, macros and methods take one number.
type sort uint8

const (
	unusable sort = iota // not yet defined, which also rules out recursion
	number
	function
	class
)

func (g generator) with(name string, s sort) generator {
	sorts := map[string]sort{}
	maps.Copy(sorts, g.sorts)
	sorts[name] = s
	return generator{g.Rand, sorts}
}

// distinctNames returns names for one scope.
func (g generator) distinctNames(count int) []string {
	names := slices.Clone(fewNames)
	g.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	return names[:count]
}

// pick returns a name of a sort, or "".
func (g generator) pick(s sort) string {
	for _, name := range g.distinctNames(len(fewNames)) {
		if g.sorts[name] == s {
			return name
		}
	}
	return ""
}

func (g generator) operand() string {
	if name := g.pick(number); name != "" && g.IntN(4) > 0 {
		return name
	}
	return fmt.Sprint(g.IntN(100))
}

func (g generator) lox() string { return g.loxBlock(g.distinctNames(5), 2, "print %s;") }

func (g generator) loxBlock(names []string, depth int, last string) string {
	var text strings.Builder
	for _, name := range names {
		g = g.with(name, unusable)
		inner := g.distinctNames(3)
		switch choice := g.IntN(4); {
		case choice == 0 && depth > 0:
			fmt.Fprintf(&text, "fun %s(%s) { %s }\n", name, inner[0], g.with(inner[0], number).loxBlock(inner[1:], depth-1, "return %s;"))
			g = g.with(name, function)
		case choice == 1 && depth > 0:
			fmt.Fprintf(&text, "class %s { init() { this.%s = %s; } a(%s) { return this.%[2]s - %[5]s; } }\n",
				name, fewNames[1+g.IntN(3)], g.loxValue(), inner[0], g.with(inner[0], number).loxValue())
			g = g.with(name, class)
		default:
			fmt.Fprintf(&text, "var %s = %s;\n", name, g.loxValue())
			g = g.with(name, number)
			if depth > 0 {
				fmt.Fprintf(&text, "{ %s }\n", g.loxBlock(inner[:1], depth-1, "print "+name+" == %s;"))
			}
		}
		fmt.Fprintf(&text, "print %s;\n", g.loxValue())
	}
	return text.String() + fmt.Sprintf(last, g.loxValue())
}

func (g generator) loxValue() string {
	f, c, v := g.pick(function), g.pick(class), g.pick(number)
	switch choice := g.IntN(4); {
	case choice == 0 && f != "":
		return fmt.Sprintf("%s(%s)", f, g.operand())
	case choice == 1 && c != "":
		return fmt.Sprintf("%s().a(%s)", c, g.operand())
	case choice == 2 && v != "":
		return fmt.Sprintf("(%s = %s + 1)", v, g.operand())
	default:
		return fmt.Sprintf("(%s * 3 - %s)", g.operand(), g.operand())
	}
}

func (g generator) kaleidoscope() string {
	text, functions := "extern printd(a);\n", []string{"printd"}
	for _, name := range g.distinctNames(3) {
		p := g.distinctNames(2)
		body := g.with(p[0], number).kaleidoscopeValue(functions, 3)
		text += fmt.Sprintf("extern %s(%s);\ndef %[1]s(%[3]s) %[4]s;\n%[1]s(7);\n", name, p[1], p[0], body)
		functions = append(functions, name)
	}
	return text
}

func (g generator) kaleidoscopeValue(functions []string, depth int) string {
	if depth == 0 {
		return g.operand()
	}
	name := g.distinctNames(1)[0]
	outside, inside := g.kaleidoscopeValue(functions, depth-1), g.with(name, number).kaleidoscopeValue(functions, depth-1)
	switch g.IntN(3) {
	case 0:
		return fmt.Sprintf("(var %s = %s in %s - %s)", name, outside, inside, g.operand())
	case 1:
		return fmt.Sprintf("(for %s = %s, 0 in printd(%s))", name, outside, inside)
	default:
		return fmt.Sprintf("(%s(%s) + (%s = 5))", functions[g.IntN(len(functions))], outside, g.pick(number))
	}
}

func (g generator) crisp() string {
	var text strings.Builder
	for _, name := range g.distinctNames(5) {
		p := g.distinctNames(2)
		switch g.IntN(4) {
		case 0:
			fmt.Fprintf(&text, "(defun %s (%s) %s)\n", name, p[0], g.with(p[0], number).crispValue(2))
			g = g.with(name, function)
		case 1:
			shown := []string{"", "(print '," + p[0] + ")"}[g.IntN(2)]
			fmt.Fprintf(&text, "(defmacro %s (%s) `(let ((%s 2)) %s (- ,%[2]s %[5]s)))\n",
				name, p[0], p[1], shown, g.with(p[0], unusable).with(p[1], number).crispValue(1))
			g = g.with(name, function)
		default:
			fmt.Fprintf(&text, "(defvar %s %s)\n", name, g.crispValue(1))
			g = g.with(name, number)
		}
		fmt.Fprintf(&text, "(print %s)\n", g.crispValue(2))
	}
	if g.IntN(3) == 0 {
		fmt.Fprintf(&text, "(print (eval '%s))\n", g.crispValue(1))
	}
	return text.String()
}

func (g generator) crispValue(depth int) string {
	if depth == 0 {
		return g.operand()
	}
	name, f := g.distinctNames(1)[0], g.pick(function)
	outside, inside := g.crispValue(depth-1), g.with(name, number).crispValue(depth-1)
	switch choice := g.IntN(5); {
	case choice < 2 && f != "":
		return fmt.Sprintf("(%s %s)", f, outside)
	case choice == 2:
		return fmt.Sprintf("((lambda (%s) %s) %s)", name, inside, outside)
	case choice == 3:
		return fmt.Sprintf("(let () (define %s 9) %s)", name, inside)
	default:
		return fmt.Sprintf("(let ((%s %s)) (- %s %s))", name, outside, inside, g.operand())
	}
}
