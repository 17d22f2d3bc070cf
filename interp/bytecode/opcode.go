package bytecode

// An Op is an opcode.
type Op uint8

// The opcodes. The table below gives the effect of each.
const (
	Move Op = iota
	Load
	LoadAndJump
	LoadData
	GetGlobal
	SetGlobal
	DefineGlobal
	CheckBound

	NewBox
	GetBox
	SetBox
	GetCapture
	GetCapturedBox
	SetCapturedBox
	Closure
	Capture
	Recapture

	Add
	Subtract
	Multiply
	Divide
	AddK
	SubtractK
	MultiplyK
	DivideK
	SubtractFromK
	DivideIntoK
	Fmod
	FmodK
	Negate
	Not

	Jump
	JumpIfTrue
	JumpIfFalse
	JumpIfIs
	JumpIfIsNot
	JumpIfNonZero
	JumpIfEqual
	JumpIfEqualK
	JumpIfLess
	JumpIfLessEqual
	JumpIfLessK
	JumpIfLessEqualK
	JumpIfGreaterK
	JumpIfGreaterEqualK

	Call
	CallGlobal
	TailCall
	TailCallGlobal
	Return
	ReturnK

	GetField
	SetField
	Invoke
	InvokeGetter
	InvokeSuperGetter
	GetMethod
	GetSuper
	CallMethod
	Bind

	NewArray
	GetIndex
	GetIndexK
	SetIndex
	SetIndexK

	// Intrinsics do the common case of a builtin, and otherwise jump N
	// instructions ahead, to code that calls it.

	Sum
	SumK
	Difference
	Product
	Ratio
	Quotient
	Remainder
	Modulo
	JumpIfCompare
	JumpIfCompareK
	JumpIfSame
	JumpIfPair
	Car
	Cdr
	Cons
	SetCar
	SetCdr
	Length
	Append
	Pop

	// Count is for a profile. It counts in its own K how often it has run. Its Mode is a [Counted].
	Count

	// The dispatch loop leaves these to its caller.

	Print
	Echo
	Splice
	Class
	Subclass
	Method
	Metaclass
	Extern
	Export
	Redefine
	Step
	Trap
	Halt

	// Prologue stands before each function, and never runs. Its J leads to the
	// function's start, and its K is the address that machine code calls.
	Prologue

	// OpCount is the number of opcodes.
	OpCount
)

// An Effect says what an opcode does, in the form that listings show. Its
// placeholders also tell the verifier what to check:
//
//	$A $B $C  a register           $K  a constant       $J  a jump's target
//	$G        the global C         $P  the property N   $N  the number N
//	$W        the frame that starts at register B, with its arguments
//	$F        the function that starts J instructions away
//	$U        the captured variable N
//	$M        the comparison that Mode picks
//	$E        the fallback that starts N instructions away
type Effect = string

