package feed_test

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"lectern/internal/feed"
)

// A piece is what one read gives, after a wait.
type piece struct {
	wait time.Duration
	text string
	err  error
}

func arriving(pieces ...piece) *feed.Feed {
	return feed.New(feed.ReaderFunc(func(into []byte) (int, error) {
		if len(pieces) == 0 {
			return 0, io.EOF
		}
		next := pieces[0]
		pieces = pieces[1:]
		time.Sleep(next.wait)
		return copy(into, next.text), next.err
	}))
}

func TestAWaitThatIsGivenUpLosesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := arriving(piece{wait: time.Minute, text: "late"})
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if err := f.Fill(ctx); !errors.Is(err, context.DeadlineExceeded) || f.FillWithin(time.Second) {
			t.Fatalf("got %v and %q", err, f.Buffered())
		}
		if err := f.Fill(t.Context()); err != nil || string(f.Take(2)) != "la" || string(f.Buffered()) != "te" {
			t.Errorf("got %v, and %q is left", err, f.Buffered())
		}
	})
}

func TestEachErrorComesOnceAndInItsPlace(t *testing.T) {
	f := arriving(piece{text: "a", err: io.EOF}, piece{text: "b"})
	ctx := t.Context()
	if !f.TryFill(ctx) || f.TryFill(ctx) {
		t.Fatal("a look ahead must get the text, and then stop at the end")
	}
	if err := f.Fill(ctx); !errors.Is(err, io.EOF) {
		t.Errorf("the end became %v", err)
	}
	if err := f.Fill(ctx); err != nil || string(f.Buffered()) != "ab" {
		t.Errorf("after the end came %v and %q", err, f.Buffered())
	}
}

func TestReader(t *testing.T) {
	f, waits := arriving(piece{text: "abc"}, piece{text: "de"}), 0
	reader := f.Reader(t.Context(), 2, func() error {
		waits++
		return nil
	})
	n, _ := reader.Read(make([]byte, 9))
	if n != 2 || string(f.Buffered()) != "c" || waits != 1 {
		t.Errorf("it took %d bytes and left %q, after %d waits", n, f.Buffered(), waits)
	}
	if err := iotest.TestReader(reader, []byte("cde")); err != nil {
		t.Error(err)
	}
}

func TestIsStored(t *testing.T) {
	file, err := os.Open("feed.go")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	pipe, _ := io.Pipe()
	if !feed.New(file).IsStored() || !feed.New(strings.NewReader("")).IsStored() || feed.New(pipe).IsStored() {
		t.Error("only the file and the string are")
	}
}

func TestGuessingAtAPaste(t *testing.T) {
	const soon, later = 10 * time.Millisecond, time.Second
	for _, c := range []struct {
		name, first string
		wait        time.Duration
		// goesOn says whether the second piece counts as more of a paste.
		inPaste, goesOn bool
	}{
		{"a typed line", "a\r", soon, false, false},
		{"a typed line with CR LF", "a\r\n", soon, false, false},
		{"two lines at once", "a\rb", soon, true, true},
		{"two lines, and then a pause", "a\rb", later, true, false},
		{"a long line at once", strings.Repeat("a", 2000) + "\r", soon, true, true},
	} {
		synctest.Test(t, func(t *testing.T) {
			f := arriving(piece{text: c.first}, piece{wait: c.wait, text: "c"})
			f.TryFill(t.Context())
			f.Take(strings.Index(c.first, "\r") + 1)
			f.NoteLineBreak()
			inPaste := f.InPaste()
			goesOn := f.FillPaste(false)
			if inPaste != c.inPaste || goesOn != c.goesOn || f.InPaste() != goesOn {
				t.Errorf("%s: in a paste %t, which goes on %t", c.name, inPaste, goesOn)
			}
			f.TryFill(t.Context()) // so that no read is left
		})
	}
}
