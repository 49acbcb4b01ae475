package grid

import (
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"boringterminal/internal/vt/scan"
	"boringterminal/internal/vt/uni"
)

// maxLinkedBytes is the size of a row past which its cells lose their links.
// Without it a program could hang a different long URI on every cell.
const maxLinkedBytes = 32 << 10

// A Builder packs cells into a Line, left to right. The zero value is empty.
type Builder struct {
	buf   []byte
	cols  int
	last  int // where the last cell starts in buf
	style Style
	// The link in force is buf[linkEnd-linkLen:linkEnd].
	linkEnd, linkLen int
}

// Text returns unstyled text as a Line, however wide. Controls are left out.
func Text(s string) Line {
	var b Builder
	b.AddString(s, &Pen{})
	return b.Line(0)
}

// Reset empties b and keeps its memory.
func (b *Builder) Reset() {
	b.buf = b.buf[:0]
	b.cols, b.linkEnd, b.linkLen, b.style = 0, 0, 0, Style{}
}

// Cols returns the number of columns filled so far.
func (b *Builder) Cols() int { return b.cols }

// Line returns what has been built. It is valid until b changes.
func (b *Builder) Line(flags Flags) Line {
	b.start()
	// Every op code and every longer character makes the bytes outnumber the
	// columns, except blanks and wide ASCII, which set the flag themselves.
	if len(b.buf) != headerSize+b.cols {
		flags |= rich
	}
	h := b.buf[:headerSize]
	h[0], h[1], h[2] = h[0]&byte(rich)|byte(flags), byte(b.cols), byte(b.cols>>8)
	return b.buf
}

// AddString adds a cell for each cluster of s that has a width.
func (b *Builder) AddString(s string, pen *Pen) {
	for s != "" {
		size, width := uni.FirstCluster(s)
		if width > 0 {
			runes := []rune(s[:size])
			b.add(runes[0], width, pen)
			for _, r := range runes[1:min(len(runes), MaxCluster)] {
				if r >= utf8.RuneSelf {
					b.join(r)
				}
			}
		}
		s = s[size:]
	}
}

func (b *Builder) start() {
	if len(b.buf) == 0 {
		b.buf = append(b.buf, 0, 0, 0)
	}
}

// use makes pen the pen of the cells that follow.
func (b *Builder) use(pen *Pen) {
	b.start()
	if !b.style.same(&pen.Style) {
		b.setStyle(&pen.Style)
	}
	if b.linkLen|len(pen.Link) != 0 {
		b.setLink(pen.Link)
	}
}

func (b *Builder) setStyle(s *Style) {
	b.style = *s
	b.buf = slices.Grow(b.buf, 17)
	at := len(b.buf)
	out := b.buf[at : at+17]
	op, n := byte(opStyle), 1
	// Each field is written, and kept only if it is set: there is no branch to mispredict.
	for i, field := range [4]uint32{uint32(s.Fg), uint32(s.Bg), uint32(s.UnderlineColor), uint32(s.Attrs)} {
		binary.LittleEndian.PutUint32(out[n:], field)
		set := (uint64(field) + 1<<32 - 1) >> 32
		op, n = op|byte(set)<<i, n+4*int(set)
	}
	out[0] = op
	b.buf = b.buf[:at+n]
}

func (b *Builder) setLink(link Link) {
	if link.Equal(b.buf[b.linkEnd-b.linkLen : b.linkEnd]) {
		return
	}
	if len(b.buf) > maxLinkedBytes {
		if link = nil; b.linkLen == 0 {
			return
		}
	}
	b.buf = append(binary.LittleEndian.AppendUint16(append(b.buf, opLink), uint16(len(link))), link...)
	b.linkEnd, b.linkLen = len(b.buf), len(link)
}

// add adds one cell; r is 0 for a blank.
func (b *Builder) add(r rune, width int, pen *Pen) {
	b.use(pen)
	b.last = len(b.buf)
	b.buf = utf8.AppendRune(b.buf, r)
	b.cols++
	if r == 0 {
		b.buf[0] |= byte(rich)
	}
	if width == 2 {
		b.widen()
	}
}

