package lsp

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"lectern/analysis/source"
	"lectern/internal/test/lsptest"
)

func TestColumnsAfterEmoji(t *testing.T) {
	e := start(t)
	d := e.lox(`var s = "🦉🦉"; print s;`)
	edit := ask[struct{ Changes map[string][]textEdit }](e, "rename", d.At(0, 22, "newName", "t"))
	equal(t, describeEdits(edit.Changes[d.URI]), []string{"0:4-0:5 t", "0:22-0:23 t"})
	d.Edit(span(0, 13, 0, 13), "!")
	equal(t, string(e.Ask("textDocument/hover", d.At(0, 10)).Result), "null")
	equal(t, e.run(d).Output, "🦉🦉!\n")
}

func TestPositionEncodings(t *testing.T) {
	for offered, want := range map[string]struct {
		encoding string
		column   int
	}{
		`[]`:                   {"utf-16", 11},
		`["utf-8", "utf-16"]`:  {"utf-8", 14},
		`["utf-16", "utf-8"]`:  {"utf-16", 11},
		`["ebcdic", "utf-32"]`: {"utf-32", 10},
	} {
		e := start(t, withCapabilities(`{"general": {"positionEncodings": `+offered+`}}`))
		equal(t, e.capabilities["positionEncoding"], any(want.encoding))
		d := e.lox(`"🦉é"; var x;`)
		d.Edit(span(0, want.column, 0, want.column+1), "yy")
		equal(t, e.ranges("definition", d.At(0, want.column)), []string{span(0, want.column, 0, want.column+2).String()})
	}
}

func TestTextsAsEditorsSendThem(t *testing.T) {
	e := start(t)
	for _, test := range []struct {
		text         string
		line, column int
		want         string
	}{
		{"var n = 1; print n;", 0, 17, "0:4-0:5"},
		{"\uFEFFvar n = 1; print n;", 0, 18, "0:5-0:6"},
		{"#!lectern run\r\nvar n = 1;\r\nprint n;\r\n", 2, 6, "1:4-1:5"},
		{"\rvar n = 1;\rprint n\r;", 2, 999, "1:4-1:5"},
	} {
		d := e.lox(test.text)
		equal(t, e.ranges("definition", d.At(test.line, test.column)), []string{test.want})
		equal(t, d.Diagnostics(), []lsptest.Diagnostic{})
		d.Close()
		d.Diagnostics()
	}
}

func TestURIsComeBackAsTheyWereSpelled(t *testing.T) {
	e := start(t)
	for _, uri := range []string{
		"file:///d%3A/My%20Course/caf%C3%A9%231.lox",
		"file:///D:/My%20Course/caf%c3%a9%232.lox",
		"untitled:Untitled-3",
		"untitled:a+b (1)",
	} {
		d := e.Open(uri, "lox", "var a; print a; print ;")
		equal(t, len(d.Diagnostics()), 1)
		equal(t, ask[[]lsptest.Location](e, "definition", d.At(0, 13))[0].URI, uri)
		edit := ask[struct{ Changes map[string][]textEdit }](e, "rename", d.At(0, 13, "newName", "b"))
		equal(t, len(edit.Changes[uri]), 2)
		contains(t, string(e.Ask("textDocument/codeLens", d.Params()).Result), uri)
	}
}

func TestAnUnsavedBufferIsLikeAFile(t *testing.T) {
	e := start(t)
	const text = "fun f() {} f();"
	saved, unsaved := e.lox(text), e.Open("untitled:Untitled-3", "lox", text)
	equal(t, e.everyAnswer(unsaved, 0, 11), e.everyAnswer(saved, 0, 11))
	equal(t, e.eval(unsaved, "f").shown(), "<fn f>")
	for method := range newServer(t.Context(), Options{}).routes.requests {
		if name, ok := strings.CutPrefix(method, "textDocument/"); ok && everyRequest(saved, 0, 0)[name] == nil {
			t.Errorf("everyRequest lacks %s", name)
		}
	}
}

func TestTheLanguageComesFromTheIDAndElseTheExtension(t *testing.T) {
	e := start(t)
	equal(t, len(e.Open("file:///a.lox", "crisp", "(defvar x 1)").Diagnostics()), 0)
	equal(t, len(e.Open("file:///b.KS", "plaintext", "def f(x) x;").Diagnostics()), 0)
	equal(t, len(e.Open("untitled:c", "", "print 1;").Diagnostics()), 0)
}

func TestDiagnosticsAreSentForEveryVersionAndClearedOnClose(t *testing.T) {
	e := start(t)
	d := e.lox("print ;")
	first := d.Diagnostics()
	d.Edit(span(0, 7, 0, 7), " ")
	equal(t, d.Diagnostics(), first)
	d.Save()
	equal(t, d.Diagnostics(), first)
	d.Close()
	equal(t, d.Diagnostics(), []lsptest.Diagnostic{})
}

func TestLimits(t *testing.T) {
	e := start(t)
	many := e.Open("untitled:many", "lox", strings.Repeat("print ;\n", 1000)).Diagnostics()
	equal(t, len(many), 201)
	equal(t, many[200].Message, "800 more problems not shown")

	deep := e.Open("untitled:deep", "lox", "print "+strings.Repeat("(", 500_000))
	equal(t, deep.Diagnostics()[0].Code, any("too-deep"))
	e.everyAnswer(deep, 0, 250_000)

	binary := e.Open("untitled:binary", "lox", "\x7fELF\x00\x01\x02")
	equal(t, len(binary.Diagnostics()) > 0, true)
	e.everyAnswer(binary, 0, 2)
}

