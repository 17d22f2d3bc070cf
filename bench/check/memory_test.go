package check

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"lectern/internal/test/testenv"
)

// In each shape's repeated part, # counts up from 0.
var shapes = []struct {
	name, first, each, last string
	count                   int
}{
	{"list", "(define all '(", "1 ", "))", 10_000_000},
	{"pairs", "(define all '(", "(key #)\n", "))", 1_000_000},
	{"rows", "(define all '(", "(" + strings.Repeat("1 2 3 4 5 ", 20) + ")\n", "))", 30_000},
	{"nested", "(define all '(", "(a (b (c # 1) (d 2)) (e (f 3)))\n", "))", 250_000},
	{"calls", "(define all (list ", "(cons # \"s\")\n", "))", 1_000_000},
	{"definitions", "", "(defun f# (a b) (if (< a b) (+ a 1) (f# b a)))\n", "", 200_000},
	{"body", "(defun main (a)\n", "(print (+ a #))\n", ")", 500_000},
	{"macros", "(defmacro swap! (a b) `(let ((t ,a)) (set! ,a ,b) (set! ,b t))) (define x 1) (define y 2)\n", "(swap! x y)\n", "", 200_000},
}

func BenchmarkMemory(b *testing.B) {
	for _, shape := range shapes {
		b.Run(shape.name, func(b *testing.B) {
			var text strings.Builder
			for i := range shape.count {
				text.WriteString(strings.ReplaceAll(shape.each, "#", strconv.Itoa(i)))
			}
			path := filepath.Join(b.TempDir(), "large.crisp")
			if err := os.WriteFile(path, []byte(shape.first+text.String()+shape.last), 0o600); err != nil {
				b.Fatal(err)
			}
			var peak float64
			for b.Loop() {
				peak = peakMebibytes(b, testenv.Binary(b), path)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(peak, "peak-MiB")
			if baseline := os.Getenv("BASELINE"); baseline != "" {
				b.ReportMetric(peak/peakMebibytes(b, baseline, path), "of-baseline")
			}
		})
	}
}

// peakMebibytes checks a program, which must give no output but the measurement.
func peakMebibytes(b *testing.B, lectern, path string) float64 {
	output, err := exec.Command(testenv.Program(b, "time"), "-f", "%M", lectern, "check", path).CombinedOutput()
	var kibibytes float64
	if _, unread := fmt.Sscan(string(output), &kibibytes); err != nil || unread != nil {
		b.Fatalf("%s: %v: %.300s", lectern, err, output)
	}
	return kibibytes / 1024
}
