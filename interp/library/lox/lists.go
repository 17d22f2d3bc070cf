package lox

import (
	"lectern/analysis/diag"
	"lectern/interp/vm"
)

// These are the natives of the `lists` extension.

func length(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	switch v := args[0]; {
	case v.IsArray():
		return vm.Float(float64(len(v.Elements()))), nil
	case v.IsString():
		return vm.Float(float64(m.CodePoints(v))), nil
	default:
		return vm.Void, wrongType(m, "len", "a list or a string", v)
	}
}

func appendElement(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	list := args[0]
	if !list.IsArray() {
		return vm.Void, wrongType(m, "append", "a list", list)
	}
	m.Insert(list, len(list.Elements()), args[1])
	return vm.Nil, nil
}

func pop(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	switch list := args[0]; {
	case !list.IsArray():
		return vm.Void, wrongType(m, "pop", "a list", list)
	case len(list.Elements()) == 0:
		return vm.Void, vm.Errorf(diag.Range, "`pop` needs a list that has an element, but this one is empty")
	default:
		return list.Remove(len(list.Elements()) - 1), nil
	}
}

func insert(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	list := args[0]
	if !list.IsArray() {
		return vm.Void, wrongType(m, "insert", "a list", list)
	}
	index, err := m.Boundary(list, args[1], len(list.Elements()))
	if err != nil {
		return vm.Void, err
	}
	m.Insert(list, index, args[2])
	return vm.Nil, nil
}

func remove(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	list := args[0]
	if !list.IsArray() {
		return vm.Void, wrongType(m, "remove", "a list", list)
	}
	index, err := m.Index(list, args[1], len(list.Elements()))
	if err != nil {
		return vm.Void, err
	}
	return list.Remove(index), nil
}
