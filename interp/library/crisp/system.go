package crisp

import (
	"math"
	"math/big"
	"math/rand"

	"lectern/analysis/diag"
	"lectern/interp/vm"
)

// This file holds the builtins that concern the run itself.

const longestMessage = 64 << 10

func raise(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	p := cutOff(m, longestMessage)
	p.value(args[0], false)
	for _, v := range args[1:] {
		p.byte(' ')
		p.value(v, true)
	}
	return vm.Void, vm.Errorf(diag.User, "%s", p.shown())
}

func exit(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	status := args[0]
	if !status.IsSmallInt() || status.SmallInt() < 0 || status.SmallInt() > math.MaxUint8 {
		return vm.Void, vm.Errorf(diag.Range, "an exit status is from 0 to 255, but this is %s", brief(m, status))
	}
	return vm.Void, vm.Exit{Status: int(status.SmallInt()), At: m.Location()}
}

func doc(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	if text := m.Doc(args[0]); text != "" {
		return m.NewString([]byte(text)), nil
	}
	return vm.False, nil
}

func random(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	switch limit := args[0]; {
	case compare(limit, vm.SmallInt(0)) != greater || limit == vm.Float(math.Inf(1)):
		return vm.Void, vm.Errorf(diag.Range, "`random` needs a limit that is positive and finite, but this is %s", brief(m, limit))
	case limit.IsFloat():
		return vm.Float(min(rand.Float64()*limit.Float(), math.Nextafter(limit.Float(), 0))), nil
	case limit.IsSmallInt():
		return vm.SmallInt(rand.Int63n(limit.SmallInt())), nil
	default:
		return m.BigInt(new(big.Int).Rand(rand.New(rand.NewSource(rand.Int63())), limit.BigInt(new(big.Int)))), nil
	}
}

func elapsed(m *vm.Machine, _ []vm.Value) (vm.Value, error) {
	return vm.Float(m.Elapsed().Seconds()), nil
}

func breakpoint(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	_, err := vm.Breakpoint(m, args)
	return vm.False, err
}