// A buffer is a text as an editor holds it, in UTF-16.
type buffer []uint16

func bufferOf(text string) buffer { return utf16.Encode([]rune(text)) }

func (b buffer) String() string { return string(utf16.Decode(b)) }

// position moves an index back out of a character or a CRLF, and converts it.
func (b buffer) position(index int) (int, lsptest.Position) {
	if index > 0 && index < len(b) && (b[index]&0xFC00 == 0xDC00 || b[index-1] == '\r' && b[index] == '\n') {
		index--
	}
	var at lsptest.Position
	for i, unit := range b[:index] {
		at.Character++
		if unit == '\n' || unit == '\r' && (i+1 == len(b) || b[i+1] != '\n') {
			at = lsptest.Position{Line: at.Line + 1}
		}
	}
	return index, at
}

// randomChange edits the buffer, and returns the change that says so.
func (b *buffer) randomChange(random *rand.Rand) object {
	pieces := []string{"", "", " ", "\n", "\r", "\r\n", "🦉", "é", "x", "1", ";", "(", ")", "{", "}", `"`, ".", ",", "total", "var ", "def ", "#", "//"}
	start, from := b.position(random.IntN(len(*b) + 1))
	end, to := b.position(min(start+random.IntN(4), len(*b)))
	text := pieces[random.IntN(len(pieces))]
	*b = append(append((*b)[:start:start], bufferOf(text)...), (*b)[end:]...)
	return object{"range": lsptest.Range{Start: from, End: to}, "text": text}
}

var samples = []struct{ language, text string }{
	{"lox", `// A café 🦉.
class Counter {
  init(total) { this.total = total; }
  add(x) { this.total = this.total + x; return this; }
}
class Loud < Counter { add(x) { print "é🦉"; return super.add(x); } }
for (var i = 0; i < 3; i = i + 1) print Loud(i).add(2).total;
`},
	{"kaleidoscope", "# A café 🦉.\r\nextern printd(x);\r\ndef binary: 1 (a b) b;\r\ndef total(x) var s = 0 in (for i = 0, i < x in s = s + i) : s;\r\nprintd(total(4));\r\n"},
	{"crisp", "; A café 🦉.\n(defmacro twice (x) `(list ,x ,x))\n(defun total (xs) (if (null? xs) 0 (+ (car xs) (total (cdr xs)))))\n(let ((x 2)) (print \"é🦉\" (total (twice x))))\n"},
}

func TestRandomEditsEqualAFreshOpen(t *testing.T) {
	for seed := range 30 {
		sample := samples[seed%len(samples)]
		t.Run(fmt.Sprint(sample.language, seed), func(t *testing.T) {
			random, text := rand.New(rand.NewPCG(uint64(seed), 0)), bufferOf(sample.text)
			settings := withSettings(object{"parameterHints": true})
			edited, fresh := start(t, settings), start(t, settings)
			d := edited.Open("untitled:1", sample.language, sample.text)
			for round := range 8 {
				var changes []object
				for range 1 + random.IntN(round+1) {
					changes = append(changes, text.randomChange(random))
				}
				d.Change(changes...)
				same := fresh.Open(d.URI, sample.language, text.String())
				equal(t, d.Diagnostics(), same.Diagnostics())
				_, at := text.position(random.IntN(len(text) + 1))
				equal(t, edited.everyAnswer(d, at.Line, at.Character), fresh.everyAnswer(same, at.Line, at.Character))
				same.Close()
				same.Diagnostics()
			}
		})
	}
}

func TestAnyNameServesADocument(t *testing.T) {
	e := start(t)
	for _, name := range []string{"file:////server/share/a.lox", "file://///server/share/b.lox", "untitled://3", "odd scheme:////x"} {
		d := e.Open(name, "lox", "var a = 1;")
		d.Edit(span(0, 10, 0, 10), " print a;")
		equal(t, d.Diagnostics(), []lsptest.Diagnostic{})
		contains(t, string(e.Ask("textDocument/definition", d.At(0, 17)).Result), name)
		equal(t, e.run(d).Output, "1\n")
	}
}

func TestManyChangesInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	for _, text := range []string{strings.Repeat(samples[1].text, 60), strings.Repeat("é🦉x", 2000), strings.Repeat("\r\n\r", 3000)} {
		want := bufferOf(text)
		var sent []object
		for range 1500 {
			sent = append(sent, want.randomChange(random))
		}
		changes, _ := decode[[]change](encode(sent))
		got, err := applyChanges(source.NewFile("", text), *changes, source.UTF16)
		equal(t, err, nil)
		equal(t, got.Text == want.String(), true)
	}
}

func BenchmarkManyChanges(b *testing.B) {
	const lines = 20_000
	file := source.NewFile("", strings.Repeat("print total + 1;\n", lines))
	changes := each(rand.New(rand.NewPCG(1, 0)).Perm(lines), func(line int) change {
		at := protocol.Position{Line: uint32(line), Character: 6}
		return change{&protocol.Range{Start: at, End: at}, new("grand_")}
	})
	for b.Loop() {
		if _, err := applyChanges(file, changes, source.UTF16); err != nil {
			b.Fatal(err)
		}
	}
}
