package interp_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"lectern/interp"
)

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	ctx := context.Background()
	lox := must(interp.New(interp.Options{Stdout: os.Stdout}))

	check(lox.Set(ctx, "greeting", "Hello"))
	must(lox.Eval(ctx, "greet.lox", `
		var count = 0;
		fun greet(name) {
		  count = count + 1;
		  print greeting + ", " + name + "!";
		}`))
	must(lox.Call(ctx, "greet", "world"))
	fmt.Println(must(lox.Get(ctx, "count")).Interface())
	// Output:
	// Hello, world!
	// 1
}

func ExampleInterpreter_Define() {
	ctx := context.Background()
	lox := must(interp.New(interp.Options{}))

	check(lox.Define(ctx, "upper", 1, func(_ context.Context, args []interp.Value) (any, error) {
		text, ok := args[0].Interface().(string)
		if !ok {
			return nil, fmt.Errorf("upper needs a string, not %v", args[0])
		}
		return strings.ToUpper(text), nil
	}))
	// A Go function can call the program back, with the context that it is given.
	check(lox.Define(ctx, "twice", 2, func(ctx context.Context, args []interp.Value) (any, error) {
		once, err := args[0].Call(ctx, args[1])
		if err != nil {
			return nil, err
		}
		return args[0].Call(ctx, once)
	}))

	fmt.Println(must(lox.Eval(ctx, "a.lox", `fun shout(s) { return upper(s) + "!"; } twice(shout, "hi")`)))
	_, err := lox.Eval(ctx, "b.lox", `upper(1)`)
	fmt.Println(err)
	// Output:
	// "HI!!"
	// b.lox:1:1: error[user]: upper needs a string, not 1
}

func ExampleInterpreter_Eval_limits() {
	lox := must(interp.New(interp.Options{MaxMemory: 8 << 20}))

	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Millisecond)
	defer cancel()
	_, err := lox.Eval(ctx, "spin.lox", `while (true) {}`)
	fmt.Println(errors.Is(err, context.DeadlineExceeded))

	_, err = lox.Eval(context.Background(), "grow.lox", `var s = "x"; while (true) s = s + s;`)
	if failure, ok := errors.AsType[*interp.Error](err); ok {
		fmt.Println(failure.Code, "at column", failure.Column)
	}
	// Output:
	// true
	// out-of-memory at column 31
}

func ExampleValue_Property() {
	ctx := context.Background()
	lox := must(interp.New(interp.Options{}))
	must(lox.Eval(ctx, "account.lox", `
		class Account {
		  init(balance) { this.balance = balance; }
		  deposit(amount) { this.balance = this.balance + amount; }
		}`))

	account := must(lox.Call(ctx, "Account", 10))
	must(must(account.Property(ctx, "deposit")).Call(ctx, 5))
	fmt.Println(must(account.Property(ctx, "balance")))
	// Output: 15
}

func ExampleValue_Elements() {
	ctx := context.Background()
	crisp := must(interp.New(interp.Options{Language: "crisp"}))

	power := must(crisp.Eval(ctx, "power.crisp", `(lambda (n) (expt 2 n))`))
	for _, n := range must(must(crisp.Call(ctx, "map", power, []any{10, 100})).Elements(ctx)) {
		fmt.Printf("%T %[1]v\n", n.Interface())
	}
	// Output:
	// int64 1024
	// *big.Int 1267650600228229401496703205376
}

func ExampleOptions_enable() {
	in, _ := interp.New(interp.Options{Enable: []string{"ternary", "modulo"}, Stdout: os.Stdout})
	_, _ = in.Eval(context.Background(), "example", `print 7 % 2 == 1 ? "odd" : "even";`)
	// Output: odd
}
