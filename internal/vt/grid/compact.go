package grid

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"boringterminal/internal/vt/scan"
)

// A Line is laid out for speed, and can be several times as long as the output that made it. Its
// compact form is for sending: the same bytes, but with some that no Line uses standing for more.
const (
	shortBlanks = 0x04 // and a byte that counts them
	shortStyle  = 0x05 // and a byte that numbers an earlier opStyle of this line
	shortTab    = 0x08 // plus its width less 1: a tab's style and blanks
	shortWide   = 0x80 // plus the top 5 bits of a code point, then the other 16: it and opWide
	shortJoin   = 0xA0 // the same for opJoin and a code point
	shortEnd    = 0xC0

	maxShortTab = 8
)

// A styleList holds a line's first styles, which are few enough to search.
type styleList struct {
	ops  [32][]byte
	size int
}

func (l *styleList) index(op []byte) int {
	return slices.IndexFunc(l.ops[:l.size], func(known []byte) bool { return bytes.Equal(known, op) })
}

func (l *styleList) add(op []byte) {
	if len(op) > 1 && l.size < len(l.ops) {
		l.ops[l.size] = op
		l.size++
	}
}

// AppendCompact appends l in the form that Expand reads.
func (l Line) AppendCompact(dst []byte) []byte {
	if _, plain := l.ASCII(); plain {
		return append(dst, l...)
	}
	var styles styleList
	dst = append(dst, l[:HeaderSize]...)
	for p := l[HeaderSize:]; len(p) > 0; {
		size := 1
		switch op := p[0]; {
		case op >= ' ':
			dst, size = compactText(dst, p)
		case op == opJoin:
			char, n := utf8.DecodeRune(p[1:])
			dst, size = appendShortRune(dst, shortJoin, char), 1+n
		case op == opBlank && len(p) > 1 && p[1] == opBlank:
			size = countBlanks(p[:min(len(p), 0xFF)])
			dst = append(dst, shortBlanks, byte(size))
		case op >= opStyle:
			dst, size = compactStyle(dst, p, &styles)
		case op == opLink:
			size = penOpSize(p)
			fallthrough
		default:
			dst = append(dst, p[:size]...)
		}
		p = p[size:]
	}
	return dst
}

// compactText appends the text that p starts with, and returns how much of p that was.
func compactText(dst, p []byte) ([]byte, int) {
	size := scan.NonControl(p)
	if size == len(p) || p[size] != opWide {
		return append(dst, p[:size]...), size
	}
	char, n := utf8.DecodeLastRune(p[:size])
	return appendShortRune(append(dst, p[:size-n]...), shortWide, char), size + 1
}

// compactStyle does the like for an opStyle.
func compactStyle(dst, p []byte, styles *styleList) ([]byte, int) {
	op := p[:penOpSize(p)]
	if width := countBlanks(p[len(op):min(len(p), len(op)+maxShortTab)]); width > 0 && bytes.Equal(op, tabOp(width)) {
		return append(dst, byte(shortTab+width-1)), len(op) + width
	}
	if i := styles.index(op); i >= 0 {
		return append(dst, shortStyle, byte(i)), len(op)
	}
	styles.add(op)
	return append(dst, op...), len(op)
}

func appendShortRune(dst []byte, code byte, char rune) []byte {
	return binary.LittleEndian.AppendUint16(append(dst, code+byte(char>>16)), uint16(char))
}

func countBlanks(p []byte) int { return len(p) - len(bytes.TrimLeft(p, "\x00")) }

func tabOp(width int) []byte {
	var op [maxStyleOp]byte
	return op[:putStyle(&op, &Style{Attrs: Attrs(width) << tabShift})]
}

// Expand undoes AppendCompact, unless that takes more than limit bytes. The result is still to be checked by ParseLine.
func Expand(p []byte, limit int) (line []byte, ok bool) {
	if len(p) < HeaderSize {
		return nil, false
	}
	var styles styleList
	line = append(make([]byte, 0, len(p)*4/3), p[:HeaderSize]...)
	for p = p[HeaderSize:]; len(p) > 0 && len(line) <= limit; {
		size := compactSize(p)
		if size > len(p) {
			return nil, false
		}
		switch op := p[0]; {
		case op == shortBlanks:
			line = append(line, make([]byte, p[1])...)
		case op == shortStyle:
			if int(p[1]) >= styles.size {
				return nil, false
			}
			line = append(line, styles.ops[p[1]]...)
		case shortTab <= op && op < shortTab+maxShortTab:
			width := int(op-shortTab) + 1
			line = append(append(line, tabOp(width)...), make([]byte, width)...)
		case shortWide <= op && op < shortJoin:
			line = append(utf8.AppendRune(line, shortRune(p)), opWide)
		case shortJoin <= op && op < shortEnd:
			line = utf8.AppendRune(append(line, opJoin), shortRune(p))
		case opStyle <= op && op < ' ':
			styles.add(p[:size])
			fallthrough
		default:
			line = append(line, p[:size]...)
		}
		p = p[size:]
	}
	return line, len(line) <= limit
}

func shortRune(p []byte) rune { return rune(p[0]&0x1F)<<16 | rune(binary.LittleEndian.Uint16(p[1:])) }

// compactSize returns the length of the code or text that p starts with, which may be more than p has.
func compactSize(p []byte) int {
	switch op := p[0]; {
	case op >= shortEnd:
		_, size := utf8.DecodeRune(p)
		return size
	case op >= shortWide, op == opLink && len(p) < 3:
		return 3
	case op >= ' ':
		return max(scan.Printable(p), 1)
	case op == opLink, op >= opStyle:
		return penOpSize(p)
	case op == shortBlanks, op == shortStyle:
		return 2
	}
	return 1
}
