#include "go_asm.h"
#include "textflag.h"
#include "kernel.h"

// The kernel is Packer.appendPortable, for text with room to look ahead and for
// as long as the job has space. AX, BX, CX and R15 are scratch.
#define PACKER  R13
#define IN      SI
#define OUT     DI
#define LAST    R8 // where the last cell starts
#define PRINTED R9
#define ROOM    R10
#define STYLES  R11
#define TABLE   R12
#define ALLOWED DX
#define FULL    R14 // the limit of OUT, or 0 while STYLE may differ from WRITTEN
#define STYLE   X0
#define WRITTEN X1
#define ZERO    X2

DATA constants<>+0(SB)/4, $0x01010101
DATA constants<>+4(SB)/4, $0x21212121
DATA constants<>+8(SB)/8, $FINALS
DATA constants<>+16(SB)/8, $CACHE_HASH
GLOBL constants<>(SB), RODATA|NOPTR, $24

// PUT_STYLE writes an opStyle, and keeps it only if the style has changed. It uses R15.
#define PUT_STYLE \
	VPCMPEQD  STYLE, ZERO, X3                        \
	VMOVMSKPS X3, R15                                \ // the fields that are zero
	LEAL      (R15)(R15*1), FULL                     \
	VPERMILPS table_orders(TABLE)(FULL*8), STYLE, X3 \
	XORL      $(OP_STYLE+15), R15                    \
	MOVB      R15, (OUT)                             \
	VMOVDQU   X3, 1(OUT)                             \
	POPCNTL   R15, R15                               \
	LEAQ      -3(OUT)(R15*4), R15                    \
	VPXOR     STYLE, WRITTEN, X3                     \
	VPTEST    X3, X3                                 \
	CMOVQNE   R15, OUT                               \
	VMOVDQA   STYLE, WRITTEN                         \
	MOVQ      full-16(SP), FULL

// NUMBER moves BX past a number up to 255 and the byte after it, and shifts
// the number into R15. It leaves that byte, xor '0', in AL.
#define NUMBER \
	MOVL   (BX), AX           \
	XORL   $0x30303030, AX    \ // digits become 0 to 9
	LEAL   0x76767676(AX), CX \
	ORL    AX, CX             \
	ANDL   $0x80808080, CX    \
	JEQ    done               \
	TZCNTL CX, CX             \
	XORL   $31, CX            \
	SHLXL  CX, AX, AX         \ // padded to three digits
	SHRL   $3, CX             \
	ADDQ   $4, BX             \
	SUBQ   CX, BX             \
	IMUL3L $0x640A01, AX, CX  \ // sums them in the third byte
	SHRL   $16, CX            \
	SHLL   $8, R15            \
	MOVB   CX, R15            \
	BSWAPL AX                 \
	CMPL   AX, $0x02050600    \
	JCC    done

// LOOK_UP leaves the next character's length in CX and its width in BX, and
// takes that from ROOM. It jumps away unless the character is allowed and fits.
#define LOOK_UP(refused, tooWide) \
	MOVBLZX (IN), R15                      \
	MOVBLZX table_sizes(TABLE)(R15*1), CX  \
	MOVL    table_masks(TABLE)(R15*4), R15 \
	ANDL    2(IN), R15                     \
	MOVWLZX (IN), BX                       \
	MOVWLZX table_rows(TABLE)(BX*2), BX    \
	LEAQ    (TABLE)(BX*8), BX              \
	MOVBLZX table_kinds(BX)(R15*1), BX     \
	TESTL   ALLOWED, BX                    \
	JEQ     refused                        \
	ANDL    $const_cell, BX                \
	SUBQ    BX, ROOM                       \
	JLT     tooWide

// PUT writes an opJoin, four bytes and an opWide, and keeps only what the character needs.
#define PUT \
	MOVL    (IN), AX                  \
	MOVB    $OP_JOIN, (OUT)           \
	CMPL    BX, $1                    \
	CMOVQCC OUT, LAST                 \
	ADCQ    $0, OUT                   \
	MOVL    AX, (OUT)                 \
	ADDQ    CX, OUT                   \
	MOVB    $OP_WIDE, (OUT)           \
	LEAL    const_cell(BX*4), ALLOWED \
	SHRL    $1, BX                    \
	ADDQ    BX, OUT                   \
	ADDQ    CX, IN

