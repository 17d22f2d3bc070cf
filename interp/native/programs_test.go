package native_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"lectern/analysis/crisp"
	"lectern/analysis/kaleidoscope"
	"lectern/analysis/lang"
	"lectern/analysis/lox"
	"lectern/interp/engine"
	"lectern/interp/native"
)

// In the default mode, a short program may end before its code is ready.
var (
	repeatableModes = []native.Mode{native.Hot, native.Eager, native.Stress}
	allModes        = append([]native.Mode{native.On}, repeatableModes...)
)

// Only machine code runs out of fuel. A million rounds use it up at least 30 times.
func TestMachineCodeRuns(t *testing.T) {
	needMachineCode(t)
	for _, c := range []struct {
		language   *lang.Language
		text, want string
	}{
		{lox.Language, "var sum = 0; for (var i = 0; i < 1000000; i = i + 1) sum = sum + i; print sum;", "499999500000\n"},
		{crisp.Language, "(defun sum (i s) (if (= i 1000000) s (sum (+ i 1) (+ s i)))) (print (sum 0 0))", "499999500000\n"},
		{kaleidoscope.Language, "var s in (for i = 0, i < 999999 in s = s + i) + s;", "Evaluated to 499999500000.000000\n"},
	} {
		want, statistics := compare(t, engine.Options{Language: c.language}, c.text, native.Hot)
		if want.output != c.want || statistics.Refuels < 20 || statistics.Failures > 0 {
			t.Errorf("%s printed %q, with %+v", c.language.Name, want.output, statistics)
		}
	}
}

// No call is long, and the loop around them is too short to be compiled.
func TestManyShortRunsEarnMoreInlining(t *testing.T) {
	needMachineCode(t)
	const text = `
		fun tree(depth) { if (depth == 0) return 1; return tree(depth - 1) + tree(depth - 1) * tree(0) * tree(0); }
		for (var i = 0; i < 3000; i = i + 1) tree(8);`
	// Without a failed check, only a bolder version makes code be discarded.
	if _, s := compare(t, engine.Options{Language: lox.Language}, text, native.Hot); s.Discarded == 0 || s.Failures > 0 {
		t.Errorf("got %+v", s)
	}
}

func TestShortProgramsAreNotCompiled(t *testing.T) {
	needMachineCode(t)
	text := "fun fib(n) { if (n < 2) return n; return fib(n - 1) + fib(n - 2); } for (var i = 0; i < 10; i = i + 1) print fib(i);"
	if _, statistics := compare(t, engine.Options{Language: lox.Language}, text, native.On, native.Hot); statistics.Compiled > 0 {
		t.Errorf("got %+v", statistics)
	}
}

// The inner loop's instructions come after the jump back of the outer one, but are part of it.
func TestNestedLoopsAtTopLevelAreCompiledWhole(t *testing.T) {
	needMachineCode(t)
	const text = `
		(defun twice (x) (* 2 x))
		(print (let outer ((i 0) (s 0))
		  (if (= i 100000) s (let inner ((j 0) (s s)) (if (= j 1) (outer (+ i 1) s) (inner (+ j 1) (+ s (twice i))))))))`
	e := engine.New(engine.Options{Language: crisp.Language, JIT: native.Hot})
	var listing strings.Builder
	e.Native.Listing = &listing
	run(t.Context(), e, text, engine.RunOptions{})
	loops := strings.Split(listing.String(), "loop at line")[1:]
	for _, loop := range loops {
		if !strings.Contains(loop, "inlined from") {
			t.Errorf("twice is not inlined in the loop at line%s", loop)
		}
	}
	if len(loops) == 0 {
		t.Error("no loop was compiled")
	}
}

type hotProgram struct {
	name     string
	language *lang.Language
	text     string
	// The output, and something that the error or its trace has.
	output, failure string
}

// checkHotPrograms compares each in some modes, and expects machine code to run at least so many times.
func checkHotPrograms(t *testing.T, modes []native.Mode, leastRuns int, programs []hotProgram) {
	needMachineCode(t)
	for _, c := range programs {
		t.Run(c.name, func(t *testing.T) {
			want, statistics := compare(t, engine.Options{Language: c.language}, c.text, modes...)
			if want.output != c.output || !strings.Contains(want.failure, c.failure) || c.failure == "" && want.failure != "" {
				t.Errorf("got %q and %q", want.output, want.failure)
			}
			if statistics.Runs < leastRuns {
				t.Errorf("machine code did not run: %+v", statistics)
			}
		})
	}
}

