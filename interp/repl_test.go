package interp_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"testing"

	"lectern/interp"
)

func ExampleInterpreter_REPL() {
	ctx, stop := context.WithCancel(context.Background())
	lox := must(interp.New(interp.Options{}))
	must(lox.Eval(ctx, "game.lox", `var score = 0; fun hit() { score = score + 10; }`))

	// Any reader and writer will do, such as a connection that the host has accepted.
	user, host := net.Pipe()
	defer user.Close()
	ended := make(chan error)
	go func() { ended <- lox.REPL(ctx, host, host) }()

	answers := bufio.NewReader(user)
	for range 2 {
		must(lox.Call(ctx, "hit")) // the REPL waits for input, and is not in the way
		fmt.Fprintln(user, "score")
		fmt.Print(must(answers.ReadString('\n')))
	}
	stop()
	fmt.Println(<-ended)
	// Output:
	// 10
	// 20
	// context canceled
}

func ExampleInterpreter_REPL_breakpoint() {
	var lox *interp.Interpreter
	lox = must(interp.New(interp.Options{Stdout: os.Stdout, Breakpoint: func(ctx context.Context) {
		check(lox.REPL(ctx, strings.NewReader("n = n + 1\n:continue\n"), os.Stdout))
	}}))
	must(lox.Eval(context.Background(), "a.lox", `fun f(n) { breakpoint(); print n * 2; } f(20);`))
	// Output:
	// 21
	// 42
}

func TestREPLSharesTheLockWithTheHost(t *testing.T) {
	const rounds = 300
	lox := must(interp.New(interp.Options{}))
	must(lox.Eval(t.Context(), "a.lox", `var n = 0; fun bump() { var old = n; for (var i = 0; i < 99; i = i + 1) {} n = old + 1; }`))
	ended := make(chan error)
	go func() {
		ended <- lox.REPL(t.Context(), strings.NewReader(strings.Repeat("{\nbump();\n}\n", rounds)), io.Discard)
	}()
	for range rounds {
		must(lox.Call(t.Context(), "bump"))
		check(lox.Set(t.Context(), "other", 1))
	}
	check(<-ended)
	if n := must(lox.Get(t.Context(), "n")).Interface(); n != 2.0*rounds {
		t.Errorf("n is %v", n)
	}
}

func TestREPLHoldsNoLockWhileItWaits(t *testing.T) {
	lox := must(interp.New(interp.Options{}))
	user, host := net.Pipe()
	defer user.Close()
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- lox.REPL(ctx, host, host) }()

	// First inside an entry, and then with an answer that nobody has read.
	for _, line := range []string{"(1 +", "2)"} {
		fmt.Fprintln(user, line)
		check(lox.Set(ctx, "x", 1))
	}
	answers := bufio.NewReader(user)
	if got := must(answers.ReadString('\n')); got != "3\n" {
		t.Errorf("got %q", got)
	}
	fmt.Fprintln(user, `print "go"; while (true) {}`)
	must(answers.ReadString('\n'))
	stop()
	go func() { _, _ = io.Copy(io.Discard, answers) }()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("it ended with %v", err)
	}
	check(lox.Set(t.Context(), "x", 2))
}

func TestREPLLeavesTheHostItsOwn(t *testing.T) {
	var hosts, users strings.Builder
	lox := must(interp.New(interp.Options{Stdout: &hosts}))
	check(lox.Set(t.Context(), "kept", 1))
	err := lox.REPL(t.Context(), strings.NewReader(":reset\n:lang crisp\n:load a.lox\n:save a.lox\n:vars\nprint 2;\nexit(3)\n"), &users)
	if exit, ok := errors.AsType[*interp.ExitError](err); !ok || exit.Status != 3 {
		t.Errorf("it ended with %v", err)
	}
	must(lox.Eval(t.Context(), "a.lox", "print kept;"))
	if got := users.String(); strings.Count(got, "not available") != 4 || !strings.HasSuffix(got, "kept = 1\n2\n") || hosts.String() != "1\n" {
		t.Errorf("the user got %q, and the host %q", got, hosts.String())
	}
}

func TestREPLSeesWhatThePausedTextDoes(t *testing.T) {
	const program = `var tag = "global";
		fun outer(shared) { var tag = "local"; fun inner() { stop(); print shared; } inner(); print tag; }`
	for _, c := range []struct{ name, first, want string }{
		{"compiled for breakpoint", "fun stop() { breakpoint(); }", "\"local\"\n2\n3\n3\n2\nglobal\n"},
		{"compiled before any breakpoint", "", "has not kept it|has not kept it|copies of it|1\nlocal\nglobal\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var out strings.Builder
			var lox *interp.Interpreter
			lox = must(interp.New(interp.Options{Stdout: &out, Breakpoint: func(ctx context.Context) {
				check(lox.REPL(ctx, strings.NewReader(":up\ntag\ntag = 2\nshared = 3\n"), &out))
			}}))
			must(lox.Eval(t.Context(), "first.lox", c.first))
			must(lox.Eval(t.Context(), "second.lox", program))
			must(lox.Eval(t.Context(), "third.lox", "fun stop() { breakpoint(); } outer(1); print tag;"))
			rest := out.String()
			for part := range strings.SplitSeq(c.want, "|") {
				var found bool
				_, rest, found = strings.Cut(rest, part)
				if !found {
					t.Fatalf("%q is missing from\n%s", part, &out)
				}
			}
		})
	}
}
