package dap

import (
	"iter"
	"strconv"

	"github.com/google/go-dap"

	"lectern/interp/vm"
)

// describe shows a value, with a reference if it has parts.
func (p *pause) describe(row named, visible []vm.Variable) dap.Variable {
	v := dap.Variable{Name: row.name, Value: p.Show(row.value)}
	if row.value.Kind() != vm.VoidKind {
		v.Type = p.Machine.Library.Describe(p.Machine, row.value)
	}
	var c container
	switch row.value.Kind() {
	case vm.InstanceKind:
		c = p.instance(p.hold(row.value))
	case vm.PairKind:
		c = list(p.hold(row.value))
		v.IndexedVariables, _ = measure(row.value)
	default:
		return v
	}
	c.visible = visible
	if v.NamedVariables = len(c.members()); v.NamedVariables+v.IndexedVariables > 0 {
		v.VariablesReference = p.register(c)
	}
	return v
}

func (p *pause) instance(held *vm.Handle) container {
	return container{
		members: func() []named { return collect(p.Machine.Fields(held.Value)) },
		setter: func(name string) (func(vm.Value), error) {
			return func(value vm.Value) { p.Machine.SetField(held.Value, name, value) }, nil
		},
	}
}

func list(held *vm.Handle) container {
	return container{list: held, members: func() []named {
		if _, tail := measure(held.Value); tail != vm.Nil {
			return []named{{"tail", tail}}
		}
		return nil
	}}
}

// measure returns how many pairs a list has, and what follows the last.
func measure(list vm.Value) (length int, tail vm.Value) {
	for tail = list; tail.IsPair(); tail = tail.Cdr() {
		length++
	}
	return length, tail
}

// elements returns part of a list. Past mostRows, one row stands for the rest.
func elements(list vm.Value, start, end int) (rows []named) {
	for i := 0; i < end; i, list = i+1, list.Cdr() {
		if len(rows) == mostRows {
			return append(rows, named{"…", list})
		}
		if i >= start {
			rows = append(rows, named{strconv.Itoa(i), list.Car()})
		}
	}
	return rows
}

func collect(members iter.Seq2[string, vm.Value]) (all []named) {
	for name, value := range members {
		all = append(all, named{name, value})
	}
	return all
}
