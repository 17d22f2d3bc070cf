package dap

import (
	"errors"
	"fmt"
	"slices"

	"github.com/google/go-dap"

	"lectern/interp/vm"
)

// A named is a value in a container.
type named struct {
	name  string
	value vm.Value
}

// A container is what a variables reference stands for: a scope, an instance or a list.
type container struct {
	// members returns what it holds now, besides any elements.
	members func() []named
	// list holds a list's elements, and is nil for the others.
	list *vm.Handle
	// setter returns the way to assign to a member, which must exist.
	setter func(name string) (func(vm.Value), error)
	// visible holds the variables of the frame through which it was reached, for a new value to use.
	visible []vm.Variable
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
	visible, err := p.variablesOf(args.FrameId)
	if err != nil {
		return body, err
	}
	add := func(name, hint string, c container) {
		c.visible = visible
		body.Scopes = append(body.Scopes, dap.Scope{Name: name, PresentationHint: hint, VariablesReference: p.register(c)})
	}
	// Those that were captured come first.
	captured := slices.IndexFunc(visible, func(v vm.Variable) bool { return !v.Captured })
	if captured < 0 {
		captured = len(visible)
	}
	add("Locals", "locals", p.frameScope(visible[captured:]))
	if captured > 0 {
		add("Captured", "", p.frameScope(visible[:captured]))
	}
	if !p.Language.Rules.NoGlobalVariables {
		add("Globals", "", p.globalScope())
	}
	return body, nil
}

func (p *pause) frameScope(variables []vm.Variable) container {
	return container{
		members: func() (all []named) {
			for _, v := range variables {
				all = append(all, named{v.Name, p.Machine.Get(v)})
			}
			return all
		},
		setter: func(name string) (func(vm.Value), error) {
			v := variables[slices.IndexFunc(variables, func(v vm.Variable) bool { return v.Name == name })]
			if v.IsReceiver {
				return nil, fmt.Errorf("`%s` cannot be assigned", name)
			}
			return func(value vm.Value) { p.Machine.Set(v, value) }, nil
		},
	}
}

func (p *pause) globalScope() container {
	return container{
		members: func() []named { return collect(p.OwnGlobals()) },
		setter: func(name string) (func(vm.Value), error) {
			return func(value vm.Value) { p.Machine.SetGlobal(name, value) }, nil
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
		length, _ = measure(c.list.Value)
	}
	// The elements come first, and then the members.
	start, end := page{args.Start, args.Count}.within(length + len(members))
	var rows []named
	if start < length {
		rows = elements(c.list.Value, start, min(end, length))
	}
	for _, row := range append(rows, members[max(start-length, 0):max(end-length, 0)]...) {
		body.Variables = append(body.Variables, p.describe(row, c.visible))
	}
	return body, nil
}

func (p *pause) setVariable(args dap.SetVariableArguments) (body dap.SetVariableResponseBody, err error) {
	c, err := p.container(args.VariablesReference)
	switch {
	case err != nil:
		return body, err
	case c.list != nil:
		return body, errors.New("a list cannot be changed")
	case !slices.ContainsFunc(c.members(), func(member named) bool { return member.name == args.Name }):
		return body, fmt.Errorf("there is no `%s` here", args.Name)
	}
	set, err := c.setter(args.Name)
	if err != nil {
		return body, err
	}
	query := p.NewQuery(args.Value)
	defer query.Close()
	value, err := p.valueOf(query, c.visible)
	if err != nil {
		return body, err
	}
	set(value)
	v := p.describe(named{value: value}, c.visible)
	return dap.SetVariableResponseBody{
		Value: v.Value, Type: v.Type, VariablesReference: v.VariablesReference,
		NamedVariables: v.NamedVariables, IndexedVariables: v.IndexedVariables,
	}, nil
}
