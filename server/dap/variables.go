package dap

import (
	"fmt"
	"slices"

	"github.com/google/go-dap"

	"lectern/interp/engine"
)

// A named is a value in a container.
type named struct {
	name  string
	value engine.Value
}

// A container is what a variables reference stands for: a scope, an instance or a list.
type container struct {
	// members returns what it holds now, besides any elements.
	members func() []named
	// list holds a list's elements, and is nil for the others.
	list *engine.Handle
	// setter returns the way to assign to an element, or to a member that exists.
	setter func(name string) (func(engine.Value), error)
	// frame is the one through which it was reached. A new value may use its variables.
	frame *engine.Frame
}

func (p *pause) register(c container) (reference int) {
	reference = p.newID()
	p.containers[reference] = c
	return reference
}

func (p *pause) container(reference int) (container, error) {
	c, known := p.containers[reference]
	if !known {
		return c, fmt.Errorf("there is no variables reference %d in this pause", reference)
	}
	return c, nil
}

func (p *pause) scopes(args dap.ScopesArguments) (body dap.ScopesResponseBody, err error) {
	frame, err := p.frame(args.FrameId)
	if err != nil {
		return body, err
	}
	add := func(name, hint string, c container) {
		c.frame = frame
		body.Scopes = append(body.Scopes, dap.Scope{Name: name, PresentationHint: hint, VariablesReference: p.register(c)})
	}
	var locals, captured, unused []engine.Variable
	for _, v := range frame.Variables() {
		switch {
		case !v.Captured:
			locals = append(locals, v)
		case v.Unused:
			unused = append(unused, v)
		default:
			captured = append(captured, v)
		}
	}
	add("Locals", "locals", frameScope(locals))
	if len(captured) > 0 {
		add("Captured", "", frameScope(captured))
	}
	if len(unused) > 0 {
		add("Enclosing", "", frameScope(unused))
	}
	if !p.file.Language.Rules.NoGlobalVariables {
		add("Globals", "", p.globalScope())
	}
	return body, nil
}

func frameScope(variables []engine.Variable) container {
	return container{
		members: func() (all []named) {
			for _, v := range variables {
				all = append(all, named{v.Name, v.Value()})
			}
			return all
		},
		setter: func(name string) (func(engine.Value), error) {
			v := variables[slices.IndexFunc(variables, func(v engine.Variable) bool { return v.Name == name })]
			return v.Set, v.CanSet()
		},
	}
}

func (p *pause) globalScope() container {
	return container{
		members: func() []named { return collect(p.engine.OwnGlobals()) },
		setter: func(name string) (func(engine.Value), error) {
			return func(value engine.Value) { p.engine.SetGlobal(name, value) }, p.engine.CanSetGlobal(name)
		},
	}
}

func (p *pause) variables(args dap.VariablesArguments) (dap.VariablesResponseBody, error) {
	body := dap.VariablesResponseBody{Variables: []dap.Variable{}}
	c, err := p.container(args.VariablesReference)
	if err != nil {
		return body, err
	}
	var members []named
	if args.Filter != "indexed" {
		members = c.members()
	}
	length := 0
	if c.list != nil && args.Filter != "named" {
		length, _ = c.list.Value().Measure()
	}
	// The elements come first, and then the members.
	start, end := page{args.Start, args.Count}.within(length + len(members))
	var rows []named
	if start < length {
		rows = elements(c.list.Value(), start, min(end, length))
	}
	for _, row := range append(rows, members[max(start-length, 0):max(end-length, 0)]...) {
		body.Variables = append(body.Variables, p.describe(row, c.frame))
	}
	return body, nil
}

func (p *pause) setVariable(args dap.SetVariableArguments) (body dap.SetVariableResponseBody, err error) {
	c, err := p.container(args.VariablesReference)
	switch {
	case err != nil:
		return body, err
	case c.list == nil && !slices.ContainsFunc(c.members(), func(member named) bool { return member.name == args.Name }):
		return body, fmt.Errorf("there is no `%s` here", args.Name)
	}
	set, err := c.setter(args.Name)
	if err != nil {
		return body, err
	}
	query := p.engine.NewQuery(args.Value)
	defer query.Close()
	value, err := p.valueOf(query, c.frame)
	if err != nil {
		return body, err
	}
	set(value)
	v := p.describe(named{value: value}, c.frame)
	return dap.SetVariableResponseBody{
		Value: v.Value, Type: v.Type, VariablesReference: v.VariablesReference,
		NamedVariables: v.NamedVariables, IndexedVariables: v.IndexedVariables,
	}, nil
}

// invalidateVariables has the client read all rows again. An object's row shows
// its fields, so one assignment can change any number of them.
func (p *pause) invalidateVariables() {
	if p.conventions.refreshes {
		p.notify("invalidated", dap.InvalidatedEventBody{Areas: []dap.InvalidatedAreas{"variables"}})
	}
}
