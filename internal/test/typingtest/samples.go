package typingtest

// Samples holds one program, written in each language as its users would, with Lox first.
// The last sample is Lox with the classes and closures that the other two languages lack.
var Samples = []Sample{Lox, kaleidoscope, crisp, LoxWithClasses}

// Lox is the sample that the other languages are compared with.
var Lox = Sample{
	Name: "lox", Language: "lox", File: "main.lox",
	first: "fun stock0(books) { return books; }\n",
	unit: `// Says whether a book fits.
fun fits#N(thickness, free) {
  return thickness > 0 and thickness <= free;
}

// Fills a shelf, and passes on what is left over.
fun stock#N(books) {
  var free = 40;
  var placed = 0;
  for (var size = 1; placed < books and fits#N(size, free); size = size + 1) {
    free = free - size;
    placed = placed + 1;
  }
  if (placed < books) return placed + stock#P(books - placed);
  return placed;
}

`,
	last: "print stock#N(20);\n",
	open: "fun main() {\n", close: "}\nmain();\n",
	typed: `fun shelves(books, width) {
  var count = 0;
  while (books > 0) {
    books = books - stock#N(width);
    count = count + 1;
  }
  return count;
}`,
}

var kaleidoscope = Sample{
	Name: "kaleidoscope", Language: "kaleidoscope", File: "main.ks",
	first: "def binary: 1 (_a b) b;\ndef stock0(books) books;\n",
	unit: `# Says whether a book fits.
def fits#N(thickness free)
  if 0 < thickness then thickness < free + 1 else 0;

# Fills a shelf, and passes on what is left over.
def stock#N(books)
  var free = 40, placed = 0 in
    (for size = 1, (placed < books) * fits#N(size, free) in
      free = free - size :
      placed = placed + 1) :
    if placed < books then
      placed + stock#P(books - placed)
    else
      placed;

`,
	last: "stock#N(20);\n",
	typed: `def shelves(books width)
  var count = 0 in
    (for i = 0, 0 < books in
      books = books - stock#N(width) :
      count = count + 1) :
    count;`,
}

var crisp = Sample{
	Name: "crisp", Language: "crisp", File: "main.crisp",
	first: "(defun stock0 (books) books)\n",
	unit: `; Says whether a book fits.
(defun fits#N? (thickness free)
  (and (> thickness 0) (<= thickness free)))

; Fills a shelf, and passes on what is left over.
(defun stock#N (books)
  (let fill ((size 1) (free 40) (placed 0))
    (cond ((and (< placed books) (fits#N? size free))
           (fill (+ size 1) (- free size) (+ placed 1)))
          ((< placed books)
           (+ placed (stock#P (- books placed))))
          (else placed))))

`,
	last: "(print (stock#N 20))\n",
	open: "(defun main ()\n", close: ")\n(main)\n",
	typed: `(defun shelves (books width)
  (let next ((left books) (count 0))
    (if (> left 0)
        (next (- left (stock#N width)) (+ count 1))
        count)))`,
}

// LoxWithClasses also has text that is not ASCII.
var LoxWithClasses = Sample{
	Name: "lox-classes", Language: "lox", File: "main.lox",
	first: Lox.first,
	unit: `// A shelf holds books up to a width.
class Shelf#N {
  init(width) {
    this.free = width;
    this.label = "étagère 📚";
  }

  // Says whether the book went in.
  place(thickness) {
    if (thickness > this.free or this.label == "") return false;
    this.free = this.free - thickness;
    return true;
  }
}

// Fills a shelf, and passes on what is left over.
fun stock#N(books) {
  var shelf = Shelf#N(40);
  var placed = 0;
  fun left() {
    return books - placed;
  }
  for (var size = 1; left() > 0 and shelf.place(size); size = size + 1) {
    placed = placed + 1;
  }
  if (left() > 0) placed = placed + stock#P(left());
  return placed;
}

`,
	last: Lox.last,
	open: Lox.open, close: Lox.close,
	typed: Lox.typed,
}
