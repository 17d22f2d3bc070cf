# The longest Collatz chain that starts below a bound.
extern floor(x);

def binary: 1 (a b) b;
def binary% 40 (a b) a - b * floor(a / b);
def binary~ 9 (a b) if a < b then 0 else if b < a then 0 else 1;

def next(n) if n % 2 ~ 0 then n / 2 else 3 * n + 1;

def length(n) if n ~ 1 then 1 else 1 + length(next(n));

def longest(bound)
  var best = 1, bestLength = 1 in
    (for n = 1, n < bound - 1 in
      var here = length(n) in
        if here > bestLength then
          best = n : bestLength = here
        else
          0) :
    best;

length(27);
longest(100);
# expect: Evaluated to 112.000000
# expect: Evaluated to 97.000000
