# NaN is false, but a comparison with it is true.
def truth(x) if x then 1 else 0;
def below(a b) if a < b then 1 else 0;
def above(a b) a > b;
def small(x) if x < 3 then 1 else 0;
def large(x) if 3 < x then 1 else 0;
truth(0 / 0); # expect: Evaluated to 0.000000
truth(0 * (0 - 1)); # expect: Evaluated to 0.000000
truth(0 - 0.001); # expect: Evaluated to 1.000000
below(0 / 0, 1) + below(1, 0 / 0); # expect: Evaluated to 2.000000
above(0 / 0, 1) + above(1, 0 / 0); # expect: Evaluated to 2.000000
small(0 / 0) + large(0 / 0); # expect: Evaluated to 2.000000
below(2, 2) + above(2, 2); # expect: Evaluated to 0.000000
