package vm_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestEverySubsetOfFields(t *testing.T) {
	// Instance n gets a field for each bit of n that is set, and adds them up again.
	var set, get strings.Builder
	for bit := 15; bit >= 0; bit-- {
		fmt.Fprintf(&set, "if (rest >= %d) { rest = rest - %[1]d; bag.f%[1]d = %[1]d; }", 1<<bit)
		fmt.Fprintf(&get, "if (rest >= %d) { rest = rest - bag.f%[1]d; }", 1<<bit)
	}
	newSession(t, "lox", 4<<20).expect(`
		class Bag {}
		var right = 0;
		for (var n = 0; n < 65536; n = n + 1) {
		  var bag = Bag();
		  var rest = n;`+set.String()+"rest = n;"+get.String()+`
		  if (rest == 0) right = right + 1;
		}
		right`, "65536")
}

// Fields are set at random, so that instances have them in place, spilled and in
// hash tables. Each kind of access goes through one function, whose cache sees them all.
func TestFieldsAgreeWithAModel(t *testing.T) {
	const names, methods = 40, 20
	s := newSession(t, "lox", 0)
	s.enter("class Bag {" + numbered(methods, `f#() { return "method #"; }`) + "}" + numbered(names, `
		fun set#(o, v) { o.f# = v; }
		fun get#(o) { var f = o.f#; return f(); }
		fun invoke#(o) { return o.f#(); }
		fun value#() { return "field #"; }`))
	random := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		program, want := "var o = Bag();", ""
		var order []string
		for range random.IntN(60) {
			n := random.IntN(names)
			field := withNumber("f#", n)
			switch hasField := slices.Contains(order, field); {
			case random.IntN(3) > 0:
				program += withNumber("set#(o, value#);", n)
				if !hasField {
					order = append(order, field)
				}
			case hasField:
				program += withNumber("print get#(o); print invoke#(o);", n)
				want += withNumber("field #\nfield #\n", n)
			case n < methods:
				program += withNumber("print get#(o); print invoke#(o);", n)
				want += withNumber("method #\nmethod #\n", n)
			}
		}
		s.expect(program+"nil", want+"nil")
		shown := regexp.MustCompile(`\bf\d+\b`).FindAllString(s.enter("o"), -1)
		if !slices.Equal(shown, order) {
			t.Fatalf("the fields were set in the order %v, but show as %v", order, shown)
		}
	}
}

func TestErrorsOfAnInstanceWithATable(t *testing.T) {
	s := newSession(t, "lox", 0)
	s.enter("class Bag { method(a) {} } var o = Bag();" + numbered(300, "o.field# = #;"))
	for entry, want := range map[string]string{
		"o.missing":   "no property `missing`",
		"o.missing()": "no property `missing`",
		"o.method()":  "takes 1 argument",
		"o.field7()":  "cannot call a number",
	} {
		for range 2 { // the second time, the member cache knows the name
			if _, err := s.Eval(t.Context(), "entry", entry); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", entry, err, want)
			}
		}
	}
}

func TestLongChainOfSubclasses(t *testing.T) {
	var program strings.Builder
	program.WriteString(`class C0 { init(x) { this.x = x; } m0() { return this.x; } who() { return "C0"; } }`)
	for i := 1; i <= 10_000; i++ {
		fmt.Fprintf(&program, "class C%d < C%d { m%[1]d() { return %[1]d; } }\n", i, i-1)
	}
	s := newSession(t, "lox", 64<<20)
	s.enter(program.String())
	s.expect(`
		class Last < C10000 { who() { return "Last, " + super.who(); } m5000() { return super.m5000() + 0.5; } }
		var o = Last(7);
		var bound = o.m1;
		for (var i = 0; i < 2; i = i + 1) { print o.m0() + bound() + o.m5000() + o.m10000(); print o.who(); }`,
		strings.Repeat("15008.5\nLast, C0\n", 2))
}

func TestClassOfVeryManyMethods(t *testing.T) {
	newSession(t, "lox", 0).expect("class Big {"+numbered(70_000, "m#() { return #; }")+`}
		class Sub < Big {}
		for (var i = 0; i < 2; i = i + 1) print Big().m0() + Big().m69999() + Sub().m66000();`, "135999\n135999\n")
}
