#include "go_asm.h"
#include "textflag.h"
#include "kernel.h"

// This has the plan of kernel_amd64.s, but keeps styles in pairs of
// ordinary registers. R0 to R5, R16 and R17 are scratch.
#define PACKER       R6
#define IN           R7
#define LIMIT        R8
#define OUT          R9
#define FULL         R10
#define LAST         R11 // where the last cell starts
#define PRINTED      R12
#define ROOM         R13
#define STYLES       R14
#define TABLE        R15
#define ALLOWED      R19
#define LOW          R20
#define HIGH         R21
#define WRITTEN_LOW  R22
#define WRITTEN_HIGH R23
#define HASH         R24
#define ROWS         R25
#define CHARACTERS   R26

// FIELD writes the low half of R at R3, and keeps it, with a bit in R4, if it is set.
#define FIELD(R, bit) \
	MOVW R, (R3)         \
	CMPW $0, R           \
	CSET NE, R5          \
	ADD  R5<<2, R3, R3   \
	ADD  R5<<bit, R4, R4

// PUT_STYLE writes an opStyle, and keeps it only if the style has changed. It uses R2 to R5.
#define PUT_STYLE \
	ADD  $1, OUT, R3                \
	MOVD $OP_STYLE, R4              \
	FIELD(LOW, 0)                   \
	LSR  $32, LOW, R2               \
	FIELD(R2, 1)                    \
	FIELD(HIGH, 2)                  \
	LSR  $32, HIGH, R2              \
	FIELD(R2, 3)                    \
	MOVB R4, (OUT)                  \
	CMP  LOW, WRITTEN_LOW           \
	CCMP EQ, HIGH, WRITTEN_HIGH, $0 \
	CSEL EQ, OUT, R3, OUT           \
	MOVD LOW, WRITTEN_LOW           \
	MOVD HIGH, WRITTEN_HIGH

// MARK leaves in each byte of to its bit, if that of from is not printable.
// With a space taken away, the printable bytes are those below 0x5F.
#define MARK(from, to) \
	VSUB  V4.B16, from.B16, to.B16 \
	VUMIN V5.B16, to.B16, to.B16   \
	VCMEQ V5.B16, to.B16, to.B16   \
	VAND  V6.B16, to.B16, to.B16

// NUMBER moves R1 past a number up to 255 and the byte after it, and shifts
// the number into R4. It leaves that byte, xor '0', in R0.
#define NUMBER \
	MOVWU (R1), R0            \
	EORW  $0x30303030, R0     \ // digits become 0 to 9
	ADDW  $0x76767676, R0, R2 \
	ORRW  R0, R2              \
	ANDSW $0x80808080, R2     \
	BEQ   done                \
	RBITW R2, R2              \
	CLZW  R2, R2              \
	ADD   R2>>3, R1, R1       \
	ADD   $1, R1              \
	EORW  $31, R2             \
	LSLW  R2, R0              \ // padded to three digits
	REVW  R0, R2              \
	CMPW  $0x02050600, R2     \
	BHS   done                \
	MOVW  $0x640A01, R2       \
	MULW  R0, R2              \ // sums them in the third byte
	UBFXW $16, R2, $8, R2     \
	ORRW  R4<<8, R2, R4       \
	LSRW  $24, R0

// LOOK_UP leaves the next character's length in R1 and its width in R0. It
// jumps away unless the character is allowed and fits.
#define LOOK_UP(refused) \
	MOVBU (IN), R2             \
	MOVBU (TABLE)(R2), R1      \ // table.sizes is first
	ADD   R2<<2, TABLE, R2     \
	MOVWU table_masks(R2), R2  \
	MOVHU 2(IN), R3            \
	AND   R3, R2               \
	MOVHU (IN), R0             \
	MOVHU (ROWS)(R0<<1), R0    \
	ADD   R0<<3, R2, R2        \
	MOVBU (CHARACTERS)(R2), R0 \
	TST   ALLOWED, R0          \
	BEQ   refused              \
	AND   $const_cell, R0      \
	CMP   ROOM, R0             \
	BGT   refused

// PUT writes an opJoin, four bytes and an opWide, and keeps only what the character needs.
#define PUT \
	MOVD  $OP_JOIN, R2         \
	MOVB  R2, (OUT)            \
	CMP   $0, R0               \
	CSEL  NE, OUT, LAST, LAST  \
	CINC  EQ, OUT, OUT         \
	MOVWU (IN), R2             \
	MOVW  R2, (OUT)            \
	ADD   R1, OUT              \
	MOVD  $OP_WIDE, R2         \
	MOVB  R2, (OUT)            \
	ADD   R0>>1, OUT, OUT      \
	LSL   $2, R0, ALLOWED      \
	ORR   $const_cell, ALLOWED \
	SUB   R0, ROOM             \
	ADD   R1, IN

