package history_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"lectern/internal/history"
)

func scratch(t *testing.T) history.File {
	return history.File(filepath.Join(t.TempDir(), "state", "history"))
}

func entries(t *testing.T, f history.File, language string) []string {
	t.Helper()
	list, err := f.Entries(language)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func add(t *testing.T, f history.File, entry string) {
	if err := f.Append("lox", entry); err != nil {
		t.Error(err)
	}
}

// The fixture is as users have it on disk. It must never be changed to suit the code.
func TestVersion1(t *testing.T) {
	stored, err := os.ReadFile("testdata/version1")
	if err != nil {
		t.Fatal(err)
	}
	f := history.File(filepath.Join(t.TempDir(), "history"))
	if err := os.WriteFile(string(f), stored, 0o644); err != nil {
		t.Fatal(err)
	}
	add(t, f, "a\n\"b\"")
	want := []string{"print 1;", "{ // note\n\tprint \"日本\";\n}", "\x00\xff\r\u200b\\", "a\n\"b\""}
	if got := entries(t, f, "lox"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := entries(t, f, "crisp"); !slices.Equal(got, []string{"(car x)"}) {
		t.Errorf("crisp has %q", got)
	}
	if now, _ := os.ReadFile(string(f)); string(now) != string(stored)+"\n"+`1 lox "a\n\"b\""`+"\n" {
		t.Errorf("the file is now %q", now)
	}
	if info, _ := os.Stat(string(f)); runtime.GOOS != "windows" && info.Mode() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestAnyBytesComeBack(t *testing.T) {
	f := scratch(t)
	var want []string
	rapid.Check(t, func(r *rapid.T) {
		want = append(want, string(rapid.SliceOf(rapid.Byte()).Draw(r, "entry")))
		add(t, f, want[len(want)-1])
	})
	if got := entries(t, f, "lox"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWritersLoseNothing(t *testing.T) {
	const writers, each = 4, 50
	f := scratch(t)
	var group sync.WaitGroup
	for w := range writers {
		group.Go(func() {
			for i := range each {
				add(t, f, fmt.Sprint(w, i, strings.Repeat("x\n", 5000)))
			}
		})
	}
	group.Wait()
	if got := len(slices.Compact(slices.Sorted(slices.Values(entries(t, f, "lox"))))); got != writers*each {
		t.Errorf("%d entries are left", got)
	}
}

func TestOnlyTheEndIsRecalled(t *testing.T) {
	f := scratch(t)
	add(t, f, "old")
	add(t, f, strings.Repeat("x", 8<<20))
	add(t, f, "new")
	if got := entries(t, f, "lox"); !slices.Equal(got, []string{"new"}) {
		t.Errorf("got %.20q", got)
	}
}
