# Newton's method for a square root.
def improve(guess x) (guess + x / guess) * 0.5;

def root(x guess steps)
  if steps < 1 then guess else root(x, improve(guess, x), steps - 1);

root(2, 1, 6); # expect: Evaluated to 1.414214
root(81, 1, 10); # expect: Evaluated to 9.000000
