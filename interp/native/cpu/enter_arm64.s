//go:build linux || darwin

#include "funcdata.h"

// func Enter(code uintptr, context *Context, serve func() (next uintptr))
TEXT ·Enter(SB), 0, $16-24
	NO_LOCAL_POINTERS
	MOVD code+0(FP), R16
	MOVD context+8(FP), R24
	CALL (R16)

	// Every stop comes back to here.
	MOVD serve+16(FP), R16
	MOVD R16, 8(RSP)
	CALL ·callGo(SB)
	MOVD 16(RSP), R16
	CBZ  R16, done
	MOVD context+8(FP), R24
	JMP  (R16)

done:
	RET
