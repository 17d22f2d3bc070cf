package dap

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/go-dap"

	"lectern/analysis/diag"
	"lectern/analysis/syntax"
	"lectern/interp/engine"
)

// timeLimit is how long an evaluation or a breakpoint's condition may run.
const timeLimit = 3 * time.Second

func (p *pause) evaluate(args dap.EvaluateArguments) (body dap.EvaluateResponseBody, err error) {
	var frame *engine.Frame
	if args.FrameId != 0 {
		frame, err = p.frame(args.FrameId)
		if err != nil {
			return body, err
		}
	}
	query := p.engine.NewQuery(args.Expression)
	defer query.Close()
	if args.Context == "hover" && p.mayHaveEffects(query, frame) {
		return body, errors.New("a hover does not call, assign or declare anything")
	}
	value, err := p.execute(query, frame)
	p.output.flush()
	if err != nil {
		return body, err
	}
	v := p.describe(named{value: value}, frame)
	return dap.EvaluateResponseBody{
		Result: v.Value, Type: v.Type, VariablesReference: v.VariablesReference,
		NamedVariables: v.NamedVariables, IndexedVariables: v.IndexedVariables,
	}, nil
}

func (p *pause) mayHaveEffects(query *engine.Query, frame *engine.Frame) (found bool) {
	t := query.Analyze(frame).Tree
	t.Walk(t.Root, func(n syntax.NodeID) bool {
		switch kind := t.Kind(n); {
		case kind == syntax.Get, kind == syntax.Super:
			_, isField := p.engine.Peek(frame, t.File.Slice(t.Span(n)))
			found = found || !isField && p.file.Getters()[t.Name(t.Child(n, 1))]
		case kind == syntax.Statement, t.Op(n) == syntax.Result: // which only yield a value
		case kind == syntax.Call, kind == syntax.Assign, kind.IsStatement():
			found = true
		}
		return !found
	})
	return found
}

// execute runs the client's code on top of the paused calls. Nothing in it stops.
func (d *debuggee) execute(query *engine.Query, frame *engine.Frame) (engine.Value, error) {
	ctx, cancel := context.WithTimeout(d.ctx, timeLimit)
	defer cancel()
	outcome := query.Run(ctx, engine.RunOptions{Stdin: d.input, Stdout: d.output.stdout, Stderr: d.output.stderr, Frame: frame})
	switch {
	case outcome.Code() == diag.Timeout:
		return engine.Value{}, fmt.Errorf("the evaluation was stopped at its time limit of %v", timeLimit)
	case outcome.Ending == engine.Exited:
		return engine.Value{}, errors.New("an evaluation cannot end the program")
	default:
		return outcome.Value, outcome.Err
	}
}

// valueOf is execute for code that must be an expression.
func (d *debuggee) valueOf(query *engine.Query, frame *engine.Frame) (engine.Value, error) {
	value, err := d.execute(query, frame)
	if err == nil && !value.Exists() {
		err = fmt.Errorf("`%s` has no value", query.Source.Text)
	}
	return value, err
}
