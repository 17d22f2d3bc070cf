def fib(n) # 57313
  if n < 2 then # 57313
    n # 28657
  else
    fib(n - 1) + fib(n - 2); # 28656

def unused(x) # 0
  x + # 0
  x; # never

fib(22); # 1
