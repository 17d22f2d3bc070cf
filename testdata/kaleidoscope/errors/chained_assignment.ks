var a, b in a = b = 3; # expect error: bad-assignment
