package grid

// The blanks that a tab passes over each hold its width among their attributes, so that it can be
// copied as a tab. Whatever is written over one of them leaves too few, and those are plain blanks.
const (
	tabShift = 16
	maxTab   = 0xFF
)

func (a Attrs) tabWidth() int { return int(a >> tabShift & maxTab) }

// Tabs records tabs of a width over the columns [from, to), but for those that the row already reaches into.
func (r *Row) Tabs(from, to, width int) {
	for from < min(r.Len(), to) {
		from += width
	}
	if from >= to || width > maxTab {
		return
	}
	style := Style{Attrs: Attrs(width) << tabShift}
	if r.appendsAt(from) {
		r.packed.addBlanks(to-from, style)
		return
	}
	cells := r.edit(to).all[from:to]
	for i := range cells {
		cells[i].Style = style
	}
}

// A TabJoiner gives back the tabs in the lines of one paragraph. The zero value is ready.
type TabJoiner struct{ width, passed int } // of the tab that the text so far ends in

// AppendText is Line.AppendText, but with a tab for the blanks of each. dst must be what it last returned.
func (j *TabJoiner) AppendText(dst []byte, l Line, from, to int) []byte {
	for r := l.Reader(); r.Next() && r.Col < to; {
		if r.Col < from {
			continue
		}
		if r.Rune != 0 {
			dst = append(append(dst, r.Text()...), r.TakeASCII(to-r.Col-r.Width)...)
			*j = TabJoiner{}
			continue
		}
		if width := r.Attrs.tabWidth(); width != j.width {
			*j = TabJoiner{width: width}
		}
		dst = append(dst, ' ')
		j.passed++
		if j.passed == j.width {
			dst = append(dst[:len(dst)-j.width], '\t')
			j.passed = 0
		}
	}
	return dst
}
