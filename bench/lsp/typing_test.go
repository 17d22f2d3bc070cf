package lsp

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"lectern/internal/test/lsptest"
	"lectern/internal/test/typingtest"
)

// BenchmarkTyping types a function into the middle of 20,000 lines. Each key waits for its
// diagnostics. The servers take turns at the whole function, so that a machine whose speed
// drifts is fair to all. A column is one sample's mean time for a key, or a ratio of two.
func BenchmarkTyping(b *testing.B) {
	for _, shape := range []string{"flat", "nested"} {
		for _, editor := range []typingtest.Editor{typingtest.Plain, typingtest.Pairing} {
			b.Run(fmt.Sprintf("shape=%s/editor=%s", shape, editor), func(b *testing.B) {
				typists := startTypists(b, shape == "nested", editor)
				for b.Loop() {
					for _, t := range typists {
						t.typeFunction()
					}
				}
				reportTyping(b, typists)
			})
		}
	}
}

// A typist types into one program on one server.
type typist struct {
	*session
	sample typingtest.Sample
	keys   []typingtest.Key
	times  []time.Duration
	// peerOf is the typist of the same program on lectern, if this one's server is loxls.
	peerOf *typist
}

func startTypists(b *testing.B, nested bool, editor typingtest.Editor) (typists []*typist) {
	const lines = 20_000
	var peers []*typist // they go last, so that their long turns do not part those of the three languages
	for _, sample := range typingtest.Samples {
		if nested && !sample.Nests() {
			continue
		}
		p := sample.Program(lines, nested)
		ours := &typist{session: open(b, lectern(b), sample, p), sample: sample, keys: p.Keys(editor)}
		typists = append(typists, ours)
		if peer := os.Getenv("LOXLS"); peer != "" && sample.Language == "lox" {
			peers = append(peers, &typist{session: open(b, exec.Command(peer), sample, p), sample: sample, keys: ours.keys, peerOf: ours})
		}
	}
	return append(typists, peers...)
}

// typeFunction times each key, checks what the server made of them, and takes the function out again.
func (t *typist) typeFunction() {
	broken, whole := 0, false
	for _, key := range t.keys {
		start := time.Now()
		t.document.Edit(lsptest.Span(key.Line, key.Column, key.Line, key.Column), key.Text)
		whole = !hasErrors(t.document.Diagnostics())
		t.times = append(t.times, time.Since(start))
		if !whole {
			broken++
		}
	}
	if broken == 0 || !whole {
		t.b.Fatalf("%s: %d of %d keys left an error, and the last must leave none", t.sample.Name, broken, len(t.keys))
	}
	t.document.Change(lsptest.Object{"text": t.Text})
	t.expectErrors(false)
}

func (t *typist) meanMilliseconds() float64 {
	var sum time.Duration
	for _, elapsed := range t.times {
		sum += elapsed
	}
	return sum.Seconds() * 1000 / float64(len(t.times))
}

func reportTyping(b *testing.B, typists []*typist) {
	b.ReportMetric(0, "ns/op")
	lox := typists[0]
	for _, t := range typists {
		name, mean := t.sample.Name, t.meanMilliseconds()
		if t.peerOf != nil {
			b.ReportMetric(mean/t.peerOf.meanMilliseconds(), name+"-speed-up")
			continue
		}
		slices.Sort(t.times)
		b.ReportMetric(mean, name+"-ms")
		b.ReportMetric(t.times[len(t.times)*95/100].Seconds()*1000, name+"-p95-ms")
		if t.sample.Language != lox.sample.Language {
			b.ReportMetric(mean/lox.meanMilliseconds(), name+"/lox")
		}
	}
}
