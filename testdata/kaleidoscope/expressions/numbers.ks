# Six decimals, every integer digit, and ties to even on the exact value.
.25; # expect: Evaluated to 0.250000
0010; # expect: Evaluated to 10.000000
1 / 128; # expect: Evaluated to 0.007812
3 / 128; # expect: Evaluated to 0.023438
100000000000000000000000; # expect: Evaluated to 99999999999999991611392.000000
0 * (0 - 2); # expect: Evaluated to -0.000000
0 - 0.0000001; # expect: Evaluated to -0.000000
1 / 0; # expect: Evaluated to inf
(0 - 1) / 0; # expect: Evaluated to -inf
0 / 0; # expect: Evaluated to nan

# There are no exponents, so this is two items.
def e3() 5;
1e3();
# expect: Evaluated to 1.000000
# expect: Evaluated to 5.000000
