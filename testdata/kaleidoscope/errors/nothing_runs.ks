# A file is checked whole, so the first item prints nothing.
1;
def area(r) pi * r * r; # expect error: unknown-variable
