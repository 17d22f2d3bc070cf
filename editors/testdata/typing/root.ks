def binary: 1 (a b) b;

def improve(guess x) (guess + x / guess) * 0.5;

def root(x guess steps)
  if steps < 1 then guess else root(x, improve(guess, x), steps - 1);

def fibonacci(count)
  var previous = 1, current = 1, following in
    (for index = 3, index < count in
       following = previous + current :
       previous = current :
       current = following) :
    current;

root(81, 1, 10); # expect: Evaluated to 9.000000
fibonacci(10); # expect: Evaluated to 55.000000
