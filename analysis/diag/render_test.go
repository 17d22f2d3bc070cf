package diag_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// find returns the location of the last occurrence of part in the file.
func find(file *source.File, part string) source.Location {
	start := strings.LastIndex(file.Text, part)
	return file.At(source.SpanOf(start, start+len(part)))
}

func errorAt(text, part string) *diag.Diagnostic {
	return &diag.Diagnostic{Code: "c", Message: "m", Location: find(source.NewFile("a.lox", text), part)}
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	want = strings.TrimPrefix(want, "\n")
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestPrettyPutsCaretsUnderTheSpan(t *testing.T) {
	long := strings.Repeat("a + ", 1000)
	for name, c := range map[string]struct{ text, part, line, carets string }{
		"tabs":      {"\tx\t= bad;", "bad", "    x    = bad;", "           ^^^"},
		"wide":      {`"日本🦉" + "語"`, `"語"`, `"日本🦉" + "語"`, "           ^^^^"},
		"combining": {"\"e\u0301\" bad", "bad", "\"e\u0301\" bad", "    ^^^"},
		"control":   {"\"\x1b[2J\u202e\xb5\" bad", "bad", `"\x1b[2J\u202e\xb5" bad`, "                    ^^^"},
		"empty":     {"print 1", "", "print 1", "       ^"},
		"long": {
			long + "bad + " + long, "bad",
			"...+ " + long[:48] + "bad + " + long[:44] + "...", strings.Repeat(" ", 53) + "^^^",
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, got, _ := strings.Cut(diag.Renderer{}.Render(errorAt(c.text, c.part)), "  |\n")
			wantText(t, got, "1 | "+c.line+"\n  | "+c.carets+"\n")
		})
	}
}

func TestPrettyShowsLabelsHelpAndFixes(t *testing.T) {
	d := errorAt("fun f() {\r\n"+strings.Repeat("\r\n", 8)+"  retrun 1\r\n", "retrun")
	d.Hint, d.Help = "here", "first line\nsecond line"
	d.Labels = []diag.Label{
		{Location: find(source.NewFile("b.lox", "var f =\n  1;\n"), "f =\n  1"), Message: "elsewhere"},
		{Location: find(d.File, "{"), Message: "opened"},
	}
	d.Fixes = []diag.Fix{{Title: "repair it", Edits: []source.Edit{
		source.Insert(find(d.File, "1").Span.End, ";"), {Span: d.Span, Text: "return"},
	}}}
	wantText(t, diag.Renderer{}.Render(d), `
error[c]: m
  --> a.lox:10:3
   |
 1 | fun f() {
   |         - opened
...
10 |   retrun 1
   |   ^^^^^^ here
  ::: b.lox:1:5
   |
 1 | var f =
   |     ---
 2 |   1;
   |   - elsewhere
   = help: first line
           second line
   = fix: repair it
10 |   return 1;
   |   ~~~~~~  +
`)
}

func TestPrettyDoesNotRepeatAHintAsAFix(t *testing.T) {
	d := errorAt("print 1", "")
	d.Hint, d.Fixes = "add `;` here", []diag.Fix{{Title: "Add `;`", Edits: []source.Edit{source.Insert(7, ";")}}}
	wantText(t, diag.Renderer{}.Render(d), "error[c]: m\n --> a.lox:1:8\n  |\n1 | print 1\n  |        ^ add `;` here\n")
}

