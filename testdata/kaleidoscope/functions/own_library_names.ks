# The program's definition wins over the library's, and over any C function.
extern cos(a b);
cos(1, 2); # expect: Evaluated to 3.000000
def cos(a b) a + b;
def printd(x) x * 2;
def fmod(a b) 42;
def main() printd(fmod(0, 0));
def printf(x) x;
def putchar(x) x;
printf(putchar(main())); # expect: Evaluated to 84.000000

extern putchard(c);
putchard(256 + 65); # expect: AEvaluated to 0.000000
