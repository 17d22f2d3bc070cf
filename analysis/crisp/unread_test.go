package crisp_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lectern/analysis/crisp"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/internal/test/testenv"
)

// describe lists a tree's nodes and diagnostics. It leaves out the numbers of symbols, which depend on the order of reading.
func describe(t *syntax.Tree) (lines []string) {
	t.Walk(t.Root, func(n syntax.NodeID) bool {
		line := fmt.Sprint(t.Kind(n), t.Op(n), t.Nodes[n].Flags, t.Span(n), len(t.Children(n)), t.Name(n))
		if t.Kind(n) == syntax.Integer {
			line += t.Integer(n).String()
		}
		lines = append(lines, line)
		return true
	})
	for _, d := range t.Diagnostics {
		lines = append(lines, fmt.Sprint(d.Span, d.Message, d.Help, d.Fixes))
	}
	return lines
}

func checkBothWays(t *testing.T, text string) (isBalanced bool) {
	t.Helper()
	unread, read := crisp.ParseBothWays(source.NewFile("", text))
	if unread != nil && !slices.Equal(describe(unread), describe(read)) {
		t.Fatalf("the trees differ for:\n%.2000s", text)
	}
	return unread != nil
}

func TestUnreadListsChangeNoTree(t *testing.T) {
	strays := []string{
		"'", ",", ".", "()", `"a\q"`, "1.5", "99999999999", "[1", "“a", "define", "dfine", "if", "delay", "else", "&rest", "(a . (b c))",
		"(define f (a b) 1)", "(set! (car x) 1)", "(null? ())", "(x define y 1)", "(defmacro car (x) `(+ ,x ,x))",
	}
	random, compared := rand.New(rand.NewPCG(1, 2)), 0
	for _, text := range testenv.Texts(t, "testdata/crisp") {
		tokens := slices.Collect(crisp.Language.Scan(text))
		for range min(len(tokens), 30) {
			at := tokens[random.IntN(len(tokens))].Span.Start
			if checkBothWays(t, text[:at]+strays[random.IntN(len(strays))]+" "+text[at:]) {
				compared++
			}
		}
	}
	if compared < 500 {
		t.Errorf("only %d texts were compared", compared)
	}
}

func TestUnreadListsSpendTheSameBudget(t *testing.T) {
	for _, argument := range []string{"(list" + strings.Repeat(" 1.5", 20) + ")", "(list" + strings.Repeat(" (f a 1)", 5) + ")"} {
		for _, depth := range []int{16, 17} { // the budget runs out between them
			text := "(defmacro d (x) `(begin ,x ,x)) " + strings.Repeat("(d ", depth) + argument + strings.Repeat(")", depth)
			if errors := analyze(text).Errors; len(errors) != depth-16 {
				t.Errorf("%d uses around %s: got the errors %v", depth, argument, errors)
			}
		}
	}
	checkBothWays(t, "(defmacro endless () `(endless)) (list (endless) (f a) (g (h)))")
}

// The data of a long body's forms are freed early, but a macro can put their items elsewhere too.
func TestAMacroMayTakeApartALongBody(t *testing.T) {
	const macros = "(defmacro third (a b c &rest more) `(inner ,@c))\n" +
		"(defmacro inner (f &rest all) `(keep (,f ,@all)))\n" +
		"(defmacro keep (x) `(list ,x))\n" +
		"(defmacro both (f) `(lambda () (third ,@f) ,f (third ,@f)))\n"
	body := strings.Repeat("(when (if a b c) (let ((x 1)) x))\n", 100)
	if !checkBothWays(t, macros+"(both (lambda () "+body+"))") {
		t.Error("the text does not balance")
	}
}

// A repair must leave the lengths of all lists right, however far they are from it.
func TestARepairMayFollowListsOfAnyLength(t *testing.T) {
	for calls := 20; calls < 300; calls += 20 {
		list := "  (list" + strings.Repeat(" (f 1)", calls) + ")\n"
		if errors := analyze("(defun main (f)\n" + strings.Repeat(list, 5) + "\n  (f (f 1)\n\n  (f 2))\n").Errors; len(errors) != 1 {
			t.Errorf("%d calls in a list: got the errors %v", calls, errors)
		}
	}
}
