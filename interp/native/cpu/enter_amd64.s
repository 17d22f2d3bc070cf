//go:build linux || darwin || windows

#include "textflag.h"

// func Enter(code uintptr, context *Context)
TEXT ·Enter(SB), NOSPLIT|NOFRAME, $0-16
	MOVQ code+0(FP), AX
	MOVQ context+8(FP), R13
	JMP  AX
