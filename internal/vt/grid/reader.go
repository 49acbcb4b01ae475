package grid

import (
	"encoding/binary"
	"errors"
	"unicode/utf8"

	"boringterminal/internal/vt/scan"
)

// A Reader walks a Line cell by cell:
//
//	for r := line.Reader(); r.Next(); { draw(r.Col, r.Text(), r.Style) }
type Reader struct {
	Pen        // the cell's style and link
	Col   int  // its first column
	Width int  // 1 or 2
	Rune  rune // its first code point; 0 if it is blank

	rest    []byte
	text    []byte
	cluster []byte // the text of a cell of several code points, without op codes
}

// Reader returns a Reader placed before l's first cell.
func (l Line) Reader() Reader {
	if len(l) == 0 {
		return Reader{}
	}
	return Reader{rest: l[HeaderSize:]}
}

// Text returns the cell's whole cluster, which is empty for a blank. It is
// valid until the next call to Next.
func (r *Reader) Text() []byte { return r.text }

// Next moves to the next cell and reports whether there is one.
func (r *Reader) Next() bool {
	p := r.rest
	for len(p) > 0 && isPenOp(p[0]) {
		p = r.readPen(p)
	}
	if len(p) == 0 {
		return false
	}
	r.Col += r.Width
	r.Width = 1
	size := 1
	r.Rune, r.text = rune(p[0]), p[:min(p[0], 1)]
	if p[0] >= utf8.RuneSelf {
		r.Rune, size = utf8.DecodeRune(p)
		r.text = p[:size]
	}
	r.rest = p[size:]
	if continuesCell(r.rest) {
		r.readCluster()
	}
	return true
}

// TakeASCII skips up to limit further cells that are single ASCII characters
// written with the current pen, and returns them.
func (r *Reader) TakeASCII(limit int) []byte {
	n := scan.Printable(r.rest[:max(0, min(limit, len(r.rest)))])
	if n > 0 && continuesCell(r.rest[n:]) {
		n--
	}
	return r.take(n)
}

// takeBlanks is TakeASCII for blanks, with no limit.
func (r *Reader) takeBlanks() []byte {
	n := 0
	for n < len(r.rest) && r.rest[n] == opBlank {
		n++
	}
	return r.take(n)
}

// take skips n cells of one byte each.
func (r *Reader) take(n int) []byte {
	run := r.rest[:n]
	if n > 0 {
		r.Col += r.Width + n - 1
		r.Width, r.Rune, r.text, r.rest = 1, rune(run[n-1]), run[n-1:][:min(run[n-1], 1)], r.rest[n:]
	}
	return run
}

func isPenOp(b byte) bool { return b-opLink < ' '-opLink }

func continuesCell(p []byte) bool { return len(p) > 0 && p[0]-opJoin <= opWide-opJoin }

func (r *Reader) readCluster() {
	for joined := false; continuesCell(r.rest); {
		op := r.rest[0]
		r.rest = r.rest[1:]
		if op == opWide {
			r.Width = 2
			continue
		}
		if !joined {
			r.cluster, joined = append(r.cluster[:0], r.text...), true
		}
		_, size := utf8.DecodeRune(r.rest)
		r.cluster = append(r.cluster, r.rest[:size]...)
		r.text, r.rest = r.cluster, r.rest[size:]
	}
}

func (r *Reader) readPen(p []byte) []byte {
	op := p[0]
	if op == opLink {
		end := penOpSize(p)
		r.Link = Link(p[3:end:end])
		return p[end:]
	}
	p = p[1:]
	field := func(bit byte) (value uint32) {
		if op&bit != 0 {
			value, p = binary.LittleEndian.Uint32(p), p[4:]
		}
		return value
	}
	r.Fg, r.Bg, r.UnderlineColor, r.Attrs = Color(field(1)), Color(field(2)), Color(field(4)), Attrs(field(8))
	return p
}

var errDamagedLine = errors.New("damaged line")

// ParseLine checks bytes that came from outside the process. Everything else
// in this package trusts a Line to be well formed.
func ParseLine(data []byte) (Line, error) {
	line := Line(data)
	if len(data) == 0 {
		return nil, nil
	}
	if len(data) < HeaderSize {
		return nil, errDamagedLine
	}
	body, plain := line.ASCII()
	if plain && scan.Printable(body) != len(body) || countCols(body) != line.Cols() {
		return nil, errDamagedLine
	}
	return line, nil
}

// countCols returns the width of a line's body, or -1 if it is malformed.
func countCols(p []byte) int {
	cols, runes, wide := 0, 0, false // runes and wide describe the cell that may still go on
	for len(p) > 0 {
		size := 1
		switch op := p[0]; {
		case op >= ' ':
			n := 1
			size = scan.Printable(p)
			if size > 0 {
				n = size
			} else {
				size = printableSize(p)
				if size == 0 {
					return -1
				}
			}
			cols, runes, wide = cols+n, 1, false
		case op == opBlank:
			cols, runes = cols+1, 0
		case op == opWide && runes > 0 && !wide:
			cols, wide = cols+1, true
		case op == opJoin && 0 < runes && runes < MaxCluster && printableSize(p[1:]) > 0:
			size, runes = 1+printableSize(p[1:]), runes+1
		case op >= opStyle, op == opLink && len(p) >= 3 && penOpSize(p) <= 3+MaxLink:
			size, runes = penOpSize(p), 0
		default:
			return -1
		}
		if size > len(p) {
			return -1
		}
		p = p[size:]
	}
	return cols
}

// printableSize returns the length of the non-ASCII character that p starts
// with, or 0 if it starts with anything else.
func printableSize(p []byte) int {
	if r, size := utf8.DecodeRune(p); size > 1 && r >= 0xA0 {
		return size
	}
	return 0
}

// AppendLine appends line, after its length, for CutLine to read.
func AppendLine(dst []byte, line Line) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(line))), line...)
}

// CutLine checks and returns the line that data starts with, and the rest.
func CutLine(data []byte) (line Line, rest []byte, err error) {
	size, n := binary.Uvarint(data)
	if n <= 0 || size > uint64(len(data)-n) {
		return nil, nil, errDamagedLine
	}
	line, err = ParseLine(data[n:][:size:size])
	return line, data[n:][size:], err
}
