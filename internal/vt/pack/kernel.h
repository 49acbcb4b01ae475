// What both kernels know of other packages. Tests hold them to the portable code.

// The op codes of a grid.Line.
#define OP_JOIN  0x01
#define OP_WIDE  0x02
#define OP_STYLE 0x10

// A grid.Color's tag, before one number or three are shifted in below it.
#define INDEXED 0x010000
#define DIRECT  0x02

// An sgr.Cache, like sgr.Alone, has entries of five words: a key, the bits to keep and the bits to set.
#define ALONE       boringterminal∕internal∕vt∕sgr·Alone(SB)
#define CACHE_HASH  0x9E3779B97F4A7C15
#define CACHE_SHIFT 57
#define ENTRY_KEEP  8
#define ENTRY_SET   24

// Bytes of text, the first lowest.
#define CSI          0x5B1B             // ESC [
#define DIRECT_FORM  0x3B323B38         // 8;2;
#define INDEXED_FORM 0x3B353B38         // 8;5;
#define FINALS       0x4040404040404040 // the bit that ends parameters

// The longest sequence that is cached, and sgr.lastStart.
#define MAX_CACHED 11
#define LAST_START 44

// A rule is RULE_CELLS or more of one narrow character of three bytes, as in a box's edge.
#define RULE_CELLS 10

// What narrow.allows returns.
#define AFTER_NARROW (const_cell|const_narrow<<2)

// Where a Packer has these.
#define TEXT_BASE Packer_Text
#define TEXT_LEN  (Packer_Text+8)
#define JOB(field) (Packer_job+field)
