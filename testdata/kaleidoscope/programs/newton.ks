# Finds roots with Newton's method and by halving an interval.
extern fabs(x);
extern cos(x);

def binary: 1 (a b) b;

def improve(guess x) (guess + x / guess) / 2;

def root(x)
  var guess = 1, last in
    (for step = 1, fabs(guess - last) > 0.0000001 in
      last = guess :
      guess = improve(guess, x)) :
    guess;

def bisect(low high)
  var middle = (low + high) / 2 in
    if high - low < 0.00000001 then middle
    else if cos(middle) > 0 then bisect(middle, high)
    else bisect(low, middle);

root(2);
root(144);
2 * bisect(0, 3);
# expect: Evaluated to 1.414214
# expect: Evaluated to 12.000000
# expect: Evaluated to 3.141593
