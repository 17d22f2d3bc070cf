// Package crisp is the run-time half of crisp: its builtins and its way of printing.
//
// No function here recurses on a program's data, which may be a million deep. One
// that loops over values of any size polls at each, since they may all be one huge value.
package crisp

import (
	_ "embed"
	"fmt"
	"math"
	"math/big"
	"strings"

	"lectern/analysis/crisp"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/interp/internal/libm"
	"lectern/interp/vm"
)

//go:embed prelude.crisp
var prelude string

// Library is what the machine needs to run crisp.
var Library = vm.Library{
	Natives: natives(),
	Constants: []vm.Constant{
		{Name: "nil", Value: vm.Nil}, {Name: "t", Value: vm.True},
		{Name: "the-empty-stream", Value: vm.Nil}, {Name: "stream-nil", Value: vm.Nil},
	},
	Prelude:  prelude,
	Show:     show,
	Describe: describe,
}

// state is what the builtins of one machine keep between calls.
type state struct {
	// left and right are views of operands, and result is reused.
	left, right, result big.Int
	// output is reused too, since a local printer would escape to Go's heap at each `display`.
	output printer
}

func stateOf(m *vm.Machine) *state {
	if m.State == nil {
		m.State = new(state)
	}
	return m.State.(*state)
}

// natives pairs each builtin of the descriptor with its code, so that the types
// which the editor shows are the ones that a run checks.
func natives() []vm.Native {
	all := append(make([]vm.Native, 0, len(crisp.Language.Library)+len(privateNatives)), privateNatives...)
	for i := range crisp.Language.Library {
		signature := &crisp.Language.Library[i]
		run, intrinsic := builtin(signature.Name)
		if run == nil {
			continue // a constant, a macro, or part of the prelude
		}
		all = append(all, vm.Native{Name: signature.Name, Run: checkingTypes(signature, run), Intrinsic: intrinsic, Primitive: primitiveOf(signature.Name)})
	}
	return all
}

func builtin(name string) (vm.NativeFunc, vm.Intrinsic) {
	switch name {
	case "+":
		return folding(add, vm.SmallInt(0)), vm.IntrinsicAdd
	case "-":
		return subtractOrNegate, vm.IntrinsicSubtract
	case "*":
		return folding(multiply, vm.SmallInt(1)), vm.IntrinsicMultiply
	case "/":
		return divideOrInvert, vm.IntrinsicDivide
	case "quotient":
		return quotient, vm.IntrinsicQuotient
	case "remainder":
		return remainder, vm.IntrinsicRemainder
	case "modulo":
		return modulo, vm.IntrinsicModulo
	case "=":
		return chain(equal), vm.IntrinsicEqual
	case "<":
		return chain(less), vm.IntrinsicLess
	case ">":
		return chain(greater), vm.IntrinsicGreater
	case "<=":
		return chain(less | equal), vm.IntrinsicLessEqual
	case ">=":
		return chain(greater | equal), vm.IntrinsicGreaterEqual
	case "zero?":
		return hasSign(equal), vm.IntrinsicIsZero
	case "not":
		return not, vm.IntrinsicNot
	case "null?", "stream-null?", "empty-stream?":
		return isA(lang.NilType), vm.IntrinsicIsNull
	case "pair?":
		return isA(lang.PairType), vm.IntrinsicIsPair
	case "eq?", "eqv?":
		return isSame, vm.IntrinsicSame
	case "equal?":
		return isEqual, vm.IntrinsicSame
	case "cons":
		return cons, vm.IntrinsicCons
	case "set-car!":
		return setCar, vm.IntrinsicSetCar
	case "set-cdr!":
		return setCdr, vm.IntrinsicSetCdr
	case "list":
		return list, vm.IntrinsicList
	case "car", "pop", "stream-car":
		return accessor("car"), vm.IntrinsicCar
	case "cdr", "rest":
		return accessor("cdr"), vm.IntrinsicCdr
	}
	if strings.Trim(name[1:], "ad") == "r" && name[0] == 'c' {
		return accessor(name), vm.IntrinsicPath
	}
	for _, plain := range plainBuiltins {
		if plain.name == name {
			return plain.run, vm.NoIntrinsic
		}
	}
	return nil, vm.NoIntrinsic
}

