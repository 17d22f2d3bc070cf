extern sin(x); extern cos(x); extern tan(x); extern atan(x); extern atan2(y x);
extern exp(x); extern log(x); extern sqrt(x); extern pow(x y);
extern fabs(x); extern floor(x); extern ceil(x); extern fmod(x y);

sin(0.5); # expect: Evaluated to 0.479426
cos(0.5); # expect: Evaluated to 0.877583
tan(0.5); # expect: Evaluated to 0.546302
atan(0.5); # expect: Evaluated to 0.463648
atan2(0, 0 - 1); # expect: Evaluated to 3.141593
exp(2); # expect: Evaluated to 7.389056
log(2); # expect: Evaluated to 0.693147
log(0 - 1); # expect: Evaluated to nan
sqrt(10); # expect: Evaluated to 3.162278
pow(10, 22); # expect: Evaluated to 10000000000000000000000.000000
fabs(0 - 1.5); # expect: Evaluated to 1.500000
floor(0 - 0.5); # expect: Evaluated to -1.000000
ceil(0 - 0.5); # expect: Evaluated to -0.000000
fmod(0 - 6, 3); # expect: Evaluated to -0.000000
fmod(7.5, 0 - 2); # expect: Evaluated to 1.500000
fmod(1, 0); # expect: Evaluated to nan
