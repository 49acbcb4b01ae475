package grid

import (
	"bytes"
	"unicode/utf8"

	"boringterminal/internal/vt/uni"
)

// A Row is an editable line of the screen. The zero value is empty.
//
// Most rows are written once, left to right, and scroll away. So a Row starts
// out packed: writing appends to a Line, clearing is free and scrolling into
// history is one copy. The first edit anywhere but at its end unpacks it into
// cells, and it stays that way until it is cleared or written over
// from its start. Then what it held is an underlay, until the new text covers it.
//
//	   ┌────── written from its start ─────► packed over a line ─┐
//	packed ◄───────────────────────────────────────── covered ───┤
//	   └─ edited ─► cells ─ from its start ─► packed over cells ─┘
//
// An edit makes cells of any of the four, and Clear makes it packed.
//
// A Row does not know the screen's width; everything past its end is blank.
type Row struct {
	packed   Builder
	unpacked bool
	Flags    Flags
	cells    cells
	under    underlay
}

// Clear empties r.
func (r *Row) Clear() {
	r.packed.Reset()
	r.unpacked, r.Flags, r.under.cols = false, 0, 0
}

// Set replaces r with as much of line as fits in cols columns.
func (r *Row) Set(line Line, cols int) {
	r.Clear()
	r.Flags = line.Flags()
	cells := line.Reader()
	r.packed.splice(&cells, cols)
}

// Line returns r packed, which may change the form that r is kept in. It is valid until r changes.
func (r *Row) Line() Line {
	if r.unpacked || r.layered() {
		r.edit(0).pack(&r.packed)
	}
	return r.packed.Line(r.Flags)
}

// Len returns the column from which r is blank.
func (r *Row) Len() int {
	if r.unpacked {
		return len(r.cells.all)
	}
	return max(r.packed.cols, r.under.cols)
}

// appendsAt reports whether writing at x can go on the end of the packed line,
// and fills any gap before x.
func (r *Row) appendsAt(x int) bool {
	if r.unpacked || x < r.packed.cols {
		return false
	}
	if x > r.packed.cols {
		if r.layered() {
			return false
		}
		r.packed.addBlanks(x-r.packed.cols, Style{})
	}
	return true
}

// edit returns r as cells, at least n of them.
func (r *Row) edit(n int) *cells {
	if !r.unpacked {
		r.unpack()
	}
	if n > len(r.cells.all) {
		r.cells.grow(n)
	}
	return &r.cells
}

// Put writes one character, width columns wide, at x.
func (r *Row) Put(x int, char rune, width int, pen *Pen) {
	if r.appendsAt(x) {
		r.packed.Add(char, width, pen)
	} else {
		r.edit(x+width).put(x, char, width, pen)
	}
}

// A Cluster describes a cell's text as far as joining more to it goes.
type Cluster struct {
	Base  uni.Props // of its first code point
	State uni.State // after its last
	Runes int       // 0 for a blank
	Width int
}

func (c *Cluster) add(props uni.Props) {
	if c.Runes == 0 {
		c.Base = props
	}
	c.State, _ = c.State.Next(props)
	c.Runes++
	if c.Runes == MaxCluster {
		*c = full
	}
}

// full stands for any cluster that can take no more. Only marks still belong to
// it, to be dropped, so a flood of them needs no look at what it holds.
var full = func() Cluster {
	state, _ := uni.State(0).Next(uni.Lookup('x'))
	return Cluster{State: state, Runes: MaxCluster}
}()

// ClusterBefore describes the cell that ends just before column x.
func (r *Row) ClusterBefore(x int) Cluster {
	if x == 0 || x > r.Len() {
		return Cluster{}
	}
	if !r.unpacked && x == r.packed.cols {
		return clusterOf(r.packed.buf[r.packed.last:])
	}
	cells := r.edit(0)
	cell, c := cells.all[x-1], Cluster{}
	if cell.content&wide != 0 {
		return c // x is in the middle of a character
	}
	if cell.content&spacer != 0 {
		cell = cells.all[x-2]
	}
	if cell.content&pooled != 0 {
		c = clusterOf(cells.fetch(cell.value()))
	} else if cell.value() != 0 {
		c.add(uni.Lookup(rune(cell.value())))
	}
	c.Width = 1
	if cell.content&wide != 0 {
		c.Width = 2
	}
	return c
}

// clusterOf describes one cell's bytes, with or without op codes.
func clusterOf(text []byte) Cluster {
	if len(text) >= MaxCluster && countRunes(text) == MaxCluster {
		return full
	}
	c := Cluster{Width: 1}
	for len(text) > 0 {
		char, size := utf8.DecodeRune(text)
		text = text[size:]
		if char == opWide {
			c.Width = 2
		} else if char >= ' ' {
			c.add(uni.Lookup(char))
		}
	}
	return c
}

func countRunes(cell []byte) int {
	if joins := bytes.Count(cell, []byte{opJoin}); joins > 0 {
		return joins + 1
	}
	return utf8.RuneCount(cell)
}

// Join adds char to the character that ends just before column x. With widen,
// that character, one column wide so far, takes column x as well.
func (r *Row) Join(x int, char rune, widen bool) {
	if r.unpacked || x != r.packed.cols {
		r.edit(x).join(x, char, widen)
		return
	}
	r.packed.Join(char)
	if widen {
		r.packed.widen()
	}
}
