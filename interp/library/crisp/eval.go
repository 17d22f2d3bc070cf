package crisp

import (
	"errors"
	"strconv"

	"lectern/analysis/crisp"
	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/interp/vm"
)

// costPerItem is about the bytes that the front end and the compiler use for an item of a list.
const costPerItem = 256

// longestLiteral bounds the strings that are compiled from their text. A longer one,
// like a big Int, is used as it is, so that each mention of it costs the same.
const longestLiteral = 256

// A quotation shows a program's values to the expander, as data.
type quotation struct {
	m    *vm.Machine
	span source.Span
	// constants is indexed by [crisp.Datum.Constant].
	constants []vm.Value
	// known keeps lists that are shared from being opened twice.
	known map[vm.Value]*crisp.Datum
	items int
	// isCyclic means that a list had no end, and was shown as empty.
	isCyclic bool
}

// eval compiles a form, and runs it in place of its own call. All of the form's
// code has the place of that call.
func eval(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	at := m.Location()
	if at.File == nil {
		at.File = source.NewFile("eval", "")
	}
	q := &quotation{m: m, span: at.Span, constants: []vm.Value{vm.Nil}, known: map[vm.Value]*crisp.Datum{}}
	tree := crisp.Expand(q.datum(args[0]), q, at.File, m.Environment)
	if q.isCyclic {
		return vm.Void, vm.Errorf(diag.BadForm, "in the form given to `eval`, a list that is not quoted is cyclic")
	}
	function, err := m.Compile(tree, q.constants)
	if d := (*diag.Diagnostic)(nil); errors.As(err, &d) {
		d.Message = "in the form given to `eval`, " + d.Message
	}
	if err != nil {
		return vm.Void, err
	}
	return m.CallInstead(function, nil)
}

func (q *quotation) datum(v vm.Value) *crisp.Datum {
	if d := q.known[v]; d != nil {
		return d
	}
	d := &crisp.Datum{Span: q.span}
	switch v.Kind() {
	case vm.NilKind:
		d.Kind = crisp.List
	case vm.BoolKind:
		d.Kind, d.Text = crisp.Bool, strconv.FormatBool(v == vm.True)
	case vm.IntKind:
		if v.IsSmallInt() {
			d.Kind, d.Text = crisp.Int, string(appendNumber(nil, v))
		} else {
			d.Kind, d.Constant = crisp.Opaque, q.constant(v)
		}
	case vm.FloatKind:
		d.Kind, d.Text = crisp.Float, string(appendNumber(nil, v))
	case vm.StringKind:
		q.m.Reserve(v.Len())
		d.Kind, d.Text = crisp.String, string(q.m.Bytes(v))
		if v.Len() > longestLiteral {
			d.Constant = q.constant(v)
		}
	case vm.SymbolKind:
		d.Kind, d.Text = crisp.Symbol, q.m.SymbolName(v)
	case vm.PairKind:
		d.Kind, d.Constant = crisp.List, q.constant(v)
	default:
		d.Kind, d.Constant = crisp.Opaque, q.constant(v)
	}
	q.known[v] = d
	return d
}

func (q *quotation) constant(v vm.Value) uint32 {
	q.constants = append(q.constants, v)
	return uint32(len(q.constants) - 1)
}

// Reserve implements [crisp.Host]. The heap is half of the limit.
func (q *quotation) Reserve(bytes int) { q.m.Reserve(bytes / 2) }

// Open implements [crisp.Host].
func (q *quotation) Open(list *crisp.Datum) {
	items := q.constants[list.Constant]
	count, end := items.Spine()
	if end.IsPair() {
		q.isCyclic, list.Items = true, []*crisp.Datum{}
		return
	}
	q.items += count
	q.Reserve(q.items * costPerItem)
	list.Items = make([]*crisp.Datum, 0, count+1)
	for ; items.IsPair(); items = items.Cdr() {
		list.Items = append(list.Items, q.datum(items.Car()))
	}
	list.Dotted = end != vm.Nil
	if list.Dotted {
		list.Items = append(list.Items, q.datum(end))
	}
}
