package runner

import (
	"fmt"
	"slices"
	"strings"

	"lectern/analysis"
	"lectern/analysis/book"
	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/interp/clox"
)

// A listedLine is one line of clox's listing.
type listedLine struct {
	text  string
	chunk string
	// code is what the instruction was made for. A header has none.
	code source.Span
}

// compareBytecode returns a paragraph on the first instruction of a student's
// listing that is not clox's, or "" if clox makes no listing of the file.
//
// The interpreter may be further on than the chapter that it is tested for, and
// chapter 25 changes the code of every function. So the listing is held beside
// that of each chapter from there on, and the one that agrees longest counts.
func compareBytecode(listing string, file *analysis.File, chapter book.Chapter) string {
	got := splitLines(listing)
	var want []listedLine
	same := -1
	for c := max(chapter, book.CEvaluator); c <= book.CLast; c++ {
		chunks, err := clox.Compile(file, c)
		if err != nil {
			continue
		}
		lines := linesOf(chunks)
		if n := agreement(lines, got, withoutLineNumber); n > same {
			want, same = lines, n
		}
	}
	switch {
	case want == nil:
		return ""
	case same == len(want) && same == len(got):
		same = agreement(want, got, strings.Fields)
		if same == len(want) {
			return "your bytecode is the same as clox's, so look at the code that runs it"
		}
	case same == len(want):
		return "your bytecode goes on where clox's ends:\n  + " + visible(got[same])
	case same == len(got):
		return "your listing ends before this line of clox's:\n  - " + visible(want[same].text)
	}
	place := fmt.Sprintf("in `%s`", want[same].chunk)
	if code := want[same].code; code.Len() > 0 {
		const longest = 40
		text, _, _ := strings.Cut(file.Source.Slice(code), "\n")
		place += fmt.Sprintf(", at `%s` on line %d", diag.Abridge(strings.TrimSpace(text), longest), file.Source.At(code).LineNumber())
	}
	var before strings.Builder
	for _, line := range got[max(same-2, 0):same] {
		before.WriteString("    " + visible(line) + "\n")
	}
	return fmt.Sprintf("your bytecode first differs %s (- clox, + yours):\n%s  - %s\n  + %s",
		place, before.String(), visible(want[same].text), visible(got[same]))
}

func linesOf(chunks []clox.Chunk) (lines []listedLine) {
	for _, chunk := range chunks {
		lines = append(lines, listedLine{text: chunk.Header(), chunk: chunk.Name})
		for i, instruction := range chunk.Instructions {
			for _, text := range splitLines(chunk.Entry(i)) {
				lines = append(lines, listedLine{text, chunk.Name, instruction.Span})
			}
		}
	}
	return lines
}

// agreement counts the lines at the start of two listings that have the same words.
func agreement(want []listedLine, got []string, words func(string) []string) (same int) {
	for same < min(len(want), len(got)) && slices.Equal(words(want[same].text), words(got[same])) {
		same++
	}
	return same
}

// withoutLineNumber returns the words of a line that bear on what a program prints.
func withoutLineNumber(line string) []string {
	words := strings.Fields(line)
	if isInstruction([]byte(line)) {
		return slices.Delete(words, 1, 2)
	}
	return words
}
