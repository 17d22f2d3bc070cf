package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the expected files in the scripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"lectern": main, "fakelox": fakeLox})
}

// fakeLox is an interpreter for `lectern test --with`, on any system.
//
//	fakelox exit N       exits with a status
//	fakelox has PATH...  prints 1 if all the paths exist, as the test's own must
//	fakelox hang         writes its process id to the file pid, and waits
func fakeLox() {
	switch args := os.Args[2:]; os.Args[1] {
	case "exit":
		status, _ := strconv.ParseInt(args[0], 0, 64)
		os.Exit(int(status))
	case "has":
		for _, path := range args {
			if _, err := os.Stat(path); err != nil {
				log.Fatal(err)
			}
		}
		fmt.Println(1)
	case "hang":
		time.Sleep(time.Second) // lectern takes note of a process just after it has started
		if err := os.WriteFile("pid", []byte(strconv.Itoa(os.Getpid())), 0o644); err != nil {
			log.Fatal(err)
		}
		time.Sleep(2 * time.Minute)
	}
}

// awaitFile returns the text of a file once that is ready.
func awaitFile(t *testing.T, path string, isReady func(text string) bool) string {
	t.Helper()
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(time.Millisecond) {
		if text, err := os.ReadFile(path); err == nil && isReady(string(text)) {
			return string(text)
		}
	}
	t.Fatalf("%s did not become ready", path)
	return ""
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: *update,
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"status": statusCommand, "store": storeCommand},
	})
}

// statusCommand is `status N PROGRAM ARGUMENT...`: exec that wants an exit status.
func statusCommand(ts *testscript.TestScript, _ bool, args []string) {
	got, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// storeCommand is `store FILE TEXT [SIZE]`: it writes text that has Go's escapes,
// and pads it to a size with NUL bytes.
func storeCommand(ts *testscript.TestScript, _ bool, args []string) {
	text, err := strconv.Unquote(`"` + args[1] + `"`)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o644))
	if len(args) > 2 {
		size, err := strconv.ParseInt(args[2], 10, 64)
		ts.Check(err)
		ts.Check(os.Truncate(ts.MkAbs(args[0]), size))
	}
}
