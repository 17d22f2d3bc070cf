package syntax

// A Kind says what a node is, and so what its children are.
type Kind uint8

// The kinds of node, each with its children. A child marked ? may be [None],
// and in a [Damaged] node any child may be None or an Error.
const (
	Missing Kind = iota // the kind of None
	Error               // whatever could be saved from broken text...
	Program             // items...; yields the last
	List                // elements...; only groups parameters, bindings and the like

	// Leaves.

	Nil      // also the empty list
	True     //
	False    //
	Number   // a double: see [Tree.Number]
	Integer  // an exact integer: see [Tree.Integer]
	String   // see [Tree.Text]
	Quoted   // a symbol as data: see [Tree.Name]
	Constant // a run-time value inside a form given to eval; Value is the host's index for it
	Name     // a use of a variable, function or operator: see [Tree.Name]
	Decl     // the name in a declaration
	Property // the name after a dot, or of a method
	This     //

	// Expressions.

	Group    // inner
	Unary    // operand
	Binary   // left, right; Value is the operator's offset
	And      // operands..., at least one; yields the first that is false, else the last
	Or       // operands..., at least one; yields the first that is true, else the last
	Assign   // a Name, a Get or an Index, value; with a Binary's op it is compound, and Value is the operator's offset
	Call     // callee, arguments...
	Get      // object, Property
	Index    // object, index
	Super    // a generated This, Property; the keyword is at the span's start
	If       // condition, then, else?; yields its branch
	Sequence // items..., at least one; yields the last and opens no scope
	Body     // as Sequence, but a scope in the whole of which its definitions are visible
	Let      // List of Var, body
	NamedLet // Decl, List of Var, body; the Decl names the body as a function of the Vars
	Repeat   // Var, test, step?, body; runs body, step and test, then adds the step; yields 0
	Lambda   // None, List of Decl, body
	ListOf   // elements..., tail; builds pairs. The tail of a proper list is a Nil
	Splice   // list; an element of a ListOf that stands for those of a list
	MacroUse // Name, expansion

	Array         // elements...; builds a list that is indexed
	Interpolation // String, expression, String...; joins them, each written as Print would

	// Statements, which yield nothing.

	Block     // statements...; a scope in which each name is declared once
	Statement // expression; yields it only as the last item of a Program
	Print     // expression
	Return    // value?
	While     // condition, body
	For       // initializer?, condition?, step?, body
	Break     // leaves the nearest While or For
	Continue  // goes on to its step, or else to its condition
	Switch    // value, Cases...; runs the first whose value is equal
	Case      // value?, Block; the default has no value, and the Block no braces

	// Declarations.

	Var      // Decl, initializer?
	Function // Decl, List of Decl, body; Value is a binary operator's precedence
	Extern   // Decl, List of Decl, None
	Macro    // Decl, List of Decl, List of the Names that the template mentions
	Class    // Decl, superclass Name?, Methods...
	Method   // Property, List of Decl, Block
)

var kindNames = [...]string{
	Missing: "Missing", Error: "Error", Program: "Program", List: "List",
	Nil: "Nil", True: "True", False: "False", Number: "Number", Integer: "Integer", String: "String",
	Quoted: "Quoted", Constant: "Constant", Name: "Name", Decl: "Decl", Property: "Property", This: "This",
	Group: "Group", Unary: "Unary", Binary: "Binary", And: "And", Or: "Or", Assign: "Assign", Call: "Call",
	Get: "Get", Super: "Super", If: "If", Sequence: "Sequence", Body: "Body", Let: "Let", NamedLet: "NamedLet",
	Repeat: "Repeat", Lambda: "Lambda", ListOf: "ListOf", Splice: "Splice", MacroUse: "MacroUse",
	Block: "Block", Statement: "Statement", Print: "Print", Return: "Return", While: "While", For: "For",
	Index: "Index", Array: "Array", Interpolation: "Interpolation",
	Break: "Break", Continue: "Continue", Switch: "Switch", Case: "Case",
	Var: "Var", Function: "Function", Extern: "Extern", Macro: "Macro", Class: "Class", Method: "Method",
}

func (k Kind) String() string { return kindNames[k] }

// IsLeaf reports whether the kind is an expression or a name that never has children.
func (k Kind) IsLeaf() bool { return k == Missing || Nil <= k && k <= This }

func (k Kind) hasSymbol() bool { return k == Quoted || Name <= k && k <= Property }

// IsStatement reports whether the kind is a statement or a declaration.
func (k Kind) IsStatement() bool { return k >= Block }

// IsDeclaration reports whether the kind declares the name that is its first child.
func (k Kind) IsDeclaration() bool { return k >= Var }

// An Op picks the meaning of a node among those of its kind. Where languages
// differ, their parsers pick different ops.
type Op uint8

// The ops. A condition is false if it is nil or false; a language with another
// idea of truth wraps its conditions, as in NonZero.
const (
	NoOp Op = iota

	Negate  // Unary
	Not     // Unary
	NonZero // Unary: true unless the number is zero or NaN

	Add // Binary, as all down to Above: sums numbers and joins strings
	Subtract
	Multiply
	Divide
	Modulo // the remainder, with the sign of left, as C's fmod
	Concat // as Add, but if one operand is a string, the other is written as Print would
	Equal
	NotEqual
	Less
	LessEqual
	Greater
	GreaterEqual
	Below // 1 if left is less than right or either is NaN, else 0
	Above // Below with the sides swapped

	InOrder      // Let: each initializer sees the names before it
	Initializer  // Method: runs on a new instance, and yields it
	Getter       // Method: runs when it is read; its List is Generated
	Promise      // Lambda: has no parameters; runs its body once, and from then on yields that result
	Const        // Var: cannot be assigned
	Conditional  // If: written as an expression, with `?` and `:`
	Result       // Print: reports a top-level expression, and yields it
	PrefixCall   // Call: written as a prefix operator
	OperatorCall // Call: written as a binary operator
)

var opNames = [...]string{
	Negate: "-", Not: "!", NonZero: "nonzero",
	Add: "+", Subtract: "-", Multiply: "*", Divide: "/", Equal: "==", NotEqual: "!=",
	Less: "<", LessEqual: "<=", Greater: ">", GreaterEqual: ">=", Below: "<", Above: ">",
	Modulo: "%", Concat: "+", Getter: "getter", Promise: "promise", Const: "const", Conditional: "conditional",
	InOrder: "in order", Initializer: "initializer", Result: "result",
	PrefixCall: "prefix", OperatorCall: "operator",
}

// String returns an operator as it is written, and other ops in words.
func (o Op) String() string { return opNames[o] }

// Flags are facts about a node.
type Flags uint8

// The flags.
const (
	// Damaged is on a node whose text has a syntax error, and on all that hold it.
	Damaged Flags = 1 << iota
	// Generated is on a node that has no text of its own: the parser implied it,
	// or it comes from a macro's template. Its span is that of what it stands for.
	Generated
	// Variadic is on a List of parameters whose last takes the remaining arguments.
	Variadic
	// YieldsName is on a declaration whose value is its name, as a symbol.
	YieldsName
	// Literal is on a ListOf that is quoted data: constant, and built once.
	Literal
	// Static is on a Method that is called on its class, and not on an instance.
	Static
)
