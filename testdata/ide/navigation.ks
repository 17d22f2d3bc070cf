# --- hover
extern sin(angle);
#      ^ hover => extern sin(x) | library function
#      ^ doc => The sine of `x` radians.
extern later(n);
#      ^ hover => extern later(n) | function | number
# Either of two.
def binary| 5 (a b) if a then 1 else b;
#                      ^ hover => a | parameter | number
#                   ^ hover => if | keyword
def unary!(v) var t = v in t | 0;
#                            ^ hover => def binary| 5 (a b) | operator | number
#                            ^ doc => Either of two.
#                          ^ hover => t | local variable | number
!sin(1);
#< hover => def unary!(v) | operator | number
#^ hover => extern sin(x) | library function
# --- definitions
extern odd(n);
#      ^ definition => odd
#      ^ implementations => odd
def binary& 6 (a b) a * b;
#         ^ @and
def unary&(v) v;
#        ^ @prefix
def even(even) odd(even) & &even;
#   ^ @function
#        ^ @parameter
#              ^ definition => odd
#                  ^ definition => parameter
#                        ^ definition => and
#                          ^ definition => prefix
def odd(n) for n = n, n < 3 in even(n);
#   ^ @odd
#       ^ @n
#              ^ @counter
#                  ^ definition => n
#                     ^ definition => counter
#                              ^ definition => function
# --- references
extern f(a);
def f(f) (f = f(f));
#   ^ references => 1:8 2:5 2:15
#     ^ highlights => 2:7:declares 2:11:writes 2:17:reads
def binary% 9 (a b) a;
1 % 2 % 3;
# ^ references => 3:11 4:3 4:7
# --- in broken code
def area(w h) w * ;
#   ^ @area
#             ^ references => 1:10 1:15
def twice(x) area(x, 2
#            ^ definition => area
#            ^ hover => def area(w h) | function | number
