# --- functions and variables have separate names
extern f(a); def f(x) f(x); def g(y) y;
#      ^ rename x => extern x(a); def x(x) x(x); def g(y) y;
#                  ^ rename f => extern f(a); def f(f) f(f); def g(y) y;
#      ^ rename g => that would give an error on line 1: `g` is defined twice
#      ^ rename then => `then` is a keyword
#      ^ rename sin => the library already has `sin`
# --- externs
extern sin(x); extern absent(x); extern cos(x); def cos(x) 1; cos(sin(1));
#      ^ prepare => `sin` belongs to the library
#                     ^ prepare => `absent` is not defined in this file
#                                       ^ rename one => extern sin(x); extern absent(x); extern one(x); def one(x) 1; one(sin(1));
# --- capture
def f(a) var b = 1 in a + b;
#            ^ rename a => the new name would capture the `a` on line 1
# --- operators
def binary| 5 (a b) a; 1 | 2 + 3;
#                        ^ prepare => |
#                        ^ rename & => def binary& 5 (a b) a; 1 & 2 + 3;
#                        ^ rename or => `or` is not an operator character
#                        ^ rename * => `*` would change how line 1 is read
