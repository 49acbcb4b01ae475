#include "textflag.h"

// func copyKernel(dst, src *byte, limit int) int
TEXT ·copyKernel(SB), NOSPLIT, $0-32
	MOVD  dst+0(FP), R0
	MOVD  src+8(FP), R1
	MOVD  limit+16(FP), R2
	VMOVI $0x20, V1.B16
	VMOVI $0x5F, V2.B16
	MOVD  $0, R3

loop:
	// With a space taken away, the printable bytes are those below 0x5F.
	VLD1.P 16(R1), [V0.B16]
	VST1.P [V0.B16], 16(R0)
	VSUB   V1.B16, V0.B16, V0.B16
	VUMIN  V2.B16, V0.B16, V0.B16
	VCMEQ  V2.B16, V0.B16, V0.B16
	VMOV   V0.D[0], R4
	CBNZ   R4, found
	ADD    $8, R3
	VMOV   V0.D[1], R4
	CBNZ   R4, found
	ADD    $8, R3
	CMP    R2, R3
	BLT    loop
	MOVD   R3, ret+24(FP)
	RET

found:
	RBIT R4, R4
	CLZ  R4, R4
	ADD  R4>>3, R3, R3
	MOVD R3, ret+24(FP)
	RET
