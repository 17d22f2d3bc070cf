package lsp

import (
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// outputMethod is the notification for clients that announce `lecternOutput`.
const outputMethod = "lectern/output"

// An event is a kind of that notification. Each start has one result or error.
type event string

const (
	started       event = "start"
	printedOutput event = "output"
	succeeded     event = "result"
	failed        event = "error"
)

// tell sends news of a run, since editors discard the answer to most commands.
func (r *run) tell(kind event, text string) {
	s := r.server
	if kind == printedOutput && text == "" {
		return
	}
	if s.client.output {
		s.notify(outputMethod, struct {
			URI  uri.URI `json:"uri"`
			Kind event   `json:"kind"`
			Text string  `json:"text"`
		}{r.snapshot.document.uri, kind, text})
		return
	}
	log := protocol.LogMessageParams{Type: protocol.MessageTypeInfo}
	switch {
	case kind == started:
		return
	case kind == printedOutput:
		log.Message = strings.TrimSuffix(text, "\n")
	case kind == failed:
		log.Type, log.Message = protocol.MessageTypeError, text
	case text != "":
		log.Message = "⇒ " + text
	default:
		log.Message = r.snapshot.source.Name + ": done"
	}
	s.notify(protocol.MethodWindowLogMessage, &log)
}
