package grid

import (
	"encoding/binary"
	"slices"
	"unicode/utf8"
)

// A cell is one column of an unpacked row. The zero value is blank.
type cell struct {
	Style
	content uint32 // a code point, or with pooled a reference; and the flags below
	link    uint32 // a reference, or 0
}

const (
	pooled = 1 << 29 // the cell holds a cluster of several code points
	wide   = 1 << 30 // the character goes on into the next cell,
	spacer = 1 << 31 // which holds only this
)

func (c cell) value() uint32 { return c.content & (pooled - 1) }

// cells is a row in the form that can be edited anywhere.
type cells struct {
	all []cell
	// pool holds the row's clusters and links, each followed by its 16-bit
	// length. A reference is the offset of the end of one.
	pool     []byte
	lastLink uint32
	kept     int // the size of pool when it last held no garbage
}

func (c *cells) grow(n int) { c.all = extend(c.all, n-len(c.all)) }

// extend appends n zeros. Appending a made slice would allocate under the race detector.
func extend[T byte | cell](s []T, n int) []T {
	s = slices.Grow(s, n)[:len(s)+n]
	clear(s[len(s)-n:])
	return s
}

// trim drops the blanks at the end.
func (c *cells) trim() {
	n := len(c.all)
	for n > 0 && c.all[n-1] == (cell{}) {
		n--
	}
	c.all = c.all[:n]
}

func (c *cells) fetch(ref uint32) []byte {
	if ref == 0 {
		return nil
	}
	end := ref - 2
	return c.pool[end-uint32(binary.LittleEndian.Uint16(c.pool[end:])) : end]
}

// seal makes what was appended to the pool since start an entry.
func (c *cells) seal(start int) uint32 {
	c.pool = binary.LittleEndian.AppendUint16(c.pool, uint16(len(c.pool)-start))
	return uint32(len(c.pool))
}

func (c *cells) store(data []byte) uint32 {
	start := len(c.pool)
	c.pool = append(c.pool, data...)
	return c.seal(start)
}

func (c *cells) storeLink(link Link) uint32 {
	if len(link) == 0 {
		return 0
	}
	if !link.Equal(c.fetch(c.lastLink)) {
		if c.kept > 2*maxLinkedBytes {
			return 0
		}
		c.lastLink = c.store(link)
	}
	return c.lastLink
}

// sweep drops the pool's garbage once there is more of it than of use. Every
// edit that adds to the pool calls it first, which bounds the pool.
func (c *cells) sweep() {
	if len(c.pool) > 2*c.kept+1024 {
		old := cells{pool: c.pool}
		c.pool, c.lastLink, c.kept = nil, 0, 0
		for i := range c.all {
			c.adopt(&c.all[i], &old)
			c.kept = len(c.pool)
		}
	}
}

// adopt moves x's references from the pool of from to c's.
func (c *cells) adopt(x *cell, from *cells) {
	x.link = c.storeLink(from.fetch(x.link))
	if x.content&pooled != 0 {
		x.content = x.content&^(pooled-1) | c.store(from.fetch(x.value()))
	}
}

// cut makes x a boundary between characters, blanking one that straddles it.
func (c *cells) cut(x int) {
	if x < len(c.all) && c.all[x].content&spacer != 0 {
		blank := cell{Style: Style{Bg: c.all[x-1].Bg}}
		c.all[x-1], c.all[x] = blank, blank
	}
}

func (c *cells) blank(from, to int, bg Color) {
	c.cut(from)
	c.cut(to)
	for x := from; x < to; x++ {
		c.all[x] = cell{Style: Style{Bg: bg}}
	}
}

// overwrite readies the columns [from, to) for pen and returns its link.
func (c *cells) overwrite(from, to int, pen *Pen) uint32 {
	c.cut(from)
	c.cut(to)
	if len(pen.Link) == 0 {
		return 0
	}
	c.sweep()
	return c.storeLink(pen.Link)
}

