package dap

import (
	"fmt"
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
	case row.value.HasProperties():
		c = instance(p.hold(row.value))
	case row.value.IsPair() || row.value.IsArray():
		c = list(p.hold(row.value))
		v.IndexedVariables, _ = row.value.Measure()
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
	return container{
		list: &held,
		members: func() []named {
			if _, tail := held.Value().Measure(); !tail.IsNil() {
				return []named{{"tail", tail}}
			}
			return nil
		},
		setter: func(name string) (func(engine.Value), error) {
			index, err := strconv.Atoi(name)
			if length, _ := held.Value().Measure(); err != nil || index < 0 || index >= length {
				return nil, fmt.Errorf("this list has no element `%s`", name)
			}
			return func(value engine.Value) { held.Value().SetElement(index, value) }, nil
		},
	}
}

// elements returns part of a list. Past mostRows, one row stands for the rest.
func elements(list engine.Value, start, end int) (rows []named) {
	for i, element := range list.Elements(start) {
		if i == end {
			break
		} else if len(rows) == mostRows {
			return append(rows, named{"…", list.From(i)})
		}
		rows = append(rows, named{strconv.Itoa(i), element})
	}
	return rows
}

func collect(members iter.Seq2[string, engine.Value]) (all []named) {
	for name, value := range members {
		all = append(all, named{name, value})
	}
	return all
}