var opcodes = [OpCount]struct {
	name   string
	effect Effect
}{
	Move:         {"move", "$A = $B"},
	Load:         {"load", "$A = $K"},
	LoadAndJump:  {"load-and-jump", "$A = $K, go to $J"},
	LoadData:     {"load-data", "$A = quoted data $N"},
	GetGlobal:    {"get-global", "$A = $G"},
	SetGlobal:    {"set-global", "$G = $A"},
	DefineGlobal: {"define-global", "$G = $A"},
	CheckBound:   {"check-bound", "fail unless $A is defined"},

	NewBox:         {"new-box", "$A = box($B)"},
	GetBox:         {"get-box", "$A = *$B"},
	SetBox:         {"set-box", "*$B = $A"},
	GetCapture:     {"get-capture", "$A = $U"},
	GetCapturedBox: {"get-captured-box", "$A = *$U"},
	SetCapturedBox: {"set-captured-box", "*$U = $A"},
	Closure:        {"closure", "$A = $F"},
	Capture:        {"  capture", "$B"},
	Recapture:      {"  recapture", "$U"},

	Add:           {"add", "$A = $B + $C"},
	Subtract:      {"subtract", "$A = $B - $C"},
	Multiply:      {"multiply", "$A = $B * $C"},
	Divide:        {"divide", "$A = $B / $C"},
	AddK:          {"add-k", "$A = $B + $K"},
	SubtractK:     {"subtract-k", "$A = $B - $K"},
	MultiplyK:     {"multiply-k", "$A = $B * $K"},
	DivideK:       {"divide-k", "$A = $B / $K"},
	SubtractFromK: {"subtract-from-k", "$A = $K - $B"},
	DivideIntoK:   {"divide-into-k", "$A = $K / $B"},
	Fmod:          {"fmod", "$A = $B % $C"},
	FmodK:         {"fmod-k", "$A = $B % $K"},
	Negate:        {"negate", "$A = -$B"},
	Not:           {"not", "$A = not $B"},

	Jump:                {"jump", "go to $J"},
	JumpIfTrue:          {"jump-if-true", "if $B go to $J"},
	JumpIfFalse:         {"jump-if-false", "if not $B go to $J"},
	JumpIfIs:            {"jump-if-is", "if $B is $K go to $J"},
	JumpIfIsNot:         {"jump-if-is-not", "if $B is not $K go to $J"},
	JumpIfNonZero:       {"jump-if-nonzero", "if nonzero($B) $M true go to $J"},
	JumpIfEqual:         {"jump-if-equal", "if $B $M $C go to $J"},
	JumpIfEqualK:        {"jump-if-equal-k", "if $B $M $K go to $J"},
	JumpIfLess:          {"jump-if-less", "if $B < $C go to $J"},
	JumpIfLessEqual:     {"jump-if-less-equal", "if $B <= $C go to $J"},
	JumpIfLessK:         {"jump-if-less-k", "if $B < $K go to $J"},
	JumpIfLessEqualK:    {"jump-if-less-equal-k", "if $B <= $K go to $J"},
	JumpIfGreaterK:      {"jump-if-greater-k", "if $B > $K go to $J"},
	JumpIfGreaterEqualK: {"jump-if-greater-equal-k", "if $B >= $K go to $J"},

	Call:           {"call", "$A = $C$W"},
	CallGlobal:     {"call-global", "$A = $G$W"},
	TailCall:       {"tail-call", "$A = $C$W"},
	TailCallGlobal: {"tail-call-global", "$A = $G$W"},
	Return:         {"return", "$A"},
	ReturnK:        {"return-k", "$K"},

	// InvokeGetter is GetField for a property that is likely to be a getter. A GetField
	// that meets one calls it too, more slowly, in the frame that starts at B.
	// InvokeSuperGetter finds the superclass where its frame's closure will be.
	GetField:          {"get-field", "$A = $C.$P"},
	SetField:          {"set-field", "$C.$P = $A"},
	Invoke:            {"invoke", "$A = $C.$P$W"},
	InvokeGetter:      {"invoke-getter", "$A = $C.$P$W"},
	InvokeSuperGetter: {"invoke-super-getter", "$A = super.$P$W"},
	GetMethod:         {"get-method", "frame at $B = $C.$P"},
	GetSuper:          {"get-super", "frame at $B = $A.$P, for $C"},
	CallMethod:        {"call-method", "$A = method$W"},
	Bind:              {"bind", "$A = method of the frame at $B"},

	NewArray:  {"new-array", "$A = list of length $N"},
	GetIndex:  {"get-index", "$A = $B[$C]"},
	GetIndexK: {"get-index-k", "$A = $B[$N]"},
	SetIndex:  {"set-index", "$B[$C] = $A"},
	SetIndexK: {"set-index-k", "$B[$N] = $A"},

	Sum:            {"sum", "$A = $B + $C$E"},
	SumK:           {"sum-k", "$A = $B + $K$E"},
	Difference:     {"difference", "$A = $B - $C$E"},
	Product:        {"product", "$A = $B * $C$E"},
	Ratio:          {"ratio", "$A = $B / $C$E"},
	Quotient:       {"quotient", "$A = quotient($B, $C)$E"},
	Remainder:      {"remainder", "$A = remainder($B, $C)$E"},
	Modulo:         {"modulo", "$A = modulo($B, $C)$E"},
	JumpIfCompare:  {"jump-if-compare", "if $B $M $C go to $J$E"},
	JumpIfCompareK: {"jump-if-compare-k", "if $B $M $K go to $J$E"},
	JumpIfSame:     {"jump-if-same", "if $B $M $C go to $J$E"},
	JumpIfPair:     {"jump-if-pair", "if pair($B) $M true go to $J$E"},
	Car:            {"car", "$A = car($B)$E"},
	Cdr:            {"cdr", "$A = cdr($B)$E"},
	Cons:           {"cons", "$A = cons($B, $C)"},
	SetCar:         {"set-car", "$A = set-car!($B, $C)$E"},
	SetCdr:         {"set-cdr", "$A = set-cdr!($B, $C)$E"},
	Length:         {"length", "$A = len($B)$E"},
	Append:         {"append", "$A = append($B, $C)$E"},
	Pop:            {"pop", "$A = pop($B)$E"},

	Count: {"count", "count for a profile"},

	Print:     {"print", "$A"},
	Echo:      {"echo", "$A, for a REPL"},
	Splice:    {"splice", "$A = elements of $B, then $C"},
	Class:     {"class", "$A = class $N"},
	Subclass:  {"subclass", "$A = class $N, inheriting from $B"},
	Method:    {"method", "$B.$P = $A"},
	Metaclass: {"metaclass", "$A = metaclass of $B, if $C is a class"},
	Extern:    {"extern", "$G"},
	Export:    {"export", "later code sees declaration $N"},
	Redefine:  {"redefine", "stop inlining $G"},
	Step:      {"step", "a debugger may stop here"},
	Trap:      {"trap", ""},
	Halt:      {"halt", ""},
	Prologue:  {"prologue", ""},
}

func (op Op) String() string { return opcodes[op].name }

// NamesProperty reports whether an opcode's N is the name of a property.
func (op Op) NamesProperty() bool { return GetField <= op && op <= GetSuper || op == Method }

// Argc returns the number of arguments that a call passes.
func (in *Instruction) Argc() int {
	if in.Op.NamesProperty() {
		return int(in.Mode)
	}
	return int(in.N)
}
