package diag

// A Code is the stable name of a kind of error or warning. Each has a page in codes/.
// Those that one package alone reports are declared there.
type Code string

// Codes of static errors.
const (
	Syntax   Code = "syntax"
	BadForm  Code = "bad-form"
	TooDeep  Code = "too-deep"
	TooLarge Code = "too-large"

	DuplicateVariable   Code = "duplicate-variable"
	DuplicateParameter  Code = "duplicate-parameter"
	DuplicateDefinition Code = "duplicate-definition"
	BadAssignment       Code = "bad-assignment"

	UnknownVariable Code = "unknown-variable"
	UnknownFunction Code = "unknown-function"
	UnknownOperator Code = "unknown-operator"
)

// Codes of run-time errors. A will-fail warning for one has the same code.
const (
	UnboundName       Code = "unbound-name"
	UndefinedProperty Code = "undefined-property"
	NotCallable       Code = "not-callable"
	ArgumentCount     Code = "argument-count"
	Type              Code = "type"
	Range             Code = "range"
	DivisionByZero    Code = "division-by-zero"
	User              Code = "user"
	UnresolvedExtern  Code = "unresolved-extern"

	StackOverflow Code = "stack-overflow"
	OutOfMemory   Code = "out-of-memory"
	Timeout       Code = "timeout"
	Interrupted   Code = "interrupted"
)
