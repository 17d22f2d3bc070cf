# Items need no semicolons.
extern putchard(c)

def binary: 1 (a b) b

def move(from to)
  putchard(64 + from) : putchard(62) : putchard(64 + to) : putchard(10) : 1

def hanoi(discs from to spare)
  if discs < 1 then 0
  else
    hanoi(discs - 1, from, spare, to) +
    move(from, to) +
    hanoi(discs - 1, spare, to, from)

def ackermann(m n)
  if m < 1 then n + 1
  else if n < 1 then ackermann(m - 1, 1)
  else ackermann(m - 1, ackermann(m, n - 1))

hanoi(2, 1, 3, 2)
ackermann(2, 3)
# expect: A>B
# expect: A>C
# expect: B>C
# expect: Evaluated to 3.000000
# expect: Evaluated to 9.000000
