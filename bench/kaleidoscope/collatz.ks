# The program's own operators, and a library function: the steps of every
# Collatz chain that starts below a bound.
extern floor(x);

def binary: 1 (a b) b;
def binary% 40 (a b) a - b * floor(a / b);
def unary!(v) if v then 0 else 1;

def steps(n)
  if n < 2 then 0
  else if !(n % 2) then 1 + steps(n / 2)
  else 1 + steps(3 * n + 1);

def total(bound)
  var sum in
    (for n = 1, n < bound - 1 in sum = sum + steps(n)) :
    sum;

total(100000);
# expect: Evaluated to 10753712.000000
