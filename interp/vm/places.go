package vm

import (
	"slices"
	"sync"

	"lectern/interp/bytecode"
)

// A Site is a line, from 0, of a function in the sampled unit.
type Site struct {
	Function *bytecode.Function
	Line     int
}

// A place is a position in the code, as a profile sees it.
type place struct {
	// function is the one that has the frame. It is nil for code that eval or a person has
	// added, which must not be kept from being freed.
	function *bytecode.Function
	// sites has that function's line, and then those of the calls that are inlined
	// there. It leaves out the code of other units, and so may be empty.
	sites []Site
}

// places numbers the places in machine code, from 1. Instructions on the same lines get the
// same number. Any goroutine may use it, as code is compiled while the program runs.
type places struct {
	unit    *bytecode.Unit
	prelude string

	mu       sync.Mutex
	numbered []place
	numbers  map[placeKey]uint64
}

// A placeKey is a place's last site, and the number of the place without it.
type placeKey struct {
	outer uint64
	site  Site
}

// StartOf returns the number from which [Sampler.Within] goes on, for the code of a function.
func (p *places) StartOf(unit *bytecode.Unit, f *bytecode.Function) uint64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.isLasting(unit) {
		f = nil
	}
	return p.number(placeKey{site: Site{Function: f}}, func() place { return place{function: f} })
}

// Within returns the number for an instruction of a function, which is inlined at an outer place or starts there.
func (p *places) Within(outer uint64, unit *bytecode.Unit, f *bytecode.Function, at int32) uint64 {
	if unit != p.unit {
		return outer
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	around, site := p.numbered[outer-1], p.siteOf(f, at)
	if last := len(around.sites) - 1; last >= 0 && around.sites[last] == site {
		return outer // a recursion on one line needs no new store
	}
	return p.number(placeKey{outer, site}, func() place { return place{around.function, append(slices.Clip(around.sites), site)} })
}

func (p *places) number(key placeKey, makePlace func() place) uint64 {
	if p.numbers[key] == 0 {
		p.numbered = append(p.numbered, makePlace())
		p.numbers[key] = uint64(len(p.numbered))
	}
	return p.numbers[key]
}

func (p *places) withNumber(number uint64) place {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.numbered[number-1]
}

// isLasting reports whether a unit stays for the whole run.
func (p *places) isLasting(unit *bytecode.Unit) bool {
	return unit == p.unit || isPrelude(unit, p.prelude)
}

func (p *places) siteOf(f *bytecode.Function, at int32) Site {
	t := p.unit.Tree
	return Site{f, t.File.Line(int(t.Span(p.unit.Nodes[at]).Start))}
}
