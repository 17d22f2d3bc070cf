package vm_test

import (
	"context"
	"runtime"
	"testing"
	"weak"

	"lectern/interp"
)

// Each entry, with # replaced by a new number, leaves something that nothing can
// reach. Kept, those would fill the memory several times over.
func TestUnreachableDefinitionsAreFreed(t *testing.T) {
	const maxMemory, entries = 1 << 20, 3000
	long := numbered(150, "x#") // so that a name is worth freeing
	for _, test := range []struct{ name, language, setup, entry string }{
		{"class", "lox", "", "class P { m() { return #; } } P().m()"},
		{"subclass of its last self", "lox", "class A {}", "class B < A { m() { return #; } } A = B; A().m()"},
		{"method name", "lox", "", "class P { " + long + "#() { return #; } } P()." + long + "#()"},
		{"field name", "lox", "class Bag {} var b;", "b = Bag(); b." + long + "# = #"},
		{"unbound global", "lox", "", "fun f() { return " + long + "#; } #"},
		{"symbol in code", "crisp", "", "'" + long + "# #"},
		{"symbol from a string", "crisp", "", `(string->symbol "` + long + `#") #`},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := newSession(t, test.language, maxMemory)
			s.enter(test.setup)
			for i := range entries {
				s.expect(withNumber(test.entry, i), withNumber("#", i))
			}
		})
	}
}

func TestOneRunFreesWhatItDrops(t *testing.T) {
	newSession(t, "crisp", 2<<20).expect(`
		(define kept (list 'quoted (string->symbol "made")))
		(let spin ((i 0))
		  (when (< i 100000)
		    (string->symbol (number->string i))
		    (spin (+ i 1))))
		(list kept (eq? (cadr kept) (string->symbol "made")))`, "((quoted made) true)")

	newSession(t, "lox", 2<<20).expect(`
		fun extend(base) { class Next < base { name() { return "next"; } } return Next; }
		class First { first() { return "first "; } }
		var last = First;
		for (var i = 0; i < 20000; i = i + 1) last = extend(last);
		last().first() + last().name()`, `"first next"`)
}

// Freed shapes and names give their numbers to new ones, which no cache may take for the old.
func TestReachableDefinitionsSurviveSweeps(t *testing.T) {
	s := newSession(t, "lox", 1<<20)
	s.enter(`
		fun get(o) { return o.value; }
		fun call(o) { return o.method(); }
		fun late() { return definedLater; }
		var kept; var wide;
		{ class Old { method() { return "old"; } } kept = Old(); kept.onlyHere = "field"; wide = Old(); }` +
		numbered(300, "wide.w# = #;"))
	for i := range 2000 {
		s.expect(withNumber(`
			class P { other#() {} method() { return #; } }
			var p = P(); p.before# = nil; p.value = #;
			get(p) == # and call(p) == #`, i), "true")
	}
	s.expect(`var definedLater = "late"; call(kept) + " " + kept.onlyHere + " " + late()`, `"old field late"`)
	s.expect("wide.w0 + wide.w299", "299")
}

func TestReplacedGoFunctionsAreFreed(t *testing.T) {
	s := newSession(t, "lox", 0)
	var captured []weak.Pointer[[100]int]
	for i := range 2000 {
		state := &[100]int{i}
		captured = append(captured, weak.Make(state))
		if err := s.Define(t.Context(), "f", 0, func(context.Context, []interp.Value) (any, error) { return state[0], nil }); err != nil {
			t.Fatal(err)
		}
		if i == 7 {
			s.enter("var early = f;")
		}
	}
	runtime.GC()
	alive := 0
	for _, state := range captured {
		if state.Value() != nil {
			alive++
		}
	}
	if alive > 20 {
		t.Errorf("%d of the Go functions are still kept", alive)
	}
	s.expect("early() + f()", "2006")
}

// The memory has room for one of these lists, and not for two.
func TestDroppedValuesDoNotCountAsLive(t *testing.T) {
	const lox = `class Node {}
		fun use(x) { return 1; }
		fun build() { var all; for (var i = 0; i < 60000; i = i + 1) { var n = Node(); n.next = all; all = n; } return all; }`
	const crisp = `(defun build () (range 0 90000))
		(defun text () (let double ((s "éé") (n 0)) (if (< n 18) (double (string-append s s) (+ n 1)) s)))`
	setup := map[string]string{"lox": lox, "crisp": crisp}
	for _, test := range []struct{ language, program, want string }{
		{"lox", "{ var a; var big = build(); } use(build())", "1"},
		{"lox", "use(build()); use(use(build()))", "1"},
		{"lox", `fun f() {
			var all = build(); use(all); all = nil;
			for (var i = 0; i < 60000; i = i + 1) { var n = Node(); n.next = all; all = n; }
			return 1; } f()`, "1"},
		{"lox", `// lectern:enable lists
			var lists = [];
			for (var k = 0; k < 12; k = k + 1) {
				var list = []; append(lists, list);
				for (var i = 0; i < 40000; i = i + 1) append(list, i);
				while (len(list) > 3) pop(list);
			}
			for (var i = 3; i < 9; i = i + 1) append(lists[0], i);
			lists[0]`, "[0, 1, 2, 3, 4, 5, 6, 7, 8]"},
		{"crisp", "(length (range 0 90000)) (length (range 0 90000))", "90000"},
		{"crisp", "(define x (build)) (length x) (set! x 0) (length (list 1 (build)))", "2"},
		{"crisp", "(let loop ((i 0) (sum 0)) (if (< i 3) (loop (+ i 1) (+ sum (length (build)))) sum))", "270000"},
		{"crisp", "(string-length (text)) (length (build))", "90000"}, // whose code points are indexed
	} {
		s := newSession(t, test.language, 4<<20)
		s.enter(setup[test.language])
		s.expect(test.program, test.want)
	}
}