func TestChangesAndErrorsInHotCode(t *testing.T) {
	checkHotPrograms(t, allModes, len(repeatableModes), []hotProgram{
		{"an error in an inlined call", lox.Language, `
			fun inner(x) { return x * 2; }
			fun outer(x) { return inner(x) + 1; }
			var sum = 0;
			for (var i = 0; i < 90000; i = i + 1) sum = sum + outer(i < 80000 and i or "text");`,
			"", "inner {"},
		{"a suggestion that names a dead variable", lox.Language, `
			fun f(i) { var counter = i + 1; if (i == 80000) print countr; }
			for (var i = 0; i < 90000; i = i + 1) f(i);`,
			"", "did you mean `counter`?"},
		{"a stack overflow", lox.Language, "fun down(n) { return down(n + 1) + 1; } down(0);", "", "stack overflow"},
		{"a stack overflow that allocates", crisp.Language, "(defun down (n) (cons (list n n) (down (+ n 1)))) (down 0)", "", "stack overflow"},
		{"the deepest recursion", crisp.Language, "(defun down (n) (if (= n 0) 0 (+ 1 (down (- n 1))))) (print (down 490000))", "490000\n", ""},
		{"tail calls between functions", crisp.Language, `
			(defun ping (n) (if (= n 0) 'done (pong (- n 1))))
			(defun pong (n) (if (= (modulo n 1000) 0) (apply ping (list n)) (ping n)))
			(print (ping 1000000))`, "done\n", ""},
		{"a function that is declared again", lox.Language, `
			fun f() { return 1; }
			fun sum() { var s = 0; for (var i = 0; i < 50000; i = i + 1) s = s + f(); return s; }
			print sum();
			fun f() { return 2; }
			print sum();`, "50000\n100000\n", ""},
		{"a builtin that is defined later", crisp.Language, `
			(defun sum () (let loop ((i 0) (s 0)) (if (= i 50000) s (loop (+ i 1) (+ s (abs -1))))))
			(print (sum))
			(defun abs (x) 2)
			(print (sum))`, "50000\n100000\n", ""},
		{"a constant that eval changes under a running call", crisp.Language, `
			(define step 1)
			(defun poke (i) (when (= i 60000) (eval '(set! step 10))))
			(print (let loop ((i 0) (s 0)) (if (= i 70000) s (begin (poke i) (loop (+ i 1) (+ s step))))))`, "160000\n", ""},
		{"a sum that outgrows every size of Int", crisp.Language, `
			(print (let loop ((i 0) (s 0)) (if (= i 200000) s (loop (+ i 1) (+ s 140737488355327)))))`, "28147497671065400000\n", ""},
		{"a product that is large only on the way", crisp.Language, `
			(print (let loop ((i 0) (x 1)) (if (= i 20000) x (loop (+ i 1) (modulo (* x 16807) 2147483647)))))`, "673160914\n", ""},
		{"NaN in a field, through collections", lox.Language, `
			class Box { init(v, next) { this.v = v; this.next = next; } }
			var zero = 0; zero = 0; var list = nil;
			for (var i = 0; i < 100000; i = i + 1) list = Box(-(zero / zero), list);
			var count = 0;
			for (; list != nil; list = list.next) if (list.v != list.v) count = count + 1;
			print count;`, "100000\n", ""},
		{"ropes of one length", lox.Language, `
			fun repeat(piece) { var s = ""; for (var i = 0; i < 30; i = i + 1) s = s + piece; return s; }
			var a = repeat("abcd"); var b = a; var equal = 0;
			for (var i = 0; i < 30000; i = i + 1) {
			  if (i == 15000) b = repeat("abcd");
			  if (i == 20000) b = repeat("abce");
			  if (a == b) equal = equal + 1;
			}
			print equal;`, "20000\n", ""},
		{"literals that equal strings which are made", lox.Language, `
			var piece = "0123456789"; var rope = "";
			for (var i = 0; i < 10; i = i + 1) rope = rope + piece;
			fun is(a, b) { return a == b; }
			fun score(v) {
			  var short = "ab";
			  if (v == "ab" and short == v and is("ab", v)) return 1;
			  if (v == "` + strings.Repeat("0123456789", 10) + `") return 10;
			  return 0;
			}
			var a = "a"; var s = 0;
			for (var i = 0; i < 9000; i = i + 1) s = s + score("ab") + score(a + "b") + score(a + "c") + score("ac") + score(i) + score(rope);
			print s;`, "108000\n", ""},
		{"a total in a field that has two names", lox.Language, `
			class A { init() { this.total = 0; } }
			fun add(p, q) { for (var i = 0; i < 9000; i = i + 1) { p.total = p.total + 1; q.total = q.total + 2; } return p.total; }
			fun count(p, odd) { for (var i = 0; i < 9000; i = i + 1) { p.total = p.total + 1; if (i == odd) p.total = "text"; } }
			var a = A();
			print add(A(), A()); print add(a, a);
			count(a, -1); print a.total; count(a, 8000);`, "9000\n27000\n36000\n", "count {"},
		{"a field that is called, and then a method", lox.Language, `
			class A { f() { return 1; } }
			fun two() { return 2; }
			var plain = A(); var own = A(); own.f = two;
			fun call(a) { return a.f(); }
			var s = 0;
			for (var i = 0; i < 9000; i = i + 1) s = s + call(own) + call(own) + call(plain) + call(plain);
			print s;`, "54000\n", ""},
		{"a field that hides a method", lox.Language, `
			class A { f() { return 1; } }
			fun two() { return 2; }
			var a = A(); var s = 0;
			for (var i = 0; i < 60000; i = i + 1) { if (i == 50000) a.f = two; s = s + a.f(); }
			print s;`, "70000\n", ""},
		{"a shape that changes under another name", lox.Language, `
			class A { init() { this.x = 1; } room() { this.y = 0; this.z = 0; } }
			fun f(p, q) { var x = p.x; q.y = 2; p.z = 4; return x + q.y + p.z; }
			var s = 0; var same = false;
			for (var i = 0; i < 30000; i = i + 1) { var a = A(); same = !same; s = s + f(a, same and a or A()); }
			print s;`, "210000\n", ""},
		{"more objects than registers, through collections", crisp.Language, `
			(let loop ((i 0) (a '(0)) (b '(1)) (c '(2)) (d '(3)) (e '(4)) (f '(5)) (g '(6)) (h '(7)) (j '(8)) (k '(9)) (l '(10)) (m '(11)))
			  (if (= i 120000)
			      (print a b c d e f g h j k l m)
			      (let* ((n (list (car a))) (o (list (car b))) (p (list (car c))))
			        (loop (+ i 1) d e f g h j k l m n o p))))`, "(0)(1)(2)(3)(4)(5)(6)(7)(8)(9)(10)(11)\n", ""},
		{"an object that is spilled after a collection", crisp.Language, `
			(define kept '())
			(defun f (x i)
			  (set! kept (list i i i i))
			  (let* ((a (+ i 1)) (b (+ a 1)) (c (+ b 1)) (d (+ c 1)) (e (+ d 1)) (g (+ e 1)) (h (+ g 1)) (j (+ h 1)) (k (+ j 1)) (l (+ k 1)) (m (+ l 1)))
			    (+ (- (+ a b c d e) (+ g h j k l m)) (car x))))
			(print (let loop ((i 0) (s 0)) (if (= i 100000) s (loop (+ i 1) (+ s (f (list i) i))))))`, "-3600000\n", ""},
		{"two names for one instance", lox.Language, `
			class A {}
			fun f(p, q) { p.x = 1; q.y = 2; q.x = 3; return p.x; }
			var s = 0;
			for (var i = 0; i < 60000; i = i + 1) { var a = A(); s = s + f(a, i < 50000 and A() or a); }
			print s;`, "80000\n", ""},
	})
}

