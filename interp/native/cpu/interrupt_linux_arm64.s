#include "textflag.h"

// The system calls this as a C function of the signal, its siginfo_t and a ucontext_t.
TEXT handler<>(SB), NOSPLIT|NOFRAME, $0
	MOVBU 24(R1), R0  // the signal's value
	MOVD  440(R2), R1 // the saved PC
	MOVD  $·interruptedAt(SB), R2
	MOVD  R1, (R2)(R0<<3)
	RET

TEXT restorer<>(SB), NOSPLIT|NOFRAME, $0
	MOVD $139, R8 // rt_sigreturn
	SVC
	UNDEF

// func handlerAddresses() (handler, restorer uintptr)
TEXT ·handlerAddresses(SB), NOSPLIT, $0-16
	MOVD $handler<>(SB), R0
	MOVD R0, handler+0(FP)
	MOVD $restorer<>(SB), R0
	MOVD R0, restorer+8(FP)
	RET
