def area(width) widht * 2; # want unknown-variable "widht" fix "def area(width) width * 2;"
aera(1); # want unknown-function "aera" fix "area(1);"
area(1, 2); # want argument-count "area" "takes 1 argument, but this call gives 2"
below(); # want unknown-function "below" "above this call"
def below() 1;
!1; # want unknown-operator "!"

# --- Declarations that disagree.
def once(a) a;
def once(a) a; # want duplicate-definition "once" "first defined here"
extern once(a b); # want argument-count "once"
extern sin(a b); # want argument-count "sin"
def twin(x x) x; # want duplicate-parameter "x"

# --- A program's function may differ from the library's.
extern pow(x);
def pow(x) x;
def scoped(a) (var b = a in b) + b; # want unknown-variable "b"

# --- The library needs a declaration too.
cos(0); # want unknown-function "cos" "`extern cos(x);`" safe "extern cos(x);"
