package grid

// A Reflow tells where the text of a History went when it was wrapped anew.
type Reflow struct {
	history *History
	first   int64
	starts  []Pos // where each old line's first cell is now
	frozen  int64 // the old number of the first line that was only cut
}

// Reflow wraps h's text at cols columns. The lines from frozen on keep their
// breaks and are cut to fit instead.
func (h *History) Reflow(cols int, frozen int64) Reflow {
	old := *h
	*h = NewHistory(old.first, old.Limit())
	moved := Reflow{h, old.first, make([]Pos, 0, old.end-old.first+1), frozen}
	w := wrapper{out: h, cols: cols}
	for n := old.first; n < old.end; n++ {
		line := old.Line(n)
		moved.starts = append(moved.starts, Pos{h.end, w.row.cols})
		switch {
		case w.row.cols == 0 && line.Cols() <= cols && (n >= frozen || !line.Wrapped()):
			h.Restore(line)
		case n >= frozen:
			cells := line.Reader()
			w.row.splice(&cells, cols)
			w.finish(line.Flags())
		default:
			w.add(line)
			if !line.Wrapped() || n+1 == min(frozen, old.end) {
				w.finish(line.Flags() & Wrapped)
			}
		}
	}
	moved.starts = append(moved.starts, Pos{Line: h.end})
	return moved
}

// Move returns where the cell at p is now. A place past the end of its text
// stays that far past it, so its column may lie outside the screen. Move is
// valid until the History changes.
func (r Reflow) Move(p Pos) Pos {
	i, last := p.Line-r.first, int64(len(r.starts)-1)
	if i < 0 {
		return p
	}
	if i >= last {
		return Pos{r.starts[last].Line + i - last, p.Col}
	}
	to := Pos{r.starts[i].Line, r.starts[i].Col + p.Col}
	for p.Line < r.frozen {
		line := r.history.Line(to.Line)
		if !line.Wrapped() || to.Col < line.Cols() {
			break
		}
		to = Pos{to.Line + 1, to.Col - line.Cols()}
	}
	return to
}

// A wrapper breaks text into lines of at most cols columns.
type wrapper struct {
	out    *History
	cols   int
	row    Builder
	prompt Flags
}

func (w *wrapper) finish(flags Flags) {
	w.out.Restore(w.row.Line(flags | w.prompt))
	w.row.Reset()
	w.prompt = 0
}

func (w *wrapper) add(line Line) {
	w.prompt |= line.Flags() & Prompt
	for r := line.Reader(); !w.row.splice(&r, w.cols); w.finish(Wrapped) {
		if r.rest[0] == opBlank && !line.Wrapped() && onlyBlanks(r) {
			return // a coloured background needs no line of its own
		}
	}
}

// onlyBlanks reports whether no character is left for r to read.
func onlyBlanks(r Reader) bool {
	for r.Next() {
		if r.Rune != 0 {
			return false
		}
	}
	return true
}
