package crisp_test

import (
	"runtime"
	"strings"
	"testing"

	"lectern/analysis"
)

// allocated analyses a text, and counts the bytes that this takes, garbage included.
func allocated(text string) (*analysis.File, int) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	file := analyze(text)
	runtime.ReadMemStats(&after)
	return file, int(after.TotalAlloc - before.TotalAlloc)
}

func TestALongListIsLean(t *testing.T) {
	const items, mostPerItem = 200_000, 200
	if file, bytes := allocated("'(" + strings.Repeat("1 ", items) + ")"); len(file.Errors) > 0 || bytes > items*mostPerItem {
		t.Errorf("got %d bytes for each item, and the errors %v", bytes/items, file.Errors)
	}
}

func TestEndlessExpansionIsGivenUpWhileSmall(t *testing.T) {
	for _, template := range []string{
		strings.Repeat("(let ((a 1)) ", 30) + "(m)" + strings.Repeat(")", 30),
		"(list " + strings.Repeat("(f 1) ", 300) + "(m))",
	} {
		file, bytes := allocated("(defmacro m () `" + template + ") (m)")
		if len(file.Errors) != 1 || !strings.Contains(file.Errors[0].Message, "never ends") || bytes > 64<<20 {
			t.Errorf("%.20s: got %d MiB, and the errors %v", template, bytes>>20, file.Errors)
		}
	}
}
