package ahead_test

import (
	"strings"
	"testing"

	"lectern/analysis/ahead"
	"lectern/analysis/source"
	"lectern/internal/test/testenv"
)

const function = "// Says hello.\nfun f() {\n  print 1;\n\n  print 2;\n}\n\n"

func always[P any](*P) bool { return true }

func TestPartsStartAtItemsAndCoverTheRestOfTheText(t *testing.T) {
	testenv.UseProcessors(t, 2)
	text := strings.Repeat(function, 5000)
	next, done := ahead.FirstPart(text).End, make(chan bool)
	second := next
	h := ahead.Start(text, func(span source.Span) *source.Span {
		if span.Start == second {
			close(done)
		}
		return &span
	})
	defer h.Stop()
	<-done
	for int(next) < len(text) {
		part := h.Reach(next, always)
		if part == nil || part.Start != next || !strings.HasPrefix(text[next:], function) {
			t.Fatalf("at offset %d, got the part %v", next, part)
		}
		if again := h.Reach(next+1, always); again != nil {
			t.Fatalf("got the part %v twice", again)
		}
		next = part.End
	}
}

func TestAPartThatPanicsIsLeftToTheParser(t *testing.T) {
	testenv.UseProcessors(t, 2)
	text, started := strings.Repeat(function, 5000), make(chan source.Span, 100)
	h := ahead.Start(text, func(span source.Span) *int {
		started <- span
		panic("a bug")
	})
	defer h.Stop()
	if part := h.Reach((<-started).Start, always); part != nil {
		t.Errorf("got %v", part)
	}
}

func TestASmallTextOrOneProcessorGetsNoHelper(t *testing.T) {
	for processors, functions := range map[int]int{1: 5000, 2: 500} {
		testenv.UseProcessors(t, processors)
		if h := ahead.Start(strings.Repeat(function, functions), func(source.Span) *int { return nil }); h != nil {
			t.Errorf("%d functions got one on %d processors", functions, processors)
		}
	}
}
