package diag

import (
	"fmt"
	"iter"
	"math/bits"
	"strings"
	"unicode"

	"github.com/hbollon/go-edlib"

	"lectern/analysis/source"
)

// Plural returns a count with its noun: "1 argument", "2 arguments".
func Plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// longestCompared bounds the cost of an edit distance, which is quadratic.
const longestCompared = 64

// Nearest returns the candidate that name is most likely a misspelling of, or "" if
// none is close. Of equally close ones, the first wins.
func Nearest(name string, candidates iter.Seq[string]) string {
	if len(name) > longestCompared {
		return ""
	}
	allowed := min((len(name)+1)/4, 2)
	best, bestDistance, letters := "", allowed+1, letterSet(name)
	for candidate := range candidates {
		if candidate == name || max(len(candidate)-len(name), len(name)-len(candidate)) >= bestDistance {
			continue
		}
		// An edit adds or removes at most one letter of each side's set. This test
		// is far cheaper than the distance, and most candidates fail it.
		other := letterSet(candidate)
		if max(bits.OnesCount64(letters&^other), bits.OnesCount64(other&^letters)) >= bestDistance {
			continue
		}
		distance := edlib.OSADamerauLevenshteinDistance(strings.ToLower(name), strings.ToLower(candidate))
		if distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// letterSet returns a bit for each character in a name. Several may share one.
func letterSet(name string) (set uint64) {
	for _, r := range name {
		set |= 1 << (unicode.ToLower(r) & 63)
	}
	return set
}

// Offer returns a list of one fix.
func Offer(title string, edits ...source.Edit) []Fix { return []Fix{{Title: title, Edits: edits}} }

// Respell returns the fix that puts another word in place of a span.
func Respell(span source.Span, word string) Fix {
	return Fix{Title: fmt.Sprintf("Change to `%s`", word), Edits: []source.Edit{{Span: span, Text: word}}}
}

// Removal returns the fix that deletes a span, and its lines if nothing else is on them.
func Removal(title string, at source.Location) Fix {
	text, span := at.File.Text, at.Span
	before := strings.TrimRight(text[:span.Start], " \t")
	if after := strings.TrimLeft(text[span.End:], " \t"); after == "" || after[0] == '\n' || after[0] == '\r' {
		span = source.SpanOf(len(strings.TrimSuffix(strings.TrimSuffix(before, "\n"), "\r")), len(text)-len(after))
	}
	return Fix{Title: title, Edits: []source.Edit{{Span: span}}}
}

// FileTooLarge returns the error for a file of more than [source.MaxSize] bytes.
func FileTooLarge(file *source.File) *Diagnostic {
	return &Diagnostic{
		Code:     TooLarge,
		Location: file.At(source.Span{}),
		Message:  fmt.Sprintf("this file is larger than the limit of %d MiB", source.MaxSize>>20),
	}
}
