//go:build linux || darwin

#include "textflag.h"

// func Enter(code uintptr, context *Context)
TEXT ·Enter(SB), NOSPLIT|NOFRAME, $0-16
	MOVD code+0(FP), R16
	MOVD context+8(FP), R24
	JMP  (R16)