// A callee that has no machine code cannot check for room on the stack, so its caller must have.
func TestCallsOfInterpretedFunctionsHaveRoom(t *testing.T) {
	needMachineCode(t)
	var variables strings.Builder
	for i := range 700 {
		fmt.Fprintf(&variables, "var v%d = n + %[1]d;", i)
	}
	for depth := 0; depth < 400; depth += 40 { // at some of these, the last frame is the first that does not fit
		text := fmt.Sprintf(`
			fun one() { return 1; }
			fun rare(n) { %[1]s if (n > 0) one(); return v699; }
			fun often(n, calls) { %[1]s if (calls) return rare(n); return one(); }
			fun down(depth) { if (depth == 0) return often(1, true); return down(depth - 1); }
			often(0, true);
			for (var i = 0; i < 5000; i = i + 1) often(i, false);
			print down(%[2]d);`, &variables, depth)
		compare(t, engine.Options{Language: lox.Language}, text, native.Hot)
	}
}

func TestRunningOutOfMemory(t *testing.T) {
	needMachineCode(t)
	text := "(defun grow (xs) (grow (cons 1 xs))) (grow '())"
	if want, _ := compare(t, engine.Options{Language: crisp.Language, MaxMemory: 8 << 20}, text, allModes...); !strings.Contains(want.failure, "more memory") {
		t.Errorf("got %q", want.failure)
	}
}

