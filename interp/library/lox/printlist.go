package lox

import "lectern/interp/vm"

// A listWriter writes a list as `print` does: [1, "a", [nil]].
//
// A list can be a million deep, so the writer keeps a stack of its own. Its text can
// be far larger than the memory, as a = [a, a] doubles it, so that is handed on in parts.
type listWriter struct {
	m    *vm.Machine
	text []byte
	// flush takes the text each time that it is long.
	flush func(text []byte) error
}

// An openList is one whose `[` has been written, but not its `]`.
type openList struct {
	list    vm.Value
	written int
}

func (w *listWriter) write(outermost vm.Value) error {
	stack, isOpen := []openList{{list: outermost}}, map[vm.Value]bool{outermost: true}
	w.text = append(w.text, '[')
	for len(stack) > 0 {
		if err := w.flushIfLong(); err != nil {
			return err
		}
		top := &stack[len(stack)-1]
		elements := top.list.Elements()
		if top.written == len(elements) {
			w.text = append(w.text, ']')
			delete(isOpen, top.list)
			stack = stack[:len(stack)-1]
			continue
		}
		if top.written > 0 {
			w.text = append(w.text, ", "...)
		}
		element := elements[top.written]
		top.written++

		switch {
		case element.IsString():
			if err := w.writeQuoted(element); err != nil {
				return err
			}
		case !element.IsArray():
			w.text = appendValue(w.text, w.m, element)
		case isOpen[element]:
			w.text = append(w.text, "[...]"...)
		default:
			w.text = append(w.text, '[')
			stack, isOpen[element] = append(stack, openList{list: element}), true
		}
	}
	return nil
}

func (w *listWriter) writeQuoted(s vm.Value) error {
	w.text = append(w.text, '"')
	for piece := range s.Pieces() {
		w.text = append(w.text, piece...)
		if err := w.flushIfLong(); err != nil {
			return err
		}
	}
	w.text = append(w.text, '"')
	return nil
}

func (w *listWriter) flushIfLong() error {
	if len(w.text) < longestBuffered {
		return nil
	}
	err := w.flush(w.text)
	w.text = w.text[:0]
	if err != nil {
		return err
	}
	return w.m.Poll()
}
