package crisp

import "lectern/interp/vm"

// primitiveOf returns what a builtin means to machine code, which then need not call it.
func primitiveOf(name string) vm.Primitive {
	for _, p := range primitives {
		if p.name == name {
			return p.meaning
		}
	}
	return vm.NoPrimitive
}

var primitives = []struct {
	name    string
	meaning vm.Primitive
}{
	{"sqrt", vm.PrimitiveSqrt}, {"float", vm.PrimitiveFloat}, {"exact->inexact", vm.PrimitiveFloat},
	{"floor", vm.PrimitiveFloor}, {"ceiling", vm.PrimitiveCeil}, {"truncate", vm.PrimitiveTruncate},
	{"abs", vm.PrimitiveAbs}, {"min", vm.PrimitiveMin}, {"max", vm.PrimitiveMax},
	{"length", vm.PrimitiveLength}, {"reverse", vm.PrimitiveReverse}, {"append", vm.PrimitiveAppend},
	{"memq", vm.PrimitiveMemq}, {"member", vm.PrimitiveMember},
	{"assq", vm.PrimitiveAssq}, {"assv", vm.PrimitiveAssq}, {"assoc", vm.PrimitiveAssoc},
	{"list-ref", vm.PrimitiveListRef}, {"list-tail", vm.PrimitiveListTail},
	{"eq?", vm.PrimitiveSame}, {"eqv?", vm.PrimitiveSame}, {"equal?", vm.PrimitiveEqual},
	{"string=?", vm.PrimitiveStringEqual}, {"string-length", vm.PrimitiveStringLength},
	{"substring", vm.PrimitiveSubstring}, {"string-append", vm.PrimitiveStringAppend},
	{"even?", vm.PrimitiveIsEven}, {"odd?", vm.PrimitiveIsOdd},
	{"positive?", vm.PrimitiveIsPositive}, {"negative?", vm.PrimitiveIsNegative},
	{"int?", vm.PrimitiveIsInt}, {"float?", vm.PrimitiveIsFloat}, {"number?", vm.PrimitiveIsNumber},
	{"string?", vm.PrimitiveIsString}, {"symbol?", vm.PrimitiveIsSymbol}, {"list?", vm.PrimitiveIsList},
	{"function?", vm.PrimitiveIsFunction}, {"procedure?", vm.PrimitiveIsFunction}, {"integer?", vm.PrimitiveIsWhole},
}