func (c *cells) putASCII(x int, text []byte, pen *Pen) {
	link := c.overwrite(x, x+len(text), pen)
	out := c.all[x:][:len(text)]
	for i, char := range text {
		out[i].Style, out[i].content, out[i].link = pen.Style, uint32(char), link
	}
}

func (c *cells) put(x int, char rune, width int, pen *Pen) {
	link := c.overwrite(x, x+width, pen)
	c.all[x] = cell{pen.Style, uint32(char), link}
	if width == 2 {
		c.widen(x)
	}
}

func (c *cells) widen(x int) {
	c.all[x].content |= wide
	c.all[x+1] = cell{Style: c.all[x].Style, content: spacer}
}

func (c *cells) join(x int, char rune, widen bool) {
	c.sweep()
	x--
	if c.all[x].content&spacer != 0 {
		x--
	}
	start, base := len(c.pool), c.all[x]
	if base.content&pooled != 0 {
		c.pool = append(c.pool, c.fetch(base.value())...)
	} else {
		c.pool = utf8.AppendRune(c.pool, rune(base.value()))
	}
	c.pool = utf8.AppendRune(c.pool, char)
	c.all[x].content = base.content&wide | pooled | c.seal(start)
	if widen {
		c.grow(max(len(c.all), x+2))
		c.cut(x + 2)
		c.widen(x)
	}
}

func (c *cells) copy(x int, src *cells, from, n int) {
	c.sweep()
	// What surrounds the target is judged before the copy, which may overlap its source.
	splitsLeft := c.all[x].content&spacer != 0
	splitsRight := c.all[x+n-1].content&wide != 0
	out := c.all[x : x+n]
	copy(out, src.all[from:])
	if src != c {
		for i := range out {
			c.adopt(&out[i], src)
		}
	}
	orphan := func(x int, is bool) {
		if is {
			c.all[x] = cell{Style: Style{Bg: c.all[x].Bg}}
		}
	}
	orphan(x-1, splitsLeft)
	orphan(x, out[0].content&spacer != 0)
	orphan(x+n-1, out[n-1].content&wide != 0)
	orphan(x+n, splitsRight)
}

func (c *cells) clear() { c.all, c.pool, c.lastLink, c.kept = c.all[:0], c.pool[:0], 0, 0 }

// paint writes line over the first columns.
func (c *cells) paint(line Line) {
	cols, fresh := line.Cols(), len(c.pool) == 0
	c.sweep()
	c.cut(cols)
	if cols > len(c.all) {
		c.all = slices.Grow(c.all, cols-len(c.all))[:cols]
	}
	for r := line.Reader(); r.Next(); {
		x, next := r.Col, cell{r.Style, uint32(r.Rune), c.storeLink(r.Link)}
		if text := r.Text(); len(text) > utf8.RuneLen(r.Rune) {
			next.content = pooled | c.store(text)
		}
		c.all[x] = next
		if r.Width == 2 {
			c.widen(x)
		}
		run := r.takeBlanks()
		if len(run) == 0 {
			run = r.TakeASCII(cols)
		}
		out := c.all[r.Col+r.Width-len(run):][:len(run)]
		for i, char := range run {
			out[i].Style, out[i].content, out[i].link = r.Style, uint32(char), next.link
		}
	}
	if fresh {
		c.kept = len(c.pool)
	}
}

func (c *cells) pack(b *Builder) {
	b.Reset()
	var pen Pen
	for x := 0; x < len(c.all); {
		first := &c.all[x]
		pen.Style, pen.Link = first.Style, c.fetch(first.link)
		width := 1
		if first.content&wide != 0 {
			width = 2
		}
		if first.content&pooled != 0 {
			b.addCluster(c.fetch(first.value()), width, &pen)
		} else {
			b.Add(rune(first.value()), width, &pen)
		}
		for x += width; x < len(c.all); x++ {
			next := &c.all[x]
			if next.content-' ' >= 0x7F-' ' || next.link != first.link || !next.same(&first.Style) {
				break
			}
			b.buf = append(b.buf, byte(next.content))
			b.cols++
		}
	}
}
