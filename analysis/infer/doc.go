// Package infer works out what each expression can be, without running it.
//
// The technique is abstract interpretation: an expression is evaluated as a
// tree-walking interpreter would, but on sets of values, called types, in place of
// values. `1` is a number, and `c and "yes"` is a boolean, nil or a string. A type never
// leaves out a value that a run could yield. So if a type rules out every value
// that an operation accepts, that operation will fail, which is what lint reports.
//
// Whatever is hard to tell is [Unknown], the set of all values: a parameter, a value
// that depends on itself, and anything in broken text, which is a node with a syntax
// error in it ([syntax.Damaged]). So are the globals and properties of an open program:
// one that uses `eval`, or an entry of the REPL, whose earlier entries are not in the tree.
//
// Two words come from other packages. A binding is one variable, which package resolve
// has tied to all its uses. The kinds of node are listed in syntax/kind.go; they serve
// all three languages, so some are not Lox's: Repeat is Kaleidoscope's `for`, and
// Body, Let, NamedLet, ListOf and Quoted are crisp's.
//
// Take this program:
//
//	class Point { init() { this.x = 0; } }
//	fun origin() { return Point(); }
//	var p = nil;
//	p = origin();
//	print p.x();
//
// [Infer] goes through these steps, which are also the order in which to read the files:
//
//  1. type.go says what a type is, and how two are joined into one.
//  2. reaching.go walks the tree once. It finds that only `p = origin()` can have set
//     the p of the last line, and notes that Point defines the members init and x.
//  3. class.go and member.go index the classes and their members.
//  4. infer.go gives each node its type, from the types of other nodes. `origin()` is
//     what the function returns, an instance of Point (function.go). The last p has
//     the type of its definition, and so is not nil (variable.go). `p.x` is all that
//     is assigned to a Point's x, a number (property.go).
//
// A number cannot be called, so lint warns of the last line. It need not wait for all
// of step 4, which runs beside it (progress.go).
//
// Each type is worked out at most twice, so the time is linear in the size
// of the tree. The textbook method repeats until nothing changes, which tells more
// about loops and recursion, but would cost too much at each keystroke.
package infer
