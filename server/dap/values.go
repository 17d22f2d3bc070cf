package dap

import (
	"iter"
	"strconv"

	"lectern/interp/engine"

	"github.com/google/go-dap"
)

// describe shows a value, with a reference if it has parts.
func (p *pause) describe(row named, frame *engine.Frame) dap.Variable {
	v := dap.Variable{Name: row.name, Value: row.value.String(), Type: row.value.Type()}
	var c container
	switch {
	case row.value.IsInstance():
		c = instance(p.hold(row.value))
	case row.value.IsPair():
		c = list(p.hold(row.value))
		v.IndexedVariables, _ = measure(row.value)
	default:
		return v
	}
	c.frame = frame
	v.NamedVariables = len(c.members())
	if v.NamedVariables+v.IndexedVariables > 0 {
		v.VariablesReference = p.register(c)
	}
	return v
}

func instance(held engine.Handle) container {
	return container{
		members: func() []named { return collect(held.Value().Fields()) },
		setter: func(name string) (func(engine.Value), error) {
			return func(value engine.Value) { held.Value().SetField(name, value) }, nil
		},
	}
}

func list(held engine.Handle) container {
	return container{list: &held, members: func() []named {
		if _, tail := measure(held.Value()); !tail.IsNil() {
			return []named{{"tail", tail}}
		}
		return nil
	}}
}

// measure returns how many pairs a list has, and what follows the last.
func measure(list engine.Value) (length int, tail engine.Value) {
	for tail = list; tail.IsPair(); tail = tail.Rest() {
		length++
	}
	return length, tail
}

// elements returns part of a list. Past mostRows, one row stands for the rest.
func elements(list engine.Value, start, end int) (rows []named) {
	for i := 0; i < end; i, list = i+1, list.Rest() {
		if len(rows) == mostRows {
			return append(rows, named{"…", list})
		}
		if i >= start {
			rows = append(rows, named{strconv.Itoa(i), list.First()})
		}
	}
	return rows
}

func collect(members iter.Seq2[string, engine.Value]) (all []named) {
	for name, value := range members {
		all = append(all, named{name, value})
	}
	return all
}
