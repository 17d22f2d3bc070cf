# Each operation rounds once: nothing is fused, regrouped or skipped.
def residue(a b) a * a - b;
residue(134217729, 18014398777917440); # expect: Evaluated to 0.000000
def absorb(big) big + 1 + 1 - big;
absorb(9007199254740992); # expect: Evaluated to 0.000000
def zero(x) x * 0;
zero(1 / 0); # expect: Evaluated to nan
def same(x) x + 0;
same(0 * (0 - 1)); # expect: Evaluated to 0.000000
