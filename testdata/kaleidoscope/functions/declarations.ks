extern odd(n);
def even(n) if n then odd(n - 1) else 1;

# A call reaches the file's definition, wherever that stands.
even(7); # expect: Evaluated to 0.000000
def odd(k) if k then even(k - 1) else 0;
extern odd(again);

# Functions and variables do not share names.
def n(n) n + 1;
n(n(1)); # expect: Evaluated to 3.000000

def depth(n) if n then 1 + depth(n - 1) else 0;
depth(100000); # expect: Evaluated to 100000.000000
