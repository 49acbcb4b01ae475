// Package grid stores a terminal's text: packed lines, the editable rows of a
// screen, and the history that they scroll into.
package grid

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"

	"boringterminal/internal/vt/scan"
)

// A Line is one row of text, packed and self-contained. The same bytes serve
// history, frames and saved state. A nil Line is empty.
//
// It starts with a flag byte and its width in columns (16 bits; all numbers
// are little-endian). UTF-8 follows, a code point for each cell. Text holds no
// control characters, so those byte values are free to be the op codes below.
type Line []byte

// HeaderSize is the bytes of the flags and the width.
const HeaderSize = 3

const (
	opBlank = 0x00 // a cell that holds no character
	opJoin  = 0x01 // the next code point belongs to the previous cell
	opWide  = 0x02 // the previous cell is two columns wide
	opLink  = 0x03 // a 16-bit length and a Link for the cells that follow; 0 ends it
	// opStyle sets the style of the cells that follow. Its low bits say which of
	// Style's four fields follow, 32 bits each; the others are zero.
	opStyle = 0x10
)

// Flags describe a whole line.
type Flags uint8

// The flags.
const (
	Wrapped Flags = 1 << iota // the text goes on in the next line
	Prompt                    // a shell's prompt starts here
	rich                      // the line holds more than unstyled printable ASCII
)

// MaxCluster is the most code points that one cell holds; more are dropped.
// The longest emoji has ten.
const MaxCluster = 32

// Flags returns l's Wrapped and Prompt flags.
func (l Line) Flags() Flags {
	if len(l) == 0 {
		return 0
	}
	return Flags(l[0]) &^ rich
}

// Wrapped reports whether the text goes on in the next line.
func (l Line) Wrapped() bool { return l.Flags()&Wrapped != 0 }

// End makes l, in place, the last line of its paragraph.
func (l Line) End() {
	if l.Wrapped() {
		l[0] &^= byte(Wrapped)
	}
}

// Cols returns how many columns l fills. The rest of the row is blank.
func (l Line) Cols() int {
	if len(l) == 0 {
		return 0
	}
	return int(binary.LittleEndian.Uint16(l[1:]))
}

// ASCII returns l's text, a byte for each column, if it is all unstyled ASCII.
func (l Line) ASCII() (text []byte, ok bool) {
	if len(l) == 0 {
		return nil, true
	}
	return l[HeaderSize:], Flags(l[0])&rich == 0
}

// AppendText appends the cells that start in columns [from, to), blanks as spaces.
func (l Line) AppendText(dst []byte, from, to int) []byte {
	if text, ok := l.ASCII(); ok {
		to = min(to, len(text))
		return append(dst, text[min(from, to):to]...)
	}
	if from == 0 && to >= l.Cols() {
		return l.appendAllText(dst)
	}
	for r := l.Reader(); r.Next() && r.Col < to; {
		if r.Col < from {
			continue
		}
		if text := r.Text(); len(text) > 0 {
			dst = append(dst, text...)
		} else {
			dst = append(dst, ' ')
		}
		dst = append(dst, r.TakeASCII(to-r.Col-r.Width)...)
	}
	return dst
}

// appendAllText only has to skip the op codes, which is what makes search quick.
func (l Line) appendAllText(dst []byte) []byte {
	for p := l[HeaderSize:]; len(p) > 0; {
		var size int
		switch op := p[0]; {
		case op >= ' ':
			size = scan.NonControl(p)
			dst = append(dst, p[:size]...)
		case isPenOp(op):
			size = penOpSize(p)
		default:
			dst, size = appendCells(dst, p)
		}
		p = p[size:]
	}
	return dst
}

// appendCells appends the text up to the next pen op, and returns how much of p
// that was. Wide text has an op every few bytes, so there is no branch on meeting one.
func appendCells(dst, p []byte) ([]byte, int) {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	n, i := len(dst), 0
	dst = slices.Grow(dst, len(p))[:n+len(p)]
	for ; i+8 <= len(p); i += 8 {
		w := binary.LittleEndian.Uint64(p[i : i+8])
		ops := ^(w | (w | highs - ' '*ones)) & highs >> 7 // a 1 for each
		if (w-ops)&(ops*0xFE) != 0 {
			break // at one that is neither opJoin nor opWide
		}
		size := 8 - int(ops*ones>>56)
		w, ops = dropFirst(dropFirst(w, ops))
		for ops != 0 {
			w, ops = dropFirst(w, ops)
		}
		binary.LittleEndian.PutUint64(dst[n:n+8], w)
		n += size
	}
	for end := min(i+8, len(p)); i < end && !isPenOp(p[i]); i++ {
		dst[n] = max(p[i], ' ')
		n += int(isText[p[i]])
	}
	return dst[:n], i
}

// dropFirst takes out of both words the first byte, if any, that is 1 in marks.
func dropFirst(w, marks uint64) (uint64, uint64) {
	before := (marks - 1) &^ marks
	return w&before | w>>8&^before, marks & (marks - 1) >> 8
}

var isText = func() (table [256]uint8) {
	for b := range table {
		if b != opJoin && b != opWide {
			table[b] = 1
		}
	}
	return table
}()

// penOpSize returns the length of the opLink or opStyle that p starts with.
func penOpSize(p []byte) int {
	if p[0] == opLink {
		return 3 + int(binary.LittleEndian.Uint16(p[1:]))
	}
	return 1 + 4*bits.OnesCount8(p[0]&15)
}

// String returns l's text without trailing blanks.
func (l Line) String() string {
	return string(bytes.TrimRight(l.AppendText(nil, 0, l.Cols()), " "))
}

// A Link is an OSC 8 hyperlink: its id, a semicolon and its URI. Cells whose
// Links are equal belong to one link. An empty Link is no link.
type Link []byte

// MaxLink is the longest Link in bytes.
const MaxLink = 4096

// URI returns the link's target.
func (l Link) URI() string {
	_, uri, _ := bytes.Cut(l, []byte{';'})
	return string(uri)
}

// Equal reports whether l and other are the same link, or both none.
func (l Link) Equal(other Link) bool { return string(l) == string(other) }

// A Pos is a cell's place. Lines are numbered from the first that the terminal
// ever held, so scrolling into history does not change a Pos.
type Pos struct {
	Line int64
	Col  int
}

// Before reports whether p comes before q in reading order.
func (p Pos) Before(q Pos) bool { return p.Line < q.Line || p.Line == q.Line && p.Col < q.Col }
