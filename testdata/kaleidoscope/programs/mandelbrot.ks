# Draws the Mandelbrot set with operators of the program's own.
extern putchard(c);

def unary-(v) 0 - v;
def binary| 5 (a b) if a then 1 else if b then 1 else 0;
def binary: 1 (a b) b;

# The number of steps before the point leaves the circle of radius 2.
def escape(x y cx cy steps)
  if steps > 40 | x * x + y * y > 4 then
    steps
  else
    escape(x * x - y * y + cx, 2 * x * y + cy, cx, cy, steps + 1);

def shade(steps)
  if steps > 40 then putchard(35)
  else if steps > 8 then putchard(43)
  else putchard(46);

def draw(width height)
  for row = 0, row < height - 1 in
    (for column = 0, column < width - 1 in
      var cx = column * 3 / width - 2, cy = row * 2 / (height - 1) + -1 in
        shade(escape(0, 0, cx, cy, 0))) :
    putchard(10);

draw(30, 9);
# expect: ...................+#.........
# expect: .................+##+.........
# expect: ..............+#########......
# expect: ........++#++###########+.....
# expect: #######################+......
# expect: ........++#++###########+.....
# expect: ..............+#########......
# expect: .................+##+.........
# expect: ...................+#.........
# expect: Evaluated to 0.000000
