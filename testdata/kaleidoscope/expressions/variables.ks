var a = 3, b = a + 1, c in a * b + c; # expect: Evaluated to 12.000000
var a = 1, a = a + 1 in a; # expect: Evaluated to 2.000000
var a = 1 in (var a = 7, a = 8 in a) + a; # expect: Evaluated to 9.000000
var a in (((a)) = 4) + a; # expect: Evaluated to 8.000000

# Each value is taken at once.
var a = 2 in a * (a = 10); # expect: Evaluated to 20.000000
var a = 2 in a > (a = 1); # expect: Evaluated to 1.000000
var a = 2, b = a in (a = 5) + b; # expect: Evaluated to 7.000000

# The last expression reaches as far right as it can.
10 - var a = 1 in a + 2; # expect: Evaluated to 7.000000
