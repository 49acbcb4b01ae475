#include "textflag.h"

// Unpacking bytes to words puts pixels 0, 1, 4 and 5 in one register and 2, 3, 6 and 7 in another.
// These shuffles repeat each of those pixels' alphas four times, once for each channel.
DATA alphas<>+0(SB)/8, $0x0100010001000100
DATA alphas<>+8(SB)/8, $0x0302030203020302
DATA alphas<>+16(SB)/8, $0x0908090809080908
DATA alphas<>+24(SB)/8, $0x0b0a0b0a0b0a0b0a
DATA alphas<>+32(SB)/8, $0x0504050405040504
DATA alphas<>+40(SB)/8, $0x0706070607060706
DATA alphas<>+48(SB)/8, $0x0d0c0d0c0d0c0d0c
DATA alphas<>+56(SB)/8, $0x0f0e0f0e0f0e0f0e
GLOBL alphas<>(SB), RODATA|NOPTR, $64

#define WORDS(value, x, y) \
	MOVL         value, AX; \
	VMOVD        AX, x; \
	VPBROADCASTW x, y

// MIX is mix in pixel.go. Multiplying by 257 and keeping the high word is div255's last step.
#define MIX(pixels, alpha) \
	VPXOR    alpha, Y11, Y5; \
	VPMULLW  Y5, pixels, pixels; \
	VPMULLW  Y9, alpha, alpha; \
	VPADDW   Y12, alpha, alpha; \
	VPADDW   alpha, pixels, pixels; \
	VPMULHUW Y13, pixels, pixels

// func fillKernel(dst *uint32, stride, width, height int, color uint32)
TEXT ·fillKernel(SB), NOSPLIT, $0-36
	MOVQ         dst+0(FP), DI
	MOVQ         stride+8(FP), R8
	MOVQ         width+16(FP), BX
	MOVQ         height+24(FP), DX
	MOVL         color+32(FP), AX
	VMOVD        AX, X0
	VPBROADCASTD X0, Y0
	SUBQ         $8, BX

row:
	XORL AX, AX

vector:
	VMOVDQU Y0, (DI)(AX*4)
	ADDQ    $8, AX
	CMPQ    AX, BX
	JLT     vector

	// The last vector ends with the row, and may overlap the one before.
	VMOVDQU Y0, (DI)(BX*4)
	LEAQ    (DI)(R8*4), DI
	DECQ    DX
	JNZ     row
	VZEROUPPER
	RET

// func maskKernel(dst *uint32, stride, width, height int, color, alpha uint32, coverage, last *byte, coverageStride int)
TEXT ·maskKernel(SB), NOSPLIT, $0-64
	VPXOR        Y8, Y8, Y8
	MOVL         color+32(FP), AX
	VMOVD        AX, X9
	VPBROADCASTD X9, Y9
	VPUNPCKLBW   Y8, Y9, Y9
	WORDS(alpha+36(FP), X10, Y10)
	WORDS($255, X11, Y11)
	WORDS($128, X12, Y12)
	WORDS($257, X13, Y13)
	VMOVDQU      alphas<>+0(SB), Y6
	VMOVDQU      alphas<>+32(SB), Y7
	MOVQ         stride+8(FP), R8
	MOVQ         last+48(FP), R9
	MOVQ         coverageStride+56(FP), R10
	XORL         BX, BX

strip:
	// A strip is eight pixels wide, from column BX. R11 keeps the coverage of those inside the rectangle.
	MOVQ $-1, R11
	LEAQ 8(BX), CX
	SUBQ width+16(FP), CX
	JLE  whole
	SHLQ $3, CX
	SHRQ CX, R11

whole:
	MOVQ dst+0(FP), DI
	LEAQ (DI)(BX*4), DI
	MOVQ coverage+40(FP), SI
	ADDQ BX, SI
	MOVQ height+24(FP), DX

row:
	CMPQ SI, R9
	JHI  nearEnd
	MOVQ (SI), AX

blend:
	ANDQ         R11, AX
	VMOVQ        AX, X0
	VPBROADCASTQ X0, Y0
	VPUNPCKLBW   Y8, Y0, Y0
	VPMULLW      Y10, Y0, Y0 // these three are covered in ramp.go
	VPADDW       Y11, Y0, Y0
	VPSRLW       $8, Y0, Y0
	VPSHUFB      Y6, Y0, Y1
	VPSHUFB      Y7, Y0, Y2
	VMOVDQU      (DI), Y4
	VPUNPCKLBW   Y8, Y4, Y3
	VPUNPCKHBW   Y8, Y4, Y4
	MIX(Y3, Y1)
	MIX(Y4, Y2)
	VPACKUSWB    Y4, Y3, Y3
	VMOVDQU      Y3, (DI)
	LEAQ         (DI)(R8*4), DI
	ADDQ         R10, SI
	DECQ         DX
	JNZ          row

	ADDQ $8, BX
	CMPQ BX, width+16(FP)
	JLT  strip
	VZEROUPPER
	RET

nearEnd:
	MOVQ SI, CX
	SUBQ R9, CX
	SHLQ $3, CX
	MOVQ (R9), AX
	SHRQ CX, AX
	JMP  blend
