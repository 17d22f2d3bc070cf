def endless(n) 1 + endless(n + 1); # expect runtime error: stack-overflow
endless(0);
