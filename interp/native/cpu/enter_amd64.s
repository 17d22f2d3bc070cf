//go:build linux || darwin || windows

#include "funcdata.h"

// func Enter(code uintptr, context *Context, serve func() (next uintptr))
TEXT ·Enter(SB), 0, $16-24
	NO_LOCAL_POINTERS
	MOVQ  code+0(FP), AX
	MOVQ  context+8(FP), R13
	CALL  AX

	// Every stop comes back to here.
	MOVQ  serve+16(FP), AX
	MOVQ  AX, 0(SP)
	CALL  ·callGo(SB)
	MOVQ  8(SP), AX
	TESTQ AX, AX
	JZ    done
	MOVQ  context+8(FP), R13
	JMP   AX

done:
	RET