// func kernel(p *Packer)
TEXT ·kernel(SB), NOSPLIT, $32-8
	MOVQ p+0(FP), PACKER
	MOVQ TEXT_BASE(PACKER), IN
	MOVQ TEXT_LEN(PACKER), AX
	LEAQ -const_lookahead(IN)(AX*1), AX
	MOVQ AX, limit-8(SP)
	MOVQ Packer_Printed(PACKER), PRINTED
	ADDQ IN, PRINTED
	ADDQ Packer_Taken(PACKER), IN
	MOVQ JOB(job_out)(PACKER), OUT
	MOVQ JOB(job_full)(PACKER), AX
	ADDQ OUT, AX
	MOVQ AX, full-16(SP)
	MOVQ JOB(job_last)(PACKER), LAST
	ADDQ OUT, LAST

	MOVQ         JOB(job_room)(PACKER), ROOM
	MOVQ         Packer_Styles(PACKER), STYLES
	LEAQ         ·lookups(SB), TABLE
	MOVBLZX      Packer_allowed(PACKER), ALLOWED
	MOVQ         Packer_Pen(PACKER), AX
	VMOVDQU      (AX), STYLE
	VMOVDQU      JOB(job_written)(PACKER), WRITTEN
	XORL         FULL, FULL
	VPXOR        ZERO, ZERO, ZERO
	VPBROADCASTD constants<>+0(SB), Y6
	VPBROADCASTD constants<>+4(SB), Y7
	JMP          next

sequence:
	// As Lookahead.Params and Cache.Apply.
	MOVQ    2(IN), AX
	MOVQ    AX, BX
	ANDQ    constants<>+8(SB), BX
	TZCNTQ  BX, CX
	BLSMSKQ BX, BX
	ANDQ    BX, AX
	NOTQ    AX
	MOVQ    AX, BX
	IMULQ   constants<>+16(SB), BX
	SHRQ    $CACHE_SHIFT, BX
	LEAQ    (BX)(BX*4), BX
	SHRL    $3, CX
	CMPQ    AX, (STYLES)(BX*8)
	JNE     unknown
	CMPB    2(IN)(CX*1), $'m'
	JNE     unknown
	VPAND   ENTRY_KEEP(STYLES)(BX*8), STYLE, STYLE
	VPOR    ENTRY_SET(STYLES)(BX*8), STYLE, STYLE
	LEAQ    3(IN)(CX*1), IN

restyled:
	XORL FULL, FULL
	MOVL $const_cell, ALLOWED
	CMPQ IN, limit-8(SP)
	JHI  done

next:
	MOVWLZX (IN), AX
	CMPL    AX, $CSI
	JEQ     sequence

ascii:
	// With one added, the printable bytes are 0x21 to 0x7F: as signed numbers, all the rest are lower.
	VMOVDQU   (IN), Y4
	VPADDB    Y6, Y4, Y5
	VPCMPGTB  Y5, Y7, Y5
	VPMOVMSKB Y5, CX
	TZCNTL    CX, CX
	CMPQ      CX, ROOM
	CMOVQGT   ROOM, CX
	TESTQ     CX, CX
	JLE       notASCII
	CMPQ      OUT, FULL
	JCS       putASCII
	CMPQ      OUT, full-16(SP)
	JCC       done
	PUT_STYLE

putASCII:
	VMOVDQU Y4, (OUT)
	ADDQ    CX, IN
	ADDQ    CX, OUT
	SUBQ    CX, ROOM
	LEAQ    -1(OUT), LAST
	MOVQ    IN, PRINTED
	MOVL    $AFTER_NARROW, ALLOWED
	CMPQ    IN, limit-8(SP)
	JHI     done
	MOVWLZX (IN), AX
	CMPL    AX, $CSI
	JEQ     sequence
	CMPB    AL, $' '
	JCC     ascii
	JMP     done

notASCII:
	CMPB (IN), $0
	JGE  done

	CMPQ OUT, full-16(SP)
	JCC  done
	LOOK_UP(done, tooWide)
	PUT_STYLE
	PUT

characters:
	// Two are taken for each round of checks.
	CMPQ  IN, limit-8(SP)
	JHI   printed
	MOVQ  (IN), AX
	TESTL $0x80808080, AX
	JEQ   mostlyASCII
	CMPQ  OUT, FULL
	JCC   printed
	CMPQ  AX, 12(IN)
	JEQ   rule

notRule:
	LOOK_UP(stopped, printedTooWide)
	PUT
	LOOK_UP(stopped, printedTooWide)
	PUT
	JMP characters

rule:
	// The text repeats. If it does so every three bytes, it is more of the last character.
	LEAL      (CX)(ALLOWED*8), R15
	CMPL      R15, $(3+8*AFTER_NARROW)
	JNE       notRule
	CMPQ      ROOM, $RULE_CELLS
	JLT       notRule
	VMOVDQU   (IN), Y4
	VPCMPEQB  -3(IN), Y4, Y5
	VPMOVMSKB Y5, R15
	INCL      R15
	JNE       notRule
	VMOVDQU   Y4, (OUT)
	ADDQ      $(3*RULE_CELLS), IN
	ADDQ      $(3*RULE_CELLS), OUT
	SUBQ      $RULE_CELLS, ROOM
	LEAQ      -3(OUT), LAST
	JMP       characters

