package main

import "testing"

func TestCompareOutput(t *testing.T) {
	for _, c := range []struct {
		got, want string
		digits    int
		onlyCount bool
		same      bool
	}{
		{got: "3e+06\nok\n", want: "3000000\nok\n", same: true},
		{got: "0.142857\n", want: "0.14285714285714285\n", digits: 6, same: true},
		{got: "0.142857\n", want: "0.14285714285714285\n", digits: 14},
		{got: "1000001\n", want: "1000000\n"},
		{got: "left\n", want: "right\n", digits: 6},
		{got: "0.5\n", want: "0.1\n", onlyCount: true, same: true},
		{got: "1\n", want: "1\n2\n", onlyCount: true},
	} {
		if err := compareOutput(c.got, c.want, c.digits, c.onlyCount); (err == nil) != c.same {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
