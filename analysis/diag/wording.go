package diag

import (
	"fmt"
	"iter"
	"strings"

	"github.com/hbollon/go-edlib"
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

// Nearest returns the candidate that name is most likely a slip for, or "" if
// none is close. Of equally close ones, the first wins.
func Nearest(name string, candidates iter.Seq[string]) string {
	if len(name) > longestCompared {
		return ""
	}
	allowed := min((len(name)+1)/4, 2)
	best, bestDistance := "", allowed+1
	for candidate := range candidates {
		if candidate == name || max(len(candidate)-len(name), len(name)-len(candidate)) >= bestDistance {
			continue
		}
		distance := edlib.OSADamerauLevenshteinDistance(strings.ToLower(name), strings.ToLower(candidate))
		if distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	return best
}
