package crisp

import (
	"math/big"

	"lectern/interp/vm"
)

// longestQuickGCD is the most bits that are left to [big.Int.GCD], which cannot
// be stopped and takes seconds on the largest Ints.
const longestQuickGCD = 1 << 16

func gcd(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	if args[0].IsSmallInt() && args[1].IsSmallInt() {
		a, b := args[0].SmallInt(), args[1].SmallInt()
		for b != 0 {
			a, b = b, a%b
		}
		return m.Int(max(a, -a)), nil
	}
	x, y, result := bigOperands(m, args[0], args[1])
	if min(x.BitLen(), y.BitLen()) > longestQuickGCD {
		u, v, err := euclid(m, row{x}, row{y}, longestQuickGCD)
		if err != nil {
			return vm.Void, err
		}
		x, y = u[0], v[0]
	}
	return bigResult(m, result.GCD(nil, nil, x, y))
}

// A row is a number in Euclid's algorithm, and then any factors that follow its
// steps. Its Ints never change.
type row []*big.Int

// combine returns p*u + q*v.
func combine(p *big.Int, u row, q *big.Int, v row) row {
	sum := make(row, len(u))
	for i := range sum {
		sum[i] = new(big.Int).Mul(p, u[i])
		sum[i].Add(sum[i], new(big.Int).Mul(q, v[i]))
	}
	return sum
}

// euclid takes steps that keep the divisors of two numbers, until the second has
// at most this many bits. As in Lehmer's method, it finds many steps from the
// leading bits alone, and applies them at once. Any steps keep the divisors, so
// one that the whole numbers would not have taken does no harm.
func euclid(m *vm.Machine, u, v row, bits int) (_, _ row, err error) {
	const shortestLeap = 32
	zero, one := new(big.Int), big.NewInt(1)
	for v[0].BitLen() > bits && err == nil {
		length := u[0].BitLen()
		leap := min(length-bits, length/4)
		if gap := length - v[0].BitLen(); leap >= shortestLeap && gap >= 0 && gap < leap/2 {
			rest := uint(length - 2*leap)
			a, b, err := euclid(m, row{new(big.Int).Rsh(u[0], rest), one, zero}, row{new(big.Int).Rsh(v[0], rest), zero, one}, leap+1)
			if err != nil {
				return nil, nil, err
			}
			u, v = combine(a[1], u, a[2], v), combine(b[1], u, b[2], v)
		}
		if v[0].BitLen() > bits {
			quotient := new(big.Int).Quo(u[0], v[0])
			u, v = v, combine(one, u, quotient.Neg(quotient), v)
		}
		err = m.Poll()
	}
	return u, v, err
}
