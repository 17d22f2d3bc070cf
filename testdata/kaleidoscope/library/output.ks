extern putchard(c);
extern printd(x);
extern breakpoint();

# The code is truncated toward zero, and taken modulo 256.
putchard(111.9) + putchard(107 - 256) + putchard(10 + 256 * 1099511627776);
# expect: ok
# expect: Evaluated to 0.000000
printd(0 / 0) + breakpoint();
# expect: nan
# expect: Evaluated to 0.000000