// func kernel(p *Packer)
TEXT ·kernel(SB), NOSPLIT, $0-8
	MOVD p+0(FP), PACKER
	MOVD TEXT_BASE(PACKER), IN
	MOVD TEXT_LEN(PACKER), LIMIT
	ADD  IN, LIMIT
	SUB  $const_lookahead, LIMIT
	MOVD Packer_Printed(PACKER), PRINTED
	ADD  IN, PRINTED
	MOVD Packer_Taken(PACKER), R0
	ADD  R0, IN
	MOVD JOB(job_out)(PACKER), OUT
	MOVD JOB(job_full)(PACKER), FULL
	ADD  OUT, FULL
	MOVD JOB(job_last)(PACKER), LAST
	ADD  OUT, LAST

	MOVD  JOB(job_room)(PACKER), ROOM
	MOVD  Packer_Styles(PACKER), STYLES
	MOVD  $·lookups(SB), TABLE
	ADD   $table_rows, TABLE, ROWS
	ADD   $table_kinds, TABLE, CHARACTERS
	MOVBU Packer_allowed(PACKER), ALLOWED
	MOVD  Packer_Pen(PACKER), R0
	LDP   (R0), (LOW, HIGH)
	LDP   JOB(job_written)(PACKER), (WRITTEN_LOW, WRITTEN_HIGH)
	MOVD  $CACHE_HASH, HASH
	VMOVI $0x20, V4.B16
	VMOVI $0x5F, V5.B16
	MOVD  $0x8040201008040201, R0
	VDUP  R0, V6.D2
	B     next

sequence:
	// As Lookahead.Params and Cache.Apply.
	MOVD  2(IN), R0
	AND   $FINALS, R0, R1
	RBIT  R1, R2
	CLZ   R2, R2
	ADD   R2>>3, IN, R2
	SUB   $1, R1, R3
	EOR   R3, R1
	AND   R1, R0
	MVN   R0, R0
	MUL   HASH, R0, R1
	LSR   $CACHE_SHIFT, R1
	ADD   R1<<2, R1, R1
	ADD   R1<<3, STYLES, R1
	MOVD  (R1), R3
	CMP   R0, R3
	BNE   unknown
	MOVBU 2(R2), R3
	CMP   $'m', R3
	BNE   unknown
	LDP   ENTRY_KEEP(R1), (R3, R4)
	AND   R3, LOW
	AND   R4, HIGH
	LDP   ENTRY_SET(R1), (R3, R4)
	ORR   R3, LOW
	ORR   R4, HIGH
	ADD   $3, R2, IN

restyled:
	MOVD $const_cell, ALLOWED

next:
	CMP   LIMIT, IN
	BHI   done
	MOVHU (IN), R0
	CMP   $CSI, R0
	BEQ   sequence
	CMP   FULL, OUT
	BHS   done

ascii:
	// Adding neighbours three times over gathers the marks of each eight bytes in one.
	VLD1  (IN), [V0.B16, V1.B16]
	MARK(V0, V2)
	MARK(V1, V3)
	VADDP V3.B16, V2.B16, V2.B16
	VADDP V2.B16, V2.B16, V2.B16
	VADDP V2.B16, V2.B16, V2.B16
	VMOV  V2.S[0], R1
	RBITW R1, R1
	CLZW  R1, R1
	CMP   ROOM, R1
	CSEL  GT, ROOM, R1, R1
	CMP   $0, R1
	BLE   notASCII
	PUT_STYLE
	VST1  [V0.B16, V1.B16], (OUT)
	ADD   R1, IN
	ADD   R1, OUT
	SUB   R1, ROOM
	SUB   $1, OUT, LAST
	MOVD  $AFTER_NARROW, ALLOWED
	MOVD  IN, PRINTED
	B     next

notASCII:
	TBZ $7, R0, done
	LOOK_UP(done)
	PUT_STYLE
	PUT

characters:
	CMP  LIMIT, IN
	BHI  stopped
	MOVD (IN), R0
	TSTW $0x80808080, R0
	BEQ  stopped
	CMP  FULL, OUT
	BHS  stopped
	MOVD 12(IN), R2
	CMP  R0, R2
	BEQ  rule

notRule:
	LOOK_UP(stopped)
	PUT
	B characters

