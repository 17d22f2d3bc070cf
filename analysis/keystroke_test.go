package analysis_test

import (
	"fmt"
	"strings"
	"testing"
)

// typedPrograms are one program in each language. The unit is repeated, with #N
// for its number and #P for that of the one before. Leaving out the last `)` of
// the text at mistake gives one error.
var typedPrograms = []struct{ name, first, unit, mistake string }{
	{"typed.lox", "fun stock0(books) { return books; }\n", `// Says whether a book fits.
fun fits#N(thickness, free) {
  return thickness > 0 and thickness <= free;
}

// Fills a shelf, and passes on what is left over.
fun stock#N(books) {
  var free = 40;
  var placed = 0;
  for (var size = 1; placed < books and fits#N(size, free); size = size + 1) {
    free = free - size;
    placed = placed + 1;
  }
  if (placed < books) return placed + stock#P(books - placed);
  return placed;
}

`, "(books - placed)"},
	{"typed.ks", "def binary: 1 (_a b) b;\ndef stock0(books) books;\n", `# Says whether a book fits.
def fits#N(thickness free)
  if 0 < thickness then thickness < free + 1 else 0;

# Fills a shelf, and passes on what is left over.
def stock#N(books)
  var free = 40, placed = 0 in
    (for size = 1, (placed < books) * fits#N(size, free) in
      free = free - size :
      placed = placed + 1) :
    if placed < books then
      placed + stock#P(books - placed)
    else
      placed;

`, "(books - placed)"},
	{"typed.crisp", "(defun stock0 (books) books)\n", `; Says whether a book fits.
(defun fits#N? (thickness free)
  (and (> thickness 0) (<= thickness free)))

; Fills a shelf, and passes on what is left over.
(defun stock#N (books)
  (let fill ((size 1) (free 40) (placed 0))
    (cond ((and (< placed books) (fits#N? size free))
           (fill (+ size 1) (- free size) (+ placed 1)))
          ((< placed books)
           (+ placed (stock#P (- books placed))))
          (else placed))))

`, "(- books placed)"},
}

// BenchmarkTyping times the analysis after one key in 20,000 lines of each language.
func BenchmarkTyping(b *testing.B) {
	const lines = 20_000
	for _, program := range typedPrograms {
		var text strings.Builder
		text.WriteString(program.first)
		for n := range lines / strings.Count(program.unit, "\n") {
			text.WriteString(strings.NewReplacer("#N", fmt.Sprint(n+1), "#P", fmt.Sprint(n)).Replace(program.unit))
		}
		whole := text.String()
		end := len(whole)/2 + strings.Index(whole[len(whole)/2:], program.mistake) + len(program.mistake)
		for errors, text := range []string{whole, whole[:end-1] + whole[end:]} {
			b.Run(fmt.Sprintf("%s/%d-errors", program.name, errors), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if got := len(analyze(program.name, text).Diagnostics()); got != errors {
						b.Fatalf("got %d diagnostics, want %d", got, errors)
					}
				}
				b.ReportMetric(float64(len(text))/1000, "kB")
			})
		}
	}
}
