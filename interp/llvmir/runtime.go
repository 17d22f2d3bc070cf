package llvmir

import (
	"fmt"
	"strings"

	"lectern/analysis/diag"
)

// runtime holds the library's functions that C does not have. The module's own
// names have a dot in them, as no program's can.
const runtime = `@result.label = private constant [14 x i8] c"Evaluated to \00"
@number.format = private constant [4 x i8] c"%f\0A\00"
@nan.format = private constant [5 x i8] c"nan\0A\00"

declare i32 @printf(ptr, ...)
declare i32 @putchar(i32)

define double @putchard(double %c) {
entry:
  %remainder = frem double %c, 2.560000e+02
  %finite = fcmp ord double %remainder, 0.000000e+00
  %code = select i1 %finite, double %remainder, double 0.000000e+00
  %whole = fptosi double %code to i32
  %byte = and i32 %whole, 255
  call i32 @putchar(i32 %byte)
  ret double 0.000000e+00
}

define double @printd(double %x) {
entry:
  %nan = fcmp uno double %x, 0.000000e+00
  %format = select i1 %nan, ptr @nan.format, ptr @number.format
  call i32 (ptr, ...) @printf(ptr %format, double %x)
  ret double 0.000000e+00
}

define double @breakpoint() {
entry:
  ret double 0.000000e+00
}

define private void @print.result(double %x) {
entry:
  call i32 (ptr, ...) @printf(ptr @result.label)
  call double @printd(double %x)
  ret void
}
`

func isInRuntime(name string) bool { return strings.Contains(runtime, "define double @"+name+"(") }

// failure ends the program as a run-time error of the VM does.
const failure = `declare i32 @fflush(ptr)
declare i64 @write(i32, ptr, i64)
declare void @exit(i32)

define private void @fail.with(ptr %message, i64 %length) {
entry:
  call i32 @fflush(ptr null)
  call i64 @write(i32 2, ptr %message, i64 %length)
  call void @exit(i32 70)
  unreachable
}
`

func unresolvedFunction(name, suffix, symbol, parameters string) string {
	message := fmt.Sprintf("error[%s]: `%s` is declared with `extern`, but nothing defines it\n", diag.UnresolvedExtern, name)
	return fmt.Sprintf(`@%[1]s = private constant [%[2]d x i8] c%[3]s

define double %[4]s(%[5]s)%[6]s {
entry:
  call void @fail.with(ptr @%[1]s, i64 %[2]d)
  unreachable
}
`, identifier("unresolved."+name+suffix), len(message), quote(message), symbol, parameters, definitionAttributes)
}

func expressionSymbol(index int) string {
	if index == 0 {
		return "@__anon_expr"
	}
	return fmt.Sprint("@__anon_expr.", index)
}

func mainFunction(expressions int) string {
	var out strings.Builder
	out.WriteString("define i32 @main() {\nentry:\n")
	for i := range expressions {
		fmt.Fprintf(&out, "  %%value%d = call double %s()\n  call void @print.result(double %%value%[1]d)\n", i, expressionSymbol(i))
	}
	out.WriteString("  ret i32 0\n}\n")
	return out.String()
}
