# The library rounds as C's does, over the whole range of a double.
extern pow(x y); extern exp(x); extern log(x); extern sin(x); extern floor(x);

floor(pow(27, 1/3)); # expect: Evaluated to 3.000000
exp(709.7) / exp(709); # expect: Evaluated to 2.013753
pow(10, 22); # expect: Evaluated to 10000000000000000000000.000000
pow(10, 0-5) - 0.00001 < 0; # expect: Evaluated to 0.000000
floor(log(pow(2, 50)) / log(2)); # expect: Evaluated to 50.000000
log(pow(2, 0-1074)); # expect: Evaluated to -744.440072
sin(3.141592653589793) * pow(10, 22); # expect: Evaluated to 1224646.799147
sin(pow(10, 22)); # expect: Evaluated to -0.852201
