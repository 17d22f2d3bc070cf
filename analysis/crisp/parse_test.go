package crisp_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/crisp"
	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

func analyze(text string) *analysis.File {
	return analysis.Analyze(crisp.Language, source.NewFile("test.crisp", text), lang.ParseOptions{})
}

// fixed returns a file's text after the first fix that the parser offers, or "" if there is none.
func fixed(file *analysis.File) string {
	for _, d := range file.Tree.Diagnostics {
		if len(d.Fixes) > 0 {
			return source.Apply(file.Source.Text, d.Fixes[0].Edits)
		}
	}
	return ""
}

// A mistake is a text with one error, whose span is between « and ».
type mistake struct{ text, message, fixed string }

var syntaxErrors = []mistake{
	{"(print (+ 1 2)«»", "a `)` is missing", "(print (+ 1 2))"},
	{"(if (= x 1«»\n    a\n    b)", "a `)` is missing", "(if (= x 1)\n    a\n    b)"},
	{"(f (g (h«»\n(next)", "a `)` is missing", "(f (g (h)))\n(next)"},
	{"(map (lambda (row) (cons ro«»\n     rows)", "a `)` is missing", "(map (lambda (row) (cons ro))\n     rows)"},
	{"(defun h (m)\n  (map (lambda (row) (cons ro«»\n  (print m))", "a `)` is missing", "(defun h (m)\n  (map (lambda (row) (cons ro)))\n  (print m))"},
	{"(print (+ 1 2))«)»", "one too many", "(print (+ 1 2))"},
	{"«»defun f (x)\n  x)", "a `(` is missing", "(defun f (x)\n  x)"},
	{"(print «\"one»)\n(print \"two\")", "never closed", "(print \"one\")\n(print \"two\")"},
	{"(print «\"one”»)", "never closed", ""},
	{"print «\"one;»\nprint \"two\";", "never closed", "print \"one;\"\nprint \"two\";"},
	{`"a«\q»"`, "`\\q` is not an escape", `"a\\q"`},
	{"'(«.» a)", "nothing before it", ""},
	{"'(a «.»)", "nothing after it", ""},
	{"'(a «.» b c)", "more than one form after it", ""},
	{"'(a . b «.» c)", "more than one `.`", ""},
	{"«.»", "not inside a list", ""},
	{"(print a«'»)", "nothing after it", "(print a)"},
	{"(print «'a'»)", "take double quotes", `(print "a")`},
	{"(print 'a «'hello there'»)", "take double quotes", `(print 'a "hello there")`},
	{"«,@»", "nothing after it", ""},
}

var badForms = []mistake{
	{"«(if true)»", "needs a form to run", ""},
	{"(if a b c «d»)", "at most 3", ""},
	{"«(begin)»", "needs a body", ""},
	{"«(when a)»", "needs a body", ""},
	{"«(lambda (x))»", "needs a body", ""},
	{"«(defvar x)»", "needs a value", ""},
	{"«(define (f))»", "needs a body", ""},
	{"«(let loop ())»", "needs a body", ""},
	{"(quote a «b»)", "at most 1", ""},
	{"«(f . x)»", "cannot be evaluated", ""},
	{"(set! «(car x)» 1)", "needs the name", ""},
	{"(cond («else» 1) (a 2))", "must be the last", ""},
	{"(cond «a»)", "must be a list", ""},
	{"(cond «(else)»)", "needs a body", ""},
	{"(let («x» 1) x)", "parentheses of its own", "(let ((x 1)) x)"},
	{"(let («(x)») x)", "a name and one value", ""},
	{"(let ((x 1) («x» 2)) x)", "declared twice", ""},
	{"(lambda (x «x») x)", "declared twice", ""},
	{"(lambda «1» 1)", "needs a list of parameters", ""},
	{"(lambda («&rest» a b) 1)", "exactly one name", ""},
	{"(lambda («1» 2) 1)", "a name is needed", ""},
	{"(define «if» 1)", "reserved", ""},
	{"(let ((«true» 1)) 1)", "reserved", ""},
	{"(set! «let» 1)", "special form", ""},
	{"(map «and» xs)", "special form", ""},
	{"(if a «(define x 1)»)", "cannot stand here", ""},
	{"(defun f () (when a «(define x 1)» x))", "cannot stand here", ""},
	{"(print (begin «(defun f () 1)»))", "cannot stand here", ""},
	{"`«,@x»", "among the items", ""},
	{"`(a . «,@x»)", "among the items", ""},

	{"(defun f () «(defmacro m () `1)»)", "only be defined at top level", ""},
	{"(defmacro m (x) «(list x)») (m 1)", "must be a template", ""},
	{"(defmacro m (x) «'(f ,x)»)", "must be a template", "(defmacro m (x) `(f ,x))"},
	{"(defmacro m (x) `(f ,«y»))", "not a parameter", ""},
	{"(defmacro m (x) `(f ,«(g x)»))", "only a parameter", ""},
	{"(defmacro m () `(if ,«y» ,y (m))) (m) (m 1)", "not a parameter", ""},
	{"(defmacro m (x) `,x) «(m)»", "takes 1 argument", ""},
	{"(defmacro m (x) `,x) (print «m»)", "is a macro", ""},
	{"(defmacro m (x) `(f ,@x)) (m «1»)", "must be a list", ""},
	{"(defmacro m (x) `(if ,x)) «(m 1)»", "needs a form to run", ""},
	{"(defmacro m (x) `(f ,x ,x)) (m «(if)»)", "needs a test", ""},
	{"(defmacro m (x) `(f (m ,x))) «(m 1)» (m 2)", "never ends", ""},
	{"(defmacro m (f) `(,f ,f)) «(m m)»", "never ends", ""},
	{"(defmacro m (&rest x) `(m ,@x ,@x)) «(m 1)»", "grows too large", ""},

	{"(let («[x» 1] [y 2]) x)", "square brackets", "(let ((x 1) (y 2)) x)"},
	{"(cond «[»(f) 1] [else 2])", "square brackets", "(cond ((f) 1) (else 2))"},
	{"(defun f «[x]» x)", "square brackets", "(defun f (x) x)"},
	{"(defun f (a«,» b, c) a)", "not commas", "(defun f (a b c) a)"},
	{"(f 1«,2»)", "not inside a quasiquote", "(f 1 2)"},
	{"(print «[1, 2, 3]»)", "does not write a list", ""},
	{"(print «“Hello, world”»)", "not curly", `(print "Hello, world")`},
	{"(defmacro «(m x)» `,x)", "needs a name", ""},
	{"(defvar «(f 1)»)", "needs a name", ""},
	{"(defun «(f x)» x)", "needs a name", "(define (f x) x)"},
	{"(«define» f (x) x)", "only `defun`", "(defun f (x) x)"},
	{"(«x» define y 1)", "must be first", "(define y 1)"},
	{"(«defnu» f (x) (define a 1) (define b 2) a)", "no special form", "(defun f (x) (define a 1) (define b 2) a)"},
}