// addCluster adds one cell that holds text, which may be empty.
func (b *Builder) addCluster(text []byte, width int, pen *Pen) {
	if len(text) == 0 {
		b.add(0, 1, pen)
		return
	}
	r, size := utf8.DecodeRune(text)
	b.add(r, width, pen)
	for text = text[size:]; len(text) > 0; text = text[size:] {
		r, size = utf8.DecodeRune(text)
		b.join(r)
	}
}

func (b *Builder) addBlanks(n int, style Style) {
	b.use(&Pen{Style: style})
	b.buf = append(b.buf, make([]byte, n)...)
	b.buf[0] |= byte(rich)
	b.cols, b.last = b.cols+n, len(b.buf)-1
}

// addASCII adds a cell for each byte of text, which must be printable.
func (b *Builder) addASCII(text []byte, pen *Pen) {
	if len(text) > 0 {
		b.use(pen)
		b.buf = append(b.buf, text...)
		b.cols, b.last = b.cols+len(text), len(b.buf)-1
	}
}

func (b *Builder) join(r rune) { b.buf = utf8.AppendRune(append(b.buf, opJoin), r) }

func (b *Builder) widen() {
	b.buf = append(b.buf, opWide)
	b.buf[0] |= byte(rich)
	b.cols++
}

// addText adds the characters that text starts with, joining clusters, and
// returns how many bytes it took. It stops when room columns are full and at
// whatever needs the terminal's judgement: a control, a broken or invisible
// character, or one that joins a cell written earlier, whose state is given.
func (b *Builder) addText(text []byte, room int, state uni.State, pen *Pen) int {
	r, size := utf8.DecodeRune(text)
	props := uni.Lookup(r)
	if _, joins := state.Next(props); joins || size < 2 || props.Width() == 0 || props.Width() > room {
		return 0
	}
	b.use(pen)
	buf, left, last := b.buf, room, 0
	var base uni.Props // of the last cell's first code point
	var runes, width int
	i := 0
	for i < len(text) {
		c := text[i]
		if c < utf8.RuneSelf {
			n := scan.Printable(text[i:min(len(text), i+left)])
			if n == 0 {
				break
			}
			buf = append(buf, text[i:i+n]...)
			i, left, last = i+n, left-n, len(buf)-1
			base, runes, width = uni.Lookup(rune(buf[last])), 1, 1
			state, _ = uni.State(0).Next(base)
			continue
		}
		if r, size = utf8.DecodeRune(text[i:]); size < 2 {
			break
		}
		props = uni.Lookup(r)
		next, joins := state.Next(props)
		grow := props.Width()
		if joins {
			if grow = 0; width == 1 && uni.Widens(base, r, props) {
				grow = 1
			}
			if grow > left || runes == MaxCluster {
				break
			}
			buf = append(append(buf, opJoin), text[i:i+size]...)
			runes, width = runes+1, width+grow
			if grow > 0 {
				buf = append(buf, opWide)
				buf[0] |= byte(rich)
			}
		} else {
			if grow == 0 || grow > left {
				break
			}
			last, base, runes, width = len(buf), props, 1, grow
			buf = append(buf, text[i:i+size]...)
			if grow == 2 {
				buf = append(buf, opWide)
			}
		}
		i, left, state = i+size, left-grow, next
	}
	b.buf, b.cols, b.last = buf, b.cols+room-left, last
	return i
}

// addLine adds the cells of line that fit in its first cols columns.
func (b *Builder) addLine(line Line, cols int) {
	for r := line.Reader(); r.Next() && r.Col+r.Width <= cols; {
		b.addCluster(r.Text(), r.Width, &r.Pen)
		b.addASCII(r.TakeASCII(cols-r.Col-r.Width), &r.Pen)
	}
}
