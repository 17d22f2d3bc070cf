# A definition holds from the next item: not before, nor in its own body.
def early(a b) a / b;
def binary/ 10 (a b) a / b + 100;
early(1, 2); # expect: Evaluated to 0.500000
1 + 1 / 2; # expect: Evaluated to 101.000000

# A core operator keeps its meaning, and takes the new precedence.
def binary- 60 (a b) 0;
2 * 5 - 1; # expect: Evaluated to 8.000000
