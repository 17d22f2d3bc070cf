# --- variables and the functions above
extern sqrt(x);
def side(a) a;
def binary| 5 (a b) a;
def sum(size) var side = 1 in for step = 1, step < 3 in s;
#                                                        ^ complete => step side size sum side sqrt
#                                   ^ complete =>
def soon(x) x + ;
#               ^ complete => x soon sum side if for var sqrt
def last(x) x;
# --- keywords
def f(x) if x th
#               ^ complete => then
def g(x) if x then 1
#                    ^ complete => else
def h(x) x;

#< offers def extern if then x h => def extern h if
def
#   ^ complete => unary binary
# --- the library after extern
extern at
#        ^ offers atan atan2 => atan atan2
# at
#   ^ complete =>
# --- a body that is missing
def f(width)
#            ^ offers width def then => width
# --- signatures
def mix(a b c) a;
mix(1, for i = 1, i < 2 in i, 3);
#   ^ signature => def mix(*a* b c)
#                 ^ signature => def mix(a *b* c)
#                             ^ signature => def mix(a b *c*)
def f(b) mix(1, b, 2);
#< hints => def f(b) mix(a:1, b, c:2);
mix(1,
#      ^ signature => def mix(a *b* c)
# --- new names
def side(a) a;
def si
#     ^ complete =>
# --- a new parameter
def side(a) a;
def f(a si)
#         ^ complete =>
# --- a new variable
def side(a) a;
def f(a) var b = 1, si
#                     ^ complete =>
# --- a new counter
def side(a) a;
def f(a) for si
#              ^ complete =>
