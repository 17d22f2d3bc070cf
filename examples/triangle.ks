extern putchard(c);

# An operator of our own: do the left side, then yield the right.
def binary: 1 (first second) second;

def row(length)
  (for i = 1, i < length in putchard(42)) :
  putchard(10);

for length = 1, length < 3 in row(length);
# expect: *
# expect: **
# expect: ***
# expect: Evaluated to 0.000000
