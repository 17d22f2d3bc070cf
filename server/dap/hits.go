package dap

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"lectern/analysis/diag"
	"lectern/interp/engine"
)

// hits deals with the breakpoints at a step, and returns the ids of those that stop the program.
func (d *debuggee) hits(program engine.Pause, step engine.Step) (ids []int) {
	for _, b := range d.armed.Load().at(step.Line) {
		if b.stop.Kind == step.Kind && d.visit(b, program.Frame(0)) {
			ids = append(ids, b.id)
		}
	}
	return ids
}

// visit reports whether a breakpoint stops the program. As the protocol says, the
// condition comes first, then the hit count, and then a log point writes its message.
func (d *debuggee) visit(b breakpoint, frame *engine.Frame) bool {
	if b.condition != "" {
		value, err := d.valueOf(d.query(b.condition), frame)
		if err != nil {
			return d.conditionFailed(b, err)
		}
		if !value.IsTrue() {
			return false
		}
	}
	if b.message == nil {
		return b.counts(b.hits.Add(1))
	}
	if d.seesNames(b, frame) && b.counts(b.hits.Add(1)) {
		d.writeLog(b.message, frame)
	}
	return false
}

// conditionFailed stops the program, so that the mistake is seen, unless the
// condition may be meant for another scope on the same line.
func (d *debuggee) conditionFailed(b breakpoint, err error) (stops bool) {
	failure, isDiagnostic := errors.AsType[*diag.Diagnostic](err)
	if b.stop.Crowded && isDiagnostic && isUnknownName(failure.Code) {
		return false
	}
	if d.mayStop() {
		d.output.say(remarks, fmt.Sprintf("The condition of the breakpoint on line %d failed: %v\n", b.stop.Line+1, err))
	}
	return true
}

func isUnknownName(code diag.Code) bool {
	return code == diag.UnboundName || code == diag.UnknownVariable
}

// seesNames is false where a log point's message is meant for another scope on the same line.
func (d *debuggee) seesNames(b breakpoint, frame *engine.Frame) bool {
	for _, part := range b.message {
		if b.stop.Crowded && part.isExpression && d.query(part.text).HasUnknownName(frame) {
			return false
		}
	}
	return true
}

// writeLog writes a log point's message, in order with the program's output and within its bound.
func (d *debuggee) writeLog(message []messagePart, frame *engine.Frame) {
	var line strings.Builder
	for _, part := range message {
		if !part.isExpression {
			line.WriteString(part.text)
			continue
		}
		value, err := d.valueOf(d.query(part.text), frame)
		if err != nil {
			fmt.Fprintf(&line, "<%v>", err)
		} else {
			line.WriteString(value.Text())
		}
	}
	_, _ = io.WriteString(d.output.remarks, line.String()+"\n") // a transcript cannot fail
}

// query returns the query for a condition or a part of a message, which is compiled only once.
func (d *debuggee) query(text string) *engine.Query {
	if d.queries[text] == nil {
		d.queries[text] = d.engine.NewQuery(text)
	}
	return d.queries[text]
}

// forgetQueries is for a pause, in which the client may redefine what they name.
func (d *debuggee) forgetQueries() {
	for _, query := range d.queries {
		query.Close()
	}
	clear(d.queries)
}
