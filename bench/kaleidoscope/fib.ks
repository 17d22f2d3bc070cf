# Calls: the naive Fibonacci function.
def fib(n) if n < 2 then n else fib(n - 2) + fib(n - 1);
fib(35);
# expect: Evaluated to 9227465.000000
