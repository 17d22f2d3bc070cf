package lsp

import (
	"fmt"
	"strings"
)

// unit is repeated to make a program. Each # stands for its number, and each @
// for that of the one before, which it calls. Every name in it is used.
const unit = `// A shelf holds books up to a width.
class Shelf# {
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
fun stock#(books) {
  var shelf = Shelf#(40);
  var placed = 0;
  fun left() {
    return books - placed;
  }
  for (var size = 1; left() > 0 and shelf.place(size); size = size + 1) {
    placed = placed + 1;
  }
  if (left() > 0) placed = placed + stock@(left());
  return placed;
}

`

// A program is valid Lox that prints one line, 20.
type program struct {
	text string
	// callee is a function in the middle, which is called once, at callLine and
	// callColumn. A statement can go before that line.
	callee               string
	callLine, callColumn int
}

// generate returns a program of about this many lines. A nested one is all in one function.
func generate(lines int, nested bool) program {
	var text strings.Builder
	text.WriteString("fun stock0(books) { return books; }\n")
	units := lines / strings.Count(unit, "\n")
	for n := 1; n <= units; n++ {
		text.WriteString(strings.NewReplacer("#", fmt.Sprint(n), "@", fmt.Sprint(n-1)).Replace(unit))
	}
	fmt.Fprintf(&text, "print stock%d(20);\n", units)

	p := program{text: text.String(), callee: fmt.Sprint("stock", units/2)}
	if nested {
		p.text = "fun main() {\n  " + strings.ReplaceAll(p.text, "\n", "\n  ") + "\n}\nmain();\n"
	}
	before := p.text[:strings.LastIndex(p.text, p.callee+"(")]
	p.callLine, p.callColumn = strings.Count(before, "\n"), len(before)-strings.LastIndex(before, "\n")-1
	return p
}