func TestNothingIsCompiledWithoutRoomForIt(t *testing.T) {
	needMachineCode(t)
	e := engine.New(engine.Options{Language: crisp.Language, JIT: native.Hot, MaxMemory: 8 << 20})
	wantValue(t, e, "(define kept (range 0 160000)) (car kept)", "0")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	wantValue(t, e, "(let loop ((i 0)) (if (< i 8000000) (loop (+ i 1)) i))", "8000000")
	runtime.ReadMemStats(&after)
	// The loop becomes hot 2,000 times, and a job allocates many objects.
	if objects := after.Mallocs - before.Mallocs; objects > 2000 || e.Native.Compiled > 0 {
		t.Errorf("got %d allocations, and %+v", objects, e.Native.Statistics)
	}
}

// Each operation is compiled for variables, and for each constant on either side.
func TestArithmeticOnEdgeValues(t *testing.T) {
	needMachineCode(t)
	ints := strings.Fields("0 1 -1 2 -2 3 7 -7 64 4095 4096 -4096 2147483647 2147483648 -2147483649 140737488355327 -140737488355328 140737488355328")
	floats := strings.Fields("0.0 -0.0 0.5 -2.5 2.0 1e308 5e-324 140737488355327.5")
	numbers := append(append([]string{"(/ 0.0 0.0)", "(/ 1.0 0.0)"}, ints...), floats...)
	check := func(operands []string, expressions ...string) {
		var text strings.Builder
		fmt.Fprintf(&text, "(define values (list %s))\n", strings.Join(operands, " "))
		for _, expression := range expressions {
			fmt.Fprintf(&text, "(defun f (x y) %s) (for-each (lambda (x) (for-each (lambda (y) (print (f x y))) values)) values)\n", expression)
			for _, k := range operands {
				fmt.Fprintf(&text, "(for-each (lambda (v) (let ((x v) (y %s)) (print %s)) (let ((x %[1]s) (y v)) (print %[2]s))) values)\n", k, expression)
			}
		}
		if want, _ := compare(t, engine.Options{Language: crisp.Language}, text.String(), native.Eager, native.Stress); want.failure != "" {
			t.Error(want.failure)
		}
	}
	check(numbers, "(list (+ x y) (- x y) (* x y))", "(list (< x y) (<= x y) (= x y) (not (> x y)) (eq? x y))",
		"(list (min x y) (max x y) (abs x) (- x) (sqrt x))", "(if (eq? y 0) 0 (/ x y))")
	check(ints, "(if (= y 0) 0 (list (quotient x y) (remainder x y) (modulo x y)))",
		"(if (= y 0) 0 (list (quotient (* x -65535) y) (modulo (* x 65535) y)))", "(list (even? x) (* x y y))")
	check(floats, "(list (floor x) (ceiling y) (truncate (- x y)))")
}

// These take too long in the stress mode.
func TestTheStackOverflowsAtTheSameCall(t *testing.T) {
	checkHotPrograms(t, []native.Mode{native.Hot}, 1, []hotProgram{
		{"through apply", crisp.Language, "(define (f n) (if (= n 0) 0 (+ 1 (apply f (list (- n 1)))))) (f 1000000)", "", "stack overflow"},
		{"with a tail call to a variadic function", crisp.Language, `
			(define (f n) (+ 1 (g n)))
			(define (g n) (let ((a (+ n 0))) (h a 1)))
			(define (h n . rest) (f n))
			(f 0)`, "", "stack overflow"},
		{"after a collection that only the interpreter needs", lox.Language, `
			fun wide(n) { var a; var b; var c; var d; var e; var f; var g; var h; if (n > 0) wide(n - 1); }
			fun thin(n) { if (n > 0) thin(n - 1); }
			class Junk {}
			fun churn() { for (var i = 0; i < 3000000; i = i + 1) Junk(); }
			churn(); churn(); wide(400000); churn(); thin(900000);`, "", ""},
	})
}
