package transcript_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"lectern/internal/transcript"
)

const kept = 512 << 10

func TestOutputGoesOutInWholeCharacters(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var sent []string
		output := transcript.New(nil)
		out := output.Writer(func(text string) { sent = append(sent, text) })
		for _, piece := range []string{"a\xc3", "\xa9", "\xff\xc3"} {
			fmt.Fprint(out, piece)
			time.Sleep(time.Second)
			synctest.Wait()
		}
		all := output.Finish()
		if want := []string{"a", "é", "\xff", "\xc3"}; !slices.Equal(sent, want) || all != strings.Join(want, "") {
			t.Errorf("it sent %q, and kept %q", sent, all)
		}
		if again := output.Finish(); again != "" {
			t.Errorf("%q is left after the end", again)
		}
	})
}

func TestOnlyTheMiddleIsCut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{0, kept, kept + 1, 2 * kept, 2*kept + 1, 7*kept + 2} {
		text := strings.Repeat("x", size%3) + strings.Repeat("日", size/3)
		var sent strings.Builder
		warnings := 0
		output := transcript.New(func() { warnings++ })
		out := output.Writer(func(piece string) {
			if !utf8.ValidString(piece) {
				t.Errorf("size %d: a character was cut", size)
			}
			sent.WriteString(piece)
		})
		for rest := text; rest != ""; {
			n := min(len(rest), 1+random.IntN(1<<random.IntN(21)))
			fmt.Fprint(out, rest[:n])
			rest = rest[n:]
		}
		all := output.Finish()
		if all != sent.String() || warnings != min(1, max(0, size-kept)) {
			t.Errorf("size %d: it kept %d bytes, sent %d, and warned %d times", size, len(all), sent.Len(), warnings)
		}

		want := text
		if size > 2*kept {
			lines := strings.Split(all, "\n")
			start, end := min(len(lines[0]), kept), min(len(lines[len(lines)-1]), kept)
			want = fmt.Sprintf("%s\n[… %d bytes of output were cut here …]\n%s", text[:start], size-start-end, text[size-end:])
			if start+end < 2*kept-2*utf8.UTFMax {
				t.Errorf("size %d: only %d and %d bytes were kept", size, start, end)
			}
		}
		if all != want {
			t.Errorf("size %d: the text has changed", size)
		}
	}
}
