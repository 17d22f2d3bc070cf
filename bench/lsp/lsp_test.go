package lsp

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"lectern/internal/test/lsptest"
	"lectern/internal/test/testenv"
	"lectern/internal/test/typingtest"
)

// A session is a server with one open program.
type session struct {
	*lsptest.Client
	typingtest.Program
	b            *testing.B
	process      *os.Process
	capabilities lsptest.Object
	document     *lsptest.Document
}

func open(b *testing.B, command *exec.Cmd, sample typingtest.Sample, p typingtest.Program) *session {
	s := &session{Client: lsptest.Start(b, command), Program: p, b: b, process: command.Process}
	s.capabilities = s.Initialize(lsptest.Object{"initializationOptions": lsptest.Object{"timeout": 3600}})
	s.document = s.Open("file:///bench/"+sample.File, sample.Language, p.Text)
	s.expectErrors(false)
	return s
}

func lectern(b *testing.B) *exec.Cmd { return exec.Command(testenv.Binary(b), "lsp") }

// call returns the place of the last letter of the name in the call of the program's Callee.
func (s *session) call() lsptest.Position {
	before := s.Text[:s.Offset+strings.Index(s.Text[s.Offset:], s.Callee)+len(s.Callee)-1]
	return lsptest.Position{Line: strings.Count(before, "\n"), Character: len(before) - strings.LastIndex(before, "\n") - 1}
}

// expectErrors waits for the diagnostics of the current version.
func (s *session) expectErrors(want bool) {
	found := s.document.Diagnostics()
	if hasErrors(found) != want {
		s.b.Fatalf("wrong diagnostics for version %d: %+v", s.document.Version, found)
	}
}

func hasErrors(found []lsptest.Diagnostic) bool {
	return slices.ContainsFunc(found, func(d lsptest.Diagnostic) bool { return d.Severity == 1 })
}

// eachServer runs a benchmark for each size and shape of program, on each server.
func eachServer(b *testing.B, benchmark func(b *testing.B, start func(*testing.B) *session)) {
	sample := typingtest.LoxWithClasses
	for _, lines := range []int{1000, 10_000, 100_000} {
		for _, shape := range []string{"flat", "nested"} {
			run := func(server string, command func(*testing.B) *exec.Cmd) {
				b.Run(fmt.Sprintf("lines=%d/shape=%s/server=%s", lines, shape, server), func(b *testing.B) {
					benchmark(b, func(b *testing.B) *session {
						return open(b, command(b), sample, sample.Program(lines, shape == "nested"))
					})
				})
			}
			run("lectern", lectern)
			if peer := os.Getenv("LOXLS"); peer != "" {
				run("loxls", func(*testing.B) *exec.Cmd { return exec.Command(peer) })
			}
		}
	}
}

// measure reports the times of a step, which returns when its answer arrived.
func measure(b *testing.B, step func() time.Time) {
	var times []time.Duration
	for b.Loop() {
		start := time.Now()
		times = append(times, step().Sub(start))
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op") // leaves out the mean, which has the client's work in it
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "ms")
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
}

// reportMemory gives the server's peak, where Linux's /proc has it.
func (s *session) reportMemory() {
	if peak, err := lsptest.PeakMemory(s.process); err == nil {
		s.b.ReportMetric(float64(peak)/(1<<20), "peak-MiB")
	}
}

// BenchmarkKeystroke types a statement and deletes it, over and over. Each
// keystroke waits for its diagnostics.
func BenchmarkKeystroke(b *testing.B) {
	const statement = "placed = placed * 2;"
	eachServer(b, func(b *testing.B, start func(*testing.B) *session) {
		s := start(b)
		line := s.call().Line
		s.document.Edit(lsptest.Span(line, 0, line, 0), "  \n")
		s.expectErrors(false)
		typed := 0
		measure(b, func() time.Time {
			if typed == len(statement) {
				s.document.Edit(lsptest.Span(line, 2, line, 2+typed), "")
				typed = 0
			} else {
				s.document.Edit(lsptest.Span(line, 2+typed, line, 2+typed), statement[typed:typed+1])
				typed++
			}
			s.expectErrors(typed%len(statement) != 0)
			return time.Now()
		})
		s.reportMemory()
	})
}

// timeRequest measures a request about the middle of the program, whose answer must hold a text.
func (s *session) timeRequest(method, want string) {
	call := s.call()
	params := s.document.At(call.Line, call.Character, "context", lsptest.Object{"includeDeclaration": true, "triggerKind": 1})
	measure(s.b, func() time.Time {
		reply := s.Ask("textDocument/"+method, params)
		if !bytes.Contains(reply.Result, []byte(want)) {
			s.b.Fatalf("%s gave %.200s and %v, without %s", method, reply.Result, reply.Error, want)
		}
		return reply.Arrived
	})
}

func BenchmarkRequest(b *testing.B) {
	eachServer(b, func(b *testing.B, start func(*testing.B) *session) {
		for _, request := range []struct{ method, want string }{
			{"hover", "Fills a shelf"}, {"definition", "main.lox"}, {"references", "main.lox"},
			{"completion", "stock"}, {"documentSymbol", `"name"`}, {"semanticTokens/full", `"data"`},
		} {
			feature, _, _ := strings.Cut(request.method, "/")
			b.Run(feature, func(b *testing.B) {
				s := start(b)
				if s.capabilities[feature+"Provider"] == nil {
					b.Skip("the server does not offer it")
				}
				s.timeRequest(request.method, request.want)
			})
		}
	})
}

// BenchmarkSaveToResults times a last edit, the save, the server's call for a
// refresh and the hints that it then gives.
func BenchmarkSaveToResults(b *testing.B) {
	p := typingtest.LoxWithClasses.Program(1000, false)
	s := open(b, lectern(b), typingtest.LoxWithClasses, p)
	measure(b, func() time.Time {
		s.document.Edit(lsptest.Span(0, 0, 0, 0), " ")
		s.document.Save()
		var hints []string
		for len(hints) == 0 { // the edit asks for a refresh too
			s.Await("workspace/inlayHint/refresh")
			hints = s.document.Hints()
		}
		if !strings.HasSuffix(hints[0], " 20") {
			b.Fatalf("wrong hints: %q", hints)
		}
		s.Drain("lectern/output")
		s.Drain("textDocument/publishDiagnostics")
		return time.Now()
	})
}

func BenchmarkHoverDuringARun(b *testing.B) {
	for _, run := range [][2]string{{"idle", ""}, {"looping", "while (true) {}"}, {"printing", `while (true) print "x";`}} {
		b.Run(run[0], func(b *testing.B) {
			p := typingtest.LoxWithClasses.Program(1000, false)
			p.Text += run[1]
			s := open(b, lectern(b), typingtest.LoxWithClasses, p)
			s.document.Save()
			s.Await("workspace/inlayHint/refresh")
			s.timeRequest("hover", "Fills a shelf")
		})
	}
}