var foreignForms = []mistake{
	{"(«function» f (x) (define a 1) a)", "no special form", "(defun f (x) (define a 1) a)"},
}

func TestErrors(t *testing.T) {
	for code, mistakes := range map[diag.Code][]mistake{diag.Syntax: syntaxErrors, diag.BadForm: badForms, foreign.Code: foreignForms} {
		for _, m := range mistakes {
			m.holds(t, code)
		}
	}
}

func (m mistake) holds(t *testing.T, code diag.Code) bool {
	t.Helper()
	before, rest, _ := strings.Cut(m.text, "«")
	inside, after, _ := strings.Cut(rest, "»")
	file := analyze(before + inside + after)
	if len(file.Errors) != 1 {
		t.Errorf("%s: got %d errors, want 1", m.text, len(file.Errors))
		return false
	}
	switch d := file.Errors[0]; {
	case d.Code != code || !strings.Contains(d.Message, m.message) || d.Span != source.SpanOf(len(before), len(before+inside)):
		t.Errorf("%s: got %s at %v, %q; want %s with %q", m.text, d.Code, d.Span, d.Message, code, m.message)
	case fixed(file) != m.fixed:
		t.Errorf("%s: the fix gives %q, want %q", m.text, fixed(file), m.fixed)
	default:
		return true
	}
	return false
}

func TestAWarningHidesNoError(t *testing.T) {
	if file := analyze("(defmacro m (x) `(begin (length ,x) (cond ,x))) (m ())"); len(file.Errors) != 1 {
		t.Errorf("got %d errors, want 1", len(file.Errors))
	}
}

func TestEmptyListWarning(t *testing.T) {
	for text, want := range map[string]string{
		"(cons 1 ())": "(cons 1 '())", "(append xs ())": "(append xs '())", "(map f xs ())": "(map f xs '())",
		"(null? ())": "(null? '())", "(apply f ())": "(apply f '())", "(fold-right cons () xs)": "(fold-right cons '() xs)",
		"(cons () xs)": "", "(list ())": "", "(f ())": "", "'(cons 1 ())": "",
		"(lambda (cons) (cons 1 ()))": "", "(defun cons (a b) a) (cons 1 ())": "",
		"(define (f) (append 1 ())) (define (append a b) b)": "", "(define (f) (length ())) (set! length not)": "",
		"(eval '(defun length (a) a)) (length ())": "",
	} {
		if file := analyze(text); fixed(file) != want || len(file.Errors) > 0 {
			t.Errorf("%s: the fix gives %q, want %q and no error", text, fixed(file), want)
		}
	}
}

