def square(n) n * n;

square(7);
