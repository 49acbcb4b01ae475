package grid

// Progress bars and full-screen programs write a row again from its start, and
// nearly always cover or erase all that it held. So the new text is packed as if
// the row were empty, and the old is looked at only if some of it is left.

// An underlay is what a Row held when it began to be written over.
type underlay struct {
	cols    int  // its width, or 0 if there is none
	inCells bool // it is the Row's cells, and not line
	line    Line
}

// layered reports whether some of r's underlay shows past its packed cells.
func (r *Row) layered() bool { return r.under.cols > r.packed.cols }

// rewriteAt readies r for a run of text at column x.
func (r *Row) rewriteAt(x int) {
	if x == 0 && (r.unpacked || r.packed.cols > 0) {
		r.rewrite()
	}
}

// rewrite makes all that r holds its underlay.
func (r *Row) rewrite() {
	if r.layered() {
		r.unpack()
	}
	r.under.cols, r.under.inCells = r.Len(), r.unpacked
	if !r.unpacked {
		r.under.line, r.packed.buf = r.packed.Line(0), r.under.line
	}
	r.packed.Reset()
	r.unpacked = false
}

// unpack turns r's packed cells, and what shows past them, into editable ones.
func (r *Row) unpack() {
	switch {
	case !r.layered():
		r.cells.clear()
	case !r.under.inCells:
		r.cells.clear()
		r.cells.paint(r.under.line)
	}
	r.cells.paint(r.packed.Line(0))
	r.unpacked, r.under.cols = true, 0
}