// doublings defines m0 to mN, each of which nests twice as deep as the one before.
func doublings(count int) string {
	text := "(defmacro m0 (x) `(f ,x))"
	for i := range count {
		text += fmt.Sprintf("(defmacro m%d (x) `(m%d (m%[2]d ,x)))", i+1, i)
	}
	return text
}

func TestLimits(t *testing.T) {
	nested := func(open, inside, closing string, depth int) string {
		return strings.Repeat(open, depth) + inside + strings.Repeat(closing, depth)
	}
	for name, test := range map[string]struct {
		text string
		want diag.Code
	}{
		"deepest text":          {nested("(f ", "1", ")", syntax.MaxNesting), ""},
		"text too deep":         {nested("(f ", "1", ")", syntax.MaxNesting+1), diag.TooDeep},
		"never closed":          {nested("(", "", "", 50_000), diag.TooDeep},
		"quote marks":           {nested("'", "a", "", 50_000), diag.TooDeep},
		"deep expansion":        {doublings(17) + "(m17 (m16 1))", ""},
		"expansion too deep":    {doublings(18) + "(m18 1)", diag.TooDeep},
		"exponential expansion": {"(defmacro d (x) `(f ,x ,x))" + nested("(d ", "1", ")", 64), diag.BadForm},
		"Int too large":         {strings.Repeat("9", 1_300_000), diag.Range},
	} {
		var got diag.Code
		for _, d := range analyze(test.text).Errors {
			got += d.Code
		}
		if got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, text := range []string{
		"(f \"a\nb\")", "\uFEFF(f \"a\r\nb\")\r\n", "#!/usr/bin/env lectern\r; caf\xe9\r(f \"a\rb\")", "(f\u00a0\"a\nb\")",
	} {
		file := analyze(text)
		tree := file.Tree
		items := tree.Children(tree.Root)
		if len(file.Errors) > 0 || len(items) != 1 || tree.Name(tree.Child(items[0], 0)) != "f" || tree.Text(tree.Child(items[0], 1)) != "a\nb" {
			t.Errorf("%q is not read as a clean file is", text)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range programs(f) {
		f.Add(text)
	}
	for _, m := range append(syntaxErrors, badForms...) {
		f.Add(strings.NewReplacer("«", "", "»", "").Replace(m.text))
	}
	f.Fuzz(checkInvariants)
}

// Random bytes seldom get past the reader, so this makes forms out of the words that matter.
func TestRandomForms(t *testing.T) {
	heads := strings.Fields("define defun defvar defmacro lambda let let* cond if begin when set! quote m n w f else")
	atoms := strings.Fields(`a b m n f a b () () 1 "s" true &rest else unquote . [ ] ( ) "`)
	random := rand.New(rand.NewPCG(1, 0))
	var form func(depth int) string
	form = func(depth int) string {
		switch roll := random.IntN(16); {
		case depth == 0 || roll < 6:
			return atoms[random.IntN(1+random.IntN(len(atoms)))]
		case roll < 8:
			return []string{"'", "`", ",", ",@"}[random.IntN(4)] + form(depth)
		case roll < 9:
			return "\n" + form(depth)
		}
		var items []string
		if random.IntN(4) > 0 {
			items = append(items, heads[random.IntN(len(heads))])
		}
		for range random.IntN(4) {
			items = append(items, form(depth-1))
		}
		return "(" + strings.Join(items, " ") + ")"
	}
	for range 1000 {
		template := strings.ReplaceAll(form(3), "(m", "(w") // a runaway is slow to refuse
		checkInvariants(t, fmt.Sprintf("(defmacro w (a b) `(let ,b ,a))\n(defmacro m (a . b) `%s)\n%s\n(m %s %s)", template, form(4), form(2), form(2)))
		if t.Failed() {
			return
		}
	}
}

func checkInvariants(t *testing.T, text string) {
	defer func() {
		if t.Failed() {
			t.Log(text)
		}
	}()
	file := analyze(text)
	tree, whole := file.Tree, source.SpanOf(0, len(text))
	if tree.Has(tree.Root, syntax.Damaged) && len(file.Errors) == 0 {
		t.Error("the tree is damaged, but there is no error")
	}
	hasParent := make([]bool, len(tree.Nodes))
	tree.Walk(tree.Root, func(n syntax.NodeID) bool {
		for _, child := range tree.Children(n) {
			if span := tree.Span(child); child != syntax.None && (hasParent[child] || span.Len() < 0 || !tree.Span(n).Covers(span)) {
				t.Fatalf("a %v at %v is misplaced in a %v at %v", tree.Kind(child), span, tree.Kind(n), tree.Span(n))
			}
			hasParent[child] = true
		}
		return true
	})
	for _, d := range file.Diagnostics() {
		if !whole.Covers(d.Span) {
			t.Errorf("%q is outside the text", d.Message)
		}
		for _, fix := range d.Fixes {
			source.Apply(text, fix.Edits) // it panics if they overlap
		}
	}
}
