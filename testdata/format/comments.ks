# A header.

def binary: 1 (a b) b;   # sequencing
def f(a # the first
b) # after the head
  # Before the body.
  if a then # after then
    1
  # Before else.
  else
    a = a + # in a sum
    1 :

    # A second step.
    b;
f(1, # an argument
2)
# At the end.
