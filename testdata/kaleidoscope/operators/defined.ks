extern printd(x);

def binary& 6 (a b) if a then b else 0;
0 & printd(1);
# expect: 1.000000
# expect: Evaluated to 0.000000

# One character may be both prefix and binary.
def unary&(v) v * 2;
&1 & &&2; # expect: Evaluated to 8.000000

# A prefix operator may be declared ahead, and may use itself.
extern unary~(n);
def sum(n) ~n;
def unary~(n) if n then n + ~(n - 1) else 0;
sum(4); # expect: Evaluated to 10.000000

# A prefix operator that is not also binary starts a new item.
1 ~2;
# expect: Evaluated to 1.000000
# expect: Evaluated to 3.000000

# Any punctuation will do, even what other languages mean something else by.
def unary"(v) v + 1;
def unary/(v) 1 / v;
def binary{ 50 (a b) a * 10 + b;
"1{2//4; # expect: Evaluated to 88.000000
