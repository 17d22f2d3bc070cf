package lang

import (
	"iter"

	"lectern/analysis/source"
)

// A Global describes a name that is defined outside the text being analysed.
type Global struct {
	Name   string
	Kind   NameKind
	Origin Origin
	Doc    string

	// Parameters are those of a function or macro. The last Optional of them may
	// be left out, not counting the final one of a Variadic function, which takes
	// any number of arguments.
	Parameters []string
	Optional   int
	Variadic   bool
	// Takes holds what a library function accepts for each parameter, and Yields
	// what it returns, or what a library variable holds. Zero means anything.
	Takes  []Types
	Yields Types
	// Evaluates marks a library function that runs data as code, which may define
	// or assign any global. Ends marks one that never returns.
	Evaluates, Ends bool

	Precedence int // of a binary operator that can be used
	Template   any // of a macro: see [syntax.Tree.Templates]

	// Declared is where the program declares it, if its origin is [FromProgram].
	Declared source.Location
	// Constant means that it cannot be assigned.
	Constant bool
	// Extern means that the declaration has no body: the function is defined elsewhere.
	Extern bool
}

// An Origin says who declared a global.
type Origin uint8

// The origins.
const (
	FromLibrary Origin = iota // the language's own library
	FromHost                  // the Go program that embeds the interpreter, or the user's own interpreter
	FromProgram               // the user's text, such as an earlier entry of the REPL
)

// IsPredefined reports whether a global comes from the library or the host.
func (g *Global) IsPredefined() bool { return g.Origin != FromProgram }

// Accepts reports whether a function can be called with this many arguments.
func (g *Global) Accepts(arguments int) bool {
	if g.Variadic {
		return arguments >= len(g.Parameters)-g.Optional-1
	}
	return arguments >= len(g.Parameters)-g.Optional && arguments <= len(g.Parameters)
}

// TakesAt returns what a library function accepts as one of its arguments. Zero means anything.
func (g *Global) TakesAt(argument int) Types {
	if g.Variadic {
		argument = min(argument, len(g.Parameters)-1)
	}
	if argument < 0 || argument >= len(g.Takes) {
		return 0
	}
	return g.Takes[argument]
}

// A NameKind says what sort of declaration a name has.
type NameKind uint8

// The kinds of name. The zero value is Function, which most of a library is.
const (
	Function NameKind = iota
	Variable
	Parameter
	Class
	Macro
	Receiver // `this` or `super`
)

func (k NameKind) String() string {
	return [...]string{"function", "variable", "parameter", "class", "macro", "receiver"}[k]
}

// Types is a set of run-time types.
type Types uint16

// The run-time types of all the languages.
const (
	NilType Types = 1 << iota // also the empty list
	BoolType
	FloatType
	IntType
	StringType
	SymbolType
	PairType
	FunctionType
	ClassType
	InstanceType
	ArrayType // a list that is indexed, not one of pairs

	NumberType = FloatType | IntType
	ListType   = NilType | PairType
	AnyType    = ArrayType<<1 - 1
)

// An Environment is what a text is analysed in: a library, the globals of
// earlier entries, and the locals of a paused call. Analysis only reads it.
type Environment struct {
	Language *Language

	globals map[string]*Global
	order   *[]string
	// outer, if not nil, has the globals that this one does not: see [Environment.Inner].
	outer *Environment
	// find, if not nil, is asked before outer: see [Environment.WithLookup].
	find func(name string) *Global

	// Locals names the variables of a paused call, outermost first. A method's
	// include "this", and "super" if it uses that.
	Locals []string
}

// NewEnvironment returns an environment that holds a language's library.
func NewEnvironment(language *Language) *Environment {
	e := &Environment{Language: language, globals: make(map[string]*Global, len(language.Library)), order: new([]string)}
	for i := range language.Library {
		e.Define(&language.Library[i])
	}
	return e
}

// Enable turns extensions on, from the next text on. The names of their libraries
// are added, except those that are defined already.
func (e *Environment) Enable(set ExtensionSet) {
	known := len(e.Language.Library)
	e.Language = e.Language.With(set)
	for i := known; i < len(e.Language.Library); i++ {
		if g := &e.Language.Library[i]; e.Lookup(g.Name) == nil {
			e.Define(g)
		}
	}
}

// With is [Environment.Enable] for one text: it leaves the environment as it is.
func (e *Environment) With(set ExtensionSet) *Environment {
	if set&^e.Language.Enabled == 0 {
		return e
	}
	inner := e.Inner()
	inner.Enable(set)
	return inner
}

// Inner returns an environment in which more can be defined, and this one stays as it is.
// A copy would make each entry of a long session slower than the last.
func (e *Environment) Inner() *Environment {
	return &Environment{Language: e.Language, globals: map[string]*Global{}, order: new([]string), outer: e, Locals: e.Locals}
}

// WithLookup is [Environment.Inner] for globals that are too many to define, of which few will
// be asked for. Find returns one, or nil. [Environment.Globals] does not list them.
func (e *Environment) WithLookup(find func(name string) *Global) *Environment {
	inner := e.Inner()
	inner.find = find
	return inner
}

// Lookup returns the global of this name, or nil.
func (e *Environment) Lookup(name string) *Global {
	g := e.globals[name]
	if g == nil && e.find != nil {
		g = e.find(name)
	}
	if g != nil || e.outer == nil {
		return g
	}
	return e.outer.Lookup(name)
}

// Define adds or replaces a global. It changes the environment in place, so that
// an entry costs the same however many came before it.
func (e *Environment) Define(g *Global) {
	if e.Lookup(g.Name) == nil {
		*e.order = append(*e.order, g.Name)
	}
	e.globals[g.Name] = g
}

// Globals yields the globals, oldest first.
func (e *Environment) Globals() iter.Seq[*Global] {
	return func(yield func(*Global) bool) {
		if e.outer != nil {
			for g := range e.outer.Globals() {
				if !yield(e.Lookup(g.Name)) {
					return
				}
			}
		}
		for _, name := range *e.order {
			if !yield(e.globals[name]) {
				return
			}
		}
	}
}

// WithLocals returns a view of the same globals from inside a paused call.
func (e *Environment) WithLocals(names []string) *Environment {
	view := *e
	view.Locals = names
	return &view
}

// HasEntries reports whether a program has declared anything in the environment, or is paused in it.
func (e *Environment) HasEntries() bool {
	for g := range e.Globals() {
		if g.Origin == FromProgram {
			return true
		}
	}
	return len(e.Locals) > 0
}
