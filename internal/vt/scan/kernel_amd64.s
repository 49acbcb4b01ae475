#include "textflag.h"

DATA bounds<>+0(SB)/4, $0x01010101
DATA bounds<>+4(SB)/4, $0x21212121
GLOBL bounds<>(SB), RODATA|NOPTR, $8

// func copyKernel(dst, src *byte, limit int) int
TEXT ·copyKernel(SB), NOSPLIT, $0-32
	MOVQ         dst+0(FP), DI
	MOVQ         src+8(FP), SI
	MOVQ         limit+16(FP), CX
	VPBROADCASTD bounds<>+0(SB), Y1
	VPBROADCASTD bounds<>+4(SB), Y2
	XORL         AX, AX

loop:
	// With one added, the printable bytes are 0x21 to 0x7F: as signed numbers, all the rest are lower.
	VMOVDQU   (SI)(AX*1), Y0
	VMOVDQU   Y0, (DI)(AX*1)
	VPADDB    Y1, Y0, Y0
	VPCMPGTB  Y0, Y2, Y0
	VPMOVMSKB Y0, DX
	TESTL     DX, DX
	JNZ       found
	ADDQ      $32, AX
	CMPQ      AX, CX
	JLT       loop
	JMP       done

found:
	BSFL DX, DX
	ADDQ DX, AX

done:
	VZEROUPPER
	MOVQ AX, ret+24(FP)
	RET
