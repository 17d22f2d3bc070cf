package interp_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"lectern/interp"
)

func newExtended(t *testing.T, options interp.Options) *interp.Interpreter {
	t.Helper()
	options.Enable = []string{"all"}
	in, err := interp.New(options)
	if err != nil {
		t.Fatal(err)
	}
	return in
}

// outcomeOf returns an entry's value as it is shown, or its error's code.
func outcomeOf(ctx context.Context, in *interp.Interpreter, text string) string {
	v, err := in.Eval(ctx, "entry", text)
	if failure, isFailure := errors.AsType[*interp.Error](err); isFailure {
		return failure.Code
	}
	return v.String()
}

func expectOutcomes(t *testing.T, in *interp.Interpreter, entries ...[2]string) {
	t.Helper()
	for _, entry := range entries {
		if got := outcomeOf(t.Context(), in, entry[0]); got != entry[1] {
			t.Errorf("%s\n got %.200s\nwant %s", entry[0], got, entry[1])
		}
	}
}

func TestListsCrossToGoAndBack(t *testing.T) {
	in := newExtended(t, interp.Options{})
	if err := in.Set(t.Context(), "given", []any{1, "a", []any{}, nil}); err != nil {
		t.Fatal(err)
	}
	list, err := in.Eval(t.Context(), "entry", "append(given[2], given); given")
	if want := `[1, "a", [[...]], nil]`; err != nil || list.String() != want {
		t.Fatalf("got %v (%v), want %s", list, err, want)
	}
	if _, err := in.Call(t.Context(), "append", list, true); err != nil {
		t.Fatal(err)
	}
	elements, err := list.Elements(t.Context())
	if got := fmt.Sprint(elements); err != nil || got != `[1 "a" [[1, "a", [...], nil, true]] nil true]` {
		t.Errorf("got %s (%v)", got, err)
	}
}

func TestPropertyRunsGettersAndReadsClasses(t *testing.T) {
	in := newExtended(t, interp.Options{})
	v, err := in.Eval(t.Context(), "entry", "class A { static one { return this(); } two { return 2; } } A")
	for _, name := range []string{"one", "two"} {
		if err == nil {
			v, err = v.Property(t.Context(), name)
		}
	}
	if err != nil || v.Interface() != 2.0 {
		t.Errorf("got %v (%v), want 2", v, err)
	}
}

func TestListsAreShownBriefly(t *testing.T) {
	expectOutcomes(t, newExtended(t, interp.Options{}),
		[2]string{`class P { init() { this.a = ["x\n", this]; } } [P(), fun () {}]`, `[P {a: ["x\n", P {…}]}, <fn>]`},
		[2]string{"var a = []; for (var i = 0; i < 1000000; i++) a = [a]; a", strings.Repeat("[", 33) + "…" + strings.Repeat("]", 33)},
		[2]string{"len(str(a))", "2000002"},
		[2]string{"a = []; for (var i = 0; i < 1000; i++) append(a, 0); a", "[" + strings.Repeat("0, ", 333) + "…]"},
	)
}

func TestListsObeyTheMemoryLimit(t *testing.T) {
	expectOutcomes(t, newExtended(t, interp.Options{MaxMemory: 16 << 20}),
		[2]string{"var a = []; while (true) append(a, 0);", "out-of-memory"},
		[2]string{"len(a) > 300000", "true"},
		[2]string{"a = []; while (true) a = [a];", "out-of-memory"},
		[2]string{"a = nil;", "nil"},
		[2]string{"for (var i = 0; i < 100; i++) a = [a, a]; str(a)", "out-of-memory"},
		// What has been popped or removed is garbage.
		[2]string{`a = []; for (var i = 0; i < 300; i++) {
			var big = []; for (var j = 0; j < 20000; j++) append(big, j);
			var holder = [big, big]; pop(holder); remove(holder, 0); append(a, holder);
		} len(a)`, "300"},
	)
}

func TestPrintingAHugeListCanBeStopped(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	in := newExtended(t, interp.Options{Stdout: io.Discard})
	if got := outcomeOf(ctx, in, "var a = []; for (var i = 0; i < 100; i++) a = [a, a]; print a;"); got != "timeout" {
		t.Errorf("got %s, want a timeout", got)
	}
}

func TestInputReadsLines(t *testing.T) {
	in := newExtended(t, interp.Options{Stdin: strings.NewReader("one\r\n\nxé\nlast")})
	expectOutcomes(t, in, [2]string{"[input(), input(), getc(), input(), input(), input()]", `["one", "", 120, "é", "last", nil]`})
}

// The first entry is compiled when there are no getters, and no extension is on.
func TestOlderCodeMeetsNewerExtensions(t *testing.T) {
	in, err := interp.New(interp.Options{})
	if err != nil {
		t.Fatal(err)
	}
	expectOutcomes(t, in,
		[2]string{`class Old {} var pop = "mine";
			fun read(x) { return x.g; } fun call(x) { return x.f(1); } fun callLate(x) { return x.f(clock() * 0); }
			fun derive(Base) { class Derived < Base { g() { return super.g; } h() { return super.f(2); } } return Derived(); }
			fun size(x) { return len(x); }`, ""},
		[2]string{"Old.g = 1;", "type"},
		[2]string{`// lectern:enable all
			class A { g { return this.next ? 1 + read(this.next) : 0; } f { return fun (n) { return n + 10; }; } init() { this.next = nil; } }
			var chain = A(); for (var i = 0; i < 3000; i++) { var link = A(); link.next = chain; chain = link; }`, ""},
		[2]string{"[read(chain), call(chain), callLate(chain), derive(A).g(), derive(A).h()]", "[3000, 11, 10, 0, 12]"},
		[2]string{`var sum = 0; var derived = derive(A);
			for (var i = 0; i < 5000; i++) sum += read(A()) + call(chain) + callLate(chain) + derived.g() + derived.h(); sum`, "165000"},
		[2]string{"Old.g = 1; [read(Old), size([1]), pop]", `[1, 1, "mine"]`},
		// An instance with this many fields keeps them in a hash table.
		[2]string{"var wide = A(); " + manyFields("wide") + " [read(wide), wide.g, call(wide), wide.f(5)]", "[0, 0, 11, 15]"},
		[2]string{"wide.g = 7; wide.f = abs; [read(wide), wide.g, call(wide), callLate(wide)]", "[7, 7, 1, 0]"},
		[2]string{manyFields("Old") + " [Old.field299, read(Old)]", "[299, 1]"},
	)
}

func manyFields(object string) string {
	var text strings.Builder
	for i := range 300 {
		fmt.Fprintf(&text, "%s.field%d = %[2]d; ", object, i)
	}
	return text.String()
}
