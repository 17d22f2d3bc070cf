package lsp

import (
	"encoding/json"
	"fmt"
	"testing"

	"lectern/internal/test/lsptest"
)

// follow asks for the first item at a position, and then a question about it.
func (e *editor) follow(d *lsptest.Document, line, column int, prepare, method string) (found []string) {
	e.t.Helper()
	items := ask[[]json.RawMessage](e, prepare, d.At(line, column))
	for _, entry := range lsptest.Result[[]struct {
		Name       string
		From, To   struct{ Name string }
		FromRanges []lsptest.Range
	}](e.t, e.Ask(method, object{"item": items[0]})) {
		found = append(found, fmt.Sprint(entry.Name, entry.From.Name, entry.To.Name, len(entry.FromRanges)))
	}
	return found
}

func TestCallHierarchy(t *testing.T) {
	const prepare, incoming, outgoing = "prepareCallHierarchy", "callHierarchy/incomingCalls", "callHierarchy/outgoingCalls"
	e := start(t)
	d := e.lox(`fun leaf() { return clock(); }
class A { m() { leaf(); return leaf(); } }
class B { m() {} }
fun outer() { var alias = leaf; fun leaf() {} leaf(); A().m(); B().m(); }
print leaf();`)
	equal(t, e.follow(d, 4, 7, prepare, incoming), []string{"m2", "main.lox1"})
	equal(t, e.follow(d, 3, 5, prepare, outgoing), []string{"leaf1", "m1", "A1", "m1", "B1"})
	equal(t, e.follow(d, 1, 10, prepare, incoming), []string{"outer1"})
	equal(t, e.follow(d, 0, 5, prepare, outgoing), nil)

	k := e.Open("untitled:k", "kaleidoscope", "def binary| 5 (a b) a;\ndef f(x) x | f(x);")
	equal(t, e.follow(k, 1, 4, prepare, outgoing), []string{"binary|1", "f1"})
	c := e.Open("untitled:c", "crisp", "(defun f (x) x)\n(defmacro m (x) `(list ,x))\n(defun g () (m (f 1)))")
	equal(t, e.follow(c, 2, 7, prepare, outgoing), []string{"m1", "f1"})
	equal(t, e.follow(c, 0, 7, prepare, incoming), []string{"g1"})
}

func TestTypeHierarchy(t *testing.T) {
	const prepare = "prepareTypeHierarchy"
	e := start(t)
	d := e.lox("class A {}\nclass B < A {}\nclass C < B {}\nclass D < A {}\nvar x;")
	equal(t, e.follow(d, 1, 10, prepare, "typeHierarchy/subtypes"), []string{"B0", "D0"})
	equal(t, e.follow(d, 2, 6, prepare, "typeHierarchy/supertypes"), []string{"B0"})
	equal(t, e.follow(d, 0, 6, prepare, "typeHierarchy/supertypes"), nil)
	equal(t, len(ask[[]object](e, prepare, d.At(4, 4))), 0)
}

func TestInlineValuesAreOfTheVariablesThatTheTextNames(t *testing.T) {
	e := start(t)
	d := e.lox("var g = 1; var a = 1;\nfun f(p) {\n  print a + g + p;\n  { var p = 2; }\n  var a = f;\n  print a;\n  print g;\n}")
	stopped := object{"frameId": 1, "stoppedLocation": span(5, 2, 5, 2)}
	equal(t, e.ranges("inlineValue", d.Params("range", span(0, 0, 8, 0), "context", stopped)),
		[]string{"1:6-1:7", "2:12-2:13", "2:16-2:17", "4:6-4:7", "5:8-5:9"})
}
