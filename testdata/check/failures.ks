extern sin(x);
extern sine(x);
extern later(x);
extern neverCalled();
def wave(x) sin(x) + later(x); # holds "x" "number"
def later(x) sine(x); # want unresolved-extern "sine" "did you mean the library's `sin`?"
def skipped(x) if 0 then sine(x) else x;
def sink(n) 1 + sink(n - 1); # want stack-overflow "sink"
def fine(n) if n < 1 then 0 else fine(n - 1);

# --- Lints.
def binary: 1 (x y) y;
def first(a b) a; # want unused-parameter "b" fix "def first(a _b) a;"
def spare(a) var t = 1 in a; # want unused-variable "t"
def repeat(n) for i = 0, n in n = 0;
def same(a b) if a = b then a else 0; # want assignment-as-condition "=" "no test for equality" fix "def same(a b) if (a = b) then a else 0;"
def quiet(a) 0; # lectern:ignore unused-parameter
