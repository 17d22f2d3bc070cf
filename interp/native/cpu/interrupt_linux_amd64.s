#include "textflag.h"

// The system calls this as a C function of the signal, its siginfo_t and a ucontext_t.
TEXT handler<>(SB), NOSPLIT|NOFRAME, $0
	MOVBQZX 24(SI), AX  // the signal's value
	MOVQ    168(DX), CX // the saved RIP
	LEAQ    ·interruptedAt(SB), DX
	MOVQ    CX, (DX)(AX*8)
	RET

TEXT restorer<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ $15, AX // rt_sigreturn
	SYSCALL
	INT  $3

// func handlerAddresses() (handler, restorer uintptr)
TEXT ·handlerAddresses(SB), NOSPLIT, $0-16
	LEAQ handler<>(SB), AX
	MOVQ AX, handler+0(FP)
	LEAQ restorer<>(SB), AX
	MOVQ AX, restorer+8(FP)
	RET
