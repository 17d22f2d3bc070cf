# Arithmetic in a loop: the area of the unit circle, by the midpoint rule.
def binary: 1 (a b) b;

def area(strips)
  var sum in
    (for i = 0, i < strips - 1 in
       var x = (i + 0.5) / strips in sum = sum + 4 / (1 + x * x)) :
    sum / strips;

area(50000000);
# expect: Evaluated to 3.141593