// plainBuiltins are those that have no instruction.
var plainBuiltins = []struct {
	name string
	run  vm.NativeFunc
}{
	{"gcd", gcd}, {"abs", abs}, {"min", extreme(less)}, {"max", extreme(greater)}, {"expt", expt},
	{"sqrt", onIntOrFloat(libm.SqrtOfInt, math.Sqrt)}, {"exp", onFloat(libm.Exp)}, {"log", onIntOrFloat(libm.LogOfInt, libm.Log)},
	{"sin", onFloat(libm.Sin)}, {"cos", onFloat(libm.Cos)}, {"tan", onFloat(libm.Tan)}, {"atan", atan},
	{"float", onFloat(func(x float64) float64 { return x })},
	{"floor", rounding(math.Floor)}, {"ceiling", rounding(math.Ceil)},
	{"round", rounding(math.RoundToEven)}, {"truncate", rounding(math.Trunc)},
	{"positive?", hasSign(greater)}, {"negative?", hasSign(less)}, {"even?", hasParity(0)}, {"odd?", hasParity(1)},

	{"int?", isA(lang.IntType)}, {"float?", isA(lang.FloatType)}, {"number?", isA(lang.NumberType)},
	{"string?", isA(lang.StringType)}, {"bool?", isA(lang.BoolType)}, {"symbol?", isA(lang.SymbolType)},
	{"function?", isA(lang.FunctionType)}, {"atom?", isA(lang.NumberType | lang.StringType | lang.BoolType)},
	{"list?", isList},

	{"length", length}, {"reverse", reverse}, {"append", appendLists}, {"list-ref", listRef}, {"range", intRange},
	{"memq", search("memq", isIdentical)}, {"member", search("member", alike)}, {"assoc", searchPairs("assoc", alike)}, {"apply", apply},

	{"assq", searchPairs("assq", isIdentical)}, {"assv", searchPairs("assv", isIdentical)}, {"list-tail", listTail}, {"last-pair", lastPair},
	{"integer?", isInteger}, {"boolean?", isA(lang.BoolType)}, {"procedure?", isA(lang.FunctionType)}, {"stream-pair?", isStreamPair},
	{"exact->inexact", onFloat(func(x float64) float64 { return x })}, {"string=?", isSame},

	{"string-append", stringAppend}, {"string-length", stringLength}, {"substring", substring}, {"string<?", stringLess},
	{"number->string", numberToString}, {"string->number", stringToNumber},
	{"symbol->string", symbolToString}, {"string->symbol", stringToSymbol}, {"format", format},

	{"print", printLine}, {"display", display}, {"write", write}, {"newline", printLine},
	{"eval", eval}, {"doc", doc}, {"error", raise}, {"exit", exit},
	{"random", random}, {"runtime", elapsed}, {"breakpoint", breakpoint},
}

var typesByKind = [vm.VoidKind + 1]lang.Types{
	vm.NilKind: lang.NilType, vm.BoolKind: lang.BoolType, vm.FloatKind: lang.FloatType, vm.IntKind: lang.IntType,
	vm.StringKind: lang.StringType, vm.SymbolKind: lang.SymbolType, vm.PairKind: lang.PairType, vm.FunctionKind: lang.FunctionType,
}

func typeOf(v vm.Value) lang.Types {
	if v.IsSmallInt() {
		return lang.IntType
	}
	return typesByKind[v.Kind()]
}

func checkingTypes(signature *lang.Global, run vm.NativeFunc) vm.NativeFunc {
	takes := signature.Takes
	if takes == nil {
		return run
	}
	return func(m *vm.Machine, args []vm.Value) (vm.Value, error) {
		for i, arg := range args {
			if wanted := takes[min(i, len(takes)-1)]; wanted != 0 && typeOf(arg)&wanted == 0 {
				subject := "this"
				if len(args) > 1 {
					subject = fmt.Sprint("argument ", i+1)
				}
				return vm.Void, wrongType(m, signature.Name, wanted, subject, arg)
			}
		}
		return run(m, args)
	}
}

func wrongType(m *vm.Machine, name string, wanted lang.Types, subject string, v vm.Value) error {
	d := vm.Errorf(diag.Type, "`%s` needs %s, but %s is %s", name, typeName(wanted), subject, describeWithValue(m, v))
	switch {
	case v == vm.False && wanted == lang.ListType:
		d.Help = "the expression `()` is `false`; the empty list is written `'()`"
	case v.IsString() && name == "+":
		d.Help = "strings are joined with `string-append`"
	case !v.IsFloat() && name == "=":
		d.Help = "`equal?` compares values of any type"
	}
	return d
}

func typeName(types lang.Types) string {
	switch types {
	case lang.NilType:
		return "the empty list"
	case lang.BoolType:
		return "a Bool"
	case lang.FloatType:
		return "a Float"
	case lang.IntType:
		return "an Int"
	case lang.NumberType:
		return "a number"
	case lang.StringType:
		return "a string"
	case lang.SymbolType:
		return "a symbol"
	case lang.PairType:
		return "a pair"
	case lang.ListType:
		return "a list"
	default:
		return "a function"
	}
}

func describe(_ *vm.Machine, v vm.Value) string { return typeName(typeOf(v)) }

func describeWithValue(m *vm.Machine, v vm.Value) string {
	if v == vm.Nil {
		return describe(m, v)
	}
	return fmt.Sprintf("%s, `%s`", describe(m, v), brief(m, v))
}
