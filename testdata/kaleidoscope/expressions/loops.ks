extern printd(x);

# The body runs before the first test.
for i = 9, i < 0 in printd(i);
# expect: 9.000000
# expect: Evaluated to 0.000000

# The test sees the variable before the step is added.
for i = 0, i < 4, 2 in printd(i);
# expect: 0.000000
# expect: 2.000000
# expect: 4.000000
# expect: Evaluated to 0.000000

# The step's value is taken before the test runs, and added to what the test leaves.
for i = 1, (i = i * 2) < 10, i in printd(i);
# expect: 1.000000
# expect: 3.000000
# expect: 9.000000
# expect: Evaluated to 0.000000

# The first value sees the outer variable, which the loop leaves alone.
var i = 5 in (for i = i * 2, 0 in printd(i)) + i;
# expect: 10.000000
# expect: Evaluated to 5.000000