func TestRunTimeErrorInEachFormat(t *testing.T) {
	d := errorAt("fun f() { \"é\" + f(); }\nf(\n);", "f()")
	d.Book = "Stack overflow."
	d.Stack = []diag.Frame{{Function: "f", Location: d.Location, Omitted: 99}, {Location: find(d.File, "f(\n)")}}
	for format, want := range map[diag.Format]string{
		diag.Pretty: `
error[c]: m
 --> a.lox:1:17
  |
1 | fun f() { "é" + f(); }
  |                 ^^^
  = calls: innermost first
      in f          a.lox:1:17
      ... 99 more calls
      at top level  a.lox:2:1
`,
		diag.Short: "a.lox:1:17: error[c]: m\n",
		diag.Book:  "Stack overflow.\n[line 1] in f()\n[99 more calls]\n[line 3] in script\n",
		diag.JSON: `{"file":"a.lox","line":1,"column":17,"endLine":1,"endColumn":20,"severity":"error","code":"c","message":"m",` +
			`"stack":[{"file":"a.lox","line":1,"column":17,"endLine":1,"endColumn":20,"function":"f","omitted":99},` +
			`{"file":"a.lox","line":2,"column":1,"endLine":3,"endColumn":2,"function":""}]}` + "\n",
	} {
		wantText(t, diag.Renderer{Format: format}.Render(d), want)
	}
}

func TestBookLeavesOutWarnings(t *testing.T) {
	worded, unworded, warning := errorAt("\"a\nb\"", "\"a\nb\""), errorAt("x", "x"), errorAt("x", "x")
	worded.Book, warning.Severity = "Error at end: Expect ';'.", diag.Warning
	got := diag.Renderer{Format: diag.Book}.RenderAll([]diag.Diagnostic{*unworded, *warning, *worded})
	wantText(t, got, "[line 1] Error: m\n[line 2] Error at end: Expect ';'.\n")
}

func TestErrorsComeFirstAndTheRestIsCounted(t *testing.T) {
	file := source.NewFile("a.lox", strings.Repeat("x", 300))
	list := make([]diag.Diagnostic, 300)
	for i := range list {
		list[i] = diag.Diagnostic{Code: "c", Message: "m", Severity: diag.Warning, Location: file.At(source.SpanOf(i, i+1))}
	}
	list[299].Severity = diag.Error
	lines := strings.SplitAfter(diag.Renderer{Format: diag.Short}.RenderAll(list), "\n")
	wantText(t, strings.Join(lines[198:], ""), `
a.lox:1:199: warning[c]: m
a.lox:1:300: error[c]: m
a.lox: note: 100 more problems not shown
`)
}

func TestAnyDiagnosticRendersAsHarmlessText(t *testing.T) {
	piece := rapid.SampledFrom([]string{"a", " ", "\t", "\n", "\r", "\r\n", "\x1b", "\x80", "\u009b", "日", "🦉", strings.Repeat("é", 90)})
	texts := rapid.Map(rapid.SliceOfN(piece, 0, 20), func(pieces []string) string { return strings.Join(pieces, "") })
	rapid.Check(t, func(t *rapid.T) {
		file := source.NewFile(texts.Draw(t, "name"), texts.Draw(t, "text"))
		span := func() source.Span {
			start := rapid.IntRange(0, len(file.Text)).Draw(t, "start")
			return source.SpanOf(start, rapid.IntRange(start, len(file.Text)).Draw(t, "end"))
		}
		words := texts.Draw(t, "words")
		d := &diag.Diagnostic{
			Location: file.At(span()), Message: words, Hint: words, Help: words,
			Labels: []diag.Label{{Location: file.At(span()), Message: words}, {Message: words}},
			Fixes:  []diag.Fix{{Title: words, Edits: []source.Edit{{Span: span(), Text: words}}}},
			Stack:  []diag.Frame{{Function: words, Location: file.At(span())}, {Function: words}},
		}
		for _, format := range []diag.Format{diag.Pretty, diag.Short, diag.Book, diag.JSON} {
			got := diag.Renderer{Format: format}.Render(d)
			if !utf8.ValidString(got) || strings.ContainsFunc(got, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }) {
				t.Fatalf("%s: %q", format, got)
			}
		}
		if got := (diag.Renderer{Format: diag.JSON}).Render(d); !json.Valid([]byte(got)) || strings.Count(got, "\n") != 1 {
			t.Fatalf("json: %q", got)
		}
	})
}
