extern printd(x);

# Compute the x'th Fibonacci number.
def fib(x)
  if x < 3 then
    # The first two are given.
    1
  else
    # Each later one is a sum.
    fib(x - 1) + fib(x - 2);

def double(x) x * 2;

printd(double(fib(10)));
# expect: 110.000000
# expect: Evaluated to 0.000000
