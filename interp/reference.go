package interp

import (
	"runtime"
	"slices"
	"weak"

	"lectern/interp/vm"
)

// A reference is how a [Value] keeps one of the program's objects alive.
//
// Two collectors are at work: Go's finds that the host has dropped the reference,
// and only then can the machine's free the object.
type reference struct {
	in     *Interpreter
	handle *vm.Handle
}

// A loan is a handle that lasts for as long as its reference does.
type loan struct {
	reference weak.Pointer[reference]
	handle    *vm.Handle
}

// fewLoans is how many may pile up before the first look at them.
const fewLoans = 1024

func (in *Interpreter) newReference(v vm.Value) *reference {
	if len(in.loans) >= max(fewLoans, 2*in.liveLoans) {
		in.releaseDropped(false)
	}
	r := &reference{in, in.engine.Machine.Hold(v)}
	in.loans = append(in.loans, loan{weak.Make(r), r.handle})
	return r
}

// releaseDropped ends the handles whose references Go has collected.
//
// A reference is a few bytes to Go, however large its object, so Go may not
// collect for a long time. When the machine is short of memory, it must do so now.
func (in *Interpreter) releaseDropped(short bool) {
	if short && len(in.loans) > 0 {
		runtime.GC()
	}
	in.loans = slices.DeleteFunc(in.loans, func(l loan) bool {
		dropped := l.reference.Value() == nil
		if dropped {
			in.engine.Machine.Release(l.handle)
		}
		return dropped
	})
	in.liveLoans = len(in.loans)
}
