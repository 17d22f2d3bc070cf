# Writes whole numbers in any base, without `printd`.
extern putchard(c);
extern floor(x);
extern fmod(x y);

def binary: 1 (a b) b;

def digit(d) putchard(if d < 10 then 48 + d else 87 + d);

def write(n base)
  (if n < base then 0 else write(floor(n / base), base)) :
  digit(fmod(n, base));

def line(n base) write(n, base) : putchard(10);

extern gcd(a b);
def lcm(a b) a * b / gcd(a, b);
def gcd(a b) if b then gcd(b, fmod(a, b)) else a;

line(255, 2) : line(255, 16) : line(lcm(21, 6), 10);
# expect: 11111111
# expect: ff
# expect: 42
# expect: Evaluated to 0.000000
