# C has this function, but the library does not.
extern cbrt(x);
def root(x) cbrt(x); # expect runtime error: unresolved-extern
1; # expect: Evaluated to 1.000000
root(8);