rule:
	// The text repeats. If it does so every three bytes, it is more of the last character.
	ADD  ALLOWED<<3, R1, R2
	CMP  $(3+8*AFTER_NARROW), R2
	BNE  notRule
	CMP  $RULE_CELLS, ROOM
	BLT  notRule
	SUB  $3, IN, R2
	VLD1 (IN), [V0.B16, V1.B16]
	VLD1 (R2), [V2.B16, V3.B16]
	VEOR V0.B16, V2.B16, V2.B16
	VEOR V1.B16, V3.B16, V3.B16
	VORR V2.B16, V3.B16, V2.B16
	VMOV V2.D[0], R2
	VMOV V2.D[1], R3
	ORR  R2, R3
	CBNZ R3, notRule
	VST1 [V0.B16, V1.B16], (OUT)
	ADD  $(3*RULE_CELLS), IN
	ADD  $(3*RULE_CELLS), OUT
	SUB  $RULE_CELLS, ROOM
	SUB  $3, OUT, LAST
	B    characters

stopped:
	MOVD IN, PRINTED
	B    next

erase:
	LSR   $32, LOW, R0
	CBNZ  R0, done
	MOVBU Packer_NothingToErase(PACKER), R0
	CBZ   R0, done
	CMP   $0, ROOM
	BLE   done
	ADD   $3, IN
	B     restyled

unknown:
	MOVBU 2(IN), R3
	CMP   $'K', R3
	BEQ   erase

	// As sgr.read. V16 and V17 are the bits to keep and to set so far.
	MOVD  R0, R16        // the key
	MOVD  R1, R17        // its entry
	ADD   $2, IN, R1
	VMOVI $0xFF, V16.B16
	VMOVI $0, V17.B16

parameter:
	MOVBU (R1), R3          // 0 for the foreground and 1 for the background
	SUB   $'3', R3
	CMP   $1, R3
	BHI   single
	MOVWU 1(R1), R0
	CMPW  $DIRECT_FORM, R0
	BEQ   direct
	CMPW  $INDEXED_FORM, R0
	BNE   single
	ADD   $5, R1
	MOVD  $INDEXED, R4
	B     lastNumber

direct:
	ADD  $5, R1
	MOVD $DIRECT, R4
	NUMBER
	CMP  $(';'^'0'), R0
	BNE  done
	NUMBER
	CMP  $(';'^'0'), R0
	BNE  done

lastNumber:
	NUMBER
	CBNZ R3, background
	VMOV ZR, V16.S[0]
	VMOV R4, V17.S[0]
	B    separator

background:
	VMOV ZR, V16.S[1]
	VMOV R4, V17.S[1]
	B    separator

single:
	MOVD   $0, R4
	NUMBER
	MOVD   $ALONE, R2
	ADD    R4<<2, R4, R4
	ADD    R4<<3, R2, R2
	MOVD.P ENTRY_KEEP(R2), R3
	CBZ    R3, done
	VLD1   (R2), [V0.B16, V1.B16]
	VAND   V0.B16, V16.B16, V16.B16
	VAND   V0.B16, V17.B16, V17.B16
	VORR   V1.B16, V17.B16, V17.B16

separator:
	SUB IN, R1, R5
	CMP $('m'^'0'), R0
	BEQ read
	CMP $(';'^'0'), R0
	BNE done
	CMP $LAST_START, R5
	BLS parameter
	B   done

read:
	VMOV   V16.D[0], R2
	VMOV   V16.D[1], R3
	AND    R2, LOW
	AND    R3, HIGH
	VMOV   V17.D[0], R2
	VMOV   V17.D[1], R3
	ORR    R2, LOW
	ORR    R3, HIGH
	MOVD   R1, IN
	CMP    $MAX_CACHED, R5
	BHI    restyled
	MOVD.P R16, ENTRY_KEEP(R17)
	VST1   [V16.B16, V17.B16], (R17)
	B      restyled

done:
	MOVD TEXT_BASE(PACKER), R0
	SUB  R0, IN
	SUB  R0, PRINTED
	MOVD IN, Packer_Taken(PACKER)
	MOVD PRINTED, Packer_Printed(PACKER)
	MOVB ALLOWED, Packer_allowed(PACKER)
	MOVD JOB(job_out)(PACKER), R0
	SUB  R0, OUT
	SUB  R0, LAST
	MOVD OUT, JOB(job_size)(PACKER)
	MOVD LAST, JOB(job_last)(PACKER)
	MOVD ROOM, JOB(job_room)(PACKER)
	MOVD Packer_Pen(PACKER), R0
	STP  (LOW, HIGH), (R0)
	STP  (WRITTEN_LOW, WRITTEN_HIGH), JOB(job_written)(PACKER)
	RET
