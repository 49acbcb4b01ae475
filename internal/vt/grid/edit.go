package grid

// Erase blanks the columns [from, to) with the background bg.
func (r *Row) Erase(from, to int, bg Color) {
	if to >= r.Len() {
		if from == 0 {
			r.packed.Reset()
			r.unpacked = false
		}
		if from <= r.packed.cols {
			r.under.cols = 0
		}
	}
	if bg == 0 {
		to = min(to, r.Len())
	}
	if from >= to {
		return
	}
	// An erase over an underlay may leave plain blanks at the row's end, which must be trimmed.
	if !r.layered() && r.appendsAt(from) {
		r.packed.addBlanks(to-from, Style{Bg: bg})
		return
	}
	c := r.edit(to)
	if bg == 0 && to == len(c.all) {
		c.cut(from)
		c.all = c.all[:from]
	} else {
		c.blank(from, to, bg)
	}
	c.trim()
}

// EraseExcept is Erase, but it spares the cells that have one of keep's attributes.
func (r *Row) EraseExcept(keep Attrs, from, to int, bg Color) {
	c := r.edit(to)
	for x := from; x < to; x++ {
		if c.all[x].Attrs&keep == 0 {
			c.blank(x, x+1, bg)
		}
	}
	c.trim()
}

// Insert opens n blank columns at x. What is pushed to column end or beyond is lost.
func (r *Row) Insert(x, n, end int, bg Color) {
	n = min(n, end-x)
	r.Copy(x+n, r, x, end-x-n)
	r.Erase(x, x+n, bg)
}

// Delete removes n columns at x and pulls in blanks from column end.
func (r *Row) Delete(x, n, end int, bg Color) {
	n = min(n, end-x)
	r.Copy(x, r, x+n, end-x-n)
	r.Erase(end-n, end, bg)
}

// Copy copies n columns of src, starting at from, to column x. src may be r.
// A wide character that is only half inside becomes a blank.
func (r *Row) Copy(x int, src *Row, from, n int) {
	if n <= 0 {
		return
	}
	filled := min(n, max(0, src.Len()-from))
	if filled > 0 {
		source := src.edit(0)
		r.edit(x+filled).copy(x, source, from, filled)
	}
	r.Erase(x+filled, x+n, 0)
}

// Restyle changes the attributes of the columns [from, to).
func (r *Row) Restyle(from, to int, change func(Attrs) Attrs) {
	c := r.edit(to)
	for x := from; x < to; x++ {
		c.all[x].Attrs = change(c.all[x].Attrs)
	}
	c.trim()
}
