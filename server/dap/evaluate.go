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
	"lectern/interp/vm"
)

// timeLimit is how long an evaluation or a breakpoint's condition may run.
const timeLimit = 3 * time.Second

func (p *pause) evaluate(args dap.EvaluateArguments) (body dap.EvaluateResponseBody, err error) {
	var visible []vm.Variable
	if args.FrameId != 0 {
		if visible, err = p.variablesOf(args.FrameId); err != nil {
			return body, err
		}
	}
	query := p.NewQuery(args.Expression)
	defer query.Close()
	if args.Context == "hover" && mayHaveEffects(query.Analyze(visible).Tree) {
		return body, errors.New("a hover does not call, assign or declare anything")
	}
	value, err := p.execute(query, visible)
	p.output.flush()
	if err != nil {
		return body, err
	}
	v := p.describe(named{value: value}, visible)
	return dap.EvaluateResponseBody{
		Result: v.Value, Type: v.Type, VariablesReference: v.VariablesReference,
		NamedVariables: v.NamedVariables, IndexedVariables: v.IndexedVariables,
	}, nil
}

func mayHaveEffects(t *syntax.Tree) (found bool) {
	t.Walk(t.Root, func(n syntax.NodeID) bool {
		kind := t.Kind(n)
		onlyYields := kind == syntax.Statement || t.Op(n) == syntax.Result
		found = found || kind == syntax.Call || kind == syntax.Assign || kind.IsStatement() && !onlyYields
		return !found
	})
	return found
}

// execute runs the client's code on top of the paused calls. Nothing in it stops.
func (d *debuggee) execute(query *engine.Query, visible []vm.Variable) (vm.Value, error) {
	ctx, cancel := context.WithTimeout(d.ctx, timeLimit)
	defer cancel()
	d.evaluating = true
	defer func() { d.evaluating = false }()

	value, err := query.Run(ctx, visible)
	if failure, ok := errors.AsType[*diag.Diagnostic](err); ok && failure.Code == diag.Timeout {
		return value, fmt.Errorf("the evaluation was stopped at its time limit of %v", timeLimit)
	}
	if _, exited := errors.AsType[vm.Exit](err); exited {
		return value, errors.New("an evaluation cannot end the program")
	}
	return value, err
}

// valueOf is execute for code that must be an expression.
func (d *debuggee) valueOf(query *engine.Query, visible []vm.Variable) (vm.Value, error) {
	value, err := d.execute(query, visible)
	if err == nil && value.Kind() == vm.VoidKind {
		err = fmt.Errorf("`%s` has no value", query.Source.Text)
	}
	return value, err
}