mostlyASCII:
	MOVQ IN, PRINTED
	JMP  next

stopped:
	MOVQ    IN, PRINTED
	CMPQ    IN, limit-8(SP)
	JHI     done
	MOVWLZX (IN), AX
	CMPL    AX, $CSI
	JEQ     sequence
	JMP     done

erase:
	VPEXTRD $1, STYLE, AX
	TESTL   AX, AX
	JNE     done
	CMPB    Packer_NothingToErase(PACKER), $0
	JEQ     done
	TESTQ   ROOM, ROOM
	JLE     done
	ADDQ    $3, IN
	JMP     restyled

unknown:
	CMPB 2(IN), $'K'
	JEQ  erase

	// As sgr.read. X4 and X5 are the bits to keep and to set so far.
	MOVQ     AX, key-24(SP)
	MOVQ     BX, slot-32(SP)
	LEAQ     2(IN), BX
	VPCMPEQD X4, X4, X4
	VPXOR    X5, X5, X5

parameter:
	MOVBLZX (BX), FULL           // 0 for the foreground and 1 for the background
	SUBL    $'3', FULL
	CMPL    FULL, $1
	JHI     single
	CMPL    1(BX), $DIRECT_FORM
	JEQ     direct
	CMPL    1(BX), $INDEXED_FORM
	JNE     single
	ADDQ    $5, BX
	MOVL    $INDEXED, R15
	JMP     lastNumber

direct:
	ADDQ $5, BX
	MOVL $DIRECT, R15
	NUMBER
	CMPB AL, $(';'^'0')
	JNE  done
	NUMBER
	CMPB AL, $(';'^'0')
	JNE  done

lastNumber:
	NUMBER
	TESTL    FULL, FULL
	JNE      background
	VPBLENDD $1, ZERO, X4, X4
	VPINSRD  $0, R15, X5, X5
	JMP      separator

background:
	VPBLENDD $2, ZERO, X4, X4
	VPINSRD  $1, R15, X5, X5
	JMP      separator

single:
	XORL  R15, R15
	NUMBER
	LEAQ  ALONE, CX
	LEAQ  (R15)(R15*4), R15
	CMPQ  (CX)(R15*8), $0
	JEQ   done
	VPAND ENTRY_KEEP(CX)(R15*8), X4, X4
	VPAND ENTRY_KEEP(CX)(R15*8), X5, X5
	VPOR  ENTRY_SET(CX)(R15*8), X5, X5

separator:
	MOVQ BX, CX
	SUBQ IN, CX
	CMPB AL, $('m'^'0')
	JEQ  read
	CMPB AL, $(';'^'0')
	JNE  done
	CMPQ CX, $LAST_START
	JLS  parameter
	JMP  done

read:
	VPAND   X4, STYLE, STYLE
	VPOR    X5, STYLE, STYLE
	MOVQ    BX, IN
	CMPQ    CX, $MAX_CACHED
	JHI     restyled
	MOVQ    key-24(SP), AX
	MOVQ    slot-32(SP), BX
	MOVQ    AX, (STYLES)(BX*8)
	VMOVDQU X4, ENTRY_KEEP(STYLES)(BX*8)
	VMOVDQU X5, ENTRY_SET(STYLES)(BX*8)
	JMP     restyled

printed:
	MOVQ IN, PRINTED
	JMP  done

printedTooWide:
	MOVQ IN, PRINTED

tooWide:
	ADDQ BX, ROOM

done:
	MOVQ    TEXT_BASE(PACKER), AX
	SUBQ    AX, IN
	SUBQ    AX, PRINTED
	MOVQ    IN, Packer_Taken(PACKER)
	MOVQ    PRINTED, Packer_Printed(PACKER)
	MOVB    ALLOWED, Packer_allowed(PACKER)
	MOVQ    JOB(job_out)(PACKER), AX
	SUBQ    AX, OUT
	SUBQ    AX, LAST
	MOVQ    OUT, JOB(job_size)(PACKER)
	MOVQ    LAST, JOB(job_last)(PACKER)
	MOVQ    ROOM, JOB(job_room)(PACKER)
	MOVQ    Packer_Pen(PACKER), AX
	VMOVDQU STYLE, (AX)
	VMOVDQU WRITTEN, JOB(job_written)(PACKER)
	VZEROUPPER
	RET
