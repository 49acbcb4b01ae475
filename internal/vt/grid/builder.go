package grid

import (
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"boringterminal/internal/vt/uni"
)

// maxLinkedBytes is the size of a row past which its cells lose their links.
// Without it a program could hang a different long URI on every cell. Which
// cells of such a row keep theirs can depend on the order in which they were written.
const maxLinkedBytes = 32 << 10

// maxStyleOp is the length of an opStyle with all of its fields.
const maxStyleOp = 17

// A Builder packs cells into a Line, left to right. The zero value is empty.
type Builder struct {
	buf   []byte // empty, or a Line whose header is not filled in
	cols  int
	last  int // where the last cell starts in buf
	style Style
	// The link in force is buf[linkEnd-linkLen:linkEnd].
	linkEnd, linkLen int32
	// Most cells that are not plain ASCII show by making the bytes outnumber
	// the columns. Blanks and widened ASCII do not, so they set rich here.
	flags Flags
}

// Text returns unstyled text as a Line, however wide. Controls are left out.
func Text(s string) Line {
	var b Builder
	b.AddString(s, &Pen{})
	return b.Line(0)
}

// Reset empties b and keeps its memory.
func (b *Builder) Reset() {
	b.buf = b.buf[:min(len(b.buf), HeaderSize)]
	b.cols, b.style, b.linkEnd, b.linkLen, b.flags = 0, Style{}, 0, 0, 0
}

// Cols returns the number of columns filled so far.
func (b *Builder) Cols() int { return b.cols }

// Line returns what has been built. It is valid until b changes.
func (b *Builder) Line(flags Flags) Line {
	if len(b.buf) < HeaderSize {
		b.buf = make([]byte, HeaderSize)
	}
	b.putHeader(b.buf, flags)
	return b.buf
}

func (b *Builder) putHeader(line []byte, flags Flags) {
	if len(b.buf) > HeaderSize+b.cols {
		flags |= rich
	}
	binary.LittleEndian.PutUint16(line[1:], uint16(b.cols))
	line[0] = byte(flags | b.flags)
}

// AddString adds a cell for each cluster of s that has a width.
func (b *Builder) AddString(s string, pen *Pen) {
	for s != "" {
		size, width := uni.FirstCluster(s)
		if width > 0 {
			runes := []rune(s[:size])
			b.Add(runes[0], width, pen)
			for _, r := range runes[1:min(len(runes), MaxCluster)] {
				if r >= utf8.RuneSelf {
					b.Join(r)
				}
			}
		}
		s = s[size:]
	}
}

// use makes pen the pen of the cells that follow. The link goes first, as it does
// when an Appender changes the style, so that both pack the same bytes.
func (b *Builder) use(pen *Pen) {
	b.useLink(pen.Link)
	b.useStyle(&pen.Style)
}

func (b *Builder) useLink(link Link) {
	if !b.linkIs(link) {
		b.setLink(link)
	}
}

func (b *Builder) useStyle(s *Style) {
	if out := b.Tail(maxStyleOp); !b.style.same(s) {
		b.buf, b.style = b.buf[:len(b.buf)+putStyle((*[maxStyleOp]byte)(out), s)], *s
	}
}

func (b *Builder) linkIs(link Link) bool {
	return int(b.linkLen)|len(link) == 0 || link.Equal(b.buf[b.linkEnd-b.linkLen:b.linkEnd])
}

// grow makes room for n more bytes, after a header.
func (b *Builder) grow(n int) {
	b.buf = slices.Grow(b.buf, n+HeaderSize)[:max(len(b.buf), HeaderSize)]
}

// putStyle writes an opStyle and returns its length. Each field is written,
// and kept only if it is set: there is no branch to mispredict.
func putStyle(out *[maxStyleOp]byte, s *Style) int {
	put := func(at, field uint32) (set uint32) {
		binary.LittleEndian.PutUint32(out[1+at&12:], field)
		return uint32((uint64(field) + 1<<32 - 1) >> 32)
	}
	fg := put(0, uint32(s.Fg))
	bg := put(4*fg, uint32(s.Bg))
	underline := put(4*(fg+bg), uint32(s.UnderlineColor))
	attrs := put(4*(fg+bg+underline), uint32(s.Attrs))
	out[0] = byte(opStyle + fg + 2*bg + 4*underline + 8*attrs)
	return int(1 + 4*(fg+bg+underline+attrs))
}

func (b *Builder) setLink(link Link) {
	if len(b.buf) > maxLinkedBytes {
		link = nil
		if b.linkLen == 0 {
			return
		}
	}
	b.grow(3 + len(link))
	b.buf = append(binary.LittleEndian.AppendUint16(append(b.buf, opLink), uint16(len(link))), link...)
	b.linkEnd, b.linkLen = int32(len(b.buf)), int32(len(link))
}

// Add adds one cell; r is 0 for a blank.
func (b *Builder) Add(r rune, width int, pen *Pen) {
	b.use(pen)
	b.last = len(b.buf)
	b.buf = utf8.AppendRune(b.buf, r)
	b.cols++
	if r == 0 {
		b.flags = rich
	}
	if width == 2 {
		b.widen()
	}
}

// addCluster adds one cell that holds text.
func (b *Builder) addCluster(text []byte, width int, pen *Pen) {
	r, size := utf8.DecodeRune(text)
	b.Add(r, width, pen)
	for text = text[size:]; len(text) > 0; text = text[size:] {
		r, size = utf8.DecodeRune(text)
		b.Join(r)
	}
}

func (b *Builder) addBlanks(n int, style Style) {
	b.useLink(nil)
	b.useStyle(&style)
	// An indent is cleared at a fixed size, which takes no call.
	const short = 32
	if out := b.Tail(short); n <= short {
		*(*[short]byte)(out) = [short]byte{}
		b.buf = b.buf[:len(b.buf)+n]
	} else {
		b.buf = extend(b.buf, n)
	}
	b.cols, b.last, b.flags = b.cols+n, len(b.buf)-1, rich
}

// Join adds r to the last cell.
func (b *Builder) Join(r rune) { b.buf = utf8.AppendRune(append(b.buf, opJoin), r) }

func (b *Builder) widen() {
	b.buf = append(b.buf, opWide)
	b.cols, b.flags = b.cols+1, rich
}
