package lsp

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"runtime/pprof"
	"slices"
	"testing"

	"lectern/internal/test/lsptest"
)

var soakSteps = flag.Int("soak", 3000, "how many edits, requests, saves and cancellations the soak test sends")

// A soak sends random traffic to a few documents, without waiting for replies.
type soak struct {
	*editor
	random    *rand.Rand
	documents []*lsptest.Document
	texts     []buffer
	pending   []int
	answered  int
	running   map[string]int // starts less ends, by URI
}

// TestSoak checks that every request is answered once, that every run that
// starts ends, and that memory stays flat. The client fails on a second reply.
func TestSoak(t *testing.T) {
	s := soak{
		editor:  start(t, withSettings(object{"timeout": 0.02, "maxMemory": 16, "parameterHints": true})),
		random:  rand.New(rand.NewPCG(7, 0)),
		running: map[string]int{},
	}
	for i, sample := range samples {
		s.documents = append(s.documents, s.Open(fmt.Sprint("untitled:", i), sample.language, sample.text))
		s.texts = append(s.texts, bufferOf(sample.text))
	}
	const stages = 10
	var heaps []uint64
	var goroutines []int
	for range stages {
		for range *soakSteps / stages {
			s.step()
			if len(s.pending) > 64 {
				s.collect()
			}
		}
		s.settle()
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		heaps, goroutines = append(heaps, memory.HeapAlloc>>10), append(goroutines, runtime.NumGoroutine())
	}
	t.Logf("%d replies; after each tenth, the heap in KiB: %v; goroutines: %v", s.answered, heaps, goroutines)
	if early, late := slices.Max(heaps[:3]), slices.Min(heaps[stages-3:]); late > early+2048 {
		t.Errorf("the heap grew from %d KiB to %d KiB", early, late)
	}
	if early, late := slices.Max(goroutines[:3]), slices.Min(goroutines[stages-3:]); late > early+10 {
		t.Errorf("the goroutines grew from %d to %d", early, late)
		_ = pprof.Lookup("goroutine").WriteTo(t.Output(), 1)
	}
}

func (s *soak) step() {
	which := s.random.IntN(len(s.documents))
	d, text, sample := s.documents[which], &s.texts[which], samples[which]
	_, at := text.position(s.random.IntN(len(*text) + 1))
	send := func(method string, params object) { s.pending = append(s.pending, s.Send(method, params)) }

	switch roll := s.random.IntN(100); {
	case roll < 25:
		d.Change(text.randomChange(s.random))
	case roll < 35:
		*text = bufferOf(sample.text)
		d.Change(object{"text": sample.text})
	case roll < 36:
		d.Close()
		s.documents[which] = s.Open(d.URI, sample.language, text.String())
	case roll < 46:
		d.Save()
	case roll < 56 && len(s.pending) > 0:
		s.Notify("$/cancelRequest", object{"id": s.pending[len(s.pending)-1]})
	case roll < 66:
		commands := []object{
			d.Command("lectern.run"), d.Command("lectern.stop"), d.Command("lectern.reset"),
			d.Command("lectern.eval", "range", lsptest.Range{Start: at, End: at}),
			d.Command("lectern.eval", "code", "for (;;) print 1;"),
			d.Command("lectern.show", "view", "bytecode"),
		}
		send(executeCommand, commands[s.random.IntN(len(commands))])
	case roll < 67:
		send("workspace/symbol", object{"query": "t"})
	default:
		requests := everyRequest(d, at.Line, at.Character)
		method := slices.Sorted(maps.Keys(requests))[s.random.IntN(len(requests))]
		send("textDocument/"+method, requests[method])
	}
}

// collect waits for the replies that are due, and takes the notifications.
func (s *soak) collect() {
	for _, id := range s.pending {
		if failure := s.Reply(id).Error; failure != nil && failure.Code != cancelledCode && failure.Code != requestFailedCode {
			s.t.Fatalf("request %d failed: %+v", id, *failure)
		}
	}
	s.answered, s.pending = s.answered+len(s.pending), nil
	for _, m := range s.Drain("") {
		if m.Method == outputMethod {
			s.count(m)
		}
	}
}

func (s *soak) count(m lsptest.Message) {
	event := lsptest.Decode[outputEvent](s.t, m.Params)
	s.running[event.URI] += map[string]int{"start": 1, "result": -1, "error": -1}[event.Kind]
}

// settle ends all runs, those of closed documents too.
func (s *soak) settle() {
	for _, d := range s.documents {
		s.pending = append(s.pending, s.Send(executeCommand, d.Command("lectern.reset")))
	}
	s.collect()
	for _, d := range s.documents {
		for s.running[d.URI] > 0 { // no reply waits for the run of a document that was closed
			s.count(s.Await(outputMethod))
		}
		equal(s.t, s.running[d.URI], 0)
	}
}
