package crisp_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/crisp"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// allocated analyses a text, and counts the bytes that this takes, garbage included.
func allocated(text string) (*analysis.File, int) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	file := analyze(text)
	runtime.ReadMemStats(&after)
	return file, int(after.TotalAlloc - before.TotalAlloc)
}

func TestALongListIsLean(t *testing.T) {
	const items, mostPerItem = 200_000, 56
	for _, start := range []string{"'(", "(list ", "(defun f (a) (list "} {
		text := start + strings.Repeat("1 a ", items/2) + strings.Repeat(")", strings.Count(start, "(")-strings.Count(start, ")"))
		if file, bytes := allocated(text); len(file.Errors) > 0 || bytes > items*mostPerItem {
			t.Errorf("%s: got %d bytes for each item, and the errors %v", start, bytes/items, file.Errors)
		}
	}
}

// A long row of atoms is read in its own way, which must not show.
func TestALongListHasAllItsItems(t *testing.T) {
	var atoms, names strings.Builder
	const count = 1000
	for i := range count / 4 {
		fmt.Fprintf(&atoms, "%d 1.5 ; a comment\n\"s\" true ", i)
		fmt.Fprintf(&names, "a%d b%[1]d c%[1]d d%[1]d ", i)
	}
	for form, items := range map[string]string{
		"'(%s)": atoms.String(), "'(%s . 0)": atoms.String(), "`(%s)": atoms.String(), "(list %s)": atoms.String(), "(and %s)": atoms.String(),
		"(lambda (%s) 0)": names.String(), "(defmacro m (&rest x) `(f ,@x)) (m %s)": atoms.String(), "(defmacro m (x) `(f ,@x)) (m (%s))": atoms.String(),
	} {
		file := analyze(fmt.Sprintf(form, items))
		tree, longest := file.Tree, 0
		tree.Walk(tree.Root, func(n syntax.NodeID) bool {
			longest = max(longest, len(tree.Children(n)))
			return true
		})
		if len(file.Errors) > 0 || longest < count || longest > count+1 {
			t.Errorf("%s: got %d children, and the errors %v", form, longest, file.Errors)
		}
	}
	if forms := crisp.Read(source.NewFile("", "'("+atoms.String()+")")); len(forms[0].Items[1].Items) != count {
		t.Errorf("Read gives %d items", len(forms[0].Items[1].Items))
	}
}

func TestEndlessExpansionIsGivenUpWhileSmall(t *testing.T) {
	for _, template := range []string{
		strings.Repeat("(let ((a 1)) ", 30) + "(m)" + strings.Repeat(")", 30),
		"(list " + strings.Repeat("(f 1) ", 300) + "(m))",
	} {
		file, bytes := allocated("(defmacro m () `" + template + ") (m)")
		if len(file.Errors) != 1 || !strings.Contains(file.Errors[0].Message, "never ends") || bytes > 64<<20 {
			t.Errorf("%.20s: got %d MiB, and the errors %v", template, bytes>>20, file.Errors)
		}
	}
}

// Small lists in a large form are read twice, which must not show either.
func TestALargeTableHasAllItsRows(t *testing.T) {
	const rows = 20_000
	for start, row := range map[string]string{
		"'(":     `(k (1.5 . "s") ; a comment` + "\n" + `'(a)) `,
		"(list ": `(twice (cons 1 "s")) `,
		"(and ":  `(list 1 2 3) `,
		"`(":     `(a ,(list 1) b) `,
	} {
		nodes := func(rows int) (count int) {
			file := analyze("(defmacro twice (x) `(list ,x ,x)) " + start + strings.Repeat(row, rows) + ")")
			if len(file.Errors) > 0 {
				t.Errorf("%s: got the errors %v", start, file.Errors)
			}
			file.Tree.Walk(file.Tree.Root, func(syntax.NodeID) bool {
				count++
				return true
			})
			return count
		}
		if got, want := nodes(rows), nodes(1)+(rows-1)*(nodes(2)-nodes(1)); got != want {
			t.Errorf("%s: got %d nodes, want %d", start, got, want)
		}
	}
}

func TestALargeTableIsLean(t *testing.T) {
	const rows, mostPerRow = 200_000, 260
	for _, row := range []string{"(a 1) ", "(a . 1) "} {
		if file, bytes := allocated("'(" + strings.Repeat(row, rows) + ")"); len(file.Errors) > 0 || bytes > rows*mostPerRow {
			t.Errorf("%s: got %d bytes for each row, and the errors %v", row, bytes/rows, file.Errors)
		}
	}
}

func TestALargeTableHasItsErrors(t *testing.T) {
	rows := strings.Repeat("(list 1 2) ", 20_000)
	for _, bad := range []string{`(list "\q")`, "(list 1 . 2 3)", "(if)", "(list if)"} {
		errors := analyze("(list " + rows + bad + rows + ")").Errors
		if at := len("(list " + rows); len(errors) != 1 || !source.SpanOf(at, at+len(bad)).Covers(errors[0].Span) {
			t.Errorf("%s: got the errors %v", bad, errors)
		}
	}
}
