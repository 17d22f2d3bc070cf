package lsp

import (
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"lectern/interp/worksheet"
)

// An order is a [worksheet.Observer], which passes the news of its run on to the client.

// outputMethod is the notification for clients that announce `lecternOutput`.
const outputMethod = "lectern/output"

// Tell sends news of a run, since editors discard the answer to most commands.
func (o *order) Tell(kind worksheet.Event, text string) {
	s := o.server
	if kind == worksheet.Printed && text == "" {
		return
	}
	if s.client.output {
		s.notify(outputMethod, struct {
			URI  uri.URI         `json:"uri"`
			Kind worksheet.Event `json:"kind"`
			Text string          `json:"text"`
		}{o.snapshot.document.uri, kind, text})
		return
	}
	log := protocol.LogMessageParams{Type: protocol.MessageTypeInfo, Message: text}
	switch {
	case kind == worksheet.Started:
		return
	case kind == worksheet.Printed:
		log.Message = strings.TrimSuffix(text, "\n")
	case kind == worksheet.Failed:
		log.Type = protocol.MessageTypeError
	case kind == worksheet.Succeeded && text != "":
		log.Message = "⇒ " + text
	case kind == worksheet.Succeeded:
		log.Message = o.snapshot.source.Name + ": done"
	}
	s.notify(protocol.MethodWindowLogMessage, &log)
}

func (o *order) ResultsChanged(before, after *worksheet.Results) {
	if before.Failure != after.Failure || !slices.Equal(before.NeverRan, after.NeverRan) {
		o.server.publish(o.snapshot)
	}
	if o.snapshot.fresh.Err() == nil && !maps.Equal(before.Hints, after.Hints) {
		o.server.offerResults(o.snapshot)
	}
}

func (o *order) Busy() (ended func()) {
	if o.server.OnLongRun == nil {
		return func() {}
	}
	return o.server.OnLongRun()
}

func (o *order) Slow(cancel func()) (ended func()) {
	token := o.progress
	o.progress = nil // a token serves once, and an evaluation may be two runs
	return o.server.reportProgress(token, "Running "+o.snapshot.source.Name, cancel)
}
