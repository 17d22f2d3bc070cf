package coalesce_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"lectern/internal/coalesce"
)

type writerFunc func([]byte) (int, error)

func (write writerFunc) Write(data []byte) (int, error) { return write(data) }

// noting returns a writer that adds each write to a list, after a name.
func noting(writes *[]string, name string) io.Writer {
	return writerFunc(func(data []byte) (int, error) {
		*writes = append(*writes, name+string(data))
		return len(data), nil
	})
}

func TestWritesAreJoinedInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var writes []string
		buffer := coalesce.New(time.Second)
		out, errs := buffer.Writer(noting(&writes, "out:")), buffer.Writer(noting(&writes, "err:"))
		fmt.Fprint(out, "a")
		fmt.Fprint(out, "b")
		fmt.Fprint(errs, "c")
		fmt.Fprint(out, "d")
		if want := []string{"out:ab", "err:c"}; !slices.Equal(writes, want) {
			t.Errorf("at once: %q, want %q", writes, want)
		}
		time.Sleep(time.Second)
		synctest.Wait()
		if want := []string{"out:ab", "err:c", "out:d"}; !slices.Equal(writes, want) {
			t.Errorf("after the delay: %q, want %q", writes, want)
		}
	})
}

func TestNoWriteIsCut(t *testing.T) {
	var writes []string
	var want strings.Builder
	buffer := coalesce.New(time.Hour)
	out := io.MultiWriter(buffer.Writer(noting(&writes, "")), &want)
	for _, size := range []int{10, 40_000, 40_000, 200_000, 10} {
		fmt.Fprint(out, strings.Repeat("x", size)+"\n")
	}
	if err := buffer.Flush(); err != nil || strings.Join(writes, "") != want.String() {
		t.Fatalf("the text has changed, or %v", err)
	}
	if len(writes) != 4 || slices.ContainsFunc(writes, func(w string) bool { return !strings.HasSuffix(w, "\n") }) {
		t.Errorf("it came in %d writes, or one was cut", len(writes))
	}
}

func TestFirstErrorIsKept(t *testing.T) {
	full, calls := errors.New("the disk is full"), 0
	buffer := coalesce.New(time.Hour)
	out := buffer.Writer(writerFunc(func([]byte) (int, error) {
		calls++
		return 0, full
	}))
	fmt.Fprint(out, "a")
	first := buffer.Flush()
	_, second := fmt.Fprint(out, "b")
	if !errors.Is(first, full) || !errors.Is(second, full) || !errors.Is(buffer.Flush(), full) || calls != 1 {
		t.Errorf("got %v and %v, with %d writes", first, second, calls)
	}
}
