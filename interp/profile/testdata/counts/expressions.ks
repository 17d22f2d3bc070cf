def fib(n)
  if n < 2 then # 57313
    n # 28657
  else
    fib(n - 1) + fib(n - 2); # 28656

def unused(x)
  x + # 0
  x; # never

fib(22); # 1
