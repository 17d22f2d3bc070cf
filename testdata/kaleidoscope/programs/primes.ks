# Counts primes by trial division.
extern fmod(x y);
extern sqrt(x);
extern printd(x);

def unary!(v) if v then 0 else 1;
def binary: 1 (a b) b;

def hasDivisor(n d limit)
  if d > limit then 0
  else if !fmod(n, d) then 1
  else hasDivisor(n, d + 1, limit);

def isPrime(n) if n < 2 then 0 else !hasDivisor(n, 2, sqrt(n));

def countPrimes(below)
  var count = 0 in
    (for n = 2, n < below - 1 in count = count + isPrime(n)) :
    count;

for n = 20, n < 30 in
  if isPrime(n) then printd(n) else 0;
countPrimes(1000);
# expect: 23.000000
# expect: 29.000000
# expect: Evaluated to 0.000000
# expect: Evaluated to 168.000000
